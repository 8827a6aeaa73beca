// What the chat keeps from one page to the next: the conversation's key, unsent text, and how far
// it was read. A browser may deny a frame its storage. Then the widget keeps these for it.
// Of someone who is signed in, nothing is kept but the id of the last reply that they read.

export const isEmbedded = window.parent !== window;

export function tellWidget(event, more) {
  if (isEmbedded) window.parent.postMessage({ sportello: event, ...more }, "*");
}

export const storedAs = (name) => `sportello:${location.pathname}${name === "key" ? "" : `:${name}`}`;

const keptByWidget = new URLSearchParams(isEmbedded ? location.hash.slice(1) : "");

let isPersonal = false;
const personalName = (name) => (name === "read" ? "read-signed-in" : null);

// What was written before the sign-in is that person's too, so it goes as well.
export function setPersonal(isSignedIn) {
  isPersonal = isSignedIn;
  for (const name of isSignedIn ? ["key", "unsent", "draft", "read"] : ["read-signed-in"]) write(name, null);
}

export function recall(name) {
  if (isPersonal && !(name = personalName(name))) return null;
  try {
    return localStorage.getItem(storedAs(name));
  } catch {
    return keptByWidget.get(name);
  }
}

export function remember(name, value) {
  if (!isPersonal || (name = personalName(name))) write(name, value);
}

function write(name, value) {
  try {
    if (value === null) localStorage.removeItem(storedAs(name));
    else localStorage.setItem(storedAs(name), value);
  } catch {
    if (value === null) keptByWidget.delete(name);
    else keptByWidget.set(name, value);
    tellWidget("keep", { memory: keptByWidget.toString() });
  }
}
