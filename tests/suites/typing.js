// What typing and choosing must do, with trusted and with synthetic input.

import { test } from "node:test";

import { has, lacks } from "../support/index.js";

export function typingTests(browsing) {
  const { show, page, act, refuses, call } = browsing;

  test("text in any script replaces the old value, and is read back", async () => {
    await show(
      `<input aria-label="Name" value="old"><textarea aria-label="Note" oninput="out(value.split('\\n').length + ' lines')">old</textarea>`,
    );
    for (const text of [
      "Zoë O'Neil +1",
      "日本語のテキスト",
      "مرحبا",
      "नमस्ते",
      "👩‍👩‍👧 ok",
      "\ue007x",
      "long ".repeat(30).trim(),
    ]) {
      const reply = await act("type", "Name", { text });
      has(reply, `it holds "${text}"`);
      lacks(reply, "does not hold exactly");
    }
    has(await act("type", "Note", { text: "one\ntwo\nthree" }), "Result: 3 lines");
    has(await act("type", "Name", { text: "" }), /textbox "Name"$/m);
  });

  test("with Control, keys delete and move by words, and without it by letters", async () => {
    await show(`<input aria-label="Plain"><div contenteditable aria-label="Rich"></div>`);
    for (const label of ["Plain", "Rich"]) {
      await act("type", label, { text: "one two three four" });
      for (const text of [
        "End",
        "Control+Backspace",
        "Backspace",
        "Control+ArrowLeft",
        "ArrowLeft",
        "Control+Backspace",
      ])
        await act("press", label, { text });
      has(await call("browser_snapshot"), new RegExp(`"${label}" = "one\\s+three"`));
    }
  });

  test("a masked field gets each key, and a limit is told", async () => {
    await show(`<input aria-label="Phone" onkeydown="if (/^\\d$/.test(event.key)) { value = (value + event.key).replace(/^(\\d{3})(\\d)/, '$1-$2'); return false }">
      <input aria-label="Code" maxlength="3"><input type="number" aria-label="Count">`);
    const masked = await act("type", "Phone", { text: "5551234" });
    has(masked, 'it holds "555-1234"');
    lacks(masked, "does not hold exactly");
    has(await act("type", "Code", { text: "abcdef" }), 'it holds "abc"', "does not hold exactly");
    await refuses("not_actionable", "type", "Count", { text: "many" });
  });

  test("a lost decimal point is told, and Enter is not pressed on a value that the page changed", async () => {
    await show(
      `<form onsubmit="out('sent'); return false"><input aria-label="Amount" oninput="value = value.replace(/\\D/g, '')"></form>`,
    );
    has(await act("type", "Amount", { text: "12.50" }), 'it holds "1250"', "does not hold exactly");
    has(await refuses("not_actionable", "type", "Amount", { text: "-5", submit: true }), "Enter was not pressed");
    lacks(await call("browser_snapshot"), "sent");
  });

  test("a page-drawn list that ignores the click on its option is reported", async () => {
    await show(`<div role="combobox" tabindex="0" aria-label="Size" aria-controls="sizes" onclick="sizes.hidden = false">Small</div>
      <ul id="sizes" role="listbox" hidden onclick="this.hidden = true"><li role="option">Small<li role="option">Large</ul>`);
    has(await refuses("not_actionable", "select", "Size", { text: "Large" }), "does not show it");
  });

  test("typing into a list picks the option, and says that it did not submit", async () => {
    await show(`<form><select aria-label="Size"><option>Small<option>Large</select></form>`);
    has(await act("type", "Size", { text: "Large", submit: true }), 'it holds "Large"', "Enter was not pressed");
  });

  test("a page-drawn slider that tells no number is refused", async () => {
    await show(`<div role="slider" tabindex="0" aria-label="Heat" aria-valuenow="warm" style="height:20px"></div>`);
    await refuses("not_actionable", "type", "Heat", { text: "24" });
  });

  test("dates, times, colours and sliders take values", async () => {
    await show(`<input type="date" aria-label="Day" onchange="out(value)"><input type="time" aria-label="At"><input type="color" aria-label="Ink"><input type="range" aria-label="Level" max="10">
      <div role="slider" tabindex="0" aria-label="Heat" aria-valuenow="10" style="height:20px" onkeydown="this.ariaValueNow -= { ArrowLeft: 2, ArrowRight: -2 }[event.key] ?? 0"></div>`);
    has(await act("type", "Day", { text: "2026-03-31" }), "Result: 2026-03-31");
    has(await act("type", "Day", { text: "April 2, 2026" }), "Result: 2026-04-02");
    has(await refuses("bad_argument", "type", "Day", { text: "03/04/2026" }), "2026-03-31");
    has(await act("type", "At", { text: "2:30 pm" }), 'it holds "14:30"');
    has(await act("type", "Ink", { text: "#ff8800" }), 'it holds "#ff8800"');
    has(await act("type", "Level", { text: "7" }), 'it holds "7"');
    has(await act("type", "Level", { text: "70" }), 'it holds "10"', "does not hold exactly");
    has(await act("type", "Heat", { text: "24" }), 'it holds "24"');
  });

  test("an editable element takes text; a button does not", async () => {
    await show(`<div contenteditable aria-label="Body"><p>Old <b>words</b></p></div><button>Go</button>`);
    has(await act("type", "Body", { text: "First\nSecond" }), 'textbox "Body" = "First\\nSecond"');
    await refuses("not_actionable", "type", "Go", { text: "x" });
  });

  test("suggestions that come after a pause are in the reply", async () => {
    browsing.site.routes["/suggest"] = "Lisbon";
    await show(
      `<input aria-label="City" oninput="clearTimeout(this.timer); this.timer = setTimeout(async () => out(await (await fetch('/suggest')).text()), 300)">`,
    );
    has(await act("type", "City", { text: "Lis" }), "Result: Lisbon");
  });

  test("submit presses Enter, and the reply is the next page", async () => {
    await show(`<form action="${page("<h1>Results</h1>")}"><input name="q" aria-label="Query"></form>`);
    has(await act("type", "Query", { text: "fox", submit: true }), "?q=fox", "# Results");
  });

  test("a batch fills a form, with a change event for each field, and stops at a failure", async () => {
    await show(`<form onchange="this.dataset.seen += event.target.name" data-seen="" onsubmit="out(dataset.seen + ' ' + new URLSearchParams(new FormData(this)));return false">
      Name: <input name="n"><br>Size: <select name="s"><option>S<option>M</select><br><input type="checkbox" name="g"> Gift<br><button>Next</button></form>`);
    const steps = [
      { action: "type", label: "Name", text: "Ann" },
      { action: "select", label: "Size", text: "M" },
      { action: "check", label: "Gift" },
      { action: "click", label: "Next" },
    ];
    has(await call("browser_batch", { steps }), "Result: nsg n=Ann&s=M&g=on");
    has(
      await browsing.client.fails("browser_batch", {
        steps: [steps[0], { action: "click", label: "Nowhere" }, steps[3]],
      }),
      "Step 2 of 3",
    );
  });

  test("native lists take a label, whole words of one, or several lines", async () => {
    await show(`<select aria-label="Fruit" onchange="out(value)"><option>Apple<option>Pineapple<option>Red plum<option>Wild plum<option value="c">Crème<option disabled>Durian</select>
      <select multiple aria-label="Days"><option selected>Mon<option>Tue<option>Wed</select>`);
    has(await act("select", "Fruit", { text: "wild" }), "Result: Wild plum");
    await refuses("not_found", "select", "Fruit", { text: "pine" });
    has(await act("select", "Fruit", { text: "apple" }), "Result: Apple");
    has(await act("select", "Fruit", { text: "creme" }), "Result: c");
    has(await refuses("not_found", "select", "Fruit", { text: "Kiwi" }), '"Apple", "Pineapple"');
    await refuses("ambiguous", "select", "Fruit", { text: "plum" });
    await refuses("not_actionable", "select", "Fruit", { text: "Durian" });
    has(await act("select", "Days", { text: "Wed\nTue" }), 'it holds "Tue, Wed"');
  });

  test("a list drawn with no roles is opened, chosen from and closed", async () => {
    await show(`<div id="box"><div style="cursor:pointer" onclick="box.classList.toggle('open')">Colour</div>
      <ul onclick="out(event.target.textContent); box.classList.remove('open')"><li>Red<li>Green</ul><p>Greenery is nice.</p></div>
      <style>ul { display: none } .open ul { display: block }</style>`);
    has(await act("select", "Colour", { text: "Green" }), "Result: Green");
    has(await refuses("not_found", "select", "Colour", { text: "Blue" }), 'The options are "Red", "Green".');
    lacks(await call("browser_snapshot"), "Red");
  });

  test("a list that draws only the options in view is scrolled through", async () => {
    await show(`<div role="listbox" aria-label="Year" id="list" style="height:100px;overflow:auto"><div id="all" style="height:1200px;position:relative"></div></div><script>
      (list.onscroll = () => { const first = Math.floor(list.scrollTop / 20); all.innerHTML = [0, 1, 2, 3, 4, 5].filter((row) => first + row < 60).map((row) =>
        \`<div role="option" onclick="out(textContent)" style="position:absolute;top:\${(first + row) * 20}px">\${1960 + first + row}</div>\`).join(""); })();</script>`);
    has(await act("select", "Year", { text: "1994" }), "Result: 1994");
  });
}
