// The model-labelled goals. Only those in tuning/ may be looked at while working on a decider.
//
// A row is [start, goal, route, more arguments]. The route lists the pages on the right way, the last being the
// target; "|" separates pages that are equally right. A fragment or a query counts only where the route has one.

const HALVES = ["tuning", "held-out"];
const KINDS = ["literal", "paraphrased", "hops", "forms", "impossible"];

async function goalsIn(half, kind) {
  const { default: rows } = await import(`./${half}/${kind}.js`);
  return rows.map(([address, goal, route = [], args = {}], index) => {
    const [site, start] = address.split(":");
    return { id: `${kind}-${index + 1}`, kind, half, site, start, goal, route, args };
  });
}

export const GOALS = (await Promise.all(HALVES.flatMap((half) => KINDS.map((kind) => goalsIn(half, kind))))).flat();
