import { ask, listen, watch } from "../app.js";
import { button } from "../parts/controls.js";
import { toast } from "../parts/feedback.js";
import { element } from "../parts/element.js";
import { emptyState, page } from "../parts/layout.js";
import { loaded } from "../parts/loading.js";
import { recorder } from "./routines/recorder.js";
import { routineCard } from "./routines/routine-card.js";

/** @import { Loaded } from "../parts/loading.js" */

/** @param {AbortSignal} signal */
export function routinesView(signal) {
  /** A card is made again only when its routine changes, so what is typed into the others stays. @type {Map<string, HTMLElement>} */
  let cards = new Map();
  /** @param {App.ListedRoutine} routine */
  function keyedCard(routine) {
    const key = JSON.stringify(routine);
    return /** @type {const} */ ([key, cards.get(key) ?? routineCard(routine, () => routines.reload())]);
  }

  /** @type {Loaded} */
  const routines = loaded(
    signal,
    () => ask("routines"),
    (all) => {
      const none = emptyState(
        "repeat",
        "No routines yet",
        "Record one above, or ask Claude to save an errand that it has just done.",
      );
      // Older cards must go: a routine that changes back would get one whose controls still show the change.
      cards = new Map(all.map(keyedCard));
      return all.length > 0 ? [...cards.values()] : [element("section", "card", none)];
    },
  );
  listen(
    "call",
    (event) => void (event.type === "record" && event.record.tool === "browser_routine" && routines.reload()),
    signal,
  );
  let wasRecording = false;
  watch(({ status }) => {
    if (wasRecording && !status.isRecording) void routines.reload();
    wasRecording = status.isRecording;
  }, signal);

  async function importFile() {
    const name = await ask("import_routine").finally(routines.reload);
    if (name) toast(`Imported ${name}.`, "Read its steps before you run it.");
  }

  const lead = "Errands that run again with no model. Each run shows in Activity.";
  return page({ title: "Routines", lead, action: button("Import…", importFile) }, recorder(signal), routines.node);
}
