// The browser's side of the web chat's routes. A conversation belongs to whoever holds its key,
// or to the person whom the embedding site's token names.

import { isEmbedded, recall, remember } from "./memory.js";

export function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}

export const siteSignsIn = isEmbedded && new URLSearchParams(location.search).has("signin");

// `null` when nobody is signed in. It rejects when the site cannot tell.
export function siteToken() {
  const { port1, port2 } = new MessageChannel();
  window.parent.postMessage({ sportello: "token" }, "*", [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => (data.failed ? reject(new Error("No token.")) : resolve(data.token));
  });
}

// Unverified: it only tells when the person has changed. The server checks the token.
function subjectOf(token) {
  if (!token) return null;
  try {
    return JSON.parse(atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"))).sub ?? "";
  } catch {
    return "";
  }
}

export class Conversation {
  #key;
  #token;
  #onOtherPerson;
  #abandoned = new AbortController();

  constructor({ fresh = false, token = null, onOtherPerson }) {
    [this.#token, this.#onOtherPerson] = [token, onOtherPerson];
    if (token) return;
    this.#key = (!fresh && recall("key")) || randomHex(32);
    remember("key", this.#key);
  }

  get token() {
    return this.#token;
  }

  belongsTo(token) {
    return subjectOf(token) === subjectOf(this.#token);
  }

  get isAbandoned() {
    return this.#abandoned.signal.aborted;
  }

  abandon() {
    this.#abandoned.abort();
  }

  send(message) {
    return this.#call("POST", "turns", message);
  }

  turns(after, wait) {
    return this.#call("GET", `turns?after=${after}&wait=${wait}`);
  }

  // An operator who has this conversation is told. The request outlives `abandon`.
  leave() {
    return this.#call("POST", "leave", undefined, null).catch(() => {});
  }

  rate(turnId, feedback) {
    return this.#call("PUT", `turns/${turnId}/feedback`, { feedback });
  }

  // Whatever is written goes with a new token, so nothing is sent in the name of someone who left.
  async #call(method, path, body, signal = this.#abandoned.signal) {
    if (this.#token && method !== "GET") await this.#renewToken();
    let response = await this.#fetch(method, path, body, signal);
    if (this.#token && method === "GET" && response.status === 401) {
      await this.#renewToken();
      response = await this.#fetch(method, path, body, signal);
    }
    if (this.#token && response.status === 401) console.error((await response.json()).message);
    if (!response.ok) throw Object.assign(new Error(response.statusText), { status: response.status });
    return response.status === 204 ? null : response.json();
  }

  async #renewToken() {
    const token = await siteToken();
    if (!this.isAbandoned && !this.belongsTo(token)) this.#onOtherPerson(token);
    this.#abandoned.signal.throwIfAborted();
    this.#token = token;
  }

  #fetch(method, path, body, signal) {
    const proof = this.#token ? { Authorization: `Bearer ${this.#token}` } : { "X-Conversation-Key": this.#key };
    return fetch(`chat/${path}`, {
      method,
      headers: { "Content-Type": "application/json", ...proof },
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal,
    });
  }
}
