import assert from "node:assert/strict";
import { test } from "node:test";

const ROW = 56;
const nothing = () => {};
const node = () => ({
  ...{ scrollTop: 0, clientHeight: 4 * ROW, style: {}, children: [] },
  ...Object.fromEntries(
    ["addEventListener", "append", "insertBefore", "remove", "replaceChildren", "setAttribute"].map((name) => [
      name,
      nothing,
    ]),
  ),
});
Object.assign(globalThis, {
  window: node(),
  document: { createElement: node },
  ResizeObserver: class {
    observe = nothing;
  },
});
const { virtualList } = await import("../../ui/parts/virtual-list.js");

/** The row at the top, after a list that was scrolled to `row` has changed. A negative id is a heading. */
function rowAfter(row, before, after) {
  const list = virtualList({
    label: "",
    draw: () => [],
    isHeading: ({ id }) => id < 0,
    choose: nothing,
    nearEnd: nothing,
  });
  const show = (ids) =>
    list.show(
      ids.map((id) => ({ id })),
      null,
    );
  show(before);
  list.node.scrollTop = row * ROW;
  show(after);
  return list.node.scrollTop / ROW;
}

test("new rows do not push away what was scrolled to, whether they come above or under the first heading", () => {
  assert.equal(rowAfter(2.5, [-1, 3, 2, 1], [-1, 5, 4, 3, 2, 1]), 4.5);
  assert.equal(rowAfter(2.5, [-1, 3, 2, 1], [-4, 4, -1, 3, 2, 1]), 4.5);
});

test("a list stays where it is at the top, and when rows come below", () => {
  assert.equal(rowAfter(0, [-1, 2, 1], [-1, 3, 2, 1]), 0);
  assert.equal(rowAfter(1, [5, 4, 3], [5, 4, 3, 2, 1]), 1);
});
