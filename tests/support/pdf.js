// Writes small, real PDFs.

import { createHash } from "node:crypto";

const PADDING = Buffer.from("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a", "hex");
const FILE_ID = Buffer.alloc(16, 7);
const PERMISSIONS = -44;

const md5 = (...parts) => createHash("md5").update(Buffer.concat(parts)).digest();
const padded = (password) => Buffer.concat([Buffer.from(password), PADDING]).subarray(0, 32);
const hex = (bytes) => `<${bytes.toString("hex")}>`;

/** OpenSSL no longer offers it. */
function rc4(key, data) {
  const state = Array.from({ length: 256 }, (_, index) => index);
  const swap = (i, j) => ([state[i], state[j]] = [state[j], state[i]]);
  for (let i = 0, j = 0; i < 256; i++) swap(i, (j = (j + state[i] + key[i % key.length]) % 256));
  let [i, j] = [0, 0];
  return Buffer.from(data).map((byte) => {
    i = (i + 1) % 256;
    swap(i, (j = (j + state[i]) % 256));
    return byte ^ state[(state[i] + state[j]) % 256];
  });
}

/** The standard security handler, revision 2. */
function encryption(password) {
  const owner = rc4(md5(padded("owner")).subarray(0, 5), padded(password));
  const key = md5(padded(password), owner, Buffer.from(Int32Array.of(PERMISSIONS).buffer), FILE_ID).subarray(0, 5);
  return {
    dictionary: `<</Filter/Standard/V 1/R 2/P ${PERMISSIONS}/O${hex(owner)}/U${hex(rc4(key, PADDING))}>>`,
    encrypt: (number, data) => rc4(md5(key, Buffer.from([number & 255, number >> 8, 0, 0, 0])).subarray(0, 10), data),
  };
}

/**
 * A PDF with a page for each text; an empty one gives a page with only a picture. A bar parts a line into two strokes.
 * `password` encrypts it, even when empty. `filler` adds that many bytes which nothing shows.
 * `deflated` is the compressed content of every page, in place of its text. `fields` are the entries of form fields on the last page.
 */
export function makePdf(texts, { password, filler = 0, deflated, fields = [] } = {}) {
  const cipher = password === undefined ? null : encryption(password);
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "",
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
  ];
  const addStream = (text, entries = "") => {
    const data = cipher?.encrypt(objects.length + 1, Buffer.from(text, "latin1")).toString("latin1") ?? text;
    return objects.push(`<</Length ${data.length}${entries}>>\nstream\n${data}\nendstream`);
  };
  const widgets = fields.map((entries) => `${objects.push(`<</Type/Annot/Subtype/Widget${entries}>>`)} 0 R`).join(" ");
  if (widgets) objects[0] = `<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[${widgets}]>>>>`;
  const pages = texts.map((text, index) => {
    const annotations = widgets && index === texts.length - 1 ? `/Annots[${widgets}]` : "";
    const lines = text
      .split("\n")
      .map((line) => `(${line.replace(/[()\\]/g, "\\$&").replaceAll("|", ") Tj (")}) Tj 0 -20 Td`);
    const picture = "q 400 0 0 400 99 300 cm BI /W 1 /H 1 /BPC 8 /CS /DeviceGray ID A EI Q";
    const drawing = text ? `BT /F1 12 Tf 72 720 Td ${lines.join(" ")} ET` : picture;
    const content = deflated ? addStream(deflated.toString("latin1"), "/Filter/FlateDecode") : addStream(drawing);
    return objects.push(
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F1 3 0 R>>>>/Contents ${content} 0 R${annotations}>>`,
    );
  });
  objects[1] = `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((number) => `${number} 0 R`).join(" ")}]>>`;
  if (filler) addStream("\xfe\x01\x80".repeat(filler / 3));
  const locked = cipher ? `/Encrypt ${objects.push(cipher.dictionary)} 0 R/ID[${hex(FILE_ID)}${hex(FILE_ID)}]` : "";

  let file = "%PDF-1.4\n%\xe2\xe3\xcf\xd3\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R${locked}>>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, "latin1");
}
