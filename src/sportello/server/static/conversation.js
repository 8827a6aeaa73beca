// The browser's side of the web chat's routes. Whoever holds the key owns the conversation.

import { recall, remember } from "./memory.js";

export function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}

export class Conversation {
  #key;
  #abandoned = new AbortController();

  constructor({ fresh = false } = {}) {
    this.#key = (!fresh && recall("key")) || randomHex(32);
    remember("key", this.#key);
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

  async #call(method, path, body, signal = this.#abandoned.signal) {
    const response = await fetch(`chat/${path}`, {
      method,
      headers: { "Content-Type": "application/json", "X-Conversation-Key": this.#key },
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal,
    });
    if (!response.ok) throw Object.assign(new Error(response.statusText), { status: response.status });
    return response.status === 204 ? null : response.json();
  }
}
