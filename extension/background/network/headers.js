// What the headers of a response say about its content.

/** @typedef {browser.webRequest.HttpHeaders} HeaderList */

/**
 * @param {HeaderList} headers
 * @param {string} wanted In lower case.
 */
export function header(headers, wanted) {
  return headers.find(({ name }) => name.toLowerCase() === wanted)?.value ?? "";
}

/** @param {HeaderList} headers */
export function mimeTypeOf(headers) {
  return header(headers, "content-type").replace(/;.*/s, "").trim().toLowerCase();
}

/**
 * The length of the decoded body, where the headers tell it.
 * @param {HeaderList} headers
 */
export function lengthOf(headers) {
  const length = header(headers, "content-length");
  return /^\d{1,15}$/.test(length) && !header(headers, "content-encoding") ? Number(length) : null;
}

/** @param {HeaderList} headers */
export function isAttachment(headers) {
  return /^\s*attachment/i.test(header(headers, "content-disposition"));
}

/**
 * Many sites send a PDF as mere bytes, to have it downloaded. Its name then tells what it is.
 * @param {HeaderList} headers
 * @param {string} url
 */
export function isPdf(headers, url) {
  const mimeType = mimeTypeOf(headers);
  const isVague = /^((application|binary)\/(octet-stream|(x-|force-)?download))?$/.test(mimeType);
  return /^application\/(x-)?pdf$/.test(mimeType) || (isVague && /\.pdf$/i.test(fileNameOf(headers, url)));
}

/**
 * The name that the site suggests (RFC 6266), or else the end of the address.
 * @param {HeaderList} headers
 * @param {string} url
 */
export function fileNameOf(headers, url) {
  const disposition = header(headers, "content-disposition");
  const [, charset, extended] = /filename\*\s*=\s*"?([\w-]*)'[^']*'([^;"]+)/i.exec(disposition) ?? [];
  if (extended) return decodeName(extended, charset);
  const [, quoted, bare] = /filename\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]+))/i.exec(disposition) ?? [];
  const plain = quoted?.replace(/\\(["\\])/g, "$1") ?? bare?.trim();
  if (plain) return decodeName(plain);
  const address = URL.parse(url);
  if (!address?.host) return "";
  return decodeName(address.pathname.split("/").findLast(Boolean) ?? address.hostname.replaceAll(".", "-"));
}

/**
 * Header values arrive with one character for each byte, and most servers mean UTF-8 by them.
 * @param {string} name
 */
function decodeName(name, charset = "utf-8") {
  const bytes = name.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  if (/[\u0100-\uffff]/.test(bytes)) return name;
  try {
    return new TextDecoder(charset, { fatal: true }).decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  } catch {
    return bytes;
  }
}

/** @param {string} url */
export function withoutFragment(url) {
  return url.replace(/#.*/s, "");
}
