import { element, fill } from "./element.js";
import { errorNotice, toastError } from "./feedback.js";
import { icon } from "./icon.js";

/** @import { Attributes, Child } from "./element.js" */
/** @import { IconName } from "./icon.js" */
/** @typedef {"primary" | "quiet" | "danger" | "link"} Look */

/**
 * Runs what a control does, once at a time, and shows a failure. The control is not disabled meanwhile, since that
 * would take the keyboard focus from it.
 * @param {Element} control
 * @param {() => unknown} action
 * @param {(error: unknown) => void} report
 */
async function perform(control, action, report) {
  if (control.getAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  try {
    await action();
  } catch (error) {
    report(error);
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/**
 * @param {string} text
 * @param {() => unknown} action
 * @param {{ look?: Look, icon?: IconName, label?: string }} [options] `label` tells like buttons apart when spoken.
 */
export function button(text, action, options = {}) {
  const attributes = { class: `button ${options.look ?? ""}`, type: "button", "aria-label": options.label };
  const node = element("button", attributes, options.icon && icon(options.icon), text);
  node.addEventListener("click", () => perform(node, action, toastError));
  return node;
}

/**
 * @param {string} text
 * @param {{ look?: Look, label?: string }} [options]
 */
export function submitButton(text, { look, label } = {}) {
  return element("button", { class: `button ${look ?? ""}`, type: "submit", "aria-label": label }, text);
}

/**
 * A form that shows a failure below its fields and keeps what was typed.
 * @param {() => unknown} submit
 * @param {...Child} children
 */
export function form(submit, ...children) {
  const failure = element("div", "stack");
  const node = element("form", "stack tight", ...children, failure);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    fill(failure);
    void perform(node, submit, (error) => fill(failure, errorNotice(error)));
  });
  return node;
}

/** @param {Attributes} attributes */
export function input(attributes) {
  return element("input", { type: "text", spellcheck: "false", autocomplete: "off", ...attributes });
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return element("label", "field", label, control);
}

/**
 * A switch that acts at once, and flips back if that fails.
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean) => unknown} change
 */
export function toggle(label, on, change) {
  const node = element("input", { type: "checkbox", role: "switch", "aria-label": label, checked: on });
  node.addEventListener("change", async () => {
    const wanted = node.checked;
    try {
      await change(wanted);
    } catch (error) {
      node.checked = !wanted;
      toastError(error);
    }
  });
  return node;
}

/**
 * @template {string} Value
 * @param {string} label
 * @param {Record<Value, string>} options
 * @param {NoInfer<Value>} selected
 * @param {(value: Value) => unknown} [change]
 */
export function choice(label, options, selected, change) {
  const values = /** @type {Value[]} */ (Object.keys(options));
  const items = values.map((value) => element("option", { value, selected: value === selected }, options[value]));
  const node = element("select", { "aria-label": label }, ...items);
  let accepted = selected;
  node.addEventListener("change", async () => {
    const wanted = /** @type {Value} */ (node.value);
    try {
      await change?.(wanted);
      accepted = wanted;
    } catch (error) {
      node.value = accepted;
      toastError(error);
    }
  });
  return node;
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb The text of the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, verb) {
  const dialog = element("dialog", { "aria-label": question });
  const cancel = button("Cancel", () => dialog.close());
  const proceed = button(verb, () => dialog.close("yes"), { look: "primary" });
  const text = element("div", "stack tight", element("h2", {}, question), element("p", "muted", consequence));
  dialog.append(element("div", "stack", text, element("div", "inline", cancel, proceed)));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
