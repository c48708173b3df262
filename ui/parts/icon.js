const SVG = "http://www.w3.org/2000/svg";
const RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0";

/** Outlines on a grid of 24 by 24. */
const OUTLINES = {
  activity: "M3 12h4l3-8 4 16 3-8h4",
  alert: "M12 3.5 21.5 20h-19zM12 10v4M12 17v.1",
  bridge: "M2 16h20M6 20V6M18 20V6M2 11c2-1 3-3 4-5 1 3 3 5 6 5s5-2 6-5c1 2 2 4 4 5M12 11v5",
  browser: "M5 4h14a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM3 9h18",
  check: "m5 12.5 4.5 4.5L19 7.5",
  client: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z",
  cross: "M6 6l12 12M18 6 6 18",
  dash: "M6 12h12",
  decider: "M12 21v-8L5 5M12 13l7-8M4.5 9.5v-5h5M19.5 9.5v-5h-5",
  doctor: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  export: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  extension: "M4 8h4.5V6a2.5 2.5 0 0 1 5 0v2H18v4h1a2.5 2.5 0 0 1 0 5h-1v4H4z",
  home: "M4 10.5 12 4l8 6.5V20h-5.5v-6h-5v6H4z",
  info: `${RING}M12 11v5M12 8v.1`,
  key: "M3.5 15.5a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M11.5 12 20 4M16.5 7.5l3 3",
  person: "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M4.5 20.5c0-7.5 15-7.5 15 0",
  play: "M8 5.5v13l11-6.5z",
  repeat: "M4 12V9.5a3 3 0 0 1 3-3h12M16 3.5l3 3-3 3M20 12v2.5a3 3 0 0 1-3 3H5M8 14.5l-3 3 3 3",
  ring: "M5 12a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
  search: "M4 11a7 7 0 1 0 14 0a7 7 0 1 0-14 0M16 16l4.5 4.5",
  settings:
    "M4 7h9M18 7h2M4 17h2M11 17h9M13 7a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0M6 17a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
  shield: "M12 3 4.5 6v6c0 4.5 3 7.5 7.5 9 4.5-1.5 7.5-4.5 7.5-9V6z",
  sites: `${RING}M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18`,
  stop: "M6.5 6.5h11v11h-11z",
  trash: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
};

/** @typedef {keyof typeof OUTLINES} IconName */

/**
 * A decoration: the text beside it carries the meaning.
 * @param {IconName} name
 */
export function icon(name) {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", OUTLINES[name]);
  const drawing = document.createElementNS(SVG, "svg");
  drawing.setAttribute("class", "icon");
  drawing.setAttribute("viewBox", "0 0 24 24");
  drawing.setAttribute("aria-hidden", "true");
  drawing.append(path);
  return drawing;
}
