import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";

import { maskBody, maskHeader, maskUrl } from "../../extension/background/network/masking.js";

/** In each sample, SECRET must go and all else must stay. */
function masksOnlySecrets(mask, samples) {
  for (const sample of samples) assert.equal(mask(sample), sample.replaceAll("SECRET", "[hidden]"));
}

test("masks addresses", () => {
  masksOnlySecrets(maskUrl, [
    "https://a.test/cb?code=SECRET&state=1&user%5Bpassword%5D=SECRET#access_token=SECRET",
    "https://a.test/f;jsessionid=SECRET",
    "https://a.test/f?X-Amz-Signature=SECRET&author=ada&compass=n&keyword=pass",
  ]);
  assert.equal(maskUrl("https://ada:pw@a.test/@b"), "https://a.test/@b");
  assert.equal(maskUrl("/in?next=%2Fa%3Ftoken%3Dx"), "/in?next=%2Fa%3Ftoken%3D%5Bhidden%5D");
  assert.equal(maskUrl("/reset/eyJhbGciOiJIUzI1.eyJzdWIiOiIx.c2ln"), "/reset/[hidden]");
});

test("masks headers", () => {
  masksOnlySecrets(
    (line) => line.replace(/^(.*?): (.*)/, (_, name, value) => `${name}: ${maskHeader(name, value)}`),
    [
      "Cookie: a=SECRET; b=SECRET",
      "Set-Cookie: a=SECRET; Path=/; HttpOnly",
      "Authorization: Bearer SECRET",
      "Proxy-Authorization: SECRET",
      "X-Api-Key: SECRET",
      "X-CSRF-Token: SECRET",
      "Referer: https://a.test/?token=SECRET",
      "Access-Control-Allow-Credentials: true",
    ],
  );
});

test("masks bodies, whatever their declared type", () => {
  masksOnlySecrets(
    (text) => maskBody(text, "text/plain"),
    [
      "user=ada&pwd=SECRET&cvc=SECRET",
      '{ "id": 12345678901234567890, "code": "E42", "newPassword" : "SECRET", "max_tokens": 5, "note": "a \\"password\\": b" }',
      '[{"card":{"number":"SECRET","brand":"visa"},"order":{"number":"7"},"secrets":["SECRET","SECRET"],"after":["x"]}]',
      '{"password":{"first":"SECRET","again":[{"typed":"SECRET"}]},"user":"ada"}',
      '{"link":"https://a.test/?token=SECRET"}',
      '<input value="SECRET" type=password><input name=q value="pear"><meta name="csrf-token" content="SECRET">',
      "<login><user>ada</user><a:Password>SECRET</a:Password></login>",
    ],
  );
  assert.equal(maskBody('{"pin":1234,"token":"cut sho', ""), '{"pin":"[hidden]","token":"[hidden]"');
  const part = (name, value) => `--b\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`;
  masksOnlySecrets(
    (text) => maskBody(text, "multipart/form-data"),
    [`${part("user", "ada")}${part("password", "SECRET")}--b--`],
  );
});

test("masks card numbers under any name, and leaves other long numbers", () => {
  assert.equal(
    maskBody("a=4111+1111+1111+1111&b=378282246310005&order=4111111111111112", ""),
    "a=[hidden]&b=[hidden]&order=4111111111111112",
  );
  assert.equal(
    maskBody('[5555555555554444,"paid by 4242-4242-4242-4242",1766645000000]', ""),
    '["[hidden]","paid by [hidden]",1766645000000]',
  );
});

test("gets through a megabyte that is built to make it backtrack", { timeout: 20_000 }, async () => {
  for (const unit of ["a", "a=", '"', '\\"', "<a ", "<input ", "eyJ-", '; name="a"\r\n', "=/", ' href="', "["]) {
    const filler = unit.repeat(1_000_000 / unit.length);
    for (const [lead, type] of [
      ["", "text/plain"],
      ["", "text/html"],
      ['["/', "application/json"],
      ["", "multipart/form-data"],
    ]) {
      assert.ok(maskBody(lead + filler, type).length > 0);
      // The time limit can only strike when the event loop turns.
      await setImmediate();
    }
  }
});
