// The bridge's control socket, as the app speaks it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { until } from "./until.js";

export async function openControlSocket(foxhand) {
  const socket = connect(join(foxhand.home, "state/bridge.sock"));
  await once(socket, "connect");
  return socket.on("error", () => {});
}

/** While it is attached with the role "app", the bridge's questions come here. */
export async function attach(foxhand, role = "app") {
  const socket = await openControlSocket(foxhand);
  const hungUp = new Promise((resolve) => socket.once("close", () => resolve({ Err: "The control socket closed." })));
  const waiting = new Map();
  let lastId = 0;
  const send = (message) => socket.write(`${JSON.stringify(message)}\n`);
  createInterface(socket)
    .on("error", () => {})
    .on("line", (line) => {
      const message = JSON.parse(line);
      if (message.type === "response") waiting.get(message.id)(message.result);
    });

  async function request(body) {
    const response = new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      send({ type: "request", id: lastId, request: body });
    });
    const result = await Promise.race([response, hungUp]);
    assert.ok(result.Ok, JSON.stringify(result));
    return result.Ok;
  }
  const status = () => request({ type: "status" });
  const prompt = (kind) =>
    until(async () => (await status()).prompts.find(({ question }) => question.kind === kind), `a ${kind} prompt`);

  send({ type: "hello", version: 1, role, name: "test app" });
  await request({ type: "subscribe" });
  return {
    request,
    status,
    prompt,
    /** Waits for a question of this kind, answers it, and returns it. */
    async answer(kind, answer) {
      const { id, question } = await prompt(kind);
      await request({ type: "answer", prompt: id, answer });
      return question;
    },
    close: () => socket.destroy(),
  };
}

/** Gives each question of a call under way the same answer, and returns the questions with the call's result. */
export async function answering(app, answer, calling) {
  const questions = [];
  let result;
  void calling.then((ended) => (result = ended));
  await until(async () => {
    for (const { id, question } of (await app.status()).prompts) {
      questions.push(question);
      await app.request({ type: "answer", prompt: id, answer });
    }
    return result;
  });
  return { ...result, questions };
}
