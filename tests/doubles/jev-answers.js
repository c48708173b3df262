// The double's answers. Each comes from the table, the state and that one question, never from the question's id.
//
// An entry of the table, in which a pattern is a substring, a RegExp or a predicate:
//   goal        pattern for the goal that the entry is about
//   picks       patterns for the right options, in the order of the route; the furthest one on offer wins
//   reached     pattern for the URL, title or text of the page on which the goal is reached
//   arrivedBy   pattern for the action that reaches the goal, where the page alone does not show it
//   fields      { name of a value: pattern for the field that takes it }
//   probability of a right option (0.92)
//   fit         of a right action (0.93)
//   confirms    patterns for the actions that it confirms, if not those of `picks`
//   errs        how it goes wrong, as others have seen Jev do:
//                 "none"      picks "none" where the right option is a button
//                 "twins"     splits its vote evenly between all the options that are right
//                 "insists"   never finds the goal reached, and picks the first right option for ever
//                 "guesses"   picks the first option, with confidence, where none is right
// With no entry or no right option it picks "none", and says no.

const YES = 0.95;
const NO = 0.04;

export function seededRandom(seed) {
  let state = seed;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

export function answerAll(table, state, questions, { random, noise }) {
  const blur = (value) => Math.min(1, Math.max(0, value + (2 * random() - 1) * noise));
  const answer = (question) => {
    const entry = table.find(({ goal }) => matches(goal, question.instructions?.goal ?? state.goal)) ?? {};
    if (question.type === "noul") return { type: "noul", noul: round(blur(judge(entry, state, question))) };
    return choose(entry, question, blur, random);
  };
  return Object.fromEntries(Object.entries(questions).map(([id, question]) => [id, answer(question)]));
}

const round = (value) => Math.round(value * 100) / 100;

function matches(pattern, text) {
  if (pattern === undefined || typeof text !== "string") return false;
  if (typeof pattern === "function") return pattern(text);
  return pattern instanceof RegExp ? pattern.test(text) : text.includes(pattern);
}

function judge({ picks = [], confirms = picks, fit = 0.93, reached, arrivedBy, errs }, state, { instructions }) {
  if (instructions?.action) {
    const isConfirmation = /^(?:press|turn|choose|type) /.test(instructions.action);
    return (isConfirmation ? confirms : picks).some((pick) => matches(pick, instructions.action)) ? fit : NO;
  }
  if (errs === "insists") return NO;
  const isThere = Object.values(state.page ?? {}).some((part) => matches(reached, part));
  const asksAboutArrival = JSON.stringify(instructions ?? "").includes("`previous`");
  return isThere || (asksAboutArrival && matches(arrivedBy, state.previous?.action)) ? YES : NO;
}

function choose({ picks = [], fields = {}, probability = 0.92, errs }, { instructions, criteria }, blur, random) {
  const names = Object.keys(criteria);
  const offered = (pattern) => names.find((name) => name !== "none" && matches(pattern, criteria[name] ?? name));
  const wanted = instructions?.value ? [fields[instructions.value]] : picks;
  let right = errs === "insists" ? wanted.map(offered).find(Boolean) : wanted.map(offered).findLast(Boolean);
  if (errs === "none" && criteria[right]?.startsWith("button")) right = undefined;
  if (errs === "guesses" && !instructions?.value) right ??= names[0];
  const isRight = (name) => wanted.some((pattern) => matches(pattern, criteria[name]));
  const twins = errs === "twins" ? names.filter(isRight) : [];
  const choice = right ?? (names.includes("none") ? "none" : names[0]);

  // What is left goes to the first few options, as Jev leans toward them.
  const rivals = (twins.length > 1 ? twins : names).filter((name) => name !== choice).slice(0, 4);
  const claimed = twins.length > 1 ? 0 : blur(right ? probability : 0.9);
  const share = rivals.length === 0 ? 1 : Math.max(claimed, 1 / (rivals.length + 1));
  const probabilityOf = (name) => (name === choice ? share : rivals.includes(name) ? (1 - share) / rivals.length : 0);
  const shuffled = names.map((name) => [random(), name]).sort(([a], [b]) => a - b);
  const chance = 1 / names.length;
  return {
    type: "choice",
    choice,
    confidence: names.length === 1 ? 1 : round((share - chance) / (1 - chance)),
    probabilities: Object.fromEntries(shuffled.map(([, name]) => [name, round(probabilityOf(name))])),
  };
}
