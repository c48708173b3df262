import assert from "node:assert/strict";
import { test } from "node:test";
import { inFormatOf, isSameEntry } from "../../extension/content/input/values.js";

test("times and dates are taken as people write them, where only one reading is possible", () => {
  assert.equal(inFormatOf("time", "2:30 pm"), "14:30");
  assert.equal(inFormatOf("time", "12 a.m."), "00:00");
  assert.equal(inFormatOf("time", "14:30 pm"), "14:30");
  for (const text of ["14:30 am", "25 pm"]) assert.equal(inFormatOf("time", text), text);
  assert.equal(inFormatOf("date", "March 5, 2026"), "2026-03-05");
  assert.equal(inFormatOf("date", "03/05/2026"), "03/05/2026");
  assert.equal(inFormatOf("date", "February 30, 2026"), "February 30, 2026");
});

test("a field may format what was typed", () => {
  assert.ok(isSameEntry("(555) 123-4567", "5551234567"));
  assert.ok(isSameEntry("$1,250.00", "1250"));
});

test("a field may not change what was typed", () => {
  assert.ok(!isSameEntry("125", "12.5"));
  assert.ok(!isSameEntry("5", "-5"));
  assert.ok(!isSameEntry("ada@examplecom", "ada@example.com"));
  assert.ok(!isSameEntry("", "-"));
});

test("a mask may not turn an amount into another", () => {
  for (const held of ["$12.50", "12,50 €", "-1250", "125.0"]) assert.ok(!isSameEntry(held, "1250"), held);
  for (const held of ["$1,250.00", "1.250,00 €", "1 250", "12:50", "12/50"]) assert.ok(isSameEntry(held, "1250"), held);
  assert.ok(!isSameEntry("12500", "12.500") && !isSameEntry("$12.50", "$1,250") && !isSameEntry("123", "0123"));
});
