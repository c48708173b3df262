/** @type {import("../features.js").Feature} */
export const network = { commands: {}, start() {}, stop() {}, watchTab() {}, forgetTab() {} };
