// Real widget libraries on one page. The last line shows what the application itself holds.

import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
import Quill from "quill";
import "quill/dist/quill.snow.css";
import { useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import Select from "react-select";
import Sortable from "sortablejs";

const optionsOf = (...labels) => labels.map((label) => ({ label, value: label }));

function Widgets() {
  const [state, setState] = useState({ name: "Old" });
  const set = (key, value) => setState((before) => ({ ...before, [key]: value }));
  const [editor, day, list] = [useRef(), useRef(), useRef()];
  useEffect(() => {
    const quill = new Quill(editor.current, { theme: "snow", placeholder: "Story" });
    quill.setText("Draft");
    quill.on("text-change", () => set("story", quill.getText().trim()));
    flatpickr(day.current, { defaultDate: "2026-03-01", onChange: (_, text) => set("day", text) });
    const sortable = Sortable.create(list.current, { onEnd: () => set("order", sortable.toArray().join("")) });
  }, []);

  return (
    <main>
      <label>
        Name <input value={state.name} onChange={(event) => set("name", event.target.value)} />
      </label>
      <label>
        <input
          type="checkbox"
          checked={state.agreed ?? false}
          onChange={(event) => set("agreed", event.target.checked)}
        />{" "}
        Keep me posted
      </label>
      <input
        type="date"
        aria-label="Born"
        value={state.born ?? ""}
        onChange={(event) => set("born", event.target.value)}
      />
      <div onClick={() => set("poked", true)}>Poke</div>
      <Select
        aria-label="Flavour"
        options={optionsOf("Chocolate", "Strawberry", "Vanilla")}
        onChange={({ value }) => set("flavour", value)}
      />
      <Select
        aria-label="Size"
        isSearchable={false}
        options={optionsOf("Small", "Large")}
        onChange={({ value }) => set("size", value)}
      />
      <Select
        aria-label="Toppings"
        isMulti
        options={optionsOf("Nuts", "Cream", "Mint")}
        onChange={(all) => set("toppings", all.map(({ value }) => value).join())}
      />
      <div ref={editor} />
      <input ref={day} aria-label="Day" />
      <ul ref={list}>
        {["A", "B", "C"].map((id) => (
          <li key={id} data-id={id} style={{ cursor: "grab", padding: 8 }}>
            Task {id}
          </li>
        ))}
      </ul>
      {Object.entries(state).map(([key, value]) => (
        <p key={key}>
          State {key}: {JSON.stringify(value)}
        </p>
      ))}
    </main>
  );
}

createRoot(document.getElementById("root")).render(<Widgets />);
