// Generated from the setup crate by `FOXHAND_REGENERATE=1 cargo test`.
declare namespace App {
type Access = "allow" | "private" | "block";

type Announcement = { client: ClientId, headline: string, detail: string, };

type Badge = "off" | "waiting" | "connected" | "working" | "needs_you";

type Check = { name: string, verdict: Verdict, detail: string, fix: string | null, };

type Client = { id: ClientId, name: string, state: Registration,
/**
 * Its configuration file, for display.
 */
file: string,
/**
 * Why that file is unreadable.
 */
problem: Failure | null, };

type ClientId = "claude-desktop" | "claude-code" | "cursor" | "vscode" | "codex";

type Code = Protocol.Code;

type DeciderKind = Protocol.DeciderKind;

type DoctorReport = { checks: Array<Check>,
/**
 * The same, to paste into a bug report. It holds no key, no page content and no user name.
 */
text: string, };

type Failure = Protocol.Failure;

type FieldValue = Protocol.FieldValue;

type Key = { name: KeyName, variable: string,
/**
 * Where the key comes from, if there is one.
 */
source: KeySource | null,
/**
 * Why a stored key is not used.
 */
mismatch: string | null, };

type KeyName = "typesafe" | "amo-key" | "amo-secret";

type KeySource = "environment" | "keychain";

type Keys = { all: Array<Key>,
/**
 * Why the keychain cannot be read.
 */
problem: Failure | null,
/**
 * Who is sent page content once there is a key.
 */
deciderHost: string,
/**
 * Whether that happens now. A server at an address of the user's own needs no key.
 */
isSending: boolean, };

type Login = { origin: string, account: string,
/**
 * Whether it can make one-time codes.
 */
hasCode: boolean, };

type ModelsProgress = { "state": "idle" } | { "state": "working", percent: number, } | { "state": "failed", error: Failure, };

type Overview = { status: Status, badge: Badge,
/**
 * The badge in words.
 */
summary: string, announcements: Array<Announcement>, signing: SigningProgress, models: ModelsProgress, modelMegabytes: number, dollarsPerMillionTokens: number, };

type Period = "daily" | "weekly" | "monthly";

type Readiness = { clients: Array<Client>, firefoxProblem: Failure | null,
/**
 * The decider in use, or why there is none, such as a locked keychain.
 */
decider: { Ok : DeciderKind } | { Err : Failure }, deciderHost: string, hasModels: boolean, };

type Registration = "registered" | "other_copy" | "not_installed" | "unregistered" | "broken" | "unreadable";

type Schedule = { period: Period,
/**
 * Of the week from Monday, or of the month, from 1. A shorter month takes its last day.
 */
day: number,
/**
 * Local, such as 09:30.
 */
time: string, values: Array<FieldValue>,
/**
 * The routine was replaced after the time was set, and the person has not set it again.
 */
isPaused: boolean,
/**
 * When it was set or last run, in local time.
 */
since: string, };

type Settings = { firefoxPath: string | null,
/**
 * The dedicated profile of clients that name none.
 */
profile: string, headless: boolean,
/**
 * Where the extension finds the bridge. [`Settings::effective_port`] lets the environment win.
 */
port: number, deciderBaseUrl: string | null, deciderModel: string | null,
/**
 * The most options that one choice may offer the decider.
 */
optionsPerChoice: number | null, historyDays: number,
/**
 * Folders that tools may write to, besides the usual ones.
 */
writableFolders: Array<string>,
/**
 * Folders that tools may upload from without asking, besides those and the usual ones.
 */
uploadFolders: Array<string>,
/**
 * Whether the everyday Firefox may use a site that has no rule.
 */
allowAllSites: boolean,
/**
 * Sites on which the everyday Firefox changes things without a question, as [`site_of`] names them.
 */
changeWithoutAsking: Array<string>,
/**
 * Keyed by [`site_of`].
 */
sites: { [key in string]: SiteRule }, };

type SettingsForm = { firefoxPath?: string, profile?: string, headless?: boolean, port?: string, deciderBaseUrl?: string, deciderModel?: string, historyDays?: string, };

type SigningProgress = { "state": "idle" } | { "state": "working", stage: SigningStage, description: string, } | { "state": "offered", advice: string, } | { "state": "failed", error: Failure, };

type SigningStage = "packing" | "uploading" | "validating" | "signing" | "downloading";

type SigningState = { "state": "unsigned" } | { "state": "pending" } | { "state": "signed", version: string, file: string, } | { "state": "outdated" };

type SiteRule = { access: Access,
/**
 * Whether a sensitive action in the everyday Firefox waits for the user's approval.
 */
askBeforeSensitive: boolean, };

type Status = Protocol.Status;

type Verdict = "ok" | "warning" | "failed" | "skipped";
}
