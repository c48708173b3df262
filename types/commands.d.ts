// Generated from src-tauri/src/commands by `FOXHAND_REGENERATE=1 cargo test`.
declare namespace App {
  type CallDetail = { record: Protocol.CallRecord; steps: Array<IllustratedStep> };
  type IllustratedStep = { report: Protocol.StepReport; thumbnail: Protocol.Thumbnail | null };
  type Clients = { all: Array<Client>; snippet: string };
  type Extension = { signed: SigningState; isOutdated: boolean };
  type ListedRoutine = { name: string; description: string; parameters: Array<string>; steps: Array<string>; schedule: Schedule | null; problem: Protocol.Failure | null };
  type SettingsPage = { form: SettingsForm; overrides: Partial<Record<string, string>>; startsAtLogin: boolean; file: string };
  type Query = { before: number | null; limit: number; search: string; runsOnly: boolean };

  interface Commands {
    calls: { params: { query: Query }; reply: Array<Protocol.CallRecord> };
    call_detail: { params: { id: number }; reply: CallDetail | null };
    export_history: { params: undefined; reply: string | null };
    clear_history: { params: undefined; reply: null };
    clients: { params: undefined; reply: Clients };
    register: { params: { client: ClientId }; reply: string };
    unregister: { params: { client: ClientId }; reply: null };
    dismiss_announcement: { params: { client: ClientId }; reply: null };
    examine: { params: undefined; reply: DoctorReport };
    extension: { params: undefined; reply: Extension };
    sign_and_install: { params: undefined; reply: null };
    install_package: { params: undefined; reply: string | null };
    load_temporarily: { params: undefined; reply: string };
    revoke_pairing: { params: { id: string }; reply: null };
    keys: { params: undefined; reply: Keys };
    store_key: { params: { name: KeyName; value: string }; reply: null };
    remove_key: { params: { name: KeyName }; reply: null };
    check_key: { params: { name: KeyName }; reply: string };
    import_keys: { params: undefined; reply: Array<KeyName> | null };
    open_amo_keys_page: { params: undefined; reply: null };
    logins: { params: undefined; reply: Array<Login> };
    add_login: { params: { site: string; account: string; password: string; otpauth: string }; reply: Login };
    remove_login: { params: { origin: string; account: string }; reply: null };
    sign_in_by_hand: { params: undefined; reply: null };
    download_models: { params: undefined; reply: null };
    stop_download: { params: undefined; reply: null };
    has_models: { params: undefined; reply: boolean };
    remove_models: { params: undefined; reply: null };
    routines: { params: undefined; reply: Array<ListedRoutine> };
    run_routine: { params: { name: string; values: Array<FieldValue> }; reply: string };
    record_routine: { params: { name: string; url: string; asksValues: boolean }; reply: string };
    stop_recording: { params: undefined; reply: null };
    schedule_routine: { params: { name: string; schedule: Schedule | null }; reply: null };
    delete_routine: { params: { name: string }; reply: null };
    show_routine_file: { params: { name: string }; reply: null };
    import_routine: { params: undefined; reply: string | null };
    export_routine: { params: { name: string }; reply: string | null };
    settings: { params: undefined; reply: SettingsPage };
    save_settings: { params: { form: SettingsForm }; reply: null };
    set_start_at_login: { params: { on: boolean }; reply: null };
    sites: { params: undefined; reply: Settings };
    add_site: { params: { site: string; access: Access }; reply: null };
    set_site: { params: { site: string; rule: SiteRule }; reply: null };
    forget_site: { params: { site: string }; reply: null };
    ask_before_changes: { params: { site: string; on: boolean }; reply: null };
    allow_all_sites: { params: { on: boolean }; reply: null };
    overview: { params: undefined; reply: Overview };
    readiness: { params: undefined; reply: Readiness };
    switch_bridge: { params: { on: boolean }; reply: null };
    switch_firefox: { params: { on: boolean }; reply: null };
    stop_calls: { params: { only: number | null }; reply: null };
    answer_prompt: { params: { prompt: number; answer: Protocol.Answer }; reply: null };
    show_tab: { params: { prompt: number }; reply: null };
    try_goal: { params: { goal: string; url: string | null }; reply: null };
    close_window: { params: undefined; reply: null };
  }
}
