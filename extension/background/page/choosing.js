// Chooses from a list of any kind, and reads the choice back.

import { fold } from "../../content/base/text.js";
import { holdsWords } from "../../content/base/words.js";
import { Failure } from "../failure.js";
import { DrawnList } from "./drawn-list.js";
import { typeOver } from "./entering.js";
import { linesOf, pick } from "./options.js";
/** @import { listFace } from "../../content/input/list-face.js" */
/** @import { ListOption, examineList } from "../../content/input/lists.js" */

/** @import { Action } from "./action.js" */
/** @typedef {ReturnType<typeof examineList>} List */

const MOST_TAKEN_BACK = 50;

/**
 * @param {Action} action Its receiver is the list.
 * @param {string} text One option a line.
 * @param {{only?: boolean, clicked?: boolean}} [options] With `only`, a drawn list of several values gives up its others.
 *   `clicked` says that the action has opened it already.
 */
export async function choose(action, text, { only = false, clicked = false } = {}) {
  const list = await action.ask("examineList", { node: action.node });
  const lines = linesOf(text);
  const wanted = lines.length > 0 || list.multiple ? lines : [""];
  if (list.kind === "drawn") return chooseDrawn(action, list, wanted, { only, clicked });
  if (wanted.length > 1 && !list.multiple)
    throw new Failure("bad_argument", "The list takes one option.", "Give a single line as text.");
  const chosen = wanted.map((label) => pick(list.options, label));
  if (list.kind === "native") return chooseNatively(action, list, chosen);
  if (list.kind === "toggles") return chooseToggles(action, list, chosen, only);
  await action.prepare(() => action.click(action.node));
  await typeOver(action, action.node, chosen[0].value, { atOnce: true });
  action.verify = () => readChoiceBack(action, chosen[0].value);
}

/**
 * By label, since a list that is drawn again has new elements.
 * @param {ListOption[]} options
 * @param {{label: string}} option
 */
function isAmong(options, { label }) {
  return options.some((other) => other.label === label);
}

/** @param {string} problem */
function notChosen(problem) {
  return new Failure("not_actionable", problem, "See with browser_snapshot whether the page says why.");
}

/**
 * @param {Action} action
 * @param {string} expected
 */
async function readChoiceBack(action, expected) {
  const held = await action.ask("readBack", { node: action.node, expected });
  action.value = held?.value;
  if (held && !held.agrees) throw notChosen("The option was chosen, but the page changed the choice afterwards.");
}

/**
 * @param {Action} action
 * @param {List} list
 * @param {ListOption[]} chosen
 */
async function chooseNatively(action, list, chosen) {
  const { node } = action;
  for (const option of chosen) await action.permit(option.node);
  await action.aim(node);
  await action.give(() => action.ask("chooseNatively", { node, options: chosen.map((option) => option.node) }));
  const inOrder = list.options.filter((option) => chosen.includes(option));
  action.verify = () => readChoiceBack(action, inOrder.map(({ label }) => label).join(", "));
}

/**
 * @param {Action} action
 * @param {List} list
 * @param {ListOption[]} chosen
 * @param {boolean} only
 */
async function chooseToggles(action, list, chosen, only) {
  const { node } = action;
  const read = async () => (await action.ask("examineList", { node })).options;
  const isSurplus = (/** @type {ListOption} */ option) =>
    only && option.selected && !option.exclusive && !isAmong(chosen, option);
  const isMissing = (/** @type {ListOption} */ option) => isAmong(chosen, option) && !option.selected;
  await action.begin(node);
  for (const option of list.options.filter(isMissing)) await action.click(option.node);
  // Pressing one of a row of buttons may have released the others.
  if (list.options.some(isSurplus)) {
    await action.settle();
    for (const option of (await read()).filter(isSurplus)) await action.click(option.node);
  }
  action.verify = async () => {
    const options = await read().catch(() => []);
    action.value = options.flatMap(({ selected, label }) => (selected ? [label] : [])).join(", ") || undefined;
    if (options.some((option) => isMissing(option) || isSurplus(option)))
      throw notChosen("The option was clicked, but the group does not show that choice.");
  };
}

/**
 * @param {Action} action
 * @param {List} list
 * @param {string[]} wanted
 * @param {{only: boolean, clicked: boolean}} options
 */
async function chooseDrawn(action, list, wanted, { only, clicked }) {
  const { node } = action;
  const drawn = new DrawnList(action, list.standing);
  const before = await action.ask("listFace", { node });
  /** @type {ListOption[]} */
  const chosen = [];
  try {
    for (const label of wanted) {
      const choosing = drawn.choose(label, { clicked: clicked && chosen.length === 0 });
      chosen.push(await choosing.catch((thrown) => chipOr(thrown, action, label, before)));
    }
    if (only || wanted.length > 1) await completeChoice(action, drawn, chosen, { only, standing: list.standing });
  } finally {
    await drawn.close();
  }
  const titles = chosen.map(({ title }) => title);
  for (let count = 0; only && !action.hasLeft && count < MOST_TAKEN_BACK; count++) {
    const remover = await action.ask("surplusChip", { node, wanted: titles });
    if (!remover) break;
    await action.click(remover);
    await action.settle();
    await drawn.close();
    action.advise(TAKEN_BACK);
  }
  if (!list.standing) action.verify = async () => checkFace(action, before, chosen, [...drawn.seen.values()], only);
  else action.verify = async () => checkStanding(action, list, chosen);
}

/**
 * Many lists no longer offer what is chosen, and show it as a chip that can be removed.
 * @param {unknown} thrown
 * @param {Action} action
 * @param {string} text
 * @param {ReturnType<typeof listFace>} face
 * @returns {Promise<ListOption>}
 */
async function chipOr(thrown, action, text, face) {
  const { node } = action;
  const label = face?.parts.find((part) => fold(part) === fold(text));
  const isMissing = thrown instanceof Failure && thrown.code === "not_found";
  if (!isMissing || !label || !(await action.ask("hasChip", { node, label }))) throw thrown;
  return { node, label, title: label, value: "", selected: true, marked: true, disabled: false };
}

const TAKEN_BACK = "The list's other choices were taken back, since set gives the whole value. select adds to it.";

/**
 * In a list that stays open, makes up for clicks that replaced the choice, and takes back what is not wanted.
 * @param {Action} action
 * @param {DrawnList} drawn
 * @param {ListOption[]} chosen
 * @param {{only: boolean, standing: boolean}} options
 */
async function completeChoice(action, drawn, chosen, { only, standing }) {
  if (action.hasLeft) return;
  const shown = await drawn.shownAfterClick();
  // A list that marks none of the wanted options tells nothing by its marks.
  if (!shown.some((option) => isAmong(chosen, option) && option.selected)) return;
  for (const option of shown) {
    if (standing && isAmong(chosen, option) && !option.selected) await drawn.choose(option.label, { adding: true });
    if (!only || isAmong(chosen, option) || !option.selected || option.exclusive) continue;
    await drawn.click(await drawn.find(option.label), standing);
    action.advise(TAKEN_BACK);
  }
}

/**
 * @param {Action} action
 * @param {List} before
 * @param {ListOption[]} chosen
 */
async function checkStanding(action, before, chosen) {
  const options = await action.ask("openOptions", { node: action.node });
  const selected = options.filter((option) => option.selected).map(({ label }) => label);
  action.value = selected.join(", ") || undefined;
  const isMissing = (/** @type {ListOption} */ option) => !option.selected && isAmong(chosen, option);
  const marksChoices = [...before.options, ...options].some((option) => option.selected);
  if (marksChoices && options.some(isMissing))
    throw notChosen("The option was clicked, but the list does not show it.");
}

/**
 * A menu shows no choice, and a list may show it in other words, such as "2 selected".
 * @param {Action} action
 * @param {ReturnType<typeof listFace>} before
 * @param {ListOption[]} chosen
 * @param {ListOption[]} offered
 * @param {boolean} only
 */
async function checkFace(action, before, chosen, offered, only) {
  const face = await action.ask("listFace", { node: action.node });
  if (!face) return;
  const isIn = (/** @type {string} */ text, /** @type {ListOption} */ { title }) => holdsWords(text, title);
  const showsAll = chosen.every((option) => isIn(`${face.value} ${face.text}`, option));
  const titles = chosen.map(({ title }) => title).join(", ");
  // The list's own text may be only its caption, with the choice beside it.
  action.value = (showsAll && !isIn(face.value, chosen[0]) ? titles : face.value) || undefined;
  const isOther = (/** @type {string} */ label) => isAmong(offered, { label }) && !isAmong(chosen, { label });
  if (
    only &&
    showsAll &&
    face.submitted?.some((label) => !chosen.some((option) => isIn(label, option) || holdsWords(option.label, label)))
  )
    throw notChosen("The option was chosen, but the list also holds others that could not be taken back.");
  if (showsAll || !face.isCombobox || chosen.every(({ selected }) => selected)) return;
  const showsSome = chosen.some((option) => isIn(face.text, option));
  if (showsSome) throw notChosen("The options were clicked, but the list shows only some of them.");
  if (face.text === before?.text || isOther(face.value))
    throw notChosen("The option was clicked, but the list does not show it.");
}

/** @param {Action} action */
export async function listOptions(action) {
  await action.begin(action.node);
  const list = await action.ask("examineList", { node: action.node });
  let { options } = list;
  if (list.kind === "drawn") {
    const drawn = new DrawnList(action, list.standing);
    await action.prepare(async () => {
      ({ seen: options } = await drawn.scrollThrough(await drawn.open(), () => false));
      await drawn.close();
    });
  }
  action.options = options.filter(({ disabled }) => !disabled).map(({ label }) => label);
}
