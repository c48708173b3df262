// Progress bars and meters, which show a value by a length and not in words.

import { NAME_LIMIT, tidy } from "../base/text.js";
import { visibleText } from "./sight.js";
/** @import { Look } from "./sight.js" */

/**
 * Such as "progress: 40%". Empty for any other element, and for a bar that writes its value out.
 * @param {Look} look
 * @param {string} declared
 */
export function describeGauge({ element, tag, shown, sight }, declared) {
  const kind = declared === "progressbar" ? "progress" : declared || tag;
  if (!shown || (kind !== "progress" && kind !== "meter") || /\d/.test(visibleText(element, sight, 60))) return "";
  const value = tidy(element.getAttribute("aria-valuetext"), NAME_LIMIT) || shareOf(element);
  const told = [tidy(element.getAttribute("aria-label"), NAME_LIMIT), value].filter(Boolean).join(", ");
  return `${kind}: ${told || "at work"}`;
}

/** @param {Element} gauge */
function shareOf(gauge) {
  const isNative = gauge instanceof HTMLProgressElement || gauge instanceof HTMLMeterElement;
  const [now, least, most] = isNative
    ? [gauge.matches(":indeterminate") ? null : gauge.value, Reflect.get(gauge, "min"), gauge.max]
    : ["now", "min", "max"].map((name) => gauge.getAttribute(`aria-value${name}`));
  const [from, to] = [Number(least ?? 0), Number(most ?? 100)];
  const share = now === null ? NaN : (100 * (Number(now) - from)) / (to - from);
  // Nearly done is not done.
  return Number.isFinite(share) ? `${share < 100 ? Math.min(99, Math.round(share)) : 100}%` : "";
}
