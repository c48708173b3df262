import assert from "node:assert/strict";
import { test } from "node:test";
import { cut, fold, hasWords, isAmount, isCardNumber, saysOn, tidy } from "../../extension/content/base/text.js";
import { meaningfulWords } from "../../extension/content/see/identifiers.js";

test("tidy makes one bounded line, without unseen characters", () => {
  assert.equal(tidy("  Save\n\tchan\u00adges\u200b ", 20), "Save changes");
  assert.equal(tidy("👩\u200d🚀", 20), "👩\u200d🚀");
  assert.equal(tidy(`${" ".repeat(1e6)}far away`, 5), "far…");
  assert.equal(tidy(null, 5), "");
});

test("cut never leaves half of a surrogate pair", () => {
  assert.equal(cut("ab😀cd", 4), "ab…");
  assert.equal(cut("ab😀", 4), "ab😀");
  assert.equal(cut("a\ud83d", 4), "a\ufffd");
});

test("fold drops case, accents and curly quotes, and nothing else", () => {
  assert.equal(fold(" L’ÉTÉ\u00a0 2 "), "l'ete 2");
  assert.notEqual(fold("-5"), fold("5"));
});

test("punctuation is no word, in any script", () => {
  assert.deepEqual([" | · ", "×", "7", "検索"].map(hasWords), [false, false, true, true]);
});

test("a card number needs its prefix, length and check digit", () => {
  for (const card of ["4242 4242 4242 4242", "3782-822463-10005"]) assert.ok(isCardNumber(card), card);
  for (const other of ["4242 4242 4242 4241", "0000 0000 0000 0000", "4242"]) assert.ok(!isCardNumber(other), other);
});

test("an amount has digits and at most a unit, and a long run of digits is judged at once", () => {
  for (const amount of ["USD 1,250.00", "-$5", "12 kg"]) assert.ok(isAmount(amount), amount);
  for (const other of ["12 apples", "Room 12", "$"]) assert.ok(!isAmount(other), other);
  const began = performance.now();
  assert.ok(!isAmount(`${"1 ".repeat(50_000)}apples`));
  assert.ok(performance.now() - began < 2000);
});

test("a toggle says that it is on by a word or a tick, and not by two letters of its label", () => {
  for (const text of [" on ", "ON", "Alerts: On", "AlertsOn", "✓ London"]) assert.ok(saysOn(text), text);
  for (const text of ["Off", "London", "OPTION", "Notifications", "Pay on delivery"]) assert.ok(!saysOn(text), text);
});

test("an identifier gives the words that say what a thing does", () => {
  assert.equal(meaningfulWords("btn btn-primary js-closeDialog"), "close dialog");
  assert.equal(meaningfulWords("css-1x2y3z col-md-6"), "");
});
