import { ask, watch } from "../../app.js";
import { button, field, form, input, submitButton, toggle } from "../../parts/controls.js";
import { element, region } from "../../parts/element.js";
import { notice, toast } from "../../parts/feedback.js";
import { card, cardBody } from "../../parts/layout.js";

/**
 * The "Record a routine" box.
 * @param {AbortSignal} signal
 */
export function recorder(signal) {
  const name = input({ name: "name", placeholder: "Weekly order" });
  const url = input({ name: "url", placeholder: "The tab in front" });
  const asksValues = toggle("Ask each time for what I type", true, () => {});
  async function record() {
    toast(await ask("record_routine", { name: name.value, url: url.value, asksValues: asksValues.checked }));
    name.value = "";
  }

  const state = region(element("div", "stack"), (/** @type {boolean} */ isRecording) => [
    isRecording &&
      notice(
        "bad",
        "Recording",
        "Do the errand in Firefox. Passwords are not recorded.",
        button("Stop and save", () => ask("stop_recording"), { icon: "stop" }),
      ),
  ]);
  watch(({ status }) => state.show(status.isRecording), signal);
  const fields = element(
    "div",
    "goal-form",
    field("Name", name),
    field("Start at", url),
    submitButton("Record", { look: "primary" }),
  );
  const option = element("label", "inline muted", asksValues, "Ask each time for what I type");
  return card(
    { title: "Record a routine", lead: "Show it once, in one tab." },
    cardBody(form(record, fields, option), state.node),
  );
}
