// Whole errands in the real Django admin, one call each, checked in its database.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { ERRANDS } from "../apps/errands.js";
import { startDjango } from "../support/django.js";
import { has } from "../support/index.js";
import { extracted } from "./lists.js";

export function errandTests(browsing) {
  let django;
  before(async () => {
    django = await startDjango();
    await browsing.call("browser_batch", django.signIn);
  });
  after(() => django.close());

  test("every order comes out in one call, equal to the database", async () => {
    await browsing.client.open(django.url("/admin/nursery/order/"));
    const { rows, reply } = await extracted(browsing, { pages: 20 });
    has(reply, "250 rows from 10 pages. That is the end of the list.");
    const stored = await django.sql(`select o.id, name, state from nursery_order o
      join nursery_gardener g on g.id = gardener_id order by o.id desc`);
    assert.deepEqual(
      rows.map((row) => [Number(row.ID), row.Gardener, row.State.toLowerCase()]),
      stored,
    );
  });

  for (const { name, steps, query, rows } of ERRANDS) {
    test(name, async () => {
      const reply = await browsing.call("browser_batch", { url: django.url(), steps, reply: "brief" });
      assert.deepEqual(await django.sql(query), rows);
      assert.ok(reply.length < 1200, reply);
    });
  }

  test("a deletion that the application refuses stops the plan, with the page's reason", async () => {
    const steps = ["Plants", "Blue Fern", "Delete", "Yes, I’m sure"].map((label) => ({ action: "click", label }));
    const stop = await browsing.client.fails("browser_batch", { url: django.url(), steps, reply: "brief" });
    has(stop, "Step 4 of 4", "protected related objects");
    assert.deepEqual(await django.sql("select count(*) from nursery_plant"), [[15]]);
  });
}
