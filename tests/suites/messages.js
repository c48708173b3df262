// What the page tells its user comes first in a reply, once.

import assert from "node:assert/strict";
import { test } from "node:test";

import { redirect } from "../support/site.js";

const messagesIn = (reply) => [...reply.matchAll(/^The page says: (".*")$/gm)].map(([, quoted]) => JSON.parse(quoted));

export function messageTests(browsing) {
  const { show, act, call } = browsing;
  const says = async (reply, ...messages) => assert.deepEqual(messagesIn(await reply), messages, await reply);

  test("a status is told once, and again when a second action writes it anew", async () => {
    await says(
      show(
        `<p role="status" id="note">3 drafts</p><button onclick="note.textContent = 'Saved'">Save</button><button>Idle</button>`,
      ),
    );
    await says(act("click", "Save"), "Saved");
    await says(call("browser_snapshot"));
    await says(act("click", "Idle"));
    await says(act("click", "Save"), "Saved");
  });

  test("the answer to a form is told after each page load, and the site's banner only once", async () => {
    const banner = `<div role="alert">Maintenance on Sunday</div><div class="alert">Try our app</div>`;
    const form = `${banner}<form method="post" action="/change"><button>Save</button></form>`;
    const changed = browsing.page(`${form}<ul class="messagelist"><li>3 products were <b>changed</b>.</li></ul>`);
    browsing.site.routes["/change"] = redirect(changed);
    await says(show(form), "Maintenance on Sunday");
    await says(show(form));
    await says(act("click", "Save"), "3 products were changed.");
    await says(act("click", "Save"), "3 products were changed.");
  });

  test("a toast with no mark is told, and a menu or a chat's line is not", async () => {
    await show(`<script>const add = (html) => document.body.insertAdjacentHTML("beforeend", html)</script>
      <button onclick="add('<div style=&quot;position:fixed;bottom:0&quot;>Link copied <button>Close</button></div>')">Copy</button>
      <button onclick="add('<div role=menu style=&quot;position:fixed;right:0&quot;><div role=menuitem>Rename</div></div>')">More</button>
      <button onclick="add('<p class=message>See you</p>')">Send</button>${"<p class=message>Hello</p>".repeat(4)}`);
    await says(act("click", "Copy"), "Link copied");
    await says(act("click", "More"));
    await says(act("click", "Send"));
  });

  test("each refused field is named with its reason, and a hint is left out", async () => {
    await show(`<form onsubmit="mail.ariaInvalid = true; why.hidden = late.hidden = false; return false">
      <p><label>Email <input id="mail" aria-describedby="hint why"></label> <span id="hint">We never share it</span> <span id="why" hidden>Already taken</span>
      <div><label for="day">Day:</label> <input id="day"><ul class="errorlist" id="late" hidden><li>Too late</ul></div>
      <button>Join</button></form>`);
    assert.deepEqual(messagesIn(await act("click", "Join")).sort(), ["Day: Too late", "Email: Already taken"]);
  });

  test("Firefox's own validation is told at each try, and a script's silent check is not", async () => {
    await show(
      `<form oninput="checkValidity()"><label>Town <input></label><label>Postcode <input required></label><button>Find</button></form>`,
    );
    await says(act("type", "Town", { text: "Ely" }));
    await says(act("click", "Find"), "Postcode: Please fill out this field.");
    await says(act("click", "Find"), "Postcode: Please fill out this field.");
  });

  test("clocks, counters and text for screen readers are no messages", async () => {
    await show(`<p aria-live="polite" id="clock">Ends in 9:59</p><p aria-live="polite" id="left">40 characters left</p>
      <p role="alert" id="unseen" style="position:absolute;clip:rect(0 0 0 0)"></p>
      <input aria-label="Note" oninput="left.textContent = 40 - value.length + ' characters left'; unseen.textContent = 'Typed'">
      <button onclick="clock.textContent = 'Ends in 9:58'">Tick</button>`);
    await says(act("type", "Note", { text: "Hello" }));
    await says(act("click", "Tick"));
  });
}
