// React, react-select, Quill, flatpickr and SortableJS, with trusted and with synthetic input.

import { before, test } from "node:test";

import { has, lacks, refOf } from "../support/index.js";
import { serveBundle } from "../support/libraries.js";

export function widgetTests(browsing) {
  const { act, refuses, call } = browsing;
  const show = () =>
    browsing.show(
      `<link rel="stylesheet" href="/widgets.css"><div id="root"></div><script src="/widgets.js"></script>`,
    );

  before(() => serveBundle(browsing.site, "widgets.jsx"));

  test("React's state gets what is typed, checked and clicked", async () => {
    has(await show(), 'clickable "Poke"');
    has(await act("type", "Name", { text: "Zoë" }), 'State name: "Zoë"');
    has(await act("check", "Keep me posted"), "State agreed: true");
    has(await act("type", "Born", { text: "1990-05-17" }), 'State born: "1990-05-17"');
    has(await act("click", "Poke"), "State poked: true");
  });

  test("react-select is chosen from, and left closed", async () => {
    await show();
    has(await act("select", "Flavour", { text: "strawberry" }), 'State flavour: "Strawberry"', 'it holds "Strawberry"');
    has(await act("select", "Size", { text: "Large" }), 'State size: "Large"');
    has(await act("select", "Toppings", { text: "Mint\nNuts" }), 'State toppings: "Mint,Nuts"');
    has(await refuses("not_found", "select", "Flavour", { text: "Kale" }), '"Chocolate", "Strawberry", "Vanilla"');
    const after = await call("browser_snapshot");
    has(after, 'combobox "Flavour" = "Strawberry"');
    lacks(after, ", expanded", "Kale");
  });

  test("Quill's document gets the text", async () => {
    await show();
    has(await act("type", "Story", { text: "Once upon" }), 'State story: "Once upon"');
    has(await act("type", "Story", { text: "One\nTwo 🦊" }), 'State story: "One\\nTwo 🦊"');
  });

  test("a date is picked in flatpickr", async () => {
    await show();
    has(await refuses("not_actionable", "type", "Day", { text: "2026-03-09" }), "read-only");
    const ref = refOf(await act("click", "Day"), "March 17, 2026");
    has(await call("browser_act", { action: "click", ref }), 'State day: "2026-03-17"');
  });

  test("set gives each of them a value, and a list of several values gives up its others", async () => {
    await show();
    has(await act("set", "Keep me posted", { text: "yes" }), "State agreed: true");
    has(await act("set", "Flavour", { text: "vanilla" }), 'State flavour: "Vanilla"');
    has(await refuses("not_found", "set", "Flavour", { text: "Kale" }), '"Chocolate"');
    has(await act("set", "Toppings", { text: "Mint\nNuts" }), 'State toppings: "Mint,Nuts"');
    has(await act("set", "Toppings", { text: "Nuts" }), 'State toppings: "Nuts"');
    has(await act("set", "Day", { text: "2025-12-30" }), 'State day: "2025-12-30"');
    has(await act("replace", "Story", { find: "raf", text: "if" }), 'State story: "Dift"');
  });

  test("a SortableJS list is reordered", async () => {
    const to = refOf(await show(), "Task C");
    has(await act("drag", "Task A", { to }), 'State order: "BCA"');
  });
}
