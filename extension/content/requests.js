// What the background script may ask of a document. Nothing happens in a page until it does.

/** @typedef {{move: Point} | {down: number, detail: number} | {up: number, detail: number}} PointerStep */

/** In elements. */
const QUICKLY_WALKED = 5000;

const pageRequests = {
  pulse: takePulse,
  giveUp() {
    activity.giveUp();
    stopAwaitingReadyHandlers();
  },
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
  survey: surveyDocument,
  search: searchDocument,
  checkPresence,
  locate,
  measure,
  /** @param {{frame: number}} request @returns {Area} */
  frameArea: ({ frame }) => frameElementFor(frame).getBoundingClientRect().toJSON(),
  /** @param {{node: Protocol.NodeId}} request */
  describe: ({ node }) => describeFully(elementFor(node), new Sight()),
  describeUnder,

  /**
   * Begins an action. With `aim`, it first finds where to point; with `press`, no press may land elsewhere.
   * @param {{node: Protocol.NodeId | null, first: boolean, aim?: boolean, press?: boolean, enabled?: boolean, synthetic: boolean, answer: DialogAnswer | null}} request
   */
  begin({ node, first, aim, press, enabled, synthetic, answer }) {
    const element = node ? elementFor(node) : pageRoot();
    if (enabled) refuseIfDisabled(element);
    activity.watch();
    const aimed = aim ? aimAt(element) : null;
    if (first || !guard.active) guard.begin(element, { synthetic, answer });
    if (aimed && press) Object.assign(guard, { expected: drawnAs(element, new Sight()) ?? element, missed: false });
    return { aim: aimed, viewport: { width: innerWidth, height: innerHeight }, url: location.href, document: DOCUMENT_NUMBER };
  },
  /** Ends an action, and tells whether it would have opened a file picker. */
  end() {
    guard.end();
    const held = guard.picker !== null;
    guard.picker = null;
    return held;
  },
  missedTarget: () => guard.missed,
  reachIntoFrame,
  scroll: scrollOneScreen,
  roomToScroll,

  /** @param {{node: Protocol.NodeId}} request */
  focus({ node }) {
    const element = elementFor(node);
    if (element === pageRoot() || element === focusedElement()) return;
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    moveFocus(element.matches(FOCUSABLE) ? element : (element.querySelector(FOCUSABLE) ?? closestWhere(element, (around) => around.matches(FOCUSABLE))));
    const focused = focusedElement();
    const modal = openModal(new Sight());
    if (modal && !holds(modal, focused) && !holds(modal, element)) throw coveredBy(modal);
    if (element.matches(FOCUSABLE) && !holds(element, focused)) throw notActionable(element, "The element cannot take the focus, so no key was pressed.", "Make it visible first, or press with no target.");
  },
  /** @param {PointerStep} step */
  point(step) {
    if ("move" in step) syntheticPointer.move(step.move);
    else if ("down" in step) syntheticPointer.down(step.down, step.detail);
    else syntheticPointer.up(step.up, step.detail);
  },
  press: pressSyntheticKey,

  examineField,
  selectField,
  insertText,
  setDirectly,
  readBack,
  examineToggle,
  examineList,
  noteSurroundings,
  openOptions,
  isListOpen,
  listFace,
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

browser.runtime.onMessage.addListener((/** @type {{pageRequest?: keyof typeof pageRequests, params: never}} */ { pageRequest, params }) => {
  if (!pageRequest) return undefined;
  const answer = async () => pageRequests[pageRequest](params);
  return answer().then(
    // One string crosses between processes faster than thousands of objects do.
    (value) => JSON.stringify({ value }),
    (error) => JSON.stringify({ failure: error instanceof Refusal ? error.failure : { code: "internal", message: `The page could not be handled: ${cut(String(error), 300)}.`, next: "Try again, or reload the page.", controls: [] } }),
  );
});
