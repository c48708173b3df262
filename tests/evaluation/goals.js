// The model-labelled goals. In each file the odd rows (first, third, ...) are for tuning and the even rows are held out.
//
// A row is [start, goal, route, more arguments]. The route lists the pages on the right way, the last being the
// target; "|" separates pages that are equally right. A fragment or a query counts only where the route has one.
import forms from "./goals/forms.js";
import hops from "./goals/hops.js";
import impossible from "./goals/impossible.js";
import literal from "./goals/literal.js";
import paraphrased from "./goals/paraphrased.js";

export const GOALS = Object.entries({ literal, paraphrased, hops, forms, impossible }).flatMap(([kind, rows]) =>
  rows.map(([address, goal, route = [], args = {}], index) => {
    const [site, start] = address.split(":");
    const half = index % 2 === 0 ? "tuning" : "held-out";
    return { id: `${kind}-${index + 1}`, kind, half, site, start, goal, route, args };
  }),
);
