import { ask } from "../../app.js";
import { button } from "../../parts/controls.js";
import { element } from "../../parts/element.js";
import { badge, errorNotice, notice } from "../../parts/feedback.js";
import { bullets, card, cardBody } from "../../parts/layout.js";

/** @type {Record<App.SigningStage, string>} */
const STAGES = {
  packing: "Pack",
  uploading: "Upload",
  validating: "Validate",
  signing: "Sign",
  downloading: "Download",
};

/**
 * @param {App.Extension} extension
 * @param {App.SigningProgress} progress
 * @param {HTMLElement[]} missingKeys The rows in which to enter them.
 */
export function signingCard({ signed, isOutdated }, progress, missingKeys) {
  const isSigned = signed.state === "signed";
  const title = isSigned ? "Install" : "Sign and install";
  const lead = isSigned
    ? "Mozilla has signed this copy, so Firefox will keep it."
    : "Firefox keeps only signed extensions, so Mozilla signs a copy for you. It is not listed anywhere.";
  if (progress.state === "working") {
    const detail = "You can close this window or quit: Foxhand goes on where it left off.";
    return card({ title, lead }, cardBody(stages(progress.stage), notice("busy", progress.description, detail)));
  }
  if (missingKeys.length > 0 && !isSigned) return card({ title, lead }, cardBody(howToGetKeys()), ...missingKeys);

  const verbs = {
    unsigned: "Sign and install",
    pending: "Go on signing",
    outdated: "Sign the update",
    signed: "Install in Firefox",
  };
  const start = button(progress.state === "failed" ? "Try again" : verbs[signed.state], () => ask("sign_and_install"), {
    look: "primary",
  });
  return card(
    { title, lead, action: start },
    cardBody(
      isSigned ? element("p", "inline muted", badge("good", "Signed"), `Version ${signed.version}`) : stages(null),
      isOutdated &&
        progress.state === "idle" &&
        notice("warn", "This Foxhand comes with a newer extension.", "Update the one in Firefox to match."),
      progress.state === "failed" && errorNotice(progress.error),
      progress.state === "offered" && notice("good", "Firefox is asking whether to add Foxhand.", progress.advice),
    ),
  );
}

/** @param {App.SigningStage | null} current */
function stages(current) {
  const reached = Object.keys(STAGES).indexOf(current ?? "");
  const items = Object.values(STAGES).map((name, index) => {
    const tone = index < reached ? "good" : index === reached ? "busy" : "idle";
    return element("li", { "data-tone": tone, "aria-current": index === reached && "step" }, name);
  });
  return element("ol", { class: "stages", "aria-label": "Stages" }, ...items);
}

function howToGetKeys() {
  const steps = bullets(
    "ol",
    "Sign in to Mozilla Add-ons with a free Mozilla account that has two-step authentication.",
    "Accept the developer agreement, and generate the credentials.",
    "Paste the JWT issuer and the JWT secret below.",
  );
  return element(
    "div",
    "stack",
    element("div", {}, element("h3", {}, "Signing needs two keys from Mozilla"), steps),
    element(
      "div",
      "inline",
      button("Get the keys", () => ask("open_amo_keys_page"), { look: "primary" }),
    ),
  );
}
