export { firefoxPath, isFirefoxBefore, quietFlags, quietPrefs, userPrefs } from "./firefox.js";
export { FOXHAND, ROOT, modelsFolder, newUser, startFoxhand } from "./foxhand.js";
export { descendants, isRunning, processName } from "./processes.js";
export { colourAt, contentOf, has, lacks, linesOf, refOf } from "./replies.js";
export { freePort, hang, redirect, slow, startSite } from "./site.js";
export { until } from "./until.js";
