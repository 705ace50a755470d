import { t } from "./words.js";

export class Refusal extends Error {
  /** @param {string} message @param {number} status 0 when the server wasn't reached. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {string} address @param {AbortSignal} [signal] */
export function get(address, signal) {
  return request(address, { signal });
}

/** @param {string} address @param {Blob | object} body A file goes as it is, and the rest as JSON. */
export function post(address, body) {
  if (body instanceof Blob) return request(address, { method: "POST", body });
  const headers = { "Content-Type": "application/json" };
  return request(address, { method: "POST", headers, body: JSON.stringify(body) });
}

/** Ask the server to make a game, and go to it. @param {string} address @param {Blob | object} body */
export async function postAndGo(address, body) {
  location.assign((await post(address, body)).address);
}

/** @param {string} address @param {RequestInit} options @returns {Promise<any>} */
async function request(address, options) {
  let response;
  let answer;
  try {
    response = await fetch(address, options);
    answer = await response.json();
  } catch {
    throw new Refusal(t("Deckhand is not answering. Your games are saved: start it again to go on."), 0);
  }
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}
