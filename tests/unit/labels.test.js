import assert from "node:assert/strict";
import { test } from "node:test";

import { NAME_FIT, fitterOf } from "../../extension/content/find/labels.js";

for (const [label, name, fit] of [
  ["Issues", "Issues 58", "whole"],
  ["Edit", "Edit [e]", "whole"],
  ["prenom", "Prénom *", "whole"],
  ["Save", "Save and continue", "words"],
  ["Sub", "Subscribe", "start"],
  ["Subscribe", "Unsubscribe", "none"],
  ["C++", "C", "none"],
]) {
  test(`"${label}" fits "${name}": ${fit}`, () => assert.equal(fitterOf(label)(name), NAME_FIT[fit]));
}
