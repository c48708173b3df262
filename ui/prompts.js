// Questions that wait for the user. They stand above every view and never take the keyboard focus, so that a key
// meant for something else cannot answer one.

import { ask, watch } from "./app.js";
import { button } from "./parts/controls.js";
import { element, region } from "./parts/element.js";
import { icon } from "./parts/icon.js";
import { bullets } from "./parts/layout.js";
import { thumbnail } from "./parts/thumbnail.js";
import { clientName } from "./views/client-name.js";

/** @import { Child } from "./parts/element.js" */

/** A click that was meant for what stood here a moment ago must not count as an answer. */
const ARMING_MS = 500;

/**
 * @param {Protocol.Question} question
 * @returns {{ headline: string, detail: Child[], answers: [Protocol.Answer, string][] }}
 */
function wording(question) {
  switch (question.kind) {
    case "pair":
      return {
        headline: "Does Firefox show this code?",
        detail: [
          element("p", "pairing-code", question.code),
          element(
            "p",
            "muted",
            "Pair only if you have just switched Foxhand on in Firefox and the codes are the same.",
          ),
        ],
        answers: [
          ["once", "Pair"],
          ["deny", "Refuse"],
        ],
      };
    case "site":
      return {
        headline: `Let ${clientName(question.client)} use ${question.site}?`,
        detail: [
          element(
            "p",
            "muted",
            "It could read this site and act on it as you, in your everyday Firefox. A private site is never sent to Jev.",
          ),
        ],
        answers: [
          ["once", "Allow once"],
          ["always", "Always allow"],
          ["private", "Always, but private"],
          ["deny", "Not now"],
          ["block", "Block"],
        ],
      };
    case "task":
      return {
        headline: `${clientName(question.client)} needs you in Firefox`,
        detail: [element("p", {}, element("strong", {}, question.text))],
        answers: [
          ["once", "I have done it"],
          ["deny", "I will not"],
        ],
      };
    case "upload":
      return {
        headline: `Let ${clientName(question.client)} send these files to ${question.site}?`,
        detail: [
          element("p", {}, element("strong", {}, question.files.join(", "))),
          element("p", "muted", `They are in ${question.folder}.`),
        ],
        answers: [
          ["once", "Send"],
          ["deny", "Refuse"],
          ["always", "Always allow this folder"],
        ],
      };
    case "change":
      return {
        headline: `Let ${clientName(question.client)} make changes on ${question.site}?`,
        detail: [
          element("p", {}, "It would act there as you, beginning with: ", element("strong", {}, question.action)),
        ],
        answers: [
          ["once", question.scene.steps.length > 1 ? "Allow these steps" : "Allow this time"],
          ["for_a_while", "For 30 minutes"],
          ["always", "Always here"],
          ["deny", "Refuse"],
        ],
      };
    case "action":
      return {
        headline: `Let ${clientName(question.client)} do this on ${question.site}?`,
        detail: [element("p", {}, element("strong", {}, question.action), `: ${question.reason}.`)],
        answers: [
          ["once", question.scene.steps.length > 1 ? "Approve these steps" : "Approve"],
          ["deny", "Refuse"],
        ],
      };
  }
}

/** @param {Protocol.Scene} scene */
function surroundings({ title, place, steps }) {
  return [
    element("p", "muted", [title && `On “${title}”`, place && `in “${place}”`].filter(Boolean).join(", ")),
    steps.length > 1 && bullets("ol", ...steps),
  ];
}

/** @param {Protocol.Prompt} prompt */
function promptPanel({ id, question }) {
  const { headline, detail, answers } = wording(question);
  const buttons = answers.map(([answer, text], index) =>
    button(text, () => ask("answer_prompt", { prompt: id, answer }), { look: index === 0 ? "primary" : undefined }),
  );
  for (const control of buttons) control.disabled = true;
  setTimeout(() => buttons.forEach((control) => (control.disabled = false)), ARMING_MS);
  const scene = "scene" in question ? question.scene : null;
  const showTab = scene && button("Show me the tab", () => ask("show_tab", { prompt: id }), { look: "quiet" });
  return element(
    "div",
    { class: "prompt", role: "group", "aria-label": headline, "data-tone": scene ? "warn" : "busy" },
    icon(question.kind === "pair" ? "extension" : question.kind === "site" ? "sites" : "shield"),
    element(
      "div",
      "stack tight",
      element("h2", {}, headline),
      ...detail,
      element("div", "inline wrapping", ...buttons, showTab),
      ...(scene ? surroundings(scene) : []),
    ),
    scene?.picture && thumbnail(scene.picture, "the target"),
  );
}

/** @param {HTMLElement} node */
export function showPrompts(node) {
  const prompts = region(node, (/** @type {Protocol.Prompt[]} */ waiting) => waiting.map(promptPanel));
  watch(({ status }) => prompts.show(status.prompts));
}
