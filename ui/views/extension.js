import { ask, listen, overview, watch } from "../app.js";
import { button } from "../parts/controls.js";
import { element, fill, region } from "../parts/element.js";
import { notice } from "../parts/feedback.js";
import { card, page, row } from "../parts/layout.js";
import { loaded } from "../parts/loading.js";
import { pairingsCard } from "./extension/pairings.js";
import { signingCard } from "./extension/signing.js";
import { keyRow } from "./keys/key-row.js";

/** @param {AbortSignal} signal */
export function extensionView(signal) {
  const keyRows = { "amo-key": keyRow("amo-key", readKeys), "amo-secret": keyRow("amo-secret", readKeys) };
  let hasKeys = false;
  // Asked only when a key changes, since each question may raise the keychain's unlock prompt.
  async function readKeys() {
    const all = await ask("keys").then(
      (keys) => keys.all,
      () => [],
    );
    for (const key of all) if (key.name !== "typesafe") keyRows[key.name].show(key);
    hasKeys = all.length > 0 && all.every(({ name, source }) => name === "typesafe" || source);
    await signing.reload();
  }
  const keyNodes = Object.values(keyRows).map(({ node }) => node);
  const signing = loaded(
    signal,
    async () => ({ extension: await ask("extension"), hasKeys, progress: overview().signing }),
    (now) => [signingCard(now.extension, now.progress, now.hasKeys ? [] : keyNodes)],
  );
  void readKeys();
  listen("overview", signing.reload, signal);

  const pairings = region(element("div"), (/** @type {Parameters<typeof pairingsCard>[0]} */ status) => [
    pairingsCard(status),
  ]);
  watch(
    ({ status }) => pairings.show({ bridge: status.bridge, browsers: status.browsers, pairings: status.pairings }),
    signal,
  );

  const lead = "Lets Claude work in your everyday Firefox, in a background tab and only on sites that you allow.";
  return page({ title: "Extension", lead }, signing.node, pairings.node, otherWays(signal));
}

/** @param {AbortSignal} signal */
function otherWays(signal) {
  const [temporary, packaged] = [element("div", "below"), element("div", "below")];
  watch(({ status }) => {
    if (status.browsers.some(({ profile }) => profile === "everyday"))
      for (const advice of [temporary, packaged]) fill(advice);
  }, signal);
  async function load() {
    const file = await ask("load_temporarily");
    const copy = button("Copy the path", () => navigator.clipboard.writeText(file));
    fill(
      temporary,
      notice("busy", "In Firefox, choose Load Temporary Add-on, and pick this file:", element("code", {}, file), copy),
    );
  }
  async function install() {
    const advice = await ask("install_package");
    fill(packaged, advice && notice("good", "Firefox is asking whether to add Foxhand.", advice));
  }
  return card(
    { title: "Without Mozilla keys" },
    row(
      { title: "Load it temporarily", detail: "It stays until Firefox closes." },
      button("Load temporarily", load),
      temporary,
    ),
    row(
      { title: "Install a package that someone else signed", detail: "Only from someone you trust." },
      button("Choose a file…", install),
      packaged,
    ),
  );
}
