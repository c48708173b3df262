// Shows one question from the background script, and sends back the user's answer.

/** @typedef {{ title: string, detail: string, subject: string, answers: [Protocol.Answer, string][] }} Wording */

/** @param {Protocol.Question} question @returns {Wording} */
function word(question) {
  switch (question.kind) {
    case "pair":
      return {
        title: "Pair this Firefox with Foxhand?",
        detail: "Confirm here and there only if the Foxhand app, or “foxhand extension pair”, shows the same code.",
        subject: question.code,
        answers: [["once", "The codes match"], ["deny", "Cancel"]],
      };
    case "site":
      return {
        title: `Let ${question.client} use this site?`,
        detail: "It can read pages and act there as you. On a private site, nothing is sent to an outside decider.",
        subject: question.site,
        answers: [["once", "Once"], ["always", "Always"], ["private", "Always, but private"], ["block", "Block"]],
      };
    case "action":
      return {
        title: `Approve this on ${question.site}?`,
        detail: `${question.client} waits for you, because ${question.reason}.`,
        subject: question.action,
        answers: [["once", "Approve"], ["always", "Stop asking on this site"], ["deny", "Refuse"]],
      };
  }
}

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const port = browser.runtime.connect();
port.onMessage.addListener((message) => {
  const question = /** @type {Protocol.Question} */ (message);
  const { title, detail, subject, answers } = word(question);
  document.title = element("title").textContent = title;
  element("detail").textContent = detail;
  element("subject").textContent = subject;
  element("subject").classList.toggle("code", question.kind === "pair");
  // No button has the focus: the window may open while the user is typing elsewhere.
  for (const [answer, label] of answers) {
    const button = element("answers").appendChild(document.createElement("button"));
    button.textContent = label;
    button.addEventListener("click", () => port.postMessage({ answer }));
  }
});
