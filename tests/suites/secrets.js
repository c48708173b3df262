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

/** All that Foxhand has written for itself. Firefox's profile is not entered: its folders come and go. */
async function stored({ home }) {
  const history = (await readdir(home)).filter((file) => file.startsWith("history.sqlite"));
  const logs = (await readdir(join(home, "logs"))).map((file) => join("logs", file));
  assert.ok(history.length > 0 && logs.length > 0);
  const read = (file) => readFile(join(home, file), "latin1");
  const all = (await Promise.all([...history, ...logs, "state/bridge.stderr"].map(read))).join();
  // Megabytes of thumbnails in Base64 spell a few characters of anything by chance.
  return all.replace(/[A-Za-z\d+/]{200,}/g, " ");
}

/** Where a secret, or enough of its start, stands in a text, with the words around it. */
function leakOf(secret, text) {
  const spaced = (part) => [...part].join(" ?");
  // Five digits turn up by chance in random ids, so a PIN counts where it stands alone or after an escape.
  const pattern =
    secret.length > 5
      ? spaced(secret.slice(0, /^\d+$/.test(secret) ? 9 : 6))
      : String.raw`(?:(?<![\w.])|(?<=%[\da-f]{2}|\\n))${spaced(secret)}(?!\w)`;
  const found = new RegExp(pattern, "i").exec(text);
  return found ? text.slice(Math.max(0, found.index - 120), found.index + 60) : null;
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
    const all = [...seen, ...jev.asked.map(({ text }) => text), await stored(browsing.foxhand)].join("\n");
    for (const [, secret] of secrets) {
      assert.equal(leakOf(secret, all), null);
      assert.ok(leakOf(secret, `?a=%22${encodeURIComponent(secret)}%22`), "a leak would be found");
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
