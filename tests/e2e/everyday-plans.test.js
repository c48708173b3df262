// Plans, lists and the privacy rules in the user's own Firefox.

import { describe } from "node:test";

import { errandTests } from "../suites/errands.js";
import { listsSuite } from "../suites/lists.js";
import { planTests } from "../suites/plans.js";
import { secretTests } from "../suites/secrets.js";
import { siteRuleTests } from "../suites/site-rules.js";
import { startEveryday, useBrowser } from "../support/browsing.js";

const browsing = useBrowser(startEveryday);

describe("plans", () => planTests(browsing));
describe("errands", () => errandTests(browsing));
describe("lists", () => listsSuite(browsing));
describe("site rules", () => siteRuleTests(browsing));
describe("secrets", () => secretTests(browsing));
