// The faults that the double can be told to show.
import { typed } from "./jev-rules.js";

const throttled = (headers) => ({ ...typed(429, "rate_limit_error", "Too many requests."), headers });

/** Replace the whole response. */
export const RESPONSE_FAULTS = {
  noCredit: typed(402, "billing_error", "Your organization has no available TypeSafe API credits."),
  firewall: { status: 403, body: "<!DOCTYPE html><title>Attention required</title><h1>Blocked</h1>" },
  throttledSeconds: throttled({ "retry-after": "1" }),
  throttledMs: throttled({ "retry-after-ms": "20" }),
  throttledForLong: throttled({ "retry-after": "3600" }),
  unavailable: typed(503, "model_unavailable", "The model is unavailable."),
  overloaded: typed(529, "system_overloaded", "The system is overloaded."),
  notJson: { status: 200, body: "<html>Sign in to this network</html>" },
  hang: { hang: true },
  drop: { drop: true },
};

const eachChoice = (spoil) => (answers) => Object.values(answers).filter(isChoice).forEach(spoil);
const isChoice = (answer) => answer.type === "choice";
const lessOneHundredth = (value) => Math.round(value * 100 - 1) / 100;

/** Spoil good answers in place. */
export const ANSWER_FAULTS = {
  shortSum: eachChoice(({ choice, probabilities }) => {
    probabilities[choice] = lessOneHundredth(probabilities[choice]);
  }),
  winnerUnderMaximum: eachChoice(({ choice, probabilities }) => {
    const rival = Object.keys(probabilities).find((name) => name !== choice);
    for (const name of Object.keys(probabilities)) probabilities[name] = 0;
    Object.assign(probabilities, { [choice]: 0.49, [rival]: 0.5 });
  }),
  unofferedChoice: eachChoice((answer) => {
    answer.choice = "never offered";
  }),
  outOfRange: eachChoice(({ choice, probabilities }) => {
    probabilities[choice] = 7;
  }),
  missingAnswer: (answers) => delete answers[Object.keys(answers)[0]],
  refusal: (answers) => Object.keys(answers).forEach((id) => (answers[id] = { type: "refusal" })),
};
