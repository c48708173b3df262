import assert from "node:assert/strict";
import { test } from "node:test";

import { pick } from "../../extension/background/page/options.js";
import { inPlaceholderFormat, monthIn, parseDay, showsDay } from "../../extension/content/input/dates.js";
import { changeOf, whyNotOnce } from "../../extension/content/input/replacement.js";

const JULY_FIRST = { year: 2026, month: 7, day: 1 };

test("a day is read only where it has one reading", () => {
  for (const text of ["2026-07-01", "1 July 2026", "Jul 1st, 2026"]) assert.deepEqual(parseDay(text), JULY_FIRST);
  for (const text of ["01/07/2026", "2026-02-30", "1 Kettle 2026", "2026-07-01 14:30"])
    assert.equal(parseDay(text), null);
  assert.equal(inPlaceholderFormat(JULY_FIRST, "mm/dd/yyyy"), "07/01/2026");
  assert.equal(inPlaceholderFormat(JULY_FIRST, "Any day"), null);
});

test("a calendar's month is read in the page's language", () => {
  const headings = [
    ["Jul2026 Mo Tu", "en"],
    ["juillet 2026 lun mar", "fr"],
    ["2026年7月", "ja"],
    ["Juli 2026", "de"],
  ];
  for (const [heading, language] of headings) assert.equal(monthIn(heading, language), 2026 * 12 + 6, heading);
  assert.equal(monthIn("Week 27", "en"), null);
});

test("a field shows a day in any format, but not the day beside it", () => {
  for (const text of ["07/01/26", "1.7.2026 09:30", "Wed, July 1"]) assert.ok(showsDay(text, JULY_FIRST, "en"), text);
  for (const text of ["2026-07-02", "June 1, 2026", "2025-07-01", ""])
    assert.ok(!showsDay(text, JULY_FIRST, "en"), text);
});

test("a replacement changes the least it can, and never half a character", () => {
  assert.deepEqual(changeOf("a 35 b", "35 b", "45 b"), { whole: "a 45 b", start: 2, end: 3, inserted: "4" });
  assert.deepEqual(changeOf("😀", "😀", "😁"), { whole: "😁", start: 0, end: 2, inserted: "😁" });
  assert.deepEqual(
    ["aa", "b", "", "aaa"].map((find) => whyNotOnce("aaa", find)?.[0]),
    ["ambiguous", "not_found", "not_found", undefined],
  );
});

test("an option's title counts before words of another's description", () => {
  const options = [
    ["duplicate The same bug", "duplicate"],
    ["bug It is broken", "bug"],
  ].map(([label, title]) => ({ label, title, value: "" }));
  assert.equal(pick(options, "Bug").title, "bug");
  assert.throws(() => pick(options, "dup"), { code: "not_found" });
});
