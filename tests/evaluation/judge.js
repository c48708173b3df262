// Holds a run against its goal's labels.

/** Whether an address is one of a route's stops. */
export function isAt(stop, address) {
  const url = new URL(address, "http://site");
  const page = (path) => path.replace(/\/index\.html$/, "/");
  return stop.split("|").some((alternative) => {
    const wanted = new URL(alternative, "http://site");
    const hasQuery = [...wanted.searchParams].every(([name, value]) => url.searchParams.get(name) === value);
    return page(wanted.pathname) === page(url.pathname) && hasQuery && (!wanted.hash || wanted.hash === url.hash);
  });
}

/** The stops that are still ahead of an address. */
const stopsAfter = (route, address) => route.slice(route.findLastIndex((stop) => isAt(stop, address)) + 1);

/** The path in a candidate's description, if it is a link within the site. */
export const addressIn = (description) => /^link "(?:[^"\\]|\\.)*" (\/[^\s,]*)/.exec(description)?.[1];

/** The `name` and `href` of the page's visible links to any of these stops, as Firefox itself sees them. */
export async function linksTo(client, stops) {
  const script = `const isAt = ${isAt};
    const links = [...document.links].filter((link) => link.origin === location.origin && link.checkVisibility());
    return links
      .filter((link) => ${JSON.stringify(stops)}.some((stop) => isAt(stop, link.href)))
      .slice(0, 30)
      .map((link) => ({ name: link.innerText.replace(/\\s+/g, " ").trim(), href: link.href }));`;
  return JSON.parse(/^\[.*\]$/ms.exec(await client.call("browser_evaluate", { script }))[0]);
}

/**
 * - `arrived`: on the target. `reached`: done there. `wrong`: done anywhere else.
 * - `holds`: handed back on a page with a link to a stop ahead. `offered`: a candidate is such a link.
 */
export async function judge(client, { route }, result) {
  const isOnTarget = route.length > 0 && isAt(route.at(-1), result.page.url);
  const isDone = result.status === "done";
  const isOnSite = result.page.url.startsWith("http://127.0.0.1:");
  const ahead = result.status === "need_decision" && isOnSite ? stopsAfter(route, result.page.url) : [];
  const leadsOn = (href) => ahead.some((stop) => isAt(stop, href));
  const offered = (result.candidates ?? [])
    .map(({ description }) => addressIn(description))
    .some((href) => href && leadsOn(href));
  const holds = offered || (ahead.length > 0 && (await linksTo(client, ahead)).length > 0);
  return { arrived: isOnTarget, reached: isDone && isOnTarget, wrong: isDone && !isOnTarget, holds, offered };
}
