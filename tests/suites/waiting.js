// What a reply waits for, and the prompts of Firefox's own that it must not wait for.

import assert from "node:assert/strict";
import { test } from "node:test";

import { hang, has, isFirefoxBefore, lacks, redirect, slow } from "../support/index.js";

export function waitingTests(browsing) {
  const { show, act, page } = browsing;

  test("controls are awaited that a script makes which another script asked for", async () => {
    browsing.site.routes["/controls.js"] = slow(
      900,
      `document.body.append(Object.assign(document.createElement("button"), { textContent: "Merge" }))`,
    );
    const filler = "<span></span>".repeat(80);
    for (const ask of [
      `document.head.append(Object.assign(document.createElement("script"), { src: "/controls.js?tag" }))`,
      `addEventListener("DOMContentLoaded", () => {
        document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href: "/controls.js?module" }));
        import("/controls.js?module");
      })`,
    ])
      has(await show(`${filler}<script>${ask}</script>`), 'button "Merge"');
  });

  test("another site's counter is not waited for", async () => {
    browsing.site.routes["/counter.js"] = hang;
    const counter = `<script async src="${browsing.site.url("/counter.js", "localhost")}"></script>`;
    lacks(await show(`${counter}${"<p>Text</p>".repeat(80)}`), "Still under way");
  });

  test("a button that only disables itself is waited for", async () => {
    await show(
      `<button onclick="disabled = true; setTimeout(() => { disabled = false; out('free') }, 1300)">Check</button>`,
    );
    has(await act("click", "Check"), "Result: free");
  });

  test("a button that is done for good is not said to be at work", async () => {
    await show(`<button onclick="disabled = true; textContent = 'Claimed'; out('yours')">Claim</button>`);
    const reply = await act("click", "Claim");
    has(reply, "Result: yours");
    lacks(reply, "Still under way");
  });

  test("a short Refresh header is followed, a long delay is named, and a page that reloads itself is read", async () => {
    const next = page("<h1>Arrived</h1>");
    browsing.site.routes["/moved"] = (_, response) =>
      response.writeHead(200, { "content-type": "text/html", refresh: `1; url=${next}` }).end("<p>One moment");
    has(await browsing.client.open(browsing.site.url("/moved")), "# Arrived");
    has(
      await show(`<meta http-equiv="refresh" content="50; URL='${next}'"><h1>Read this</h1>`),
      "# Read this",
      "redirects by itself, 50 s",
    );
    lacks(await show(`<meta http-equiv="refresh" content="50"><h1>Scores</h1>`), "redirect");
  });
}

export function promptTests(browsing) {
  const { show, act, call } = browsing;

  test("a page that prints as it loads is read", async () => {
    browsing.site.routes["/logo.png"] = slow(500, "");
    has(
      await show(`<body onload="print(); out('went on')"><img src="/logo.png">`),
      "wanted to print",
      "Result: went on",
    );
  });

  test("HTTP authentication is named, and credentials in the address are used and not echoed", async () => {
    browsing.site.routes["/guarded"] = ({ headers }, response) => {
      const isKnown = headers.authorization === `Basic ${btoa("guest:sesame42")}`;
      response.writeHead(isKnown ? 200 : 401, {
        "content-type": "text/html",
        "www-authenticate": 'Basic realm="Staging"',
      });
      response.end(isKnown ? "<h1>Let in</h1>" : "<h1>Kept out</h1>");
    };
    await show(
      `<a href="/guarded">Staging</a><button onclick="fetch('/guarded').catch(() => out('refused'))">Ask</button>`,
    );
    has(await act("click", "Ask"), "asks for a user name and password", "Result: refused");
    has(await act("click", "Staging"), "asks for a user name and password");
    has(
      await browsing.client.fails("browser_navigate", { url: browsing.site.url("/guarded") }, "navigation_failed"),
      "HTTP authentication",
    );
    const reply = await browsing.client.open(browsing.site.url("/guarded", "guest:sesame42@127.0.0.1"));
    has(reply, "# Let in");
    lacks(reply, "sesame42", "asks for a user name");
  });

  test("a form is not sent again by a reload, which still works after a redirect", async (t) => {
    const { site } = browsing;
    site.routes["/posted"] = `<h1>Thanks</h1><button onclick="location.reload()">Refresh</button>`;
    site.routes["/posted-and-moved"] = redirect("/posted", 303);
    await show(`<form method="post" action="/posted"><button>Order</button></form>`);
    await act("click", "Order");
    has(await browsing.client.fails("browser_navigate", { reload: true }, "navigation_failed"), "send the form again");
    if (isFirefoxBefore(147)) t.diagnostic("Before Firefox 147, the reply need not say why a page did not reload");
    has(await act("click", "Refresh"), isFirefoxBefore(147) ? /Nothing changed|form again/ : "send its form again");
    assert.equal(site.hits("/posted"), 1);
    await show(`<form method="post" action="/posted-and-moved"><button>Order</button></form>`);
    await act("click", "Order");
    has(await call("browser_navigate", { reload: true }), "# Thanks");
  });
}
