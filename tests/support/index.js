export { refOf } from "./client.js";
export { firefoxPath, quietFlags, quietPrefs, userPrefs } from "./firefox.js";
export { FOXHAND, ROOT, modelsFolder, startFoxhand } from "./foxhand.js";
export { descendants, isRunning } from "./processes.js";
export { freePort, hang, redirect, slow, startSite } from "./site.js";
export { until } from "./until.js";
