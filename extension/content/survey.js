// One document's share of a survey: all that a decider is told about a page.

/** Every control of this document with its facts, and the frames between them. */
function surveyDocument() {
  const sight = new Sight();
  const finder = new FactFinder(sight);
  /** @type {(Protocol.Control | FrameMark)[]} */
  const entries = [];
  /** @type {{level: number, text: string}[]} */
  const headings = [];
  /** @type {string | undefined} */
  let section;
  const modal = openModal(sight);
  const mark = anchorTarget();
  /** @type {string | undefined} */
  let anchor;
  const reader = new BlockReader(sight, (block) => {
    if (block.frame) entries.push({ ...markFrame(block.frame), floating: modal !== null || finder.floats(block.look) });
    const titles = block.level > 0 || block.look?.element.localName === "legend";
    if (titles) section = cut(textOf(block), 120) || section;
    if (block.level && section && (headings.length < 12 || (block.level === 1 && headings.length < 24))) headings.push({ level: block.level, text: section });
    if (block.marked) anchor ??= cut(textOf(block), 200);
    const context = block.controls.length > 0 ? contextInSurvey(block, sight) : undefined;
    for (const { element, role, look, text } of block.controls) {
      const facts = Object.assign(finder.about(element, role, look), { section, context });
      entries.push(Object.assign(describeControl(element, role, sight, text), { facts }));
    }
  });
  reader.mark = mark;
  reader.read(modal ?? pageRoot());
  if (FRAME_ID !== 0) return { entries, headings: [], text: visibleText(pageRoot(), sight, 300), canScrollDown: false };

  const main = headings.find(({ level }) => level === 1);
  const pane = mainPane(false);
  return {
    entries,
    headings: [...(main ? [main] : []), ...headings.filter((heading) => heading !== main)].slice(0, 12).map(({ text }) => text),
    anchor,
    text: mainText(modal, sight),
    canScrollDown: pane.scrollTop + pane.clientHeight < pane.scrollHeight - 2,
  };
}

/**
 * @param {Block} block
 * @param {Sight} sight
 */
function contextInSurvey(block, sight) {
  if (block.worded || block.cells) return tidy(block.text, 160);
  const definition = block.look?.element.closest("dt")?.nextElementSibling;
  return definition?.localName === "dd" && !definition.querySelector("dl") ? visibleText(definition, sight, 160) : undefined;
}

/**
 * @param {Element | null} modal
 * @param {Sight} sight
 */
function mainText(modal, sight) {
  const anchor = modal ? null : anchorTarget();
  const main = [...document.querySelectorAll("main, [role=main]")].find((element) => sight.shows(element));
  const root = modal ?? (main && (!anchor || main.contains(anchor)) ? main : pageRoot());
  const writer = new MarkdownWriter(sight, { length: 2000, anchor, values: false });
  writer.write(root);
  const pieces = writer.finish();
  const from = pieces.findIndex((piece) => typeof piece !== "string" && piece.kind === "anchor");
  return cut(pieces.slice(from + 1).filter((piece) => typeof piece === "string").join("").trim(), 2000);
}
