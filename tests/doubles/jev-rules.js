// What TypeSafe refuses, and in which shape.

export const ALIASES = { "jev-latest": "jev-1.14.0", "jev-preview": "jev-1.14.0" };
const MODELS = [...Object.keys(ALIASES), "jev-1.13.0", "jev-1.14.0"];
/** TypeSafe also takes "score", which Foxhand never asks. */
const TYPES = ["choice", "noul"];

export const typed = (status, type, message) => ({ status, body: { detail: { error_type: type, message } } });
const plain = (detail) => ({ status: 400, body: { detail } });
const isMap = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isContent = (value) => typeof value === "string" || (typeof value === "object" && value !== null);

export function countTokens(...parts) {
  return 270 + Math.ceil(parts.reduce((sum, part) => sum + JSON.stringify(part).length, 0) / 2);
}

export function refuseKey(key, authorization) {
  if (key === null || authorization === `Bearer ${key}`) return undefined;
  return authorization?.startsWith("Bearer ")
    ? typed(401, "authentication_error", "Cannot authenticate with the server.")
    : typed(403, "authentication_error", "Must supply an API key!");
}

export function refuseRequest(body, limits) {
  const detail = [...schemaViolations(body)].map(([type, ...loc]) => ({
    type,
    loc: ["body", ...loc],
    msg: type === "missing" ? "Field required" : "Input is not valid",
    input: body,
  }));
  return detail.length > 0 ? { status: 422, body: { detail } } : refuseUsage(body, limits);
}

function* schemaViolations(body) {
  if (!isMap(body)) return yield [body === undefined ? "json_invalid" : "dict_type"];
  for (const field of ["model", "state", "questions"]) {
    if (body[field] === undefined || body[field] === null) return yield ["missing", field];
  }
  if (typeof body.model !== "string") yield ["string_type", "model"];
  if (!isContent(body.state)) yield ["string_type", "state"];
  if (!isMap(body.questions)) return yield ["dict_type", "questions"];
  if (Object.keys(body.questions).length === 0) yield ["too_short", "questions"];
  for (const [id, question] of Object.entries(body.questions)) {
    const violation = questionViolation(question);
    if (violation) yield [violation, "questions", id];
  }
}

function questionViolation(question) {
  if (!question?.type) return "union_tag_not_found";
  const { type, instructions, criteria } = question;
  if (!isContent(instructions ?? "")) return "string_type";
  if (type === "choice" && criteria === undefined) return "missing";
  if (!isMap(criteria ?? {})) return "dict_type";
  return Object.values(criteria ?? {}).every((value) => isContent(value ?? "")) ? undefined : "string_type";
}

function hasLoneSurrogate(value) {
  if (typeof value === "string") return !value.isWellFormed();
  return isContent(value) && Object.entries(value).flat().some(hasLoneSurrogate);
}

function refuseUsage(body, { maxOptions = 255, maxTokens = 65_536 }) {
  const { model, state, questions, ...unknown } = body;
  const all = Object.values(questions);
  if (Object.keys(unknown).length > 0 || all.some(({ type }) => !TYPES.includes(type))) {
    return typed(400, "api_usage_error", "Invalid request.");
  }
  if (!MODELS.includes(model)) return typed(400, "api_usage_error", `Unknown model: ${model}`);
  if (hasLoneSurrogate(body)) return typed(400, "api_usage_error", "Request contains invalid Unicode text.");
  for (const [id, { type, instructions, criteria }] of Object.entries(questions)) {
    const count = Object.keys(criteria ?? {}).length;
    if (type === "choice" && count === 0) return plain(`Choice question must have at least one choice: ${id}`);
    if (type === "choice" && count > maxOptions) {
      return plain(`Too many choices. Must have at most ${maxOptions} choices.`);
    }
    if (type === "noul" && !instructions && count === 0) {
      return plain(`Noul question must have criteria or instructions: ${id}`);
    }
  }
  const tooLong = countTokens(state, ...all) > maxTokens || all.some((one) => countTokens(state, one) > 32_768);
  return tooLong ? typed(400, "max_tokens_exceeded") : undefined;
}
