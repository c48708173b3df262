// Passes elements to and from a client's script. That script runs in the page's own scope, where there are no node
// handles, so the two meet through events whose names the page cannot guess.

import { elementFor } from "../base/handles.js";
import { describeElement } from "../see/controls.js";
import { Sight } from "../see/sight.js";

const scriptChannel = {
  /** @type {AbortController | null} */
  listening: null,
  /** @type {unknown[]} */
  returned: [],
};

/** @param {Protocol.OpenScriptChannel} request */
export function openScriptChannel({ channel, node }) {
  const element = node ? elementFor(node) : null;
  scriptChannel.listening?.abort();
  scriptChannel.listening = new AbortController();
  scriptChannel.returned = [];
  const { signal } = scriptChannel.listening;
  const lend = () => dispatchEvent(new CustomEvent(`${channel}:element`, { detail: element }));
  addEventListener(`${channel}:begin`, lend, { signal, once: true });
  addEventListener(`${channel}:return`, (event) => scriptChannel.returned.push(Reflect.get(event, "detail")), {
    signal,
  });
}

export function takeScriptElements() {
  scriptChannel.listening?.abort();
  const sight = new Sight();
  return scriptChannel.returned
    .splice(0)
    .map((element) => (element instanceof Element ? describeElement(element, sight) : null));
}
