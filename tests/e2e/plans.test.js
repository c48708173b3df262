import { describe } from "node:test";

import { errandTests } from "../suites/errands.js";
import { planTests } from "../suites/plans.js";
import { useBrowser } from "../support/browsing.js";

const browsing = useBrowser();

describe("plans", () => planTests(browsing));
describe("errands", () => errandTests(browsing));
