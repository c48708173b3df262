// What the background script may ask of a document. Nothing happens in a page until it does.

import { activity } from "../base/activity.js";
import { elementFor, frameElementFor, Refusal } from "../base/handles.js";
import { cut } from "../base/text.js";
import { focusedElement, hasMoreElementsThan, holds, pageRoot } from "../base/tree.js";
import { areasToCover } from "../see/covering.js";
import { FOCUSABLE } from "../see/forms.js";
import { outlineDocument } from "../see/outline.js";
import { openModal } from "../see/overlays.js";
import { readDocument } from "../see/reading.js";
import { drawnAs } from "../see/roles.js";
import { Sight } from "../see/sight.js";
import { surveyDocument } from "../see/survey.js";
import { aimAt, aimAtPoint, coveredBy, elementOrFrameAt, measure, notActionable, reachIntoFrame } from "../find/aim.js";
import { passagesHolding } from "../find/passages.js";
import { locate } from "../find/receiver.js";
import { checkPresence, searchDocument } from "../find/search.js";
import { seekDocument } from "../find/seek.js";
import { compareWith } from "../find/stamp.js";
import { readDay, wayToDay } from "../input/calendar.js";
import { insertText } from "../input/editing.js";
import { copyFromEditor, pasteIntoEditor } from "../input/editors.js";
import {
  examineField,
  examineToggle,
  leaveField,
  readBack,
  refuseIfDisabled,
  selectField,
  setDirectly,
} from "../input/fields.js";
import { guard, swallowsPointer } from "../input/guard.js";
import { hasChip, listFace, surplusChip } from "../input/list-face.js";
import {
  chooseNatively,
  examineList,
  isListOpen,
  noteSurroundings,
  openOptions,
  scrollOptions,
  searchFieldOf,
} from "../input/lists.js";
import { fieldsHolding, fieldText, planReplacement, selectPassage } from "../input/passages.js";
import { pointAway } from "../input/popups.js";
import { findList, findPageLink, readRows, rewindList, scrollPastRows, turnPage } from "../input/rows.js";
import { letObserversLook, roomToScroll, scrollOneScreen } from "../input/scrolling.js";
import { moveFocus } from "../input/synthetic-focus.js";
import { pressSyntheticKey } from "../input/synthetic-keyboard.js";
import { syntheticPointer } from "../input/synthetic-pointer.js";
import { beginDrag, continueDrag, dropFiles, dropPoint, examineUploadTarget, giveFiles } from "../input/transfer.js";
import { turnWheel } from "../input/wheel.js";
import { watchPressedButton } from "./indicators.js";
import { awaitsLateScript, hasFetchedScriptSince } from "./late-scripts.js";
import { messageWatch } from "./message-watch.js";
import { giveUp, takePulse } from "./pulse.js";
import { startRecording, stopRecording } from "./recording.js";
import { openScriptChannel, takeScriptElements } from "./script-channel.js";
import { hideNotice, holdsEntries, showNotice } from "./user-notice.js";
/** @import { Point } from "../base/tree.js" */
/** @import { OutlineRequest } from "../see/outline.js" */
/** @import { Area } from "../find/aim.js" */
/** @import { DialogAnswer } from "../input/guard.js" */

/** @typedef {{move: Point} | {down: number, detail: number} | {up: number, detail: number}} PointerStep */

/** In elements. */
const QUICKLY_WALKED = 5000;

export const pageRequests = {
  pulse: takePulse,
  giveUp,
  rest() {
    guard.end();
    activity.rest();
  },

  outline: outlineDocument,
  /** @param {OutlineRequest} request */
  async pulseAndOutline(request) {
    const pulse = await takePulse({});
    // A pulse that a long walk held up would be taken for a page that hangs.
    const isWorthIt = pulse.pending.length === 0 && !hasMoreElementsThan(document, QUICKLY_WALKED);
    return { pulse, part: isWorthIt ? outlineDocument(request) : undefined };
  },
  read: readDocument,
  findList,
  readRows,
  findPageLink,
  /** @param {Protocol.FindPageLink} request */
  async pulseAndPageLink(request) {
    const pulse = await takePulse({});
    return { pulse, link: pulse.pending.length === 0 ? findPageLink(request) : undefined };
  },
  turnPage,
  rewindList,
  scrollPastRows,
  survey: surveyDocument,
  search: searchDocument,
  seek: seekDocument,
  passagesHolding,
  checkPresence,
  elementOrFrameAt,
  locate,
  measure,
  /** @param {{frame: number}} request @returns {Area} */
  frameArea: ({ frame }) => frameElementFor(frame).getBoundingClientRect().toJSON(),

  /**
   * Begins an action, if the page still has what the stamp names. With `aim`, it first finds where to point; with
   * `press`, no press may land elsewhere.
   * @param {{node: Protocol.NodeId | null, first: boolean, aim?: boolean, press?: boolean, enabled?: boolean, synthetic: boolean,
   *   answer: DialogAnswer | null, stamp?: Protocol.Stamp | null, point?: Point | null}} request
   */
  begin({ node, first, aim, press, enabled, synthetic, answer, stamp, point }) {
    const element = node ? elementFor(node) : pageRoot();
    if (enabled) refuseIfDisabled(element);
    activity.watch();
    if (stamp?.identities.some((identity) => compareWith(identity) !== "same")) {
      throw new Refusal(
        "stale_ref",
        "The element or its row changed after it was found, so nothing was done.",
        "Take a snapshot and try again.",
      );
    }
    const aimed = !aim ? null : point ? aimAtPoint(element, point) : aimAt(element);
    if (first || !guard.active) {
      guard.begin(element, { synthetic, answer });
      messageWatch.beginAction();
      watchPressedButton();
    }
    if (aimed && press) {
      guard.expected = { element: drawnAs(element, new Sight()) ?? element, identity: stamp?.identities[0] };
      guard.missed = null;
      guard.unheard = new Set(synthetic || swallowsPointer(element) ? [] : ["pointerdown", "pointerup"]);
    }
    return { aim: aimed, url: location.href };
  },
  /** Ends an action, and tells whether it would have opened a file picker. */
  end() {
    guard.end();
    const held = guard.picker !== null;
    guard.picker = null;
    return held;
  },
  missedTarget: () => guard.missed ?? (guard.unheard.size > 0 ? /** @type {const} */ ("unheard") : null),
  /** @param {{longestMs: number}} request */
  awaitsBriefTimer({ longestMs }) {
    guard.catchUp();
    return [...guard.timers.values()].some(({ delay }) => delay <= longestMs);
  },
  hasAskedForScript: () => awaitsLateScript() || hasFetchedScriptSince(guard.beganAt),
  areasToCover,
  showNotice,
  hideNotice,
  holdsEntries,
  startRecording,
  stopRecording,
  selectedText: () => cut(String(getSelection()).trim(), 8000),
  reachIntoFrame,
  scroll: scrollOneScreen,
  roomToScroll,
  letObserversLook,
  turnWheel,

  hasFocus: () => document.hasFocus(),
  /** @param {{node: Protocol.NodeId}} request */
  focus({ node }) {
    const element = elementFor(node);
    if (element === pageRoot() || element === focusedElement()) return;
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    moveFocus(element.matches(FOCUSABLE) ? element : null);
    const focused = focusedElement();
    const modal = openModal(new Sight());
    if (modal && !holds(modal, focused) && !holds(modal, element)) throw coveredBy(modal);
    if (element.matches(FOCUSABLE) && !holds(element, focused))
      throw notActionable(
        element,
        "The element cannot take the focus, so no key was pressed.",
        "Make it visible first, or press with no target.",
      );
  },
  /** @param {{step: PointerStep, modifiers: string[]}} request */
  point({ step, modifiers }) {
    syntheticPointer.modifiers = modifiers;
    if ("move" in step) syntheticPointer.move(step.move);
    else if ("down" in step) syntheticPointer.down(step.down, step.detail);
    else syntheticPointer.up(step.up, step.detail);
  },
  press: pressSyntheticKey,

  examineField,
  selectField,
  leaveField,
  fieldText,
  fieldsHolding,
  planReplacement,
  selectPassage,
  copyFromEditor,
  pasteIntoEditor,
  wayToDay,
  readDay,
  insertText,
  setDirectly,
  readBack,
  examineToggle,
  examineList,
  noteSurroundings,
  openOptions,
  isListOpen,
  searchFieldOf,
  listFace,
  hasChip,
  surplusChip,
  pointAway,
  scrollOptions,
  chooseNatively,
  beginDrag,
  continueDrag,
  dropPoint,
  examineUploadTarget,
  holdsPicker: () => guard.picker !== null,
  giveFiles,
  dropFiles,
  openScriptChannel,
  takeScriptElements,
};

browser.runtime.onMessage.addListener(
  (/** @type {{pageRequest?: keyof typeof pageRequests, params: never}} */ { pageRequest, params }) => {
    if (!pageRequest) return undefined;
    const answer = async () => pageRequests[pageRequest](params);
    return answer().then(
      // One string crosses between processes faster than thousands of objects do.
      (value) => JSON.stringify({ value }),
      (error) =>
        JSON.stringify({
          failure:
            error instanceof Refusal
              ? error.failure
              : {
                  code: "internal",
                  message: `The page could not be handled: ${cut(String(error), 300)}.`,
                  next: "Try again, or reload the page.",
                  controls: [],
                },
        }),
    );
  },
);
