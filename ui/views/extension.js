import { ask, listen, overview, watch } from "../app.js";
import { button } from "../parts/controls.js";
import { element, fill, region } from "../parts/element.js";
import { notice } from "../parts/feedback.js";
import { card, page, row } from "../parts/layout.js";
import { loaded } from "../parts/loading.js";
import { pairingsCard } from "./extension/pairings.js";
import { signingCard } from "./extension/signing.js";

/** @param {AbortSignal} signal */
export function extensionView(signal) {
  // Asked once, since each question may raise the keychain's unlock prompt.
  const hasKeys = ask("keys").then(
    ({ all }) => all.every(({ name, source }) => name === "typesafe" || source),
    () => false,
  );
  const signing = loaded(
    signal,
    async () => ({ extension: await ask("extension"), hasKeys: await hasKeys, progress: overview().signing }),
    (now) => [signingCard(now.extension, now.progress, now.hasKeys)],
  );
  listen("overview", signing.reload, signal);

  const pairings = region(element("div"), (/** @type {Parameters<typeof pairingsCard>[0]} */ status) => [pairingsCard(status)]);
  watch(({ status }) => pairings.show({ bridge: status.bridge, browsers: status.browsers, pairings: status.pairings }), signal);

  const lead = "Lets Claude work in your everyday Firefox, in a background tab and only on sites that you allow.";
  return page({ title: "Extension", lead }, signing.node, pairings.node, otherWays());
}

function otherWays() {
  const [temporary, packaged] = [element("div", "below"), element("div", "below")];
  async function load() {
    const file = await ask("load_temporarily");
    const copy = button("Copy the path", () => navigator.clipboard.writeText(file));
    fill(temporary, notice("busy", "In Firefox, choose Load Temporary Add-on, and pick this file:", element("code", {}, file), copy));
  }
  async function install() {
    const advice = await ask("install_package");
    fill(packaged, advice && notice("good", "Firefox is asking whether to add Foxhand.", advice));
  }
  return card(
    { title: "Without Mozilla keys" },
    row({ title: "Load it temporarily", detail: "It stays until Firefox closes." }, button("Load temporarily", load), temporary),
    row({ title: "Install a package that someone else signed", detail: "Only from someone you trust." }, button("Choose a file…", install), packaged),
  );
}
