// Shows one question from the background script, and sends back the user's answer.

/** A click that was meant for what stood here a moment ago must not count as an answer. */
const ARMING_MS = 500;

/** @typedef {{ title: string, detail: string, subject: string, answers: [Protocol.Answer, string][] }} Wording */

/** @param {Protocol.Question} question @returns {Wording} */
function word(question) {
  switch (question.kind) {
    case "pair":
      return {
        title: "Pair this Firefox with Foxhand?",
        detail: "Confirm here and there only if the Foxhand app, or “foxhand extension pair”, shows the same code.",
        subject: question.code,
        answers: [
          ["once", "The codes match"],
          ["deny", "Cancel"],
        ],
      };
    case "site":
      return {
        title: `Let ${question.client} use this site?`,
        detail: "It can read pages and act there as you. On a private site, nothing is sent to an outside decider.",
        subject: question.site,
        answers: [
          ["once", "Once"],
          ["always", "Always"],
          ["private", "Always, but private"],
          ["block", "Block"],
        ],
      };
    case "task":
      return {
        title: `${question.client} needs you`,
        detail: "Do this in the tab, and then say so here:",
        subject: question.text,
        answers: [
          ["once", "I have done it"],
          ["deny", "I will not"],
        ],
      };
    case "upload":
      return {
        title: `Send these files to ${question.site}?`,
        detail: `${question.client} wants to upload from ${question.folder}.`,
        subject: question.files.join(", "),
        answers: [
          ["once", "Send"],
          ["always", "Always allow this folder"],
          ["deny", "Refuse"],
        ],
      };
    case "change":
      return {
        title: `Let ${question.client} make changes on ${question.site}?`,
        detail: "It would act there as you, beginning with this:",
        subject: question.action,
        answers: [
          ["once", question.scene.steps.length > 1 ? "Allow these steps" : "Allow this time"],
          ["for_a_while", "For 30 minutes"],
          ["always", "Always here"],
          ["deny", "Refuse"],
        ],
      };
    case "action":
      return {
        title: `Approve this on ${question.site}?`,
        detail: `${question.client} waits for you, because ${question.reason}.`,
        subject: question.action,
        answers: [
          ["once", question.scene.steps.length > 1 ? "Approve these steps" : "Approve"],
          ["deny", "Refuse"],
        ],
      };
  }
}

/** @param {Protocol.Scene} scene */
function showScene({ title, place, picture, steps }) {
  element("scene").hidden = false;
  element("page").textContent = title;
  element("place").textContent = place;
  for (const step of steps.length > 1 ? steps : [])
    element("steps").appendChild(document.createElement("li")).textContent = step;
  element("show").addEventListener("click", () => port.postMessage({}));
  if (!picture) return;
  element("picture").hidden = false;
  element("picture").querySelector("img")?.setAttribute("src", `data:image/jpeg;base64,${picture.jpeg}`);
  if (!picture.target) return;
  const { x, y, width, height } = picture.target;
  const [left, top, wide, high] = [x, y, width, height].map((share) => `${share * 100}%`);
  Object.assign(element("target").style, { display: "block", left, top, width: wide, height: high });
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
  if ("scene" in question) showScene(question.scene);
  // No button has the focus: the window may open while the user is typing elsewhere.
  for (const [answer, label] of answers) {
    const button = element("answers").appendChild(document.createElement("button"));
    Object.assign(button, { textContent: label, disabled: true });
    setTimeout(() => (button.disabled = false), ARMING_MS);
    button.addEventListener("click", () => port.postMessage({ answer }));
  }
});
