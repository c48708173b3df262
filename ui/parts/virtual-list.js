import { element } from "./element.js";

/** Matches `.entry` in activity.css, plus the gap between two. */
const ROW_HEIGHT = 56;
const SPARE_ROWS = 8;

/**
 * A list box that holds elements only for the rows in view, so that its length does not slow it down.
 * @template {{ id: number }} Item
 * @param {object} options
 * @param {string} options.label
 * @param {(item: Item) => Node[]} options.draw
 * @param {(item: Item) => boolean} options.isHeading Such a row cannot be chosen.
 * @param {(item: Item) => void} options.choose
 * @param {() => void} options.nearEnd Called when more items would be welcome.
 */
export function virtualList({ label, draw, isHeading, choose, nearEnd }) {
  const canvas = element("div", { role: "presentation" });
  const node = element("div", { class: "entries", role: "listbox", tabindex: 0, "aria-label": label }, canvas);
  /** @type {Item[]} */
  let items = [];
  /** @type {number | null} */
  let selected = null;
  /** @type {Map<number, { option: HTMLElement, fingerprint: string }>} */
  const shown = new Map();

  /** @param {Item} item */
  function optionFor(item) {
    let row = shown.get(item.id);
    if (!row) {
      const kind = isHeading(item)
        ? { class: "entry heading", role: "presentation" }
        : { class: "entry", role: "option" };
      row = { option: element("div", { ...kind, id: `entry-${item.id}` }), fingerprint: "" };
      row.option.addEventListener("click", () => isHeading(item) || choose(item));
      shown.set(item.id, row);
    }
    const fingerprint = JSON.stringify(item);
    if (fingerprint !== row.fingerprint) row.option.replaceChildren(...draw(item));
    row.fingerprint = fingerprint;
    return row.option;
  }

  function paint() {
    const first = Math.max(0, Math.floor(node.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.ceil((node.scrollTop + node.clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
    const inView = items.slice(first, end);
    for (const [id, { option }] of shown) {
      if (inView.some((item) => item.id === id)) continue;
      option.remove();
      shown.delete(id);
    }
    inView.forEach((item, offset) => {
      const option = optionFor(item);
      option.style.top = `${(first + offset) * ROW_HEIGHT}px`;
      option.setAttribute("aria-selected", String(item.id === selected));
      option.setAttribute("aria-posinset", String(first + offset + 1));
      option.setAttribute("aria-setsize", String(items.length));
      if (canvas.children[offset] !== option) canvas.insertBefore(option, canvas.children[offset] ?? null);
    });
    node.setAttribute("aria-activedescendant", selected !== null && shown.has(selected) ? `entry-${selected}` : "");
    if (end + SPARE_ROWS >= items.length) nearEnd();
  }

  node.addEventListener("scroll", paint, { passive: true });
  new ResizeObserver(paint).observe(node);
  node.addEventListener("keydown", (event) => {
    const screen = Math.floor(node.clientHeight / ROW_HEIGHT);
    /** @type {Record<string, number | undefined>} */
    const moves = { ArrowDown: 1, ArrowUp: -1, PageDown: screen, PageUp: -screen, End: Infinity, Home: -Infinity };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    const options = items.filter((item) => !isHeading(item));
    const item =
      options[Math.max(0, Math.min(options.length - 1, options.findIndex(({ id }) => id === selected) + move))];
    if (!item) return;
    const top = items.indexOf(item) * ROW_HEIGHT;
    node.scrollTop = Math.min(top, Math.max(node.scrollTop, top + 1.3 * ROW_HEIGHT - node.clientHeight));
    choose(item);
  });

  return {
    node,
    /**
     * @param {Item[]} newItems
     * @param {number | null} selectedId
     */
    show(newItems, selectedId) {
      // New rows arrive at the top or under a heading, and must not push away what the reader has scrolled to.
      const { scrollTop } = node;
      const from = items.findIndex((item, index) => (index + 1) * ROW_HEIGHT > scrollTop && !isHeading(item));
      const to = newItems.findIndex(({ id }) => id === items[from]?.id);
      items = newItems;
      selected = selectedId;
      canvas.style.height = `${items.length * ROW_HEIGHT}px`;
      if (scrollTop > 0 && to >= 0) node.scrollTop = scrollTop + (to - from) * ROW_HEIGHT;
      paint();
    },
  };
}
