// The built-in decider's language model: its download, its arithmetic, and the links that it chooses.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { mkdir, readdir, stat, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { startHub } from "../support/hub.js";
import { hang, modelsFolder, newUser, startSite, until } from "../support/index.js";

const WEIGHTS = "all-MiniLM-L6-v2/model.safetensors";

describe("downloading", () => {
  const DOWNLOAD = ["models", "download"];

  async function userWithHub(t) {
    const hub = await startHub();
    t.after(hub.close);
    const foxhand = await newUser(t, { env: hub.env });
    return { hub, foxhand, weights: join(foxhand.home, "models", WEIGHTS) };
  }

  test("a download goes on where it broke off, is repaired file by file, and is removed whole", async (t) => {
    const { hub, foxhand, weights } = await userWithHub(t);
    hub.answer(WEIGHTS, (request, response) => hub.send(request, response, { bytes: 1000 }));
    assert.match(await foxhand.fails(DOWNLOAD), /broke the download off[^]*goes on where it stopped/);
    hub.answer(WEIGHTS, undefined);
    assert.match(await foxhand.succeeds(DOWNLOAD), /100%[^]*is ready/);
    assert.deepEqual(
      hub.requestsFor(WEIGHTS).map(({ headers }) => headers.range),
      [undefined, "bytes=1000-"],
    );

    await writeFile(weights, "damaged");
    hub.requests.length = 0;
    await foxhand.succeeds(DOWNLOAD);
    assert.deepEqual([hub.requests.length, (await stat(weights)).size], [1, 90_868_376]);

    await foxhand.succeeds(["models", "remove"]);
    assert.ok(!existsSync(join(foxhand.home, "models")));
  });

  test("a file that is missing or altered is named as such, and is not kept", async (t) => {
    const { hub, foxhand } = await userWithHub(t);
    hub.answer("all-MiniLM-L6-v2/vocab.txt", (_, response) => response.writeHead(404).end());
    assert.match(await foxhand.fails(DOWNLOAD), /answered 404/);
    hub.answer("all-MiniLM-L6-v2/vocab.txt", (_, response) => response.end("x".repeat(231_508)));
    assert.match(await foxhand.fails(DOWNLOAD), /does not match its checksum/);
    assert.deepEqual(await readdir(join(foxhand.home, "models/all-MiniLM-L6-v2")), []);
  });

  test("one download runs at a time, and a wrong or silent mirror is explained", async (t) => {
    const { hub, foxhand } = await userWithHub(t);
    assert.match(await foxhand.fails(DOWNLOAD, { env: { HF_ENDPOINT: "mirror" } }), /HF_ENDPOINT is not a web address/);
    assert.match(await (await newUser(t)).fails(DOWNLOAD), /127\.0\.0\.1 could not be reached: Connection refused/);
    hub.answer(WEIGHTS, hang);
    foxhand.start(DOWNLOAD);
    await until(() => hub.requestsFor(WEIGHTS).length > 0);
    assert.match(await foxhand.fails(DOWNLOAD), /being downloaded already/);
    assert.match(await foxhand.fails(["models", "remove"]), /being downloaded already/);
  });
});

test("the model gives the likenesses that the sentence-transformers library gives", async (t) => {
  const foxhand = await newUser(t, { models: true });
  const phrasings = ["how much does it cost", "send an item back"];
  const texts = [
    "Pricing",
    "Returns and refunds",
    "Crème brûlée, 設定 and unsplittablewordzzq!",
    "",
    "A page of many words, so that its first and last tokens lie far apart: forty or so, which is where MPNet's buckets for distance grow wide and begin to be shared",
  ];
  const { stdout } = await foxhand.run(["likeness"], { input: JSON.stringify({ phrasings, texts }) });
  const found = JSON.parse(stdout).Ok;
  const expected = [0.3908, 0.2226, 0.064, 0.0924, 0.026];
  assert.ok(
    expected.every((likeness, at) => Math.abs(found[at] - likeness) < 0.0002),
    String(found),
  );
});

describe("candidates", () => {
  const LINKS = [
    "Garden",
    "Toys",
    "Books",
    "Kitchen",
    "Stationery",
    "Lighting",
    "Music",
    "Footwear",
    "Pharmacy",
    "Jewellery",
    "Bicycles",
  ];
  const goal = "find medicine for a headache";
  const labels = (candidates) => candidates.map(({ description }) => /"(.*?)"/.exec(description)[1]);

  let site, url;
  before(async () => {
    site = await startSite(Object.fromEntries(LINKS.map((name, at) => [`/${at}`, `<h1>${name}</h1>`])));
    url = site.page(`<title>Shop</title>${LINKS.map((name, at) => `<p><a href="/${at}">${name}</a></p>`).join("")}`);
  });
  after(() => site.close());

  test("the link that a goal means is followed, and the page is left for the client to judge", async (t) => {
    const client = await (await newUser(t, { models: true })).connect();
    const result = await client.json("browse_goal", { goal, url });
    assert.deepEqual(
      [result.status, result.steps.map(({ target }) => target), result.notes],
      ["need_decision", ['link "Pharmacy"'], undefined],
    );
    assert.match(result.reason, /nearest in meaning.*Next were: link "/);
    const pressed = await client.json("browse_goal", { goal, url: site.page(`<button>Pharmacy</button>`) });
    assert.deepEqual([pressed.steps, labels(pressed.candidates)], [[], ["Pharmacy"]]);
    await client.open(url);
    assert.equal(labels((await client.json("jev_rank", { goal: "get a pair of boots" })).candidates)[0], "Footwear");
    assert.equal(labels((await client.json("jev_rank", { goal: "open Music" })).candidates)[0], "Music");
  });

  test("a row's number, a list's options, a section and the footer of a long page all count", async (t) => {
    const client = await (await newUser(t, { models: true })).connect();
    const many = (count, item) => Array.from({ length: count }, (_, at) => item(at)).join("");
    const links = LINKS.map((name, at) => `<a href="/${at}">${name}</a> `).join("");
    for (const [wish, body, wanted] of [
      [
        "receipt for 48557 from last week",
        `<table>${many(60, (at) => `<tr><td>#${48200 + at * 7}<td>Ana<td><a href="/${at}">View</a>`)}</table>`,
        /48557/,
      ],
      [
        "show amounts in Japanese money",
        `${links}<select aria-label="Unit"><option>Euro<option>Dollar<option>Yen</select>`,
        /Unit/,
      ],
      [
        "something for my dog to wear",
        ["Men", "Women", "Pets", "Kids"].map((name, at) => `<h2>${name}</h2><a href="/${at}">Coats</a>`).join(""),
        /Pets/,
      ],
      [
        goal,
        `${many(400, (at) => `<p><a href="/${at}">Chair ${at}</a> Solid oak, finished by hand, ships in a week</p>`)}<footer>${links.replaceAll('href="/', 'href="/f')}</footer>`,
        /Pharmacy/,
      ],
    ]) {
      await client.open(site.page(`<title>Shop</title>${body}`));
      assert.match((await client.json("jev_rank", { goal: wish })).candidates[0].description, wanted, wish);
    }
  });

  test("with a missing or damaged model, the result says that words chose them, and what helps", async (t) => {
    const foxhand = await newUser(t);
    const client = await foxhand.connect();
    const without = await client.json("browse_goal", { goal, url });
    assert.match(without.notes.join(), /by words alone.*foxhand models download/);

    for (const model of await readdir(modelsFolder())) {
      const folder = join(foxhand.home, "models", model);
      await mkdir(folder, { recursive: true });
      await symlink(join(modelsFolder(), model, "vocab.txt"), join(folder, "vocab.txt"));
      await writeFile(join(folder, "model.safetensors"), "damaged");
    }
    const damaged = await client.json("browse_goal", { goal, url });
    assert.match(damaged.notes.join(), /by words alone.*could not be used.*repairs it/);
    assert.deepEqual(labels(damaged.candidates), labels(without.candidates));
  });
});
