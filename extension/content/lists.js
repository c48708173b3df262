// The page's side of choosing from a list, native or drawn by the page.

const OPTION_SELECTOR = "[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]";

/** @typedef {{node: Protocol.NodeId, label: string, value: string, selected: boolean, toggles?: boolean, disabled: boolean}} ListOption */

/**
 * @param {{node: Protocol.NodeId}} request
 * @returns {{node: Protocol.NodeId, native: boolean, multiple: boolean, searchable: boolean, standing: boolean, options: ListOption[]}}
 *   `options` is empty for a page-drawn list that is closed.
 */
function examineList({ node }) {
  const element = elementFor(node);
  const list = element.closest("select") ?? (element.matches("[role]") ? element : fieldAt(element));
  refuseIfDisabled(list);
  if (list instanceof HTMLSelectElement) {
    const options = [...list.options].filter((option) => !option.hidden).map((option) => ({
      node: nodeFor(option), label: tidy(option.label, NAME_LIMIT), value: cut(option.value, NAME_LIMIT), selected: option.selected, disabled: option.matches(":disabled"),
    }));
    return { node: nodeFor(list), native: true, multiple: list.multiple, searchable: false, standing: false, options };
  }
  if (/^(?:link|checkbox|radio|switch|file)$/.test(semanticRole(list)) && !list.matches("[aria-haspopup], [aria-expanded]")) {
    throw notActionable(list, "The element is not a list.", "Use click or check on it.");
  }
  const sight = new Sight();
  const options = list.matches("[aria-expanded=false]") ? [] : describeOptions(ownOptions(list, sight), sight);
  return { node: nodeFor(list), native: false, multiple: false, searchable: takesText(list), standing: list.matches("[role=listbox], [role=radiogroup], [role=tree], [role=menu]"), options };
}

/**
 * @param {Element} list
 * @param {Sight} sight
 */
function ownOptions(list, sight) {
  const owners = [list, ...referencedBy(list, "aria-controls"), ...referencedBy(list, "aria-owns")];
  const options = new Set(owners.flatMap((owner) => [...owner.querySelectorAll(`${OPTION_SELECTOR}, [role=radio]`)]));
  return [...options].filter((option) => sight.shows(option));
}

/**
 * @param {Element[]} options
 * @param {Sight} sight
 * @returns {ListOption[]}
 */
function describeOptions(options, sight) {
  return options.map((option) => ({
    node: nodeFor(option),
    label: nameOf(option, "option", sight),
    value: tidy(option.getAttribute("data-value"), NAME_LIMIT),
    selected: option.matches("[aria-selected=true], [aria-checked=true]"),
    toggles: option.matches("[aria-multiselectable=true] *, [role=menuitemcheckbox]"),
    disabled: isDisabled(option),
  }));
}

/**
 * The options in view after a list was opened: its own, or failing that whatever the opening brought up.
 * @param {{node: Protocol.NodeId}} request
 */
function openOptions({ node }) {
  activity.watch();
  guard.catchUp();
  const list = elementIfPresent(node);
  const sight = new Sight();
  const own = list ? ownOptions(list, sight) : [];
  if (own.length > 0 || list?.matches("[aria-expanded=false]")) return describeOptions(own, sight);

  const changed = [...activity.touched].filter((element) => element.isConnected && element !== pageRoot() && element !== document.documentElement);
  const outermost = changed.filter((element) => !closestWhere(parentOf(element), (around) => changed.includes(around)));
  /** @type {Set<Element>} */
  const found = new Set();
  for (const root of outermost) {
    new BlockReader(sight, (block) => {
      const items = block.controls.length > 0 ? block.controls.map(({ element }) => element) : [block.look?.element];
      for (const item of items) {
        const isTrigger = item && list && (holds(item, list) || item === list);
        if (item && !isTrigger && !item.matches(`${FIELDS}, [aria-live], [aria-live] *`) && !guard.shownBefore.has(item)) found.add(item);
      }
    }).read(root);
  }
  const declared = [...found].filter((item) => item.matches(OPTION_SELECTOR));
  const isListed = list?.matches("[aria-controls], [aria-owns]") && referencedBy(list, "aria-controls").some((owner) => owner.matches("[role=listbox]"));
  return describeOptions(declared.length > 0 || isListed ? declared : [...found], sight);
}

/** @param {{node: Protocol.NodeId, options: Protocol.NodeId[]}} request `options` are some that it showed last. */
function isListOpen({ node, options }) {
  const list = elementIfPresent(node);
  const told = list?.getAttribute("aria-expanded");
  if (!list || told) return told === "true";
  const sight = new Sight();
  return ownOptions(list, sight).length > 0 || options.map(elementIfPresent).some((option) => option && sight.shows(option));
}

/**
 * Notes what stands around a closed list, so that none of it is taken for an option.
 * @param {{node: Protocol.NodeId}} request
 */
function noteSurroundings({ node }) {
  const list = elementFor(node);
  new BlockReader(new Sight(), (block) => {
    for (const element of [block.look?.element, ...block.controls.map((control) => control.element)]) if (element) guard.shownBefore.add(element);
    return guard.shownBefore.size < 500;
  }).read(list.parentElement?.parentElement ?? list);
}

/**
 * What a person reads on a list and right beside it, where a choice would show, without its options. Null unless it is a combobox.
 * @param {{node: Protocol.NodeId}} request
 */
function listFace({ node }) {
  const list = elementIfPresent(node);
  if (!list || semanticRole(list) !== "combobox") return null;
  let levels = 0;
  const around = closestWhere(list, (element) => levels++ === 4 || element === pageRoot()) ?? list;
  const sight = new Sight();
  const options = ownOptions(list, sight).map((option) => visibleText(option, sight, NAME_LIMIT)).join(" ");
  return tidy(`${currentValue(list, sight)} | ${visibleText(around, sight, 2000).replace(options, "")}`, 4000);
}

/**
 * Scrolls a long list on by one screen, since it may draw only the options in view.
 * @param {{node: Protocol.NodeId, toTop: boolean}} request `node` is one of its options.
 */
function scrollOptions({ node, toTop }) {
  const pane = paneAround(elementIfPresent(node), false);
  if (!pane || pane === document.scrollingElement) return false;
  const options = [...pane.querySelectorAll(OPTION_SELECTOR)];
  const drawn = options.reduce((sum, option) => sum + option.getBoundingClientRect().height, 0);
  if (options.length === 0 || drawn > pane.scrollHeight * 0.8) return false;
  const before = pane.scrollTop;
  pane.scrollTo({ top: toTop ? 0 : before + pane.clientHeight, behavior: "instant" });
  if (pane.scrollTop === before) return false;
  if (document.hidden) pane.dispatchEvent(new Event("scroll"));
  return true;
}

/** @param {{node: Protocol.NodeId, options: Protocol.NodeId[]}} request */
function chooseNatively({ node, options }) {
  const list = /** @type {HTMLSelectElement} */ (elementFor(node));
  const chosen = /** @type {HTMLOptionElement[]} */ (options.map(elementFor));
  moveFocus(list);
  if (chosen.length === list.selectedOptions.length && chosen.every((option) => option.selected)) return;
  if (list.multiple) for (const option of list.options) option.selected = chosen.includes(option);
  else list.selectedIndex = chosen[0].index;
  announceValue(list);
}
