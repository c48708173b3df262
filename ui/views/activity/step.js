import { element } from "../../parts/element.js";
import { badge, mark } from "../../parts/feedback.js";
import { dollars, duration, percent, sentence } from "../../parts/format.js";
import { facts } from "../../parts/layout.js";
import { thumbnail } from "../../parts/thumbnail.js";
import { overview } from "../../app.js";

/**
 * Tokens, with their cost at TypeSafe's list price.
 * @param {Protocol.JevUsage} usage
 */
export function tokens({ inputTokens }) {
  const cost = (inputTokens * overview().dollarsPerMillionTokens) / 1e6;
  return inputTokens > 0 && `${inputTokens.toLocaleString("en-US")} · ${dollars(cost)}`;
}

/** @param {Protocol.StepReport} step */
export function stepTitle({ action, target }) {
  return sentence(`${action.replaceAll("_", " ")} ${target}`);
}

/**
 * @param {Protocol.StepReport} step
 * @param {Protocol.Thumbnail | null} picture
 */
export function stepCard(step, picture) {
  const heading = element("div", {}, element("h3", {}, stepTitle(step)), element("p", "muted small clipped", step.url));
  const number = mark("idle", `Step ${step.step}`, String(step.step));
  const header = element("header", {}, number, heading, step.changed && badge("busy", "Change"));
  // No decider chose a plan's steps.
  if (step.candidates.length === 0 && !picture) return element("li", "card step", header);
  const figures = facts({
    Confidence: percent(step.confidence),
    Fit: step.fit !== null && percent(step.fit),
    Tokens: tokens(step.jev),
  });
  return element(
    "li",
    "card step",
    header,
    element(
      "div",
      "step-body",
      element("div", "stack", candidateList(step.candidates, chosenIn(step))),
      picture && thumbnail(picture, step.target),
    ),
    element("footer", {}, timing(step), figures),
  );
}

/** @param {Protocol.StepReport} step */
function chosenIn(step) {
  // Only the role and name are compared: a description may add a link's address, and a target the option picked.
  const [control = ""] = step.target.split(/(?<=") = "/);
  return step.candidates.find(
    ({ description, probability }) => description.startsWith(control) && probability === step.probability,
  );
}

/**
 * @param {Protocol.Candidate[]} candidates
 * @param {Protocol.Candidate} [chosen]
 */
export function candidateList(candidates, chosen) {
  const items = candidates.map((candidate) => {
    const bar = element("span", "bar");
    bar.style.width = `${candidate.probability * 100}%`;
    return element(
      "li",
      { class: candidate === chosen && "chosen", title: candidate.description },
      bar,
      element("span", "clipped", candidate.description),
      element("span", {}, percent(candidate.probability)),
    );
  });
  return element("ol", { class: "candidates", "aria-label": "Candidates" }, ...items);
}

/** @param {Protocol.StepReport} step */
function timing(step) {
  const phases = Object.entries({ deciding: step.decidingMs, acting: step.actingMs, waiting: step.waitingMs });
  const segments = phases.map(([phase, ms]) => {
    const segment = element("span", { "data-phase": phase });
    segment.style.flexGrow = String(ms);
    return segment;
  });
  const legend = phases.map(([phase, ms]) => element("li", { "data-phase": phase }, `${duration(ms)} ${phase}`));
  return element("div", "timing", element("div", "timing-bar", ...segments), element("ul", {}, ...legend));
}
