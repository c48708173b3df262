// Keeps the answer to a form from reloading itself. Firefox would ask whether to send the form again, in a prompt that
// nothing can answer, and the page would take no input meanwhile.

import { advise } from "../base/notices.js";
import { guard } from "../input/guard.js";

/** @param {Event} event */
function refuseReload(event) {
  // Between actions in the everyday profile, it is the user who answers.
  if (Reflect.get(event, "navigationType") !== "reload" || !(guard.active || "isDedicated" in globalThis)) return;
  event.preventDefault();
  advise("The page tried to reload itself, which would send its form again. That was stopped, and nothing was sent.");
}

export function holdBackResending() {
  window.navigation?.addEventListener("navigate", refuseReload);
}
