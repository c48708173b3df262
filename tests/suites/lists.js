// Lists of every build come out as rows, over their pages, and nothing that changes data is pressed on the way.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { contentOf, has, lacks } from "../support/index.js";

const upTo = (count, from = 1) => Array.from({ length: count }, (_, at) => from + at);
const repeat = (numbers, draw) => numbers.map(draw).join("");
const table = (numbers) =>
  `<table><thead><tr><th>Name<th>Size<tbody>${repeat(numbers, (n) => `<tr><td>Item ${n}<td>${n}`)}</table>`;
const MENU = `<nav><ul>${repeat(upTo(15), (n) => `<li><a href="/m${n}">Department ${n}</a>`)}</ul></nav>`;

/** The rows that `browser_extract` writes, and its reply. */
export async function extracted(browsing, args = {}) {
  const reply = await browsing.call("browser_extract", { path: `${browsing.foxhand.downloads}/rows.json`, ...args });
  const [, path] = /^Saved all of them in (.*)$/m.exec(reply) ?? assert.fail(reply);
  return { reply, rows: JSON.parse(await readFile(path, "utf8")) };
}

export function listsSuite(browsing) {
  const rowsOf = async (html, args) => (await browsing.show(html), (await extracted(browsing, args)).rows);
  const column = (rows, name) => rows.map((row) => row[name]);
  let served = 0;
  /** Serves `draw(page)` at `?page=`, and opens the first. */
  async function openPaged(draw) {
    const path = `/paged-${++served}`;
    browsing.site.routes[path] = (request, response) => {
      const body = draw(Number(new URL(request.url, "http://site").searchParams.get("page") ?? 1), request);
      response.writeHead(body ? 200 : 500, { "content-type": "text/html; charset=utf-8" });
      response.end(`<!doctype html>${MENU}${body ?? "It broke."}`);
    };
    await browsing.client.open(browsing.site.url(path));
  }

  test("a table has its headings, spans, links and values, and nothing hidden", async () => {
    await browsing.show(`${MENU}<table>
      <thead><tr><th rowspan=2><input type=checkbox><th rowspan=2>Region<th colspan=2>Sales<th rowspan=2>Open
      <tr><th>2023<th>2024</thead>
      <tr><td><input type=checkbox><td rowspan=2><a href="/north">North</a><td>1|2<td><input value=7><td><input type=checkbox checked>
      <tr><td><input type=checkbox><td>3<span hidden>9</span><td><input type=password value=hunter2><td><input type=checkbox>
      <tr hidden><td><td>Gone<td><td><td><tfoot><tr><td><td>Total<td>4<td>7<td></table>`);
    const reply = await browsing.call("browser_extract");
    assert.deepEqual(contentOf(reply).split("\n"), [
      "| Region | Region link | Sales 2023 | Sales 2024 | Open |",
      "| --- | --- | --- | --- | --- |",
      "| North | /north | 1\\|2 | 7 | yes |",
      "| North | /north | 3 | [hidden] | no |",
    ]);
    has(reply, "2 rows from 1 page.");
  });

  test("cards in several lines come out with named columns, whatever one of them lacks", async () => {
    const card = (n) => `<div class="card" style="flex:1"><h3><a href="/p${n}">Lamp ${n}</a></h3>
      ${n === 2 ? '<p class="card__badge">Sale</p>' : ""}<p class="card__price">€${n}.50</p><p><b>Colour:</b> red</p>
      <ul class="tags">${repeat(upTo(1 + (n % 2)), (tag) => `<li>t${tag}`)}</ul><button>Add to cart</button></div>`;
    const line = (numbers) => `<div class="line" style="display:flex">${repeat(numbers, card)}</div>`;
    const rows = await rowsOf(`${MENU}<main>${line([1, 2, 3])}${line([4, 5, 6])}${line([7])}</main>`);
    assert.deepEqual(
      column(rows, "title"),
      upTo(7).map((n) => `Lamp ${n}`),
    );
    const link = browsing.site.url("/p2");
    assert.deepEqual(rows[1], {
      title: "Lamp 2",
      "title link": link,
      badge: "Sale",
      price: "€2.50",
      Colour: "red",
      tags: "t1",
    });
    assert.deepEqual([rows[0].badge, rows[0].tags], ["", "t1, t2"]);
    assert.equal((await extracted(browsing, { label: "Lamp 5" })).rows.length, 7);
  });

  test("an item that goes on in the next element is one row", async () => {
    const story = (n) => `<tr class="story"><td>${n}.<td class="headline"><a href="/s${n}">Story ${n}</a>
      <tr><td><td><span class="score">${n} points</span><tr class="gap"><td>`;
    const rows = await rowsOf(`<table><tr><td><table>${repeat(upTo(5), story)}</table></table>`);
    assert.deepEqual(
      rows.map(({ headline, score }) => [headline, score]),
      upTo(5).map((n) => [`Story ${n}`, `${n} points`]),
    );
  });

  test("a target, or words, choose the list and its rows", async () => {
    await browsing.show(`<h2>Large</h2>${table(upTo(12))}<h2>Small</h2>${table([21, 22])}
      <h2>Notes</h2><ul id="notes"><li>Milk<li>Bread</ul>`);
    const sizes = async (args) => column((await extracted(browsing, args)).rows, "Size");
    assert.equal((await sizes()).length, 12);
    assert.deepEqual(await sizes({ label: "Small" }), ["21", "22"]);
    assert.deepEqual(await sizes({ label: "Item 22" }), ["21", "22"]);
    assert.deepEqual(await sizes({ text: "item 1" }), ["1"]);
    assert.deepEqual((await extracted(browsing, { selector: "#notes li" })).rows, [
      { text: "Milk" },
      { text: "Bread" },
    ]);
    await browsing.show("<p>Nothing but a sentence.");
    await browsing.client.fails("browser_extract", {}, "not_found");
  });

  test("a list in a frame is found", async () => {
    const rows = await rowsOf(`${MENU}<iframe width=900 height=400 src="${browsing.page(table([1, 2, 3]))}"></iframe>`);
    assert.deepEqual(column(rows, "Size"), ["1", "2", "3"]);
  });

  const PAGERS = {
    "numbers in another script": (page) =>
      repeat([1, 2, 3], (n) => (n === page ? `<b>${"٠١٢٣"[n]}</b> ` : `<a href="?page=${n}&s=${n}">${"٠١٢٣"[n]}</a> `)),
    "an address that counts on": (page) => (page < 3 ? `<a href="?page=${page + 1}">Ymlaen</a>` : ""),
    "an arrow": (page) => `<div class="pager"><button>‹</button>
      <button ${page < 3 ? "" : "disabled"} onclick="location.search='page=${page + 1}'">›</button></div>`,
  };
  for (const [kind, pager] of Object.entries(PAGERS)) {
    test(`pages are followed by ${kind}, and equal rows are kept`, async () => {
      await openPaged((page) => `${table([page, page, 9])}<p>${pager(page)}`);
      const { rows, reply } = await extracted(browsing, { pages: 9 });
      assert.equal(column(rows, "Size").join(""), "119229339");
      has(reply, "9 rows from 3 pages. That is the end of the list.");
    });
  }

  test("a stop says why and how to go on, and keeps the rows so far", async () => {
    await openPaged((page) => (page < 4 ? `${table([page, 0])}<a rel=next href="?page=${page + 1}">Next</a>` : null));
    has(
      await browsing.call("browser_extract", { pages: 2 }),
      /4 rows from 2 pages\. Stopped at the limit.* click e\d+ link "Next"/,
    );
    const { rows, reply } = await extracted(browsing, { pages: 9 });
    assert.deepEqual(column(rows, "Size"), ["2", "0", "3", "0"]);
    has(reply, "status 500");
  });

  const linked = (page, last, attributes = "") =>
    table([page, 0]) + (page < last ? `<a rel=next href="?page=${page + 1}" ${attributes}>Next</a>` : "");

  test("each of many pages is asked for once, as its link would, up to the limit", async () => {
    const asked = [];
    await openPaged((page, { headers }) => {
      asked.push([page, headers.referer?.split("=")[1], headers.cookie?.includes("lists=strict")]);
      return `<script>document.cookie = "lists=strict; SameSite=Strict"</script>${linked(page, 9)}`;
    });
    const { rows, reply } = await extracted(browsing, { pages: 6 });
    assert.equal(column(rows, "Size").join(""), "102030405060");
    assert.deepEqual(
      asked.slice(2),
      upTo(4, 3).map((page) => [page, String(page - 1), true]),
    );
    has(reply, /Stopped at the limit.* click e\d+ link "Next"/);
  });

  test("a pager whose script posts to its links is clicked on every page", async () => {
    const posting = `<form method=post></form><script>document.links[15]?.addEventListener("click", (event) => {
      event.preventDefault(); Object.assign(document.forms[0], { action: event.target.href }).submit(); })</script>`;
    await openPaged((page, { method }) => linked(page === 1 || method === "POST" ? page : 9, 5) + posting);
    assert.equal(column((await extracted(browsing, { pages: 9 })).rows, "Size").join(""), "1020304050");
  });

  test("a plan's step copies the pages into a file", async () => {
    await openPaged((page) => linked(page, 4));
    const path = `${browsing.foxhand.downloads}/by-plan.json`;
    has(
      await browsing.call("browser_batch", { steps: [{ action: "extract", pages: 9, path }] }),
      "8 rows from 4 pages",
    );
    assert.equal(column(JSON.parse(await readFile(path, "utf8")), "Size").join(""), "10203040");
  });

  test("a link that posts is not followed, though the earlier pages' links were", async () => {
    await openPaged((page) => linked(page, 9, page === 4 ? "data-method=post" : ""));
    const { rows, reply } = await extracted(browsing, { pages: 9 });
    assert.equal(column(rows, "Size").join(""), "10203040");
    has(reply, "was not pressed");
  });

  test("a last page that leads to itself ends the list", async () => {
    await openPaged((page) => `${table([Math.min(page, 2), 0])}<a href="?page=${page + 1}">Next</a>`);
    has(await browsing.call("browser_extract", { pages: 9 }), "4 rows from 2 pages", "no new rows");
  });

  const growing = (control, trigger) => `<ul id="feed"></ul>${control}<script>let shown = 0;
    async function grow() {
      if (shown >= 60) return;
      await fetch("/");
      for (const end = shown + 20; shown < end; shown++) feed.innerHTML += '<li style="height:60px">Post ' + (shown >> 1);
      if (shown >= 60) document.querySelector("button")?.remove();
    }
    grow(); ${trigger}</script>`;
  const POSTS = upTo(60, 0).map((n) => `Post ${n >> 1}`);

  test("a list that grows at a press gives each row once", async () => {
    const rows = await rowsOf(growing('<button onclick="grow()">Wczytaj więcej</button>', ""), { pages: 9 });
    assert.deepEqual(column(rows, "text"), POSTS);
  });

  test("a feed that grows on scrolling is followed as far as asked", async () => {
    const feed = growing("", "onscroll = () => innerHeight + scrollY > document.body.offsetHeight - 50 && grow()");
    assert.deepEqual(column(await rowsOf(feed), "text"), POSTS.slice(0, 20));
    assert.deepEqual(column((await extracted(browsing, { pages: 9 })).rows, "text"), POSTS);
  });

  test("a list that draws only the rows in view comes out whole, from its top, with its equal rows", async () => {
    const rows =
      await rowsOf(`<div id="pane" style="height:400px;overflow:auto"><div id="room" style="height:3000px;position:relative"></div></div>
      <script>for (let n = 0; n < 24; n++) room.innerHTML += '<div class="line" style="position:absolute;height:20px"></div>';
      pane.onscroll = () => { const first = Math.min(126, Math.floor(pane.scrollTop / 20));
        for (let n = first; n < first + 24; n++) Object.assign(room.children[n % 24], { textContent: "Entry " + Math.floor(n / 50) }).style.top = n * 20 + "px"; };
      pane.scrollTop = 900; pane.onscroll();</script>`);
    assert.deepEqual(
      column(rows, "text"),
      upTo(150, 0).map((n) => `Entry ${Math.floor(n / 50)}`),
    );
  });

  for (const [kind, control] of Object.entries({
    "a lone button": '<button onclick="out(1)">Ychwanegu</button>',
    "a button that buys more": '<button onclick="out(1)">Buy more</button>',
    "a form's next step":
      '<form method=post onsubmit="out(1); return false"><div class="pager"><button>Next</button></div></form>',
    "a link that posts": '<a rel=next href="?page=2" data-method=post onclick="out(1); return false">Next</a>',
    "a rating": `<p>${repeat(upTo(5), (n) => `<button class="${n === 1 ? "active" : ""}" onclick="out(1)">${n}</button>`)}`,
  })) {
    test(`${kind} under a list is not pressed`, async () => {
      assert.equal((await rowsOf(table([1, 2]) + control, { pages: 3 })).length, 2);
      lacks(await browsing.call("browser_read"), "Result:");
    });
  }
}
