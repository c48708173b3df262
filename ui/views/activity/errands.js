// Groups the calls that a client made in one go.

import { count } from "../../parts/format.js";

/**
 * @typedef {object} Errand
 * @property {number} id Negative, so that it is no call's.
 * @property {Protocol.CallRecord[]} calls The newest first.
 */

/**
 * Each errand gets a heading above its calls.
 * @param {Protocol.CallRecord[]} records The newest first.
 * @returns {(Errand | Protocol.CallRecord)[]}
 */
export function byErrand(records) {
  /** @type {Map<number, Protocol.CallRecord[]>} */
  const errands = new Map();
  for (const record of records) {
    const id = record.errand ?? record.id;
    const calls = errands.get(id) ?? [];
    calls.push(record);
    errands.set(id, calls);
  }
  return [...errands].flatMap(([id, calls]) => (calls[0]?.errand ? [{ id: -id, calls }, ...calls] : calls));
}

/** @param {Errand} errand */
export function describeErrand({ calls }) {
  const hosts = new Set(calls.flatMap(({ url }) => (url?.startsWith("http") ? url.split("/")[2] : [])).reverse());
  const changes = calls.filter(({ changed }) => changed).length;
  const what = changes === 0 ? "only looked" : count(changes, "change");
  return { place: [...hosts].join(", ") || "No page", what };
}
