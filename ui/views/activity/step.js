import { element } from "../../parts/element.js";
import { mark } from "../../parts/feedback.js";
import { dollars, duration, percent } from "../../parts/format.js";
import { facts } from "../../parts/layout.js";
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
  return `${action.charAt(0).toUpperCase()}${action.slice(1).replaceAll("_", " ")} ${target}`;
}

/**
 * @param {Protocol.StepReport} step
 * @param {Protocol.Thumbnail | null} thumbnail
 */
export function stepCard(step, thumbnail) {
  const heading = element("div", {}, element("h3", {}, stepTitle(step)), element("p", "muted small clipped", step.url));
  const figures = facts({
    Confidence: percent(step.confidence),
    Fit: step.fit !== null && percent(step.fit),
    Tokens: tokens(step.jev),
  });
  return element(
    "li",
    "card step",
    element("header", {}, mark("idle", `Step ${step.step}`, String(step.step)), heading),
    element("div", "step-body", element("div", "stack", candidates(step)), thumbnail && picture(thumbnail, step.target)),
    element("footer", {}, timing(step), figures),
  );
}

/** @param {Protocol.StepReport} step */
function candidates(step) {
  // Only the role and name are compared: a description may add a link's address, and a target the option picked.
  const [control = ""] = step.target.split(/(?<=") = "/);
  const chosen = step.candidates.find(({ description, probability }) => description.startsWith(control) && probability === step.probability);
  const items = step.candidates.map((candidate) => {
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

/**
 * @param {Protocol.Thumbnail} thumbnail
 * @param {string} target
 */
function picture({ jpeg, target: area }, target) {
  const image = element("img", { src: `data:image/jpeg;base64,${jpeg}`, alt: `The page, with ${target} outlined` });
  if (!area) return element("figure", "thumbnail", image);
  const outline = element("span", "target");
  const [left, top, width, height] = [area.x, area.y, area.width, area.height].map((share) => `${share * 100}%`);
  Object.assign(outline.style, { left, top, width, height });
  return element("figure", "thumbnail", image, outline);
}
