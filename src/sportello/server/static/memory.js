// What the chat keeps from one page to the next: the conversation's key, unsent text, and how far
// it was read. A browser may deny a frame its storage. Then the widget keeps these for it.

export const isEmbedded = window.parent !== window;

export function tellWidget(event, more) {
  if (isEmbedded) window.parent.postMessage({ sportello: event, ...more }, "*");
}

export const storedAs = (name) => `sportello:${location.pathname}${name === "key" ? "" : `:${name}`}`;

const keptByWidget = new URLSearchParams(isEmbedded ? location.hash.slice(1) : "");

export function recall(name) {
  try {
    return localStorage.getItem(storedAs(name));
  } catch {
    return keptByWidget.get(name);
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(storedAs(name), value);
  } catch {
    keptByWidget.set(name, value);
    tellWidget("keep", { memory: keptByWidget.toString() });
  }
}
