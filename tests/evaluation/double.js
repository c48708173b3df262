// Has the Jev double answer from the goals' labels, to count requests and tokens. It says nothing about accuracy.
import { startJev } from "../doubles/jev.js";
import { addressIn, isAt, linksTo } from "./judge.js";

/** The double is unsure of a paraphrase, so that its choice needs verifying. */
const UNSURE = 0.5;
const SEARCHING = [/^(button ")?(Search|Toggle Searchbar)("|$)/, /takes the text to type/];

const large = (kind, start, goal, target) => ({ id: kind, kind, site: "python", start, goal, route: [target], args: {} });

/** Goals whose first page is large. The second shares no word with its target. */
export const LARGE_PAGES = [
  large("17,000 links", "genindex-all.html", "open the entry for getcwd()", "library/os.html#os.getcwd"),
  large("1,000 links", "genindex-M.html", "start a fresh folder", "library/os.html#os.mkdir"),
];

export const startDouble = () => startJev({ latency: true, noise: true });

/** Walks the goal's route to learn the labels on it, since most options are sent as a label alone. */
export async function teachRoute(jev, client, site, { kind, start, goal, route, args }) {
  const picks = [];
  for (const [index, stop] of route.entries()) {
    await client.open(site.url(`/${index === 0 ? start : route[index - 1].split("|")[0]}`));
    const labels = (await linksTo(client, [stop])).map(({ name }) => name);
    const isLabel = (option) => labels.some((label) => label === option || (option.endsWith("…") && label.startsWith(option.slice(0, -1))));
    picks.push((option) => (addressIn(option) ? isAt(stop, addressIn(option)) : isLabel(option)));
  }
  const entry = (aim, options, stop) => ({
    goal: (text) => text === aim || text.includes("["),
    picks: options,
    reached: (text) => stop !== undefined && text.startsWith("http") && isAt(stop.replace(/\?.*/, (query) => (args.values ? "" : query)), text),
    probability: kind === "paraphrased" || kind === "1,000 links" ? UNSURE : undefined,
  });
  jev.reset();
  jev.teach(...(args.via ?? []).map((waypoint, index) => entry(waypoint, [picks[index]], route[index])));
  jev.teach(entry(goal, kind === "forms" ? [...SEARCHING, ...picks] : picks, route.at(-1)));
}
