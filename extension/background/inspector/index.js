/** @type {import("../features.js").Feature} */
export const inspector = { commands: {}, start() {}, stop() {}, watchTab() {}, forgetTab() {} };
