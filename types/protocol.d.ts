// Generated from the protocol crate by `FOXHAND_REGENERATE=1 cargo test`.
declare namespace Protocol {
/**
 * Input to any element that the stamp does not name needs an approval of its own.
 */
type Act = { verb: Verb, stamp: Stamp,
/**
 * What an upload's paths hold.
 */
files: Array<UploadFile>,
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
 * The usable options that `listOptions` found.
 */
options?: Array<string>,
/**
 * The part of the time that went to settling.
 */
waitingMs: number, thumbnail?: Thumbnail, };

type Advance = "start" | "scroll" | "press";

type Answer = "once" | "for_a_while" | "always" | "private" | "block" | "deny";

/**
 * A part of a picture, in fractions of its width and height.
 */
type Area = { x: number, y: number, width: number, height: number, };

/**
 * Asks the user on a page of the extension.
 */
type AskUser = { question: Question,
/**
 * The app asks too, so the page opens only while the user is in Firefox.
 */
hasApp: boolean, };

/**
 * Waits for the downloads that began in these tabs, or in any client's, and tells what became of them.
 */
type AwaitDownloads = { tabs: Array<number> | null, waitMs: number,
/**
 * Ends those that are then still under way, and removes their files.
 */
cancelRest: boolean, };

type BridgeEvent = { "type": "status", status: Status, } | { "type": "record", record: CallRecord, } | { "type": "written" } | { "type": "step", record: number, step: StepReport, };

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

type Button = "left" | "right";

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
reason: string, ms: number, profile: string | null, url: string | null, title: string | null, decider: DeciderKind | null, jev: JevUsage,
/**
 * The first of the calls that its client made in one go.
 */
errand: number | null,
/**
 * Whether it changed or sent something, and did not only look.
 */
changed: boolean,
/**
 * The HTTP status of the page that it ended on.
 */
status: number | null,
/**
 * What the user agreed to, and where, as sentences.
 */
approvals: Array<string>,
/**
 * Those that a run was handed back with.
 */
candidates: Array<Candidate>, };

type Candidate = { ref: string, description: string, probability: number, fit: number | null, };

type CapturedBody = { "form": "text", text: string, cut: boolean, } | { "form": "binary", base64: string, cut: boolean, } | { "form": "dropped" };

type CapturedRequest = { id: number, kind: RequestKind, redirects: Array<Hop>, last: Hop,
/**
 * The network error, as Firefox names it.
 */
error: string | null, pending: boolean,
/**
 * Whether a service worker or a shared worker made it.
 */
byWorker: boolean,
/**
 * Of a WebSocket or an event stream that is asked for by its id.
 */
stream: StreamMessages | null, };

type Chord = {
/**
 * As in `KeyboardEvent.key`: one character, or a name such as `Enter`.
 */
key: string, modifiers: Array<Modifier>, };

type Click = { button: Button, double: boolean, modifiers: Array<Modifier>, holdMs: number, repeat: number, };

type ClientStatus = { name: string, };

type CloseTab = Record<symbol, never>;

type Code = "bad_argument" | "bad_settings" | "switched_off" | "no_bridge" | "no_browser" | "no_keychain" | "outdated" | "stale_ref" | "not_found" | "ambiguous" | "not_actionable" | "dialog_open" | "navigation_failed" | "page_gone" | "script_failed" | "not_allowed" | "needs_approval" | "unsupported" | "too_large" | "file_failed" | "decider_failed" | "signing_failed" | "timeout" | "cancelled" | "internal";

type ColorScheme = "light" | "dark";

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
late: boolean,
/**
 * If the page has made a worker: when the log began, in milliseconds since 1970.
 */
workersSince: number | null,
/**
 * The extension's own.
 */
ownOrigin: string, };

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
 * How deep an item lies in its tree, from 2.
 */
level?: number,
/**
 * Why the field is invalid.
 */
problem?: string,
/**
 * Present in a survey and in the reply to `locate`.
 */
facts?: Facts, };

type ControlKind = "link" | "button" | "textField" | "searchField" | "list" | "toggle" | "fileInput" | "other";

type ControlState = "secret" | "checked" | "mixed" | "selected" | "highlighted" | "pressed" | "expanded" | "collapsed" | "multiple" | "draggable" | "disabled" | "read-only" | "required" | "invalid";

type DeciderKind = "jev" | "builtin";

type Direction = "up" | "down" | "left" | "right";

type DownloadEnd = { "is": "complete", bytes: number, } | { "is": "failed", cause: string, } | { "is": "unasked", url: string, } | { "is": "cancelled" } | { "is": "stillRunning" };

/**
 * What a decider and the gate need to know beyond a snapshot line.
 */
type Facts = { kind: ControlKind,
/**
 * An input's `type`.
 */
inputType?: string,
/**
 * A field's `name`, `id`, `placeholder` and `autocomplete`, one a line.
 */
fieldHints?: string,
/**
 * The nearest heading or legend before it.
 */
section?: string,
/**
 * In a survey, the heading of a higher level that `section` stands under.
 */
outerSection?: string,
/**
 * The short text of its row, list item or sentence.
 */
context?: string,
/**
 * In a survey, the separate texts of its row, list item or card, without the labels of buttons.
 */
item?: Array<string>, tooltip?: string,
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
 * In a survey, the names of the items in the closed menu that it opens.
 */
holds?: Array<string>,
/**
 * The HTTP method that its markup asks a script to send, unless that is `get`.
 */
method?: string,
/**
 * The question that its markup says will be asked first.
 */
confirmation?: string,
/**
 * Whether it is a button that stays pressed or not.
 */
toggles?: boolean,
/**
 * Whether it was found to lead to the next rows of a list.
 */
turnsPage?: boolean,
/**
 * Whether it is a link that only gives the page's own path another query.
 */
keepsPath?: boolean,
/**
 * Whether it has an `onclick` attribute.
 */
scripted?: boolean,
/**
 * Whether it is styled as dangerous.
 */
danger?: boolean,
/**
 * The classes of its icon.
 */
icon?: string,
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

type Field = {
/**
 * Where in its row it stands: a column's number, or a path such as `>div.body>a`.
 */
place: string,
/**
 * Empty under a blank heading.
 */
name: string, text: string, links: Array<string>, };

type FieldValue = { name: string, value: string, };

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

/**
 * Finds the link to the next page of a list in the top document, and reads no rows.
 */
type FindPageLink = { mark: ListMark, };

/**
 * The lines, headings and rows that hold these whole words. What stands in a field is none of them.
 */
type FindPassages = { words: string,
/**
 * The page's messages, of which those that hold the words are wanted too.
 */
messages: Array<string>, };

type Fit = "sure" | "text" | "guess" | "poor";

type FormFacts = { node: NodeId, action: string, method: string,
/**
 * The name of the button that Enter stands for.
 */
submitLabel: string, hasPassword: boolean, hasSearchField: boolean, hasCardFields: boolean, };

type Found = { page: PageState,
/**
 * The best first.
 */
matches: Array<Match>, total: number, };

type FromExtension = { "type": "done", id: number, reply: JsonValue, happenings: Array<Happening>, sent: Sent, } | { "type": "failed", id: number, error: Failure, controls: Array<Control>, happenings: Array<Happening>, sent: Sent, } | { "type": "request", id: number, request: number, need: Need, } | { "type": "whichSite", host: string, } | { "type": "tabClosed", tabId: number, } | { "type": "user", wish: Wish, } | { "type": "switchedOff" };

/**
 * What passes before both ends have proved the secret. Keys, nonces and proofs are in hex.
 */
type Handshake = { "type": "hello", version: number, keyId: string, nonce: string, } | { "type": "challenge", nonce: string, proof: string, } | { "type": "proof", proof: string, extensionVersion: string, firefoxVersion: string, } | { "type": "welcome" } | { "type": "unknownKey" } | { "type": "wrongVersion", version: number, } | { "type": "busy" } | { "type": "pairCommit", version: number, commitment: string, } | { "type": "pairKey", publicKey: string, } | { "type": "pairConfirmed" } | { "type": "pairRefused" };

type Happening = { "kind": "newTab", tabId: number, url: string, title: string, } | { "kind": "dialog", dialog: PageDialog, accepted: boolean, } | { "kind": "download", url: string, name: string,
/**
 * Where Firefox puts it, once that is decided.
 */
path: string | null, } | { "kind": "downloadEnded", path: string, end: DownloadEnd, } | { "kind": "pdf",
/**
 * Such as `pdf3`.
 */
reference: string, url: string, bytes: number, } | { "kind": "uncaughtError", message: string, source: string, } | { "kind": "failedRequest", method: string, url: string, status: number | null, body: string, } | { "kind": "message", text: string,
/**
 * Whether it is marked as an error, whatever its words.
 */
isError: boolean, } | { "kind": "note", text: string, };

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
statusLine: string, fromCache: boolean,
/**
 * Whether a service worker gave the answer.
 */
fromWorker: boolean, ip: string | null,
/**
 * Bytes received, as they came over the wire.
 */
size: number | null,
/**
 * The site rules close its site, so `url` is only the origin, and headers and bodies are left out.
 */
withheld: boolean, phases: Phases, requestHeaders: Array<[string, string]>, responseHeaders: Array<[string, string]>, requestBody: CapturedBody | null, responseBody: CapturedBody | null, };

type Identity = { node: NodeId, name: string, href: string | null,
/**
 * The texts of its row.
 */
row: Array<string>, };

/**
 * Looks at the command's tab for a question to the user.
 */
type Illustrate = { target: NodeId | null,
/**
 * Further elements to describe.
 */
nodes: Array<NodeId | null>, };

type Illustration = { title: string, picture: Thumbnail | null, controls: Array<Control | null>, };

type Image = { mimeType: string, base64: string, };

/**
 * Whether the user has looked at the command's tab, or something has been typed into its page.
 */
type IsWorthKeeping = Record<symbol, never>;

type JevUsage = { calls: number, inputTokens: number, };

type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

type KeptPdf = {
/**
 * Such as `pdf3`.
 */
ref: string, url: string, name: string, bytes: number, tabId: number, };

type Line = { "kind": "heading", level: number, text: string, } | { "kind": "text", text: string, } | { "kind": "control", control: Control, nested: boolean, } | { "kind": "boundary", text: string, } | { "kind": "menus", begin: boolean, };

/**
 * What a list is known by on its other pages.
 */
type ListMark = { signature: string,
/**
 * Which of the lists with that signature, from 0. `None` takes them as one.
 */
nth: number | null, };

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

/**
 * Gives no input. Fails with `stale_ref`.
 */
type Locate = { locator: Locator,
/**
 * Without one, the receiver is the very element that the locator names.
 */
verb: Verb | null,
/**
 * Whether its naming is wanted.
 */
name: boolean, };

type Located = {
/**
 * The element that gets the input, with its facts: the field of a label, the button around an icon.
 */
receiver: Control,
/**
 * What else the input sets off: the button that Enter presses, the options that keys go through, the place of a drop.
 */
activates: Array<Control>, stamp: Stamp, naming?: Naming, };

type Locator = { "by": "node", node: NodeId, } | { "by": "unchanged", node: NodeId, name: string, href: string | null, } | { "by": "point", x: number, y: number, } | { "by": "focus" };

type Mark = { node: NodeId, label: string, };

type Match = {
/**
 * For plain text, the element that holds it.
 */
control: Control, context: string, selector: string, };

type Modifier = "Shift" | "Control" | "Alt" | "Meta";

/**
 * Words that find an element again on a later day.
 */
type Naming = { label: string | null, role: string | null,
/**
 * Each would do for `within`. The best is first.
 */
places: Array<string>, nth: number | null, whole: Whole, };

/**
 * Fails with `navigation_failed`, naming the cause. An address that turns out to be a download is no failure.
 */
type Navigate = { "to": "url", url: string, } | { "to": "back" } | { "to": "forward" } | { "to": "reload" };

type Need = { "kind": "trustedInput", frame: number, actions: JsonValue, } | { "kind": "approval", verb: Verb, at: Located, } | { "kind": "visit", url: string, } | { "kind": "send", url: string, } | { "kind": "store", base64: string, };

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
 * Opens Firefox's dialog for saving the command's tab as a PDF. The reply says whether it was saved, if the user has chosen.
 */
type OfferPdf = { name: string, waitMs: number, };

/**
 * Readies a document to lend `node` to a script, and to take elements back, through events named after `channel`.
 */
type OpenScriptChannel = { channel: string,
/**
 * Without one, the top document.
 */
node: NodeId | null, };

/**
 * Opens a background tab in Claude's group.
 */
type OpenTab = {
/**
 * By name. Without one, it is that of the tab `like`.
 */
container: string | null, like: number | null, };

/**
 * Opens a window that is not private, with a blank tab.
 */
type OpenWindow = Record<symbol, never>;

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

type PageLink = { page: PageState,
/**
 * `None` too if the list is not all drawn, or if the link must be clicked.
 */
link: Located | null, };

type PageState = { url: string, title: string,
/**
 * The address of the page that made this one, if it has no site of its own, as a blank window has none.
 */
maker?: string,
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
next: number | null,
/**
 * What is selected on the page.
 */
selection?: string, };

/**
 * An everyday Firefox that may connect.
 */
type Pairing = { id: string,
/**
 * Milliseconds since 1970.
 */
pairedAt: number, };

type Passages = { page: PageState, passages: Array<string>, messages: Array<string>, };

/**
 * In milliseconds. `connect` includes `tls`.
 */
type Phases = { dns: number | null, connect: number | null, tls: number | null, wait: number | null, receive: number | null, };

type Placed = { control: Control,
/**
 * The text of its row, or the heading above it.
 */
place: string, };

/**
 * In CSS pixels.
 */
type Point = { x: number, y: number, };

/**
 * A question that waits for the user.
 */
type Prompt = { id: number, question: Question, };

type Question = { "kind": "pair", code: string, } | { "kind": "site", client: string, site: string, } | { "kind": "change", client: string, site: string, action: string, scene: Scene, } | { "kind": "action", client: string, site: string, action: string, reason: string, scene: Scene, } | { "kind": "upload", client: string, site: string, folder: string, files: Array<string>, } | { "kind": "task", client: string, text: string, scene: Scene, };

/**
 * The messages of the tab's current page and its frames.
 */
type ReadConsole = {
/**
 * Forget them afterwards.
 */
clear: boolean, };

type ReadFormat = "text" | "html";

/**
 * Gives the rows that have not been given since `Advance::Start`, or `None` if there is no such list.
 * It presses nothing, and scrolls only to have the list draw its rows.
 */
type ReadRows = {
/**
 * The list, or one item of it. With no `scope`, `selector`, `within` or `mark`, the page's main list is read.
 */
scope: NodeId | null,
/**
 * As `scope`. It may match every item.
 */
selector: string | null, within: string | null,
/**
 * The list that an earlier answer gave, in `frame`.
 */
mark: ListMark | null, frame: number, after: Advance, };

type ReadText = { scope: NodeId | null, format: ReadFormat,
/**
 * `None` starts at the URL's anchor.
 */
offset: number | null, maxChars: number, };

type RecordedInput = {
/**
 * The tab's address before it.
 */
url: string, input: UserInput, };

type Recording = { title: string, inputs: Array<RecordedInput>,
/**
 * Where the tab was at the end.
 */
url: string, };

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

type Rows = { page: PageState, frame: number, mark: ListMark, rows: Array<Array<Field>>,
/**
 * Whether `rows` are all that the list shows, and not only what it has gained.
 */
isWhole: boolean,
/**
 * Whether the list keeps room for further rows, which it draws once they are scrolled to.
 */
hasUndrawn: boolean,
/**
 * The height of all that its pane scrolls over.
 */
extent: number,
/**
 * How many rows it has by its own account.
 */
total: number | null,
/**
 * What leads to more rows.
 */
next: Control | null,
/**
 * Without it, `next` merely stands where such a control would. With it and no `next`, a pager shows its last page.
 */
isNextSure: boolean, };

/**
 * What the user needs to answer without looking elsewhere.
 */
type Scene = { tabId: number, title: string,
/**
 * The text of the target's row or dialog.
 */
place: string, picture: Thumbnail | null,
/**
 * A plan's steps from this one on, in words.
 */
steps: Array<string>, };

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
leftToGo: number,
/**
 * Whether a pane moved its content itself, in answer to the wheel. It tells no distances.
 */
byWheel?: boolean, };

/**
 * A target in the page's own words, or by a selector.
 */
type Search = { label: string | null, selector: string | null, within: string | null, role: string | null,
/**
 * From 1.
 */
nth: number | null, node: NodeId | null,
/**
 * Set for a routine's step, which takes no lookalike.
 */
whole: Whole | null, };

/**
 * Gives no input.
 */
type Seek = { search: Search,
/**
 * Tells what kind of control is wanted.
 */
verb: Verb | null,
/**
 * Whether every match is wanted, and not the likeliest.
 */
all: boolean, limit: number, };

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
 * Whether a step's input reached the page. Only after `No` is it safe to try again.
 */
type Sent = "no" | "maybe" | "yes";

/**
 * Firefox has this for the whole profile only. `None` undoes what the tab has set.
 */
type SetColorScheme = { scheme: ColorScheme | null, };

/**
 * Everyday profile: how to answer the dialog that the next action raises, instead of dismissing it.
 */
type SetDialogAnswer = {
/**
 * Only a dialog with this very message gets the answer, since that is what the user approved.
 */
message: string, accept: boolean, text: string | null, };

type Settle = Record<symbol, never>;

type Sought = { page: PageState,
/**
 * The equally good ones, in reading order.
 */
matches: Array<Placed>, total: number, fit: Fit,
/**
 * What may bring a better match into view, the likeliest first.
 */
ways: Array<Way>,
/**
 * Whether a match may show only because the pointer was left on its row.
 */
isByChance: boolean,
/**
 * Whether the words of `within` are on the page.
 */
hasAnchor: boolean, whole: Whole, };

/**
 * How the page tells, at the moment of input, that it still has what was judged.
 */
type Stamp = {
/**
 * Where to point: the receiver, or the part of it that was named.
 */
aim: NodeId,
/**
 * Where exactly, in the receiver's frame, if the client gave coordinates.
 */
point: Point | null,
/**
 * The receiver first, then what it activates.
 */
identities: Array<Identity>, };

type Start = { "at": "reader" } | { "at": "offset", offset: number, } | { "at": "around", node: NodeId, } | { "at": "again", node: NodeId, };

/**
 * Notes what the user does in the command's tab, until they or [`StopRecording`] end it.
 */
type StartRecording = Record<symbol, never>;

type StartVideo = Record<symbol, never>;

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
running: Array<number>,
/**
 * Whether the user is showing a routine.
 */
isRecording: boolean, prompts: Array<Prompt>, pairings: Array<Pairing>,
/**
 * Standing faults, such as a Firefox that would not start or a history that was set aside.
 */
problems: Array<Failure>, };

/**
 * A step as the log and the progress display see it.
 */
type StepReport = { candidates: Array<Candidate>, decidingMs: number, actingMs: number, waitingMs: number, jev: JevUsage,
/**
 * Whether it changed or sent something.
 */
changed: boolean, step: number, url: string, action: string, target: string, probability: number, confidence: number, fit: number | null, ms: number, };

type StopRecording = Record<symbol, never>;

/**
 * Aborts the script that is running in the tab.
 */
type StopScript = Record<symbol, never>;

type StopVideo = Record<symbol, never>;

type StreamMessage = {
/**
 * `sent`, `received` or `closed`.
 */
kind: string, text: string, };

type StreamMessages = {
/**
 * The newest, in their order.
 */
messages: Array<StreamMessage>, total: number, };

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
 * The top document's lines of text, headings and rows, without field values. Of a long page, the first and the last.
 */
passages: Array<string>,
/**
 * Whether a redirect within its origin led to the top document.
 */
wasRedirected: boolean,
/**
 * The address of each visible frame, entered or not.
 */
frames: Array<string>, canScrollDown: boolean, };

type TabInfo = { tabId: number, url: string, title: string,
/**
 * Selected in its window.
 */
active: boolean,
/**
 * As in `PageState`.
 */
maker?: string,
/**
 * Counted from 1.
 */
window: number,
/**
 * The one that the user is looking at.
 */
isInFront: boolean, container?: string,
/**
 * The user has let clients use it as their own.
 */
isLent: boolean,
/**
 * Whether a client has worked in it, or in the tab that opened it.
 */
wasUsed: boolean, };

type TakeOutline = { scope: NodeId | null, start: Start,
/**
 * At most this many controls.
 */
limit: number,
/**
 * About this many characters, once rendered.
 */
maxChars: number,
/**
 * Of a page that is plainly too long for that, only this many are wanted, besides the site's menus.
 */
longPageChars: number | null, };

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
 * Shows a sentence in the command's tab for a moment.
 */
type TellUser = { text: string, };

/**
 * The viewport just before an action.
 */
type Thumbnail = {
/**
 * A JPEG, in base64.
 */
jpeg: string, target: Area | null, };

type ToExtension = { "type": "command", id: number, name: string, params: JsonValue, tabId: number | null,
/**
 * The sites that it may touch. `None` allows all that are not blocked.
 */
allowed: Array<string> | null,
/**
 * Whether a form that is sent meanwhile must wait for the gate.
 */
holdsForms: boolean, } | { "type": "blocked", sites: Array<string>, } | { "type": "rules", rules: { [key in string]: string }, } | { "type": "site", host: string, site: string, } | { "type": "cancel", id: number, } | { "type": "response", request: number, error: Failure | null, };

/**
 * Begins to load that link's address, and meanwhile reads the rows of the page that it leaves.
 */
type TurnPage = { mark: ListMark, stamp: Stamp, };

type Unanswered = "navigation" | "request";

type UploadFile = { name: string, mimeType: string, base64: string, };

/**
 * Describes the command's tab, and starts to watch it as one that a client works in.
 */
type UseTab = Record<symbol, never>;

type UserInput = { "kind": "act", verb: Verb, at: Located, } | { "kind": "open", url: string, } | { "kind": "answer", accept: boolean, };

type Verb = { "action": "click" } & Click | { "action": "hover" } | { "action": "type", text: string, submit: boolean, } | { "action": "set", text: string, } | { "action": "replace", find: string, text: string, } | { "action": "select", text: string, } | { "action": "check", checked: boolean, } | { "action": "press", chord: Chord, repeat: number, } | { "action": "drag", to: Locator, } | { "action": "upload", paths: Array<string>, } | { "action": "listOptions" };

/**
 * In VP8.
 */
type Video = { width: number, height: number, frames: Array<VideoFrame>,
/**
 * Whether a limit ended it before it was stopped.
 */
isCut: boolean, };

type VideoFrame = { ms: number, isKey: boolean, base64: string, };

/**
 * Fails with `timeout` when the condition does not come true.
 */
type WaitFor = { text: string | null, selector: string | null, urlContains: string | null, gone: boolean, timeoutMs: number, };

type Way = { kind: WayKind, control: Control,
/**
 * What to click to put the page as it was.
 */
back: Control | null, };

type WayKind = "hover" | "open" | "search";

/**
 * Which of a search's words are all that the page says there, and not a part of it.
 */
type Whole = { label: boolean, within: boolean, };

/**
 * What the user has done in their own Firefox.
 */
type Wish = { "kind": "stop", tabId: number, } | { "kind": "takeOver", tabId: number, } | { "kind": "record", tabId: number, } | { "kind": "rule", site: string, access: string | null, };

interface BrowserCommands {
  tellUser: { params: TellUser; reply: null };
  startRecording: { params: StartRecording; reply: Recording };
  stopRecording: { params: StopRecording; reply: null };
  listTabs: { params: ListTabs; reply: Array<TabInfo> };
  useTab: { params: UseTab; reply: TabInfo };
  openTab: { params: OpenTab; reply: TabInfo };
  openWindow: { params: OpenWindow; reply: number };
  closeTab: { params: CloseTab; reply: null };
  releaseTab: { params: ReleaseTab; reply: null };
  isWorthKeeping: { params: IsWorthKeeping; reply: boolean };
  illustrate: { params: Illustrate; reply: Illustration };
  selectTab: { params: SelectTab; reply: null };
  askUser: { params: AskUser; reply: Answer };
  offerPdf: { params: OfferPdf; reply: boolean | null };
  awaitDownloads: { params: AwaitDownloads; reply: Array<Happening> };
}

interface InspectorCommands {
  readConsole: { params: ReadConsole; reply: ConsoleMessages };
  openScriptChannel: { params: OpenScriptChannel; reply: null };
  takeScriptElements: { params: TakeScriptElements; reply: Array<Control | null> };
  stopScript: { params: StopScript; reply: null };
  setColorScheme: { params: SetColorScheme; reply: null };
  startVideo: { params: StartVideo; reply: null };
  stopVideo: { params: StopVideo; reply: Video };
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
  seek: { params: Seek; reply: Sought };
  passages: { params: FindPassages; reply: Passages };
  locate: { params: Locate; reply: Located };
  read: { params: ReadText; reply: PageText };
  rows: { params: ReadRows; reply: Rows | null };
  findPageLink: { params: FindPageLink; reply: PageLink };
  turnPage: { params: TurnPage; reply: Array<Array<Field>> | null };
  survey: { params: TakeSurvey; reply: Survey };
  screenshot: { params: TakeScreenshot; reply: Screenshot };
  waitFor: { params: WaitFor; reply: PageState };
  act: { params: Act; reply: Acted };
  scroll: { params: Scroll; reply: Scrolled };
  setDialogAnswer: { params: SetDialogAnswer; reply: null };
}
}
