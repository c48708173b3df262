// The built-in decider's language model: whether it is here, and its download.

import { ask, overview, watch } from "../app.js";
import { button } from "../parts/controls.js";
import { badge, errorNotice } from "../parts/feedback.js";
import { card, cardBody, row } from "../parts/layout.js";
import { loaded } from "../parts/loading.js";

const TITLE = "Language model";

export const modelsOffer = () =>
  `${overview().modelMegabytes} MB from huggingface.co. It runs on this computer, and sends nothing.`;

/** Returns at once: the overview tells how it goes. */
export function startDownload() {
  void ask("download_models");
}

/** @param {AbortSignal} signal */
export function modelsCard(signal) {
  const load = async () => ({ isInstalled: await ask("has_models"), progress: overview().models });

  async function remove() {
    await ask("remove_models");
    await models.reload();
  }

  /** @param {Awaited<ReturnType<typeof load>>} state */
  function status({ isInstalled, progress }) {
    if (progress.state === "working") {
      const pause = button("Pause", () => ask("stop_download"));
      return row(
        { title: TITLE, detail: "You can close this window meanwhile." },
        badge("busy", `${progress.percent}%`),
        pause,
      );
    }
    if (isInstalled) {
      const detail = `It takes ${overview().modelMegabytes} MB.`;
      return row(
        { title: TITLE, detail },
        badge("good", "Installed"),
        button("Remove", remove, { label: "Remove the language model" }),
      );
    }
    return row(
      { title: TITLE, detail: modelsOffer() },
      button("Download", startDownload, { label: "Download the language model" }),
    );
  }

  const lead =
    "When it is unsure, it offers Claude five candidates. A language model chooses those by meaning, and follows the nearest link.";
  const models = loaded(signal, load, (state) => [
    card(
      { title: "Built-in decider", lead },
      status(state),
      state.progress.state === "failed" && cardBody(errorNotice(state.progress.error)),
    ),
  ]);
  watch(() => void models.reload(), signal);
  return models.node;
}
