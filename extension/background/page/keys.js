// The codes of keys, for trusted and synthetic input alike.

/** @import { KeyStroke } from "../../content/input/synthetic-keyboard.js" */

/** Each named key's legacy key code, and the code point by which WebDriver knows it. */
const NAMED_KEYS = new Map(
  Object.entries({
    Backspace: [8, 0xe003],
    Tab: [9, 0xe004],
    Enter: [13, 0xe006],
    Shift: [16, 0xe008],
    Control: [17, 0xe009],
    Alt: [18, 0xe00a],
    Escape: [27, 0xe00c],
    PageUp: [33, 0xe00e],
    PageDown: [34, 0xe00f],
    End: [35, 0xe010],
    Home: [36, 0xe011],
    ArrowLeft: [37, 0xe012],
    ArrowUp: [38, 0xe013],
    ArrowRight: [39, 0xe014],
    ArrowDown: [40, 0xe015],
    Insert: [45, 0xe016],
    Delete: [46, 0xe017],
    Meta: [224, 0xe03d],
  }),
);
for (let number = 1; number <= 12; number++) NAMED_KEYS.set(`F${number}`, [111 + number, 0xe030 + number]);

const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

/** The modifier of shortcuts such as "select all". */
export const SHORTCUT = navigator.platform.startsWith("Mac") ? "Meta" : "Control";

const PUNCTUATION = new Map(
  Object.entries({
    " ": ["Space", 32],
    "-": ["Minus", 173],
    "=": ["Equal", 61],
    ",": ["Comma", 188],
    ".": ["Period", 190],
    "/": ["Slash", 191],
    ";": ["Semicolon", 59],
    "'": ["Quote", 222],
    "[": ["BracketLeft", 219],
    "]": ["BracketRight", 221],
    "\\": ["Backslash", 220],
    "`": ["Backquote", 192],
  }),
);

/**
 * @param {string} key A named key, or one character.
 * @param {string[]} [modifiers]
 * @returns {KeyStroke}
 */
export function strokeFor(key, modifiers = []) {
  const named = NAMED_KEYS.get(key);
  if (named) return { key, code: MODIFIERS.includes(key) ? `${key}Left` : key, keyCode: named[0], modifiers };
  if (/^[a-z\d]$/i.test(key)) {
    const upper = key.toUpperCase();
    return { key, code: `${/\d/.test(key) ? "Digit" : "Key"}${upper}`, keyCode: upper.charCodeAt(0), modifiers };
  }
  const [code, keyCode] = PUNCTUATION.get(key) ?? ["", 0];
  return { key, code: String(code), keyCode: Number(keyCode), modifiers };
}

/**
 * The WebDriver actions that press and release a key.
 * @param {KeyStroke} stroke
 */
export function webDriverActions({ key, modifiers }) {
  const values = [...modifiers, key].map((name) => {
    const named = NAMED_KEYS.get(name);
    return named ? String.fromCodePoint(named[1]) : name;
  });
  return [
    ...values.map((value) => ({ type: "keyDown", value })),
    ...values.toReversed().map((value) => ({ type: "keyUp", value })),
  ];
}
