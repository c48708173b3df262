// What shows a person that the page is at work: spinners, "Loading…", and a button that has disabled itself.

import { activity } from "../base/activity.js";
import { dom } from "../base/dom.js";
import { requestedAt } from "../base/page-functions.js";
import { closest, queryPage, runningAnimations, textIn, visitTexts } from "../base/queries.js";
import { holds, pageRoot, parentOf, shadowRoots } from "../base/tree.js";
import { isDisabled } from "../see/controls.js";
import { isLongPage } from "../see/overlays.js";
import { isInViewport, Sight } from "../see/sight.js";
import { guard } from "../input/guard.js";

/** @type {WeakSet<Element>} */
const permanentIndicators = new WeakSet();

/** Takes the indicators that show now for part of the page's nature. */
export function stopAwaitingIndicators() {
  for (const indicator of loadingIndicators()) permanentIndicators.add(indicator);
}

const LOADING_TEXT =
  /^(?:loading|please wait|chargement|cargando|wird geladen|lädt|(?:loading|fetching|searching|saving|processing)\b.{0,30}(?=\.\.\.|…))[.…\s]*$/i;

/** @param {string} text */
export function isLoadingText(text) {
  return LOADING_TEXT.test(text);
}

export function loadingIndicators() {
  const found = queryPage("[aria-busy=true], progress:not([value]), [role=progressbar]:not([aria-valuenow])");
  for (const { effect } of runningAnimations()) {
    if (!(effect instanceof KeyframeEffect) || effect.getTiming().iterations !== Infinity) continue;
    const named = closest(
      effect.target,
      "[class*=spin i], [class*=load i], [class*=skeleton i], [id*=spin i], [id*=load i]",
    );
    if (effect.target && named && named !== document.body && named !== document.documentElement)
      found.push(effect.target);
  }
  const recent = [...activity.touched].slice(-30).filter((element) => element.childElementCount < 10);
  for (const root of isLongPage() ? recent : [pageRoot()]) {
    if (!shadowRoots.hosts && !/load|wait|charg|carg|laden|lädt|\.\.\.|…/i.test(textIn(root))) continue;
    let count = 0;
    visitTexts(root, (node) => {
      const data = dom.data(node);
      const holder = data.length < 200 && isLoadingText(data.trim()) ? parentOf(node) : null;
      if (holder && !closest(holder, "a, code, pre, th, option")) found.push(holder);
      return ++count < 2000;
    });
  }
  if (found.length === 0) return found;
  const sight = new Sight();
  return found.slice(0, 100).filter((element) => {
    const look = permanentIndicators.has(element) ? null : sight.of(element);
    return look?.shown && isInViewport(look.box);
  });
}

const BUTTONS = "button, [role=button], input:is([type=submit], [type=button])";
/** A button that is only disabled may be done for good, so it is worth a shorter wait than one that says it is at work. */
const SILENT_BUTTON_MS = 2500;

/** The button that the action has pressed, its label then, and when. @type {{button: Element, label: string, at: number} | null} */
let pressedButton = null;

/** @param {Element} button */
function buttonLabel(button) {
  return button instanceof HTMLInputElement ? button.value.trim() : textIn(button);
}

/** Called when an action begins. Enter in a form clicks its button too. */
export function watchPressedButton() {
  pressedButton = null;
  guard.listen(window, "click", (event) => {
    const button = event.composedPath().find((step) => step instanceof Element && step.matches(BUTTONS));
    if (button instanceof Element) pressedButton = { button, label: buttonLabel(button), at: Date.now() };
  });
}

/** Its answer may come over a socket or from a worker, where no request shows it. */
export function isButtonAtWork() {
  if (!guard.active || !pressedButton?.button.isConnected || !isDisabled(pressedButton.button)) return false;
  const { button, label, at } = pressedButton;
  if (buttonLabel(button) !== label && /(?:\.\.\.|…)$/.test(buttonLabel(button))) return button.checkVisibility();
  const hasAnswered = [...activity.touched].some((element) => !holds(button, element) && !isDisabled(element));
  return !hasAnswered && requestedAt < at && Date.now() - at < SILENT_BUTTON_MS;
}
