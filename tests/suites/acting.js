// The suites that run with both kinds of input.

import { describe } from "node:test";

import { componentTests } from "./components.js";
import { editorTests } from "./editors.js";
import { kitTests } from "./kits.js";
import { messageTests } from "./messages.js";
import { pointingTests } from "./pointing.js";
import { stepTests } from "./steps.js";
import { settingTests } from "./setting.js";
import { typingTests } from "./typing.js";
import { promptTests, waitingTests } from "./waiting.js";
import { widgetTests } from "./widgets.js";

export function actingTests(browsing) {
  describe("pointing", () => pointingTests(browsing));
  describe("steps", () => stepTests(browsing));
  describe("typing", () => typingTests(browsing));
  describe("waiting", () => waitingTests(browsing));
  describe("Firefox's own prompts", () => promptTests(browsing));
  describe("the page's messages", () => messageTests(browsing));
  describe("set", () => settingTests(browsing));
  describe("editors", () => editorTests(browsing));
  describe("web components", () => componentTests(browsing));
  describe("component kits", () => kitTests(browsing));
  describe("widget libraries", () => widgetTests(browsing));
}
