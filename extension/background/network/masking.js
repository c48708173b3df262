// Hides credentials in addresses, headers and bodies, by the names that they travel under.

import names from "../../data/secret-names.json" with { type: "json" };

const HIDDEN = "[hidden]";

const SIGNED_TOKEN = /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}(\.[\w-]*)?/g;

/** Numbers of the large card networks, in groups or not. */
const CARD_NUMBER =
  /(?<![\w.-])(?:3[47]\d\d[ +-]?\d{6}[ +-]?\d{5}|(?:4\d|5[1-5]|2[2-7]|35|6[0245])\d\d(?:[ +-]?\d{4}){3})(?![\w-])/g;

/** @param {string} number */
function passesLuhnCheck(number) {
  const digits = [...number.replace(/\D/g, "")].reverse().map(Number);
  return (
    digits.reduce((sum, digit, place) => sum + (place % 2 ? ((digit * 2) % 10) + Number(digit > 4) : digit), 0) % 10 ===
    0
  );
}

/**
 * Hides what is known by its form, under whatever name.
 * @param {string} text
 */
function maskShapes(text) {
  return text
    .replace(SIGNED_TOKEN, HIDDEN)
    .replace(CARD_NUMBER, (number) => (passesLuhnCheck(number) ? HIDDEN : number));
}

/** @param {string} name */
function isSecret(name) {
  const words =
    name
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const joined = words.join("");
  return (
    names.anywhere.some((part) => joined.includes(part)) ||
    names.endings.some((ending) => joined.endsWith(ending)) ||
    names.lastWords.includes(words.at(-1) ?? "")
  );
}

/** @param {string} text */
function decode(text) {
  return new URLSearchParams(`v=${text}`).get("v") ?? text;
}

/**
 * @param {string} text Holds `name=value` pairs, as an address or a form does.
 * @returns {string}
 */
function maskPairs(text, depth = 2) {
  return text.replace(/(^|[?&#;])([^?&#;=\s]+)=([^&#;\s]+)/g, (pair, lead, name, value) => {
    if (isSecret(decode(name)) || names.parameters.includes(name.toLowerCase())) return `${lead}${name}=${HIDDEN}`;
    // A value may itself be an address or JSON.
    const inner = decode(value);
    if (depth === 0 || !/[=:]/.test(inner)) return pair;
    const masked = /^[[{]/.test(inner) ? maskJson(inner) : maskPairs(inner, depth - 1);
    return masked === inner ? pair : `${lead}${name}=${encodeURIComponent(masked)}`;
  });
}

/**
 * Works on the text, so that layout and big numbers stay, and JSON that is cut short is masked too.
 * @param {string} text
 */
function maskJson(text) {
  const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.eE+-]*|[{}[\]:,]/g;
  /** @type {{ name: string, isList: boolean, isHidden: boolean }[]} */
  const parents = [];
  const colon = /\s*:/y;
  let name = "";
  return text.replace(tokens, (token, at) => {
    const parent = parents.at(-1);
    if (token === "{" || token === "[") {
      const isHidden = parent?.isHidden || isSecret(name);
      parents.push({ name: parent?.isList ? parent.name : name, isList: token === "[", isHidden });
    } else if (token === "}" || token === "]") {
      parents.pop();
    } else if (token === ":") {
      return token;
    } else if (token !== ",") {
      colon.lastIndex = at + token.length;
      if (colon.test(text)) {
        name = token;
        return token;
      }
      const isCardNumber =
        maskShapes(token) === HIDDEN || (/card/i.test(parent?.name ?? "") && /^"number"$/i.test(name));
      if (parent?.isHidden || isSecret(name) || isCardNumber) return `"${HIDDEN}"`;
      if (/^"(https?:)?\\?\//.test(token) && token.endsWith('"')) return `"${maskUrl(token.slice(1, -1))}"`;
    }
    name = "";
    return token;
  });
}

/** @param {string} text */
function maskMarkup(text) {
  const inFields = text.replace(/<(?:input|meta)\b[^<>]*>/gi, (tag) => {
    const names = [...tag.matchAll(/\s(?:name|type|id|autocomplete)\s*=\s*["']?([^"'\s>]+)/gi)];
    if (!names.some(([, name]) => isSecret(name ?? ""))) return tag;
    return tag.replace(/(\s(?:value|content)\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)/gi, `$1"${HIDDEN}"`);
  });
  return inFields
    .replace(/(<([\w:.-]+)(?:\s[^<>]*)?>)[^<]+(?=<\/)/g, (all, tag, name) => (isSecret(name) ? tag + HIDDEN : all))
    .replace(/("([\w-]{1,60})"\s*:\s*)"[^"\n]*"/g, (all, lead, name) => (isSecret(name) ? `${lead}"${HIDDEN}"` : all))
    .replace(/(\s(?:href|src|action)=")([^"]*=[^"]*)/gi, (_, lead, url) => lead + maskUrl(url));
}

/** @param {string} text */
function maskParts(text) {
  const part = /(; name="([^"\r\n]*)"\r\n(?:[^\r\n]+\r\n){0,5}\r\n)([^]*?)(?=\r\n--|$)/g;
  return text.replace(part, (_, head, name, value) => head + (isSecret(name) ? HIDDEN : maskBody(value, "")));
}

/**
 * @param {string} url
 * @returns {string}
 */
export function maskUrl(url) {
  return maskShapes(maskPairs(url.replace(/^(\w+:\/\/)[^/?#]*@/, "$1")));
}

/**
 * A data address is the file itself, so only its scheme is shown.
 * @param {string} url
 */
export function maskFileUrl(url) {
  return url.startsWith("data:") ? "data:" : maskUrl(url);
}

/**
 * @param {string} name
 * @param {string} value
 */
export function maskHeader(name, value) {
  if (/^cookie$/i.test(name)) return value.replace(/([^;=]*=)?[^;]+/g, `$1${HIDDEN}`);
  // Firefox joins several of these with line breaks. The attributes are what a developer looks for.
  if (/^set-cookie$/i.test(name)) return value.replace(/^([^;=\n]*=)?[^;\n]*/gm, `$1${HIDDEN}`);
  if (/authorization$/i.test(name)) return value.replace(/^((?:basic|bearer|digest) )?[^]*/i, `$1${HIDDEN}`);
  if (/^access-control-/i.test(name)) return value;
  return isSecret(name) || /^(?!sec-|idempotency).*-key$/i.test(name) ? HIDDEN : maskUrl(value);
}

/**
 * Goes by the look of the text as well as its type, since pages send JSON and forms as text/plain.
 * @param {string} text
 * @param {string} mimeType
 * @returns {string}
 */
export function maskBody(text, mimeType) {
  const masked = () => {
    if (mimeType.startsWith("multipart/")) return maskParts(text);
    if (/^\s*[[{]/.test(text) || /json|event-stream/.test(mimeType)) return maskJson(text);
    if (/^\s*</.test(text) || /html|xml/.test(mimeType)) return maskMarkup(text);
    return text.replace(/^.+$/gm, (line) => maskPairs(line));
  };
  return maskShapes(masked());
}
