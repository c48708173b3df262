// The first meeting of the everyday Firefox and a bridge.

import { askUser } from "./ask-user.js";
import { agreeOnKey } from "./handshake.js";
import { storeKey } from "./settings.js";

/** @import { Socket } from "./socket.js" */

/**
 * The user confirms on both sides: a false bridge would be glad to confirm for them.
 * @param {Socket} socket
 * @param {number} port
 * @returns {Promise<"paired" | "refused" | import("./handshake.js").Greeting>}
 */
export async function pair(socket, port) {
  const agreed = await agreeOnKey(socket, port);
  // No bridge answers so, since no key was named. Passed on, it would start the next pairing without a pause.
  if (agreed === "unknownKey") return "failed";
  if (typeof agreed === "string") return agreed;
  const withdrawn = new AbortController();
  const verdict = socket.next().finally(() => withdrawn.abort());
  if ((await askUser({ kind: "pair", code: agreed.code }, withdrawn.signal)) !== "once") return "refused";
  socket.send({ type: "pairConfirmed" });
  if ((await verdict)?.type !== "pairConfirmed") return "refused";
  await storeKey(agreed.key);
  return "paired";
}
