// Gives files to a file input, to the button that stands for one, or to a drop zone.

import { Failure } from "../failure.js";
import { poll } from "../time.js";
import { Action } from "./action.js";
import { framePath } from "./frames.js";

/** @import { Call } from "../call.js" */

const PICKER_MS = 1200;

/**
 * @param {Protocol.Upload} request
 * @param {Call} call
 */
export async function upload({ node, files }, call) {
  await framePath(call, node.frame);
  return new Action(call, node, false).run(async (action) => {
    await action.begin(node);
    const { input, isButton } = await action.ask("examineUploadTarget", { node });
    action.value = files.map(({ name }) => name).join(", ");
    if (input) return action.ask("giveFiles", { node: input, files });

    const drop = async () => action.ask("dropFiles", { point: await action.aim(node), files });
    if (!isButton && (await drop())) return;
    await action.click(node);
    if (await poll(() => action.ask("holdsPicker"), Boolean, PICKER_MS, call.signal)) return action.ask("giveFiles", { node: null, files });
    throw new Failure(
      "not_actionable",
      `The element was clicked, but opens no file picker${isButton ? "" : " and takes no dropped files"}.`,
      'Give the file input itself, which browser_find can look for with the selector "input[type=file]".',
    );
  });
}
