// The switch. While it is off, the only listeners are those of the toolbar button and its menu.

import { showBadge } from "./badge.js";
import { features } from "./features.js";
import { Link } from "./link.js";
import { dedicatedSettings, storeSwitch, storedSwitch } from "./settings.js";
import { createMenu } from "./toolbar-menu.js";

/** @type {Link | null} */
let link = null;
/** Each spell of being on waits until the one before has cleaned up. */
let spells = Promise.resolve();

function switchOn() {
  const current = (link = new Link());
  spells = spells.then(() => stayOn(current)).catch(console.error);
}

/** @param {Link} current */
async function stayOn(current) {
  try {
    const dedicated = await dedicatedSettings();
    await Promise.all(features.map((feature) => feature.start({ trusted: dedicated !== null })));
    await current.run(dedicated);
  } finally {
    if (link === current) link = null;
    showBadge("off");
    await Promise.all(features.map((feature) => feature.stop()));
  }
}

function switchOff() {
  link?.stop();
  link = null;
}

browser.browserAction.onClicked.addListener(() => {
  void storeSwitch({ isOn: link === null });
  if (link) switchOff();
  else switchOn();
});
createMenu();
// Until now a click would have been lost, so the button showed a blank.
void browser.browserAction.setIcon({ path: "/icons/foxhand.svg" });
showBadge("off");

// Whoever loads it temporarily, the bridge or a person, means to use it now.
const isTemporary = (await browser.management.getSelf()).installType === "development";
const isWanted = isTemporary || (await storedSwitch().then(({ staysOn, isOn }) => staysOn && isOn));
if (!link && isWanted) switchOn();
