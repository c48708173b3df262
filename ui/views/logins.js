import { ask } from "../app.js";
import { button, confirmed, field, form, input, submitButton } from "../parts/controls.js";
import { element } from "../parts/element.js";
import { badge, toast } from "../parts/feedback.js";
import { bareCard, card, cardBody, emptyState, page, row } from "../parts/layout.js";
import { loaded } from "../parts/loading.js";

/** @import { Loaded } from "../parts/loading.js" */

/** @param {AbortSignal} signal */
export function loginsView(signal) {
  /** @param {App.Login} login */
  function loginRow({ origin, account, hasCode }) {
    async function remove() {
      if (!(await confirmed(`Remove ${account} for ${origin}?`, "It is deleted from the keychain.", "Remove login")))
        return;
      await ask("remove_login", { origin, account }).finally(logins.reload);
    }
    const label = `Remove ${account} for ${origin}`;
    return row(
      { title: origin, detail: account, badge: hasCode && badge("good", "One-time codes") },
      button("Remove", remove, { look: "danger", label }),
    );
  }

  /** @type {Loaded} */
  const logins = loaded(
    signal,
    () => ask("logins"),
    (all) => {
      const none = emptyState(
        "person",
        "No logins yet",
        "With one, Claude and your routines get past that site’s sign-in without seeing the password.",
      );
      return [bareCard("Saved logins", ...(all.length > 0 ? all.map(loginRow) : [none]))];
    },
  );

  const site = input({ name: "site", placeholder: "https://shop.example" });
  const account = input({ name: "account" });
  const password = input({ name: "password", type: "password" });
  const otpauth = input({ name: "otpauth", type: "password", placeholder: "otpauth://totp/…" });
  async function add() {
    const saved = await ask("add_login", {
      site: site.value,
      account: account.value,
      password: password.value,
      otpauth: otpauth.value,
    });
    for (const control of [site, account, password, otpauth]) control.value = "";
    toast(`Saved for ${saved.origin}.`, "It is filled in there, and nowhere else.");
    await logins.reload();
  }
  const fields = element(
    "div",
    "fields pairs",
    field("Site", site),
    field("Account", account),
    field("Password", password),
    field("One-time codes, if the site uses them", otpauth),
  );

  async function byHand() {
    await ask("sign_in_by_hand");
    toast("Firefox is opening.", "Quit it when you have signed in, so that Claude can use it.");
  }

  return page(
    { title: "Logins", lead: "Kept in this computer’s keychain. Where one was used, changes wait for your yes." },
    card(
      { title: "Add a login" },
      cardBody(form(add, fields, element("div", "inline", submitButton("Save login", { look: "primary" })))),
    ),
    logins.node,
    bareCard(
      "By hand",
      row(
        {
          title: "Sign in by hand",
          detail: "Opens Claude’s own Firefox without automation, which some sites insist on.",
        },
        button("Open Firefox", byHand),
      ),
    ),
  );
}
