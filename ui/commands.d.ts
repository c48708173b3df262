// The commands in src-tauri/src/commands, and the events that the app sends to its window.

declare namespace App {
  type Command<Params = undefined, Reply = null> = { params: Params; reply: Reply };

  type Query = { search?: string; runsOnly?: boolean; before?: number | null; limit: number };

  type CallDetail = {
    record: Protocol.CallRecord;
    steps: { report: Protocol.StepReport; thumbnail: Protocol.Thumbnail | null }[];
  };

  type Extension = { signed: SigningState; isOutdated: boolean };

  type SettingsPage = {
    form: SettingsForm;
    overrides: Partial<Record<keyof SettingsForm, string>>;
    startsAtLogin: boolean;
    file: string;
  };

  interface Commands {
    overview: Command<undefined, Overview>;
    readiness: Command<undefined, Readiness>;
    switch_bridge: Command<{ on: boolean }>;
    switch_firefox: Command<{ on: boolean }>;
    stop_calls: Command<{ only: number | null }>;
    answer_prompt: Command<{ prompt: number; answer: Protocol.Answer }>;
    try_goal: Command<{ goal: string; url: string | null }>;
    close_window: Command;

    calls: Command<{ query: Query }, Protocol.CallRecord[]>;
    call_detail: Command<{ id: number }, CallDetail | null>;
    export_history: Command<undefined, string | null>;
    clear_history: Command;

    clients: Command<undefined, { all: Client[]; snippet: string }>;
    register: Command<{ client: ClientId }, string>;
    unregister: Command<{ client: ClientId }>;
    dismiss_announcement: Command<{ client: ClientId }>;

    keys: Command<undefined, Keys>;
    store_key: Command<{ name: KeyName; value: string }>;
    remove_key: Command<{ name: KeyName }>;
    check_key: Command<{ name: KeyName }, string>;
    import_keys: Command<undefined, KeyName[] | null>;
    open_amo_keys_page: Command;

    has_models: Command<undefined, boolean>;
    download_models: Command;
    stop_download: Command;
    remove_models: Command;

    settings: Command<undefined, SettingsPage>;
    save_settings: Command<{ form: SettingsForm }>;
    set_start_at_login: Command<{ on: boolean }>;

    extension: Command<undefined, Extension>;
    sign_and_install: Command;
    install_package: Command<undefined, string | null>;
    load_temporarily: Command<undefined, string>;
    revoke_pairing: Command<{ id: string }>;

    examine: Command<undefined, DoctorReport>;

    sites: Command<undefined, Settings>;
    add_site: Command<{ site: string; access: Access }>;
    set_site: Command<{ site: string; rule: SiteRule }>;
    forget_site: Command<{ site: string }>;
    allow_all_sites: Command<{ on: boolean }>;
  }

  interface Events {
    overview: Overview;
    call: Protocol.BridgeEvent;
    check: Check;
  }
}

interface Window {
  __TAURI__: {
    core: { invoke<Reply>(command: string, params?: object): Promise<Reply> };
    event: { listen(name: string, listener: (event: { payload: unknown }) => void): Promise<unknown> };
  };
}
