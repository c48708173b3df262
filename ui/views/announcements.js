import { ask, watch } from "../app.js";
import { button } from "../parts/controls.js";
import { element, region } from "../parts/element.js";
import { notice } from "../parts/feedback.js";

/**
 * Tells what Foxhand changed in a client's configuration by itself, and offers to undo it.
 * @param {AbortSignal} signal
 */
export function announcements(signal) {
  const part = region(element("div", "stack tight"), (/** @type {App.Announcement[]} */ all) =>
    all.map(({ client, headline, detail }) =>
      notice(
        "good",
        headline,
        detail,
        button("Undo", () => ask("unregister", { client })),
        button("Dismiss", () => ask("dismiss_announcement", { client }), { look: "quiet" }),
      ),
    ),
  );
  watch((overview) => part.show(overview.announcements), signal);
  return part.node;
}
