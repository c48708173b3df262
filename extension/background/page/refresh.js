// Reads a `Refresh` header or meta element, by which a page sends its visitor on.

/** A longer delay is there so that the page can be read. */
export const SHORT_REFRESH_MS = 2000;

/**
 * https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps
 * @param {string | undefined} instruction Such as `1; url=next.html`.
 * @param {string} url The page's own address.
 * @returns {number | null} The delay in ms; null if the page stays, or only loads itself again.
 */
export function delayOfRedirect(instruction, url) {
  const [, seconds, target] = /^\s*(\d+)[\d.]*[\s;,]+(?:url\s*=\s*)?["']?([^"']+)/i.exec(instruction ?? "") ?? [];
  const next = target?.trim() && URL.parse(target, url)?.href;
  return next && next !== url ? Number(seconds) * 1000 : null;
}
