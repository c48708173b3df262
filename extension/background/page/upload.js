// Gives files to a file input, to the button that stands for one, or to a drop zone.

import { Failure } from "../failure.js";
import { poll } from "../time.js";

/** @import { Action } from "./action.js" */

const PICKER_MS = 1200;

/**
 * @param {Action} action
 * @param {Protocol.UploadFile[]} files
 */
export async function upload(action, files) {
  const { node } = action;
  const giveTo = (/** @type {Protocol.NodeId | null} */ input) =>
    action.give(() => action.ask("giveFiles", { node: input, files }));
  await action.begin(node);
  const { isInput, isButton } = await action.ask("examineUploadTarget", { node });
  if (isInput) return giveTo(node);

  if (!isButton) {
    const { point } = await action.aim(node);
    if (await action.give(() => action.ask("dropFiles", { point, files }))) return;
  }
  await action.click(node);
  if (await poll(() => action.ask("holdsPicker"), Boolean, PICKER_MS, action.call.signal)) return giveTo(null);
  throw new Failure(
    "not_actionable",
    `The element was clicked, but opens no file picker${isButton ? "" : " and takes no dropped files"}.`,
    'Give the file input itself, which browser_find can look for with the selector "input[type=file]".',
  );
}
