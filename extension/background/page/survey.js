// A page's survey for a decider, with the controls of its frames in place.

import { TOP, ask, enterFrame } from "./frames.js";
import { readSettled } from "./settle.js";
/** @import { surveyDocument } from "../../content/see/survey.js" */

/** @import { Call } from "../call.js" */

/** @type {Omit<Protocol.Survey, "page">} */
const EMPTY_SURVEY = {
  controls: [],
  headings: [],
  anchor: null,
  text: "",
  passages: [],
  frames: [],
  wasRedirected: false,
  canScrollDown: false,
};

/**
 * @param {Protocol.TakeSurvey} request
 * @param {Call} call
 * @returns {Promise<Protocol.Survey>}
 */
export function survey(request, call) {
  const take = async (/** @type {Protocol.PageState} */ page) => {
    if (page.document === 0) return { page, ...EMPTY_SURVEY };
    call.isWalkingPage = true;
    const { entries, anchor, ...rest } = await ask(call, TOP, "survey").finally(() => (call.isWalkingPage = false));
    return { page, anchor: anchor ?? null, ...rest, ...(await withFrames(call, entries, 1)) };
  };
  return readSettled(call, take, { hurry: !request.settle });
}

/**
 * @param {Call} call
 * @param {ReturnType<typeof surveyDocument>["entries"]} entries
 * @param {number} depth
 * @returns {Promise<{controls: Protocol.Control[], frames: string[]}>}
 */
async function withFrames(call, entries, depth) {
  const marks = entries.filter((entry) => "kind" in entry);
  const visits = new Map(
    await Promise.all(
      marks.map(async (mark) => {
        const visit = await enterFrame(call, mark.frame, depth, async () => {
          const inner = await ask(call, mark.frame, "survey");
          const found = await withFrames(call, inner.entries, depth + 1);
          // A banner in a frame of its own cannot tell that it floats.
          for (const { facts } of mark.floating ? found.controls : [])
            if (facts) facts.overlay ??= inner.text.slice(0, 300).toWellFormed();
          return found;
        });
        return /** @type {const} */ ([mark, visit]);
      }),
    ),
  );
  const controls = entries.flatMap((entry) => {
    if (!("kind" in entry)) return entry;
    const visit = visits.get(entry);
    return visit && "value" in visit ? visit.value.controls : [];
  });
  return {
    controls,
    frames: [...visits.values()].flatMap((visit) => [visit.url, ...("value" in visit ? visit.value.frames : [])]),
  };
}
