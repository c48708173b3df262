import assert from "node:assert/strict";
import { test } from "node:test";

import { beginsWord, holdsWords } from "../../extension/content/base/words.js";

const check = (matches, hits, misses) => {
  for (const pair of hits) assert.ok(matches(...pair), pair.join(" should match "));
  for (const pair of misses) assert.ok(!matches(...pair), pair.join(" should not match "));
};

test("whole words only", () => {
  check(
    holdsWords,
    [
      ["Côte d’Ivoire (CI)", "cote d'ivoire"],
      ["Row 1, seat 2", "1"],
      ["東京都", "京"],
      ["Nigeria or Niger", "Niger"],
    ],
    [
      ["Female", "male"],
      ["Nigeria", "Niger"],
      ["10", "1"],
      ["1.5", "5"],
      ["v1.1.2", "v1.1"],
      ["JavaScript", "Java"],
      ["a", ""],
    ],
  );
});

test("a label begins where a word does", () => {
  check(
    beginsWord,
    [
      ["Issues", "issue"],
      ["saveDraft", "Draft"],
      ["Item2", "2"],
      ["JavaScript", "javascript"],
      ["保存する", "する"],
    ],
    [
      ["Unsubscribe", "Subscribe"],
      ["Row 10", "Row 1"],
      ["Row 21", "1"],
    ],
  );
});
