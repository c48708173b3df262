// Which site an address belongs to, and which sites are blocked. Both come from the bridge, which knows public suffixes.

const MOST_HOSTS = 20_000;

/** @type {Map<string, string>} */
const sitesByHost = new Map();
/** @type {Map<string, PromiseWithResolvers<void>>} */
const awaited = new Map();
/** @type {string[]} */
let blocked = [];
/** Null between two sessions, when a command that is winding down must not leave a question open. @type {((host: string) => void) | null} */
let askBridge = null;

/** @param {typeof askBridge} ask Has the bridge answer with `noteSite`. */
export function startSites(ask) {
  askBridge = ask;
}

export function stopSites() {
  askBridge = null;
  blocked = [];
  sitesByHost.clear();
  for (const { resolve } of awaited.values()) resolve();
  awaited.clear();
}

/** @param {string[]} sites */
export function setBlocked(sites) {
  blocked = sites;
}

export function blocksAny() {
  return blocked.length > 0;
}

/**
 * @param {string} host
 * @param {string} site
 */
export function noteSite(host, site) {
  if (sitesByHost.size > MOST_HOSTS) sitesByHost.clear();
  sitesByHost.set(host, site);
  awaited.get(host)?.resolve();
  awaited.delete(host);
}

/** @param {string} url */
export function hostOf(url) {
  const address = URL.parse(url.replace(/^(?:blob|view-source):/, ""));
  return address && /^(?:http|ws)s?:$/.test(address.protocol) ? address.hostname : "";
}

/**
 * Empty for an address with no host, such as about:srcdoc.
 * @param {string} url
 */
export async function siteOf(url) {
  const host = hostOf(url);
  if (host && askBridge && !sitesByHost.has(host)) {
    if (!awaited.has(host)) {
      awaited.set(host, Promise.withResolvers());
      askBridge(host);
    }
    await awaited.get(host)?.promise;
  }
  return sitesByHost.get(host) ?? host;
}

/** @param {string} url */
export async function isBlocked(url) {
  return blocksAny() && blocked.includes(await siteOf(url));
}
