// Generated from the protocol crate by `FOXHAND_REGENERATE=1 cargo test`.
declare namespace Protocol {
type Act = { action: Action,
/**
 * From `resolve`. For `press` with no target, the element that has the focus.
 */
node: NodeId,
/**
 * Where exactly to point, when the client gave coordinates.
 */
point: Point | null, text: string | null, submit: boolean, to: NodeId | null, toPoint: Point | null, repeat: number,
/**
 * Capture the viewport once the target is in view, without holding the action up.
 */
thumbnail: boolean,
/**
 * Reply once any navigation has a parsed document, without waiting for requests or a quiet spell.
 */
hurry: boolean, };

type Acted = { page: PageState,
/**
 * Whether the top document, or its address, changed.
 */
navigated: boolean,
/**
 * Whether anything in the DOM changed, background noise aside.
 */
mutated: boolean,
/**
 * What the field or list holds now, as read back. Never set for a secret field.
 */
value?: string,
/**
 * Whether the page changed or limited what was typed.
 */
altered: boolean,
/**
 * How many clicks were made, if `repeat` was cut short.
 */
times?: number,
/**
 * The part of the time that went to settling.
 */
waitingMs: number, thumbnail?: Thumbnail, };

type Action = "click" | "double_click" | "right_click" | "hover" | "type" | "select" | "check" | "uncheck" | "press" | "drag";

type Answer = "once" | "always" | "private" | "block" | "deny";

/**
 * A part of a picture, in fractions of its width and height.
 */
type Area = { x: number, y: number, width: number, height: number, };

/**
 * Asks the user on a page of the extension, when the app is not there to ask.
 */
type AskUser = { question: Question, };

type BridgeEvent = { "type": "status", status: Status, } | { "type": "record", record: CallRecord, } | { "type": "step", record: number, step: StepReport, };

type BridgeState = "running" | "stopped" | "off";

type BrowserStatus = {
/**
 * `everyday`, or a dedicated profile's name.
 */
profile: string,
/**
 * False while it starts.
 */
connected: boolean, headless: boolean, extensionVersion: string | null, firefoxVersion: string | null,
/**
 * Of a dedicated Firefox's main process.
 */
pid: number | null, };

/**
 * One tool call. A `browse_goal` call is a run, and has a goal and steps.
 */
type CallRecord = { id: number,
/**
 * Milliseconds since 1970.
 */
startedAt: number, client: string, tool: string,
/**
 * The goal of a run, or a line about any other call. It never holds typed text.
 */
summary: string, outcome: Outcome,
/**
 * Why it stopped.
 */
reason: string, ms: number, profile: string | null, url: string | null, title: string | null, decider: DeciderKind | null, jev: JevUsage, };

type Candidate = { ref: string, description: string, probability: number, fit: number | null, };

type CapturedBody = { "form": "text", text: string, cut: boolean, } | { "form": "binary", base64: string, cut: boolean, } | { "form": "dropped" };

type CapturedRequest = { id: number, kind: RequestKind, redirects: Array<Hop>, last: Hop,
/**
 * The network error, as Firefox names it.
 */
error: string | null, pending: boolean, };

type ClientStatus = { name: string, };

type CloseTab = Record<symbol, never>;

type Code = "bad_argument" | "bad_settings" | "switched_off" | "no_bridge" | "no_browser" | "no_keychain" | "outdated" | "stale_ref" | "not_found" | "ambiguous" | "not_actionable" | "dialog_open" | "navigation_failed" | "page_gone" | "script_failed" | "not_allowed" | "needs_approval" | "unsupported" | "too_large" | "file_failed" | "decider_failed" | "signing_failed" | "timeout" | "cancelled" | "internal";

type ConsoleLevel = "debug" | "log" | "info" | "warn" | "error";

type ConsoleMessage = { level: ConsoleLevel, text: string,
/**
 * `address:line:column`, or only an address.
 */
source: string,
/**
 * Innermost first, each as `name@address:line:column`.
 */
stack: Array<string>,
/**
 * How many times in a row it came.
 */
count: number,
/**
 * Since the last of those times.
 */
ageMs: number, };

type ConsoleMessages = {
/**
 * Oldest first.
 */
messages: Array<ConsoleMessage>,
/**
 * How many made room for newer ones.
 */
dropped: number,
/**
 * How many frames may not be entered, or did not answer.
 */
unreadFrames: number,
/**
 * Whether the page's scripts may have run before recording began.
 */
late: boolean, };

type Control = { node: NodeId,
/**
 * An ARIA role, or `clickable` for a control without semantics.
 */
role: string, name: string,
/**
 * A link's absolute address.
 */
href?: string,
/**
 * Never set for a secret field.
 */
value?: string,
/**
 * The first options of a list.
 */
options?: Array<string>,
/**
 * How many options are not in `options`.
 */
moreOptions?: number, states?: Array<ControlState>,
/**
 * Why the field is invalid.
 */
problem?: string,
/**
 * Present in a survey and in the reply to `resolve`.
 */
facts?: Facts, };

type ControlKind = "link" | "button" | "textField" | "searchField" | "list" | "toggle" | "fileInput" | "other";

type ControlState = "secret" | "checked" | "mixed" | "selected" | "pressed" | "expanded" | "collapsed" | "multiple" | "draggable" | "disabled" | "read-only" | "required" | "invalid";

type DeciderKind = "jev" | "builtin";

type Direction = "up" | "down" | "left" | "right";

/**
 * What a decider and the gate need to know beyond a snapshot line.
 */
type Facts = { kind: ControlKind,
/**
 * An input's `type`.
 */
inputType?: string,
/**
 * A field's `name`, `id`, `placeholder` and `autocomplete`, joined by spaces.
 */
fieldHints?: string,
/**
 * The nearest heading or legend before it.
 */
section?: string,
/**
 * The short text of its row, list item or sentence.
 */
context?: string,
/**
 * The role of the nearest landmark, such as `navigation`, `main` or `contentinfo`.
 */
landmark?: string,
/**
 * Shared by controls that stand at the same place in repeated items, such as the titles of a list of stories.
 */
series?: number,
/**
 * A link's `rel`.
 */
rel?: string, form?: FormFacts,
/**
 * Set outside any form, where it follows card fields as a part of theirs would.
 */
nearCardFields?: boolean,
/**
 * Set on a single control whose value is hidden, such as a password or a card number.
 */
secret?: boolean,
/**
 * Whether a click on it submits its form.
 */
submits?: boolean,
/**
 * Whether it opens a menu or a collapsed part.
 */
opens?: boolean,
/**
 * The start of the text of the dialog or fixed banner that holds it.
 */
overlay?: string,
/**
 * The address of its frame, unless that is the top one.
 */
frameUrl?: string, };

type Failure = { code: Code,
/**
 * What happened, as a sentence.
 */
message: string,
/**
 * What to do next, as a sentence.
 */
next: string, };

type FileHead = {
/**
 * Where it came from in the end, masked.
 */
url: string, redirected: boolean,
/**
 * As the site suggests it, and so not yet safe.
 */
name: string, mimeType: string, size: number | null,
/**
 * It is the copy made as it arrived, and the site was not asked again.
 */
kept: boolean, };

type Find = { text: string | null, selector: string | null, node: NodeId | null, role: string | null, limit: number, };

type FormFacts = { node: NodeId, action: string, method: string,
/**
 * The name of the button that Enter stands for.
 */
submitLabel: string, hasPassword: boolean, hasCardFields: boolean, };

type Found = { page: PageState,
/**
 * The best first.
 */
matches: Array<Match>, total: number, };

type FromExtension = { "type": "done", id: number, reply: JsonValue, happenings: Array<Happening>, } | { "type": "failed", id: number, error: Failure, controls: Array<Control>, happenings: Array<Happening>, } | { "type": "favour", id: number, favour: number, need: Need, } | { "type": "tabClosed", tabId: number, } | { "type": "switchedOff" };

/**
 * What passes before both ends have proved the secret. Keys, nonces and proofs are in hex.
 */
type Handshake = { "type": "hello", version: number, keyId: string, nonce: string, } | { "type": "challenge", nonce: string, proof: string, } | { "type": "proof", proof: string, extensionVersion: string, firefoxVersion: string, } | { "type": "welcome" } | { "type": "unknownKey" } | { "type": "wrongVersion", version: number, } | { "type": "busy" } | { "type": "pairCommit", version: number, commitment: string, } | { "type": "pairKey", publicKey: string, } | { "type": "pairConfirmed" } | { "type": "pairRefused" };

type Happening = { "kind": "newTab", tabId: number, url: string, title: string, } | { "kind": "dialog", dialog: PageDialog, accepted: boolean, } | { "kind": "download", url: string, name: string,
/**
 * Where Firefox puts it, once that is decided.
 */
path: string | null, } | { "kind": "pdf",
/**
 * Such as `pdf3`.
 */
reference: string, url: string, bytes: number, } | { "kind": "uncaughtError", message: string, source: string, } | { "kind": "failedRequest", method: string, url: string, status: number | null, body: string, } | { "kind": "note", text: string, };

/**
 * One question to a server, and its answer.
 */
type Hop = { method: string, url: string,
/**
 * Milliseconds since 1970.
 */
started: number, ms: number, status: number | null,
/**
 * Such as `HTTP/1.1 200 OK`.
 */
statusLine: string, fromCache: boolean, ip: string | null,
/**
 * Bytes received, as they came over the wire.
 */
size: number | null,
/**
 * The site rules close its site, so `url` is only the origin, and headers and bodies are left out.
 */
withheld: boolean, phases: Phases, requestHeaders: Array<[string, string]>, responseHeaders: Array<[string, string]>, requestBody: CapturedBody | null, responseBody: CapturedBody | null, };

type Image = { mimeType: string, base64: string, };

type JevUsage = { calls: number, inputTokens: number, };

type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

type KeptPdf = {
/**
 * Such as `pdf3`.
 */
ref: string, url: string, name: string, bytes: number, tabId: number, };

type Line = { "kind": "heading", level: number, text: string, } | { "kind": "text", text: string, } | { "kind": "control", control: Control, nested: boolean, } | { "kind": "boundary", text: string, };

/**
 * The labels of all the options. A page-drawn list is opened, read and closed.
 */
type ListOptions = { node: NodeId, };

/**
 * The kept PDFs, newest first.
 */
type ListPdfs = Record<symbol, never>;

/**
 * The requests of the command's tab that pass every filter given, oldest first.
 */
type ListRequests = { id: number | null, urlContains: string | null, method: string | null, status: number | null, kind: RequestKind | null, failed: boolean | null, sinceMs: number | null,
/**
 * With headers, and with the first this many bytes of each body.
 */
inFull: number | null,
/**
 * Send each request as a stored part, in JSON, since together they may be larger than a message.
 */
inParts: boolean, };

/**
 * Every tab, by window and then from left to right.
 */
type ListTabs = Record<symbol, never>;

/**
 * From the page's Performance API, in milliseconds since `started`.
 */
type LoadTimings = {
/**
 * Milliseconds since 1970.
 */
started: number, firstByte: number | null, firstPaint: number | null, contentLoaded: number | null, loaded: number | null, };

type Locator = { "by": "node", node: NodeId, } | { "by": "under", node: NodeId, } | { "by": "selector", selector: string, } | { "by": "label", label: string, } | { "by": "point", x: number, y: number, } | { "by": "focus" };

type Mark = { node: NodeId, label: string, };

type Match = {
/**
 * For plain text, the element that holds it.
 */
control: Control, context: string, selector: string, };

/**
 * Fails with `navigation_failed`, naming the cause. An address that turns out to be a download is no failure.
 */
type Navigate = { "to": "url", url: string, } | { "to": "back" } | { "to": "forward" } | { "to": "reload" };

type Need = { "kind": "trustedInput", frame: number, actions: JsonValue, } | { "kind": "visit", url: string, } | { "kind": "store", base64: string, };

/**
 * The extension's handle on an element. The bridge turns it into a ref.
 */
type NodeId = {
/**
 * The WebExtension frame id; 0 is the top.
 */
frame: number,
/**
 * Drawn at random for each document, so that a handle never fits another one.
 */
document: number, index: number, };

/**
 * Readies a document to lend `node` to a script, and to take elements back, through events named after `channel`.
 */
type OpenScriptChannel = { channel: string,
/**
 * Without one, the top document.
 */
node: NodeId | null, };

/**
 * Opens a background tab in Claude's group, or takes the active tab if it is blank and not in `taken`.
 */
type OpenTab = { taken: Array<number>, };

type Outcome = "running" | "done" | "need_decision" | "max_steps" | "error" | "cancelled" | "interrupted";

type Outline = { page: PageState, lines: Array<Line>,
/**
 * The controls before the first line.
 */
offset: number,
/**
 * About how many controls follow the last line. `None` at the end of the page.
 */
remaining: number | null, };

type PageDialog = {
/**
 * `alert`, `confirm`, `prompt` or `beforeunload`.
 */
type: string, message: string, };

type PageState = { url: string, title: string,
/**
 * The top document's number, as in `Node`; 0 where scripts cannot enter.
 */
document: number,
/**
 * The HTTP status of the top document.
 */
status?: number,
/**
 * Whether the tab shows a PDF.
 */
pdf?: boolean,
/**
 * What was still under way when the wait for the page ended.
 */
pending?: Array<string>,
/**
 * Set if the wait ran out before a server had answered.
 */
unanswered?: Unanswered, };

type PageText = { page: PageState, text: string, offset: number,
/**
 * The offset that reads on. `None` at the end.
 */
next: number | null, };

/**
 * An everyday Firefox that may connect.
 */
type Pairing = { id: string,
/**
 * Milliseconds since 1970.
 */
pairedAt: number, };

/**
 * In milliseconds. `connect` includes `tls`.
 */
type Phases = { dns: number | null, connect: number | null, tls: number | null, wait: number | null, receive: number | null, };

/**
 * CSS pixels in the top viewport.
 */
type Point = { x: number, y: number, };

/**
 * A question that waits for the user.
 */
type Prompt = { id: number, question: Question, };

type Question = { "kind": "pair", code: string, } | { "kind": "site", client: string, site: string, } | { "kind": "action", client: string, site: string, action: string, reason: string, };

/**
 * The messages of the tab's current page and its frames.
 */
type ReadConsole = {
/**
 * Forget them afterwards.
 */
clear: boolean, };

type ReadFormat = "text" | "html";

type ReadText = { scope: NodeId | null, format: ReadFormat,
/**
 * `None` starts at the URL's anchor.
 */
offset: number | null, maxChars: number, };

/**
 * Stops watching the command's tab, since no client works in it any more.
 */
type ReleaseTab = Record<symbol, never>;

type RequestKind = "document" | "fetch" | "script" | "stylesheet" | "image" | "font" | "media" | "websocket" | "other";

type RequestList = { page: PageState, load: LoadTimings | null, requests: Array<CapturedRequest>,
/**
 * How many the tab holds, before the filters.
 */
total: number, droppedRequests: number, droppedBodies: number, };

/**
 * Finds exactly one element, with its facts. Fails with `stale_ref`, `not_found` or `ambiguous`.
 */
type Resolve = { locator: Locator, };

type Screenshot = { page: PageState, image: Image, width: number, height: number,
/**
 * Picture pixels for each CSS pixel.
 */
scale: number, };

type Scroll = { direction: Direction,
/**
 * Scroll this pane, or the one that holds this element.
 */
node: NodeId | null, };

type Scrolled = { page: PageState,
/**
 * In CSS pixels; 0 if nothing moved.
 */
distance: number,
/**
 * How much further the pane can go in that direction.
 */
leftToGo: number, };

/**
 * Selects the command's tab in its window.
 */
type SelectTab = {
/**
 * Also bring the window to the front.
 */
raise: boolean, };

/**
 * Sends a file in stored parts: first a [`FileHead`] in JSON, then its bytes. The reply repeats the head.
 */
type SendFile = { "source": "shown" } | { "source": "kept", reference: string, } | { "source": "address", url: string, };

/**
 * Everyday profile: how to answer the dialog that the next action raises, instead of dismissing it.
 */
type SetDialogAnswer = {
/**
 * Only a dialog with this very message gets the answer, since that is what the user approved.
 */
message: string, accept: boolean, text: string | null, };

type Settle = Record<symbol, never>;

/**
 * The sites that a command may touch, by registrable domain.
 */
type SiteScope = { blocked: Array<string>,
/**
 * `None` allows all that are not blocked.
 */
allowed: Array<string> | null, };

type Start = { "at": "reader" } | { "at": "offset", offset: number, } | { "at": "around", node: NodeId, } | { "at": "again", node: NodeId, };

type Status = { bridge: BridgeState, pid: number | null,
/**
 * The port that extensions connect to.
 */
port: number | null,
/**
 * The configured port, when another program holds it. The everyday Firefox cannot connect then.
 */
portTaken: number | null, browsers: Array<BrowserStatus>,
/**
 * Connected MCP clients and command lines; the app is not one.
 */
clients: Array<ClientStatus>, decider: DeciderKind,
/**
 * The calls under way.
 */
running: Array<number>, prompts: Array<Prompt>, pairings: Array<Pairing>,
/**
 * Standing faults, such as a Firefox that would not start or a history that was set aside.
 */
problems: Array<Failure>, };

/**
 * A step as the log and the progress display see it.
 */
type StepReport = { candidates: Array<Candidate>, decidingMs: number, actingMs: number, waitingMs: number, jev: JevUsage, step: number, url: string, action: string, target: string, probability: number, confidence: number, fit: number | null, ms: number, };

/**
 * Aborts the script that is running in the tab.
 */
type StopScript = Record<symbol, never>;

type Survey = { page: PageState,
/**
 * In reading order. While a modal is open, only its controls.
 */
controls: Array<Control>,
/**
 * The top document's first headings, its main one first.
 */
headings: Array<string>,
/**
 * The heading or term that the URL's anchor points at.
 */
anchor: string | null,
/**
 * The start of the top document's main text, from the anchor, without field values or frames.
 */
text: string,
/**
 * The address of each visible frame, entered or not.
 */
frames: Array<string>, canScrollDown: boolean, };

type TabInfo = { tabId: number, url: string, title: string,
/**
 * Selected in its window.
 */
active: boolean, };

type TakeOutline = { scope: NodeId | null, start: Start,
/**
 * At most this many controls.
 */
limit: number,
/**
 * About this many characters, once rendered.
 */
maxChars: number, };

type TakeScreenshot = { node: NodeId | null, fullPage: boolean, marks: Array<Mark>,
/**
 * A PNG at full size, instead of a picture within the inline limits.
 */
fullSize: boolean, };

/**
 * Describes the elements that the script returned, in the order it sent them, and closes the channel.
 */
type TakeScriptElements = { frame: number, };

/**
 * Every control of the page with its facts, for a decider.
 */
type TakeSurvey = {
/**
 * False reads the page as it is now, so that deciding can begin while it settles.
 */
settle: boolean, };

/**
 * The viewport just before an action.
 */
type Thumbnail = {
/**
 * A JPEG, in base64.
 */
jpeg: string, target: Area | null, };

type ToExtension = { "type": "command", id: number, name: string, params: JsonValue, tabId: number | null, sites: SiteScope, } | { "type": "cancel", id: number, } | { "type": "granted", favour: number, error: Failure | null, };

type Unanswered = "navigation" | "request";

type Upload = { node: NodeId, files: Array<UploadFile>, };

type UploadFile = { name: string, mimeType: string, base64: string, };

/**
 * Describes the command's tab, and starts to watch it as one that a client works in.
 */
type UseTab = Record<symbol, never>;

/**
 * Fails with `timeout` when the condition does not come true.
 */
type WaitFor = { text: string | null, selector: string | null, urlContains: string | null, gone: boolean, timeoutMs: number, };

interface BrowserCommands {
  listTabs: { params: ListTabs; reply: Array<TabInfo> };
  useTab: { params: UseTab; reply: TabInfo };
  openTab: { params: OpenTab; reply: TabInfo };
  closeTab: { params: CloseTab; reply: null };
  releaseTab: { params: ReleaseTab; reply: null };
  selectTab: { params: SelectTab; reply: null };
  askUser: { params: AskUser; reply: Answer };
}

interface InspectorCommands {
  readConsole: { params: ReadConsole; reply: ConsoleMessages };
  openScriptChannel: { params: OpenScriptChannel; reply: null };
  takeScriptElements: { params: TakeScriptElements; reply: Array<Control | null> };
  stopScript: { params: StopScript; reply: null };
}

interface NetworkCommands {
  listRequests: { params: ListRequests; reply: RequestList };
  listPdfs: { params: ListPdfs; reply: Array<KeptPdf> };
  sendFile: { params: SendFile; reply: FileHead };
}

interface PageCommands {
  navigate: { params: Navigate; reply: PageState };
  settle: { params: Settle; reply: PageState };
  outline: { params: TakeOutline; reply: Outline };
  find: { params: Find; reply: Found };
  resolve: { params: Resolve; reply: Control };
  read: { params: ReadText; reply: PageText };
  survey: { params: TakeSurvey; reply: Survey };
  screenshot: { params: TakeScreenshot; reply: Screenshot };
  waitFor: { params: WaitFor; reply: PageState };
  act: { params: Act; reply: Acted };
  listOptions: { params: ListOptions; reply: Array<string> };
  scroll: { params: Scroll; reply: Scrolled };
  upload: { params: Upload; reply: Acted };
  setDialogAnswer: { params: SetDialogAnswer; reply: null };
}
}
