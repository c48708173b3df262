// What is typed into a password or card field gets no further, however a page repeats it.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { seededRandom } from "../doubles/jev-answers.js";
import { startJev } from "../doubles/jev.js";
import { colourAt, has, lacks, until } from "../support/index.js";

const ECHOES = `<p id="said"></p><a id="link">Again</a><script>
  function echo(secret) {
    const grouped = secret.replace(/.{4}/g, "$& ");
    const spellings = [secret, grouped, secret.toUpperCase(), encodeURIComponent(secret), escape(secret), secret.slice(0, 9) + "…"];
    said.textContent = document.title = "Echo: " + spellings.join(" and ");
    link.href = "/again?" + new URLSearchParams({ a: secret, b: "/?c=" + encodeURIComponent(secret) });
    history.replaceState(null, "", "#" + secret);
    console.error(secret, { grouped });
    fetch("/missing?" + new URLSearchParams({ a: secret }), { method: "POST", body: JSON.stringify({ b: JSON.stringify(secret) }) });
  }</script>`;

/** All that Foxhand has written for itself, but for Firefox's profile. */
async function stored({ home }) {
  const files = (await readdir(home, { recursive: true })).filter((file) =>
    /history\.sqlite|\.log$|^logs\//.test(file),
  );
  assert.ok(files.length > 0);
  return (await Promise.all(files.map((file) => readFile(join(home, file), "latin1").catch(() => "")))).join();
}

export function secretTests(browsing) {
  const logged = (text) => until(async () => (await browsing.foxhand.succeeds(["log", "--json"])).includes(text), text);

  test("random secrets that a page echoes, encodes, groups and cuts are found nowhere", async (t) => {
    const jev = await startJev();
    const [client, other] = [await browsing.foxhand.connect({ env: jev.env }), await browsing.foxhand.connect()];
    t.after(() => Promise.all([client.close(), other.close(), jev.close()]));
    const random = seededRandom(14);
    const draw = (alphabet, length) =>
      Array.from({ length }, () => alphabet[Math.floor(random() * alphabet.length)]).join("");
    const [letters, digits] = ["abcdefghijkmnpqrstuvwxyz", "123456789"];
    const password = () =>
      `${draw(letters, 2)}${draw(digits, 2)}${draw(letters, 2)}${draw(`&<>"'%+ /#é€\\`, 3)}${draw(letters, 4)}`;
    const secrets = [
      ...[1, 2, 3, 4].map(() => [`type="password"`, password()]),
      ...[1, 2].map(() => [`autocomplete="cc-number"`, draw(digits, 16)]),
      [`name="pin"`, draw(digits, 5)],
    ];
    const seen = [];
    for (const [number, [attributes, text]] of secrets.entries()) {
      await client.open(
        browsing.page(
          `<input aria-label="Field" ${attributes}><button onclick="echo(previousSibling.value)">Show</button>${ECHOES}`,
        ),
      );
      const steps = [
        { action: "set", label: "Field", text },
        { action: "click", label: "Show" },
      ];
      const harPath = join(browsing.foxhand.cwd, `secret-${number}.har`);
      seen.push(await client.call("browser_batch", { steps }));
      has(seen.at(-1), "Echo: [hidden]");
      for (const [tool, args] of [
        ["browser_snapshot"],
        ["browser_read", { format: "html" }],
        ["browser_find", { text: "Echo" }],
        ["browser_console"],
        ["browser_network", { harPath }],
        ["jev_rank", { goal: `go again ${number}` }],
      ])
        seen.push(await client.call(tool, args));
      seen.push(await other.call("browser_tabs"), await readFile(harPath, "utf8"));
    }
    await logged(`go again ${secrets.length - 1}`);
    assert.ok(jev.asked.length >= secrets.length);
    const all = [...seen, ...jev.asked.map(({ text }) => text), await stored(browsing.foxhand)]
      .join("\n")
      .toLowerCase();
    for (const [, secret] of secrets) {
      const start = secret.length > 5 ? secret.slice(0, /^\d+$/.test(secret) ? 9 : 6) : secret;
      const found = new RegExp(
        `.{0,80}(?<![\\d.])${[...start].join(" ?")}${secret.length > 5 ? "" : "(?!\\d)"}.{0,40}`,
      ).exec(all);
      assert.equal(found?.[0], undefined, secret);
    }
  });

  test("a token in an address is hidden, and other parameters stay", async () => {
    const url = browsing.page(`<a href="/reset?token=abc4471&lang=de">Reset</a><p>Try /api?token=yours-here`);
    const reply = await browsing.client.open(`${url}?code=oauth4471&page=2#access_token=late4471`);
    has(reply, "code=[hidden]&page=2", "token=[hidden]&lang=de", "token=yours-here");
    lacks(reply + (await browsing.call("browser_tabs")), "4471");
  });

  test("the history quotes nothing that a refused call or a goal was given to type", async () => {
    await browsing.show(
      `<input type="password" aria-label="Password"><select aria-label="Country"><option>Peru</select>`,
    );
    for (const [tool, args] of [
      ["browse_goal", { goal: "log in", values: [{ Password: "object8812" }] }],
      ["browser_act", { action: "press", label: "Password", text: "press8812" }],
      ["browser_act", { action: "typo", text: "typo8812", nth: "nth8812" }],
      ["browser_act", { action: "select", label: "Country", text: "Narnia8812" }],
      ["browse_goal", { goal: "log in with the password goal8812" }],
      ["browser_find", { text: "the last call" }],
    ])
      await browsing.client.attempt(tool, args);
    await logged("the last call");
    lacks(await stored(browsing.foxhand), /[a-z]8812/);
    has(await browsing.foxhand.succeeds(["log"]), "log in with the password [hidden]");
  });

  test("a screenshot covers a card number, and no other field", async () => {
    const field = (top, more) =>
      `<input ${more} style="position:fixed;left:0;top:${top}px;width:200px;height:40px;background:#fff">`;
    await browsing.show(field(0, `autocomplete="cc-number" value="4000056655665556"`) + field(100, `value="Ada"`));
    const { image } = await browsing.client.attempt("browser_screenshot");
    assert.deepEqual([colourAt(image, 180, 20), colourAt(image, 180, 120)], ["888888", "FFFFFF"]);
  });
}
