// Steps for `browser_act` and `browser_batch`.

export const click = (label, more) => ({ action: "click", label, ...more });
export const set = (label, text, more) => ({ action: "set", label, text, ...more });
