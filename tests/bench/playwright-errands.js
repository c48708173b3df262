// The nursery's errands for Playwright MCP at its best: every selector is known beforehand, so it takes no snapshot.

const role = (kind, name) => `role=${kind}[name="${name}"]`;
const link = (name) => `#content >> ${role("link", name)}`;
const click = (target) => ({ action: "click", target });
const fill = (target, text) => ({ action: "fill", target, text });
const search = (text) => ({ action: "submit", target: "#searchbar", text });
const pick = (id, text) => [
  click(`[aria-labelledby="select2-${id}-container"]`),
  fill(".select2-container--open .select2-search__field", text),
  click(`.select2-results__option--highlighted:text-is("${text}")`),
];
const anyOption = (text) => `.select2-results__option:text-is("${text}")`;
const pots = (plant, count) => fill(`tr:has-text("${plant}") input[type=number]`, count);
const SAVE = click("[name=_save]");

export const SCRIPTS = {
  "enter an order": [
    click("#content .model-order .addlink"),
    ...pick("id_gardener", "Hazel Mill"),
    ...pick("id_tray_set-0-plant", "Wild Thyme"),
    click(".add-row a"),
    ...pick("id_tray_set-1-plant", "Blue Iris"),
    fill("#id_due", "2028-04-09"),
    fill("#id_tray_set-0-count", "12"),
    { action: "select", target: "#id_state", text: "Potted" },
    SAVE,
  ],
  "deliver one gardener's potted orders": [
    click(link("Orders")),
    search("Birch Farm"),
    click(link("Potted")),
    click("#action-toggle"),
    { action: "select", target: "[name=action]", text: "Deliver selected orders" },
    click("[name=index]"),
  ],
  "enter three counts": [
    click(link("Plants")),
    pots("Dwarf Fern", "40"),
    pots("Dwarf Iris", "0"),
    pots("Wild Sage", "77"),
    SAVE,
  ],
  "move a gardener": [
    click(link("Gardeners")),
    search("Rowan Yard"),
    click(link("Rowan Yard")),
    fill("#id_town", "Évora"),
    click("#id_member"),
    SAVE,
  ],
};

export const signInScript = ({ user, password }) => [
  fill("#id_username", user),
  { action: "submit", target: "#id_password", text: password },
];

/** One call for each action, but one for all the fields that follow each other. */
export function asToolCalls(url, script) {
  const calls = [["browser_navigate", { url }]];
  for (const { action, target, text } of script) {
    const field = { name: target, target, type: action === "select" ? "combobox" : "textbox", value: text };
    // The tools do not wait for an element, and these options come from the server.
    const option = /select2-results.*"(.*)"/.exec(target)?.[1];
    if (option) calls.push(["browser_wait_for", { text: option }], ["browser_click", { target: anyOption(option) }]);
    else if (action === "click") calls.push(["browser_click", { target }]);
    else if (action === "submit") calls.push(["browser_type", { target, text, submit: true }]);
    else if (calls.at(-1)[0] === "browser_fill_form") calls.at(-1)[1].fields.push(field);
    else calls.push(["browser_fill_form", { fields: [field] }]);
  }
  return calls;
}

/** One call, of the tool that runs any code. */
export function asCode(url, script) {
  const lines = script.map(({ action, target, text }) => {
    const [it, value] = [`await page.locator(${JSON.stringify(target)})`, JSON.stringify(text)];
    return {
      click: `${it}.click();`,
      fill: `${it}.fill(${value});`,
      select: `${it}.selectOption({ label: ${value} });`,
      submit: `${it}.fill(${value}); await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);`,
    }[action];
  });
  const code = `async (page) => { await page.goto(${JSON.stringify(url)}); ${lines.join(" ")}
    return page.locator(".messagelist").innerText(); }`;
  return [["browser_run_code_unsafe", { code }]];
}
