// The events that the app sends to its window, and what Tauri gives it.

declare namespace App {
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
