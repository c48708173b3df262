import { ask } from "../../app.js";
import { button, confirmed } from "../../parts/controls.js";
import { badge } from "../../parts/feedback.js";
import { moment } from "../../parts/format.js";
import { card, row } from "../../parts/layout.js";

/** @param {Pick<Protocol.Status, "bridge" | "browsers" | "pairings">} status */
export function pairingsCard({ bridge, browsers, pairings }) {
  const title = "Switch it on";
  const lead = "Click Foxhand’s toolbar button in Firefox. The first time, confirm the code here.";
  if (bridge !== "running") {
    const start = button("Switch on", () => ask("switch_bridge", { on: true }));
    return card(
      { title, lead },
      row({ title: "The bridge is not running", detail: "Firefox can neither pair nor connect." }, start),
    );
  }
  const everyday = browsers.find(({ profile, connected }) => profile === "everyday" && connected);
  const rows = pairings.map(({ id, pairedAt }) =>
    row(
      { title: `Paired ${moment(pairedAt)}`, detail: "It connects without asking again." },
      button("Revoke", () => revoke(id), { look: "danger" }),
    ),
  );
  const action = everyday ? badge("good", "On") : badge("idle", "Off");
  return card({ title, lead, action }, ...(rows.length > 0 ? rows : [row({ title: "No Firefox is paired yet" })]));
}

/** @param {string} id */
async function revoke(id) {
  const consequence = "That Firefox is disconnected at once, and must be paired again before Claude can use it.";
  if (await confirmed("Revoke this pairing?", consequence, "Revoke pairing")) await ask("revoke_pairing", { id });
}
