import { ask, overview, watch } from "../app.js";
import { button } from "../parts/controls.js";
import { element, region } from "../parts/element.js";
import { errorNotice, notice } from "../parts/feedback.js";
import { page } from "../parts/layout.js";
import { loaded } from "../parts/loading.js";
import { go } from "../route.js";
import { announcements } from "./announcements.js";
import { chain } from "./home/chain.js";
import { checklist } from "./home/checklist.js";
import { trial } from "./home/trial.js";

/** @param {AbortSignal} signal */
export function homeView(signal) {
  const box = trial(signal);
  const problems = region(element("div", "stack tight"), (/** @type {Protocol.Failure[]} */ all) =>
    all.map((problem) =>
      errorNotice(
        problem,
        button("Run the doctor", () => go("doctor")),
      ),
    ),
  );
  const steps = region(element("div", "stack"), (/** @type {Parameters<typeof checklist>[0]} */ readiness) => [
    checklist(readiness, box.focus),
  ]);

  async function load() {
    const query = { search: "browse_goal", before: null, runsOnly: true, limit: 1 };
    const goals = ask("calls", { query }).catch(() => []);
    const readiness = await ask("readiness");
    const extension = await ask("extension").catch(() => null);
    const [isPaired, isSigned] = [overview().status.pairings.length > 0, extension?.signed.state === "signed"];
    steps.show({ ...readiness, hasRun: (await goals).length > 0, isPaired, isSigned });
    // The chain does not show the calls under way, and need not be drawn again for each.
    const status = { ...overview().status, running: [] };
    return { readiness, status, isOutdated: extension?.isOutdated ?? false };
  }
  const links = loaded(signal, load, ({ status, readiness, isOutdated }) => [
    isOutdated &&
      notice(
        "warn",
        "The extension in your everyday Firefox is out of date.",
        null,
        button("Update it", () => go("extension")),
      ),
    chain(status, readiness),
  ]);
  watch(({ status }) => {
    problems.show(status.problems);
    void links.reload();
  }, signal);

  const lead = "Claude plans, the decider picks each click, and Firefox carries it out.";
  return page({ title: "Home", lead }, announcements(signal), problems.node, links.node, box.node, steps.node);
}
