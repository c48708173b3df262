// How pages mark what they tell their user. Roles come first; the class names are for pages that have none.

const inClass = (/** @type {string[]} */ words) => words.map((word) => `[class*=${word} i]`).join(", ");

/** The reason for which something was refused. */
export const ERROR_MARKS = `${inClass(["error"])}, .invalid-feedback, [id^=error]`;

/** Hardly ever anything but a message, even on a page that has only been opened. */
export const URGENT_MARKS = `[role=alert], [aria-live=assertive], ${inClass(["toast", "snackbar", "flash"])},
  [id^=flash], [id^=toast], [id^=snackbar], ${ERROR_MARKS}`;

/** A message if it answers something that the user did. */
const MILD_MARKS = `[role=status], [aria-live=polite], ${inClass(["alert", "message", "noti"])}, .success`;

export const MESSAGE_MARKS = `${URGENT_MARKS}, ${MILD_MARKS}`;

/** What stands in these is their content, whatever it is marked as. */
export const NEVER_MESSAGES = `a[href], button, table[class*=message i], pre, code, [contenteditable], [role=button], [role=timer], [role=log],
  [role=marquee], [role=menu], [role=listbox], [role=option], [role=tooltip], [aria-live=off]`;
