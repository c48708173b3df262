// Replacing one passage of a text.

/**
 * @param {string} held
 * @param {string} find
 * @returns {[Protocol.Code, string, string] | null} An error's code, message and next step.
 */
export function whyNotOnce(held, find) {
  let count = 0;
  for (let at = find ? held.indexOf(find) : -1; at >= 0; at = held.indexOf(find, at + 1)) count++;
  if (count === 1) return null;
  return count === 0
    ? [
        "not_found",
        "The field does not hold that passage, and was left as it is.",
        "Give `find` exactly as it stands there.",
      ]
    : [
        "ambiguous",
        `The field holds that passage ${count} times, and was left as it is.`,
        "Give more of the text around it as `find`.",
      ];
}

/**
 * The whole text afterwards, and the smallest part that differs.
 * @param {string} held It holds `find` once.
 * @param {string} find
 * @param {string} text
 */
export function changeOf(held, find, text) {
  const at = held.indexOf(find);
  const [old, fresh] = [[...find], [...text]];
  const most = Math.min(old.length, fresh.length);
  let head = 0;
  while (head < most && old[head] === fresh[head]) head++;
  let tail = 0;
  while (head + tail < most && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  return {
    whole: held.slice(0, at) + text + held.slice(at + find.length),
    start: at + old.slice(0, head).join("").length,
    end: at + old.slice(0, old.length - tail).join("").length,
    inserted: fresh.slice(head, fresh.length - tail).join(""),
  };
}
