// What the extension stores: where the bridge is, the key to it, and the state of the switch.

/** @import { Key } from "./handshake.js" */

const DEFAULT_PORT = 8765;

/** @returns {Promise<{ port: number, key: Key } | null>} What the bridge wrote for its dedicated Firefox. */
export async function dedicatedSettings() {
  try {
    return await (await fetch(browser.runtime.getURL("bridge.json"))).json();
  } catch {
    return null;
  }
}

/** @returns {Promise<{ port: number, key: Key | undefined }>} */
export async function everydaySettings() {
  const { port, key } = await browser.storage.local.get(["port", "key"]);
  return { port: port ?? DEFAULT_PORT, key };
}

/** @param {Key} key */
export function storeKey(key) {
  return browser.storage.local.set({ key });
}

/** @param {number} port */
export function storePort(port) {
  return browser.storage.local.set({ port });
}

/** @typedef {{ staysOn: boolean, isOn: boolean }} Switch */

/** @returns {Promise<Switch>} */
export async function storedSwitch() {
  const { staysOn = false, isOn = false } = await browser.storage.local.get(["staysOn", "isOn"]);
  return { staysOn, isOn };
}

/** @param {Partial<Switch>} change */
export function storeSwitch(change) {
  return browser.storage.local.set(change);
}
