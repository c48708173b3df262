import { everydaySettings, storePort } from "../background/settings.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const port = /** @type {HTMLInputElement} */ (form.querySelector("input"));
const outcome = /** @type {HTMLOutputElement} */ (form.querySelector("output"));

port.valueAsNumber = (await everydaySettings()).port;
port.addEventListener("input", () => (outcome.value = ""));
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await storePort(port.valueAsNumber);
  outcome.value = "Saved. It applies from the next connection.";
});
