// The browser's side of the web chat's routes. Whoever holds the key owns the conversation.

const STORED_AS = `sportello:${location.pathname}`;

export function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}

export class Conversation {
  #key;
  #abandoned = new AbortController();

  constructor({ fresh = false } = {}) {
    this.#key = randomHex(32);
    try {
      if (!fresh) this.#key = localStorage.getItem(STORED_AS) ?? this.#key;
      localStorage.setItem(STORED_AS, this.#key);
    } catch {
      // Storage is blocked, so the conversation lasts as long as the page.
    }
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

  rate(turnId, feedback) {
    return this.#call("PUT", `turns/${turnId}/feedback`, { feedback });
  }

  async #call(method, path, body) {
    const response = await fetch(`chat/${path}`, {
      method,
      headers: { "Content-Type": "application/json", "X-Conversation-Key": this.#key },
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: this.#abandoned.signal,
    });
    if (!response.ok) throw Object.assign(new Error(response.statusText), { status: response.status });
    return response.status === 204 ? null : response.json();
  }
}
