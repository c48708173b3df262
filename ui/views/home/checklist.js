import { ask } from "../../app.js";
import { button } from "../../parts/controls.js";
import { element } from "../../parts/element.js";
import { mark } from "../../parts/feedback.js";
import { card, row } from "../../parts/layout.js";
import { go } from "../../route.js";
import { modelsOffer, startDownload } from "../models.js";

const HIDDEN = "checklist-hidden";

function download() {
  startDownload();
  go("settings");
}

function install() {
  void ask("sign_and_install");
  go("extension");
}

/**
 * The first-run checklist, until it is finished or put away.
 * @param {App.Readiness & { hasRun: boolean, isPaired: boolean, isSigned: boolean }} readiness
 * @param {() => void} tryGoal
 */
export function checklist(readiness, tryGoal) {
  const items = [
    {
      title: "Run a first goal",
      detail: "See it work, here and now.",
      done: readiness.hasRun,
      action: button("Try one", tryGoal),
    },
    {
      title: "Register with Claude",
      detail: "Then ask it to look something up in Firefox.",
      done: readiness.clients.some(({ state }) => state === "registered"),
      action: button("Choose a client", () => go("clients")),
    },
    {
      title: "Get the language model",
      detail: `For better candidates when the built-in decider is unsure. ${modelsOffer()}`,
      done: readiness.hasModels,
      action: button("Download", download),
    },
    {
      title: "Add a TypeSafe key",
      detail: "Optional. Jev acts on meaning, where the built-in decider acts only on matching words.",
      done: "Ok" in readiness.decider && readiness.decider.Ok === "jev",
      action: button("Open Keys", () => go("keys")),
    },
    {
      title: "Connect your everyday Firefox",
      detail: "Optional. Claude can then work where you are signed in.",
      done: readiness.isPaired,
      action: readiness.isSigned ? button("Install in Firefox", install) : button("Set it up", () => go("extension")),
    },
  ];
  const finished = items.filter(({ done }) => done).length;
  if (finished === items.length || localStorage.getItem(HIDDEN)) return null;

  const rows = items.map(({ title, detail, done, action }, index) => {
    const before = done ? mark("good", "Done") : mark("idle", "To do", String(index + 1));
    const node = row({ title, before, detail: !done && detail }, !done && action);
    node.toggleAttribute("data-done", done);
    return node;
  });
  const hide = () => {
    localStorage.setItem(HIDDEN, "yes");
    node.remove();
  };
  const action = button("Hide", hide, { look: "quiet", label: "Hide the checklist" });
  const node = card(
    { title: "Get started", lead: `${finished} of ${items.length} done`, action },
    element("div", "checklist", ...rows),
  );
  return node;
}
