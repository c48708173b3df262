// The parts that work on tabs. They are switched on and off together, and watch only the tabs that clients work in.

import { inspector } from "./inspector/index.js";
import { network } from "./network/index.js";
import { pages } from "./page/index.js";

/**
 * @typedef {object} Feature
 * @property {object} commands Each is `(params, call) => Promise<reply>`, under its name in the protocol.
 * @property {(options: { trusted: boolean }) => unknown} start `trusted` is true in the dedicated profile.
 * @property {() => unknown} stop Removes every listener, and forgets all that was kept.
 * @property {(tabId: number) => unknown} watchTab
 * @property {(tabId: number) => unknown} forgetTab
 */

/** @type {Feature[]} */
export const features = [pages, network, inspector];
