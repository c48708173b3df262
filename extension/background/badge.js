// The toolbar button's badge and tooltip.

const GREEN = "#1a7f4b";
const AMBER = "#a15c00";
const RED = "#c0262d";

const LOOKS = {
  off: ["", GREEN, "Foxhand is off. Click to let Claude work in this browser."],
  connected: ["ON", GREEN, "Foxhand is on. Click to stop Claude and switch it off."],
  noBridge: ["…", AMBER, "Foxhand is on, but no bridge answers. Open the Foxhand app."],
  pairing: ["?", AMBER, "Foxhand is waiting for you to confirm the pairing code."],
  asking: ["?", AMBER, "Foxhand is waiting for your answer."],
  recording: ["REC", RED, "Foxhand is recording a routine. Stop it in this button's menu."],
  busy: ["!", RED, "Another Firefox is connected to Foxhand. Switch it off there first."],
  oldExtension: ["!", RED, "This extension is too old for the Foxhand app. Update it in the app's Extension view."],
  oldBridge: ["!", RED, "The Foxhand app is too old for this extension. Update the app."],
};

/** @type {keyof typeof LOOKS} */
let shown = "off";
let questions = 0;
let isRecording = false;

/** @param {boolean} on */
export function showRecording(on) {
  isRecording = on;
  showBadge(shown);
}

/** @param {1 | -1} change */
export function countQuestion(change) {
  questions += change;
  showBadge(shown);
}

/** @param {keyof typeof LOOKS} state */
export function showBadge(state) {
  shown = state;
  const doing = isRecording ? "recording" : questions > 0 ? "asking" : "connected";
  const [text = "", color = GREEN, title = ""] = LOOKS[state === "connected" ? doing : state];
  void browser.browserAction.setBadgeText({ text });
  void browser.browserAction.setBadgeBackgroundColor({ color });
  void browser.browserAction.setTitle({ title });
}
