/** An error for the client: a code, what happened and the next step. */
export class Failure extends Error {
  /**
   * @param {Protocol.Code} code
   * @param {string} message What happened, as a sentence.
   * @param {string} next What to do next, as a sentence.
   * @param {Protocol.Control[]} [controls] The elements that it speaks of. The reply lists them with refs.
   */
  constructor(code, message, next, controls = []) {
    super(message);
    this.code = code;
    this.next = next;
    this.controls = controls;
  }

  /** @param {unknown} thrown */
  static from(thrown) {
    if (thrown instanceof Failure) return thrown;
    const cause = thrown instanceof Error ? thrown.message : String(thrown);
    return new Failure("internal", `The extension ran into a fault: ${cause}.`, "Try again.");
  }
}

export class Unresponsive extends Failure {
  /** @param {string} [caveat] A sentence to follow the next step. */
  constructor(caveat) {
    const next = "Try again in a moment, or leave it with browser_navigate.";
    super(
      "timeout",
      "The page does not respond: one of its scripts is keeping it busy.",
      caveat ? `${next} ${caveat}` : next,
    );
  }
}
