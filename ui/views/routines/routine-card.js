import { ask } from "../../app.js";
import { button, choice, confirmed, field, form, input, submitButton } from "../../parts/controls.js";
import { element, fill } from "../../parts/element.js";
import { errorNotice, notice, toast } from "../../parts/feedback.js";
import { count, sentence } from "../../parts/format.js";
import { bullets, card, cardBody, row } from "../../parts/layout.js";
import { go } from "../../route.js";

const PERIODS = { never: "No set time", daily: "Every day", weekly: "Every week", monthly: "Every month" };
const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const DAYS = { weekly: WEEKDAYS, monthly: Array.from({ length: 31 }, (_, index) => `Day ${index + 1}`) };

/**
 * @param {App.ListedRoutine} routine
 * @param {() => Promise<void>} changed
 */
export function routineCard({ name, description, parameters, steps, schedule, problem }, changed) {
  const tool = (/** @type {string} */ text, /** @type {() => unknown} */ action) =>
    button(text, action, { look: "quiet", label: `${text} ${name}` });
  async function remove() {
    if (await confirmed(`Delete ${name}?`, "A copy is kept among Foxhand’s backups.", "Delete routine"))
      await ask("delete_routine", { name }).finally(changed);
  }
  async function exportFile() {
    const path = await ask("export_routine", { name });
    if (path) toast(`Exported ${name}.`, path);
  }
  const tools = element(
    "div",
    "inline",
    tool("Show file", () => ask("show_routine_file", { name })),
    !problem && tool("Export", exportFile),
    tool("Delete", remove),
  );
  const header = { title: name, lead: description, action: tools };
  if (problem) return card(header, cardBody(errorNotice(problem)));

  const inputs = parameters.map((parameter) => {
    const value = schedule?.values.find((given) => given.name === parameter)?.value;
    return input({
      name: parameter,
      value,
      type: /pass|\bpin\b|card number|cv[cv]/i.test(parameter) ? "password" : "text",
    });
  });
  const values = () => inputs.map((control) => ({ name: control.name, value: control.value }));
  const outcome = element("div", "stack");
  async function run() {
    const steps = () => button("See the steps", () => go("activity"));
    fill(outcome, notice("busy", "Running…"));
    fill(
      outcome,
      await ask("run_routine", { name, values: values() }).then(
        (said) => notice("good", "Done", said, steps()),
        (error) => errorNotice(error, steps()),
      ),
    );
  }
  const fields =
    parameters.length > 0 &&
    element("div", "fields", ...inputs.map((control) => field(sentence(control.name), control)));
  const list = element("details", {}, element("summary", {}, count(steps.length, "step")), bullets("ol", ...steps));
  const start = element("div", "inline", submitButton("Run", { look: "primary", label: `Run ${name}` }));
  return card(
    header,
    cardBody(list, form(run, fields, start), outcome),
    timeRow(name, schedule, parameters.length > 0 ? values : null, changed),
  );
}

/**
 * @param {string} name
 * @param {App.Schedule | null} schedule
 * @param {(() => Protocol.FieldValue[]) | null} values
 * @param {() => Promise<void>} changed
 */
function timeRow(name, schedule, values, changed) {
  const time = input({ "aria-label": `Time for ${name}`, value: schedule?.time ?? "09:00" });
  const when = element("div", "inline time-of-day");
  let day = choice("", { 1: "" }, "1");
  /** @param {keyof typeof PERIODS} chosen */
  function showChoices(chosen) {
    const days = chosen === "weekly" || chosen === "monthly" ? DAYS[chosen] : null;
    const options = Object.fromEntries((days ?? [""]).map((words, index) => [String(index + 1), words]));
    day = choice(`Day for ${name}`, options, String(schedule?.period === chosen ? schedule.day : 1));
    fill(
      when,
      days && day,
      chosen !== "never" && time,
      (chosen !== "never" || schedule !== null) && submitButton("Set", { label: `Set the time for ${name}` }),
    );
  }
  const period = choice(`When to run ${name}`, PERIODS, schedule?.period ?? "never", showChoices);
  showChoices(schedule?.period ?? "never");

  async function set() {
    const chosen = /** @type {keyof typeof PERIODS} */ (period.value);
    const wanted =
      chosen === "never"
        ? null
        : {
            period: chosen,
            day: Number(day.value),
            time: time.value,
            values: values?.() ?? [],
            isPaused: false,
            since: "",
          };
    await ask("schedule_routine", { name, schedule: wanted });
    toast(wanted ? `${name} will run by itself.` : `${name} has no set time.`);
    await changed();
  }
  const usual = `While Foxhand is open${values ? ", with the values above" : ""}. A missed time runs once.`;
  const detail = schedule?.isPaused
    ? "Paused, since its steps were replaced. Read them, and set the time again."
    : usual;
  return row({ title: "Run by itself", detail }, form(set, element("div", "inline", period, when)));
}
