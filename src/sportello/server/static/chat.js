// The chat page. The server's list of turns is the truth; sent messages show at once meanwhile.

import { Conversation, randomHex, siteSignsIn, siteToken } from "./conversation.js";
import { element } from "./markdown.js";
import { isEmbedded, recall, remember, setPersonal, storedAs, tellWidget } from "./memory.js";
import { assistantMessage, button, labels, personMessage, relabel, thumbs } from "./messages.js";

const [scroller, log, typing, status, notice, composer, text, restart, confirmation, close] = [
  "scroller", "log", "typing", "status", "notice", "composer", "text", "restart", "confirmation", "close",
].map((id) => document.getElementById(id));

const siteLanguage = new URLSearchParams(location.search).get("lang");
const hasKeyboard = matchMedia("(pointer: fine)").matches;
const shownTurns = new Set();
const deliveredMessages = new Set();
const awaitingReply = new Map();
const buttonTitles = new Map();
let conversation;
let typed = [];
let latestReply = "";
let isInSight = !isEmbedded;
let latestCheck = 0;
let lastSending = Promise.resolve();

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const scrollDown = () => (scroller.scrollTop = scroller.scrollHeight);
const focusComposer = () => (hasKeyboard ? text : scroller).focus();
const wasTyped = (piece) => typed.some((message) => message.includes(piece));
const rememberUnsent = () => remember("unsent", JSON.stringify([...awaitingReply.values()].map((each) => each.message)));

function retireChoices() {
  for (const choice of log.querySelectorAll(".choices button")) choice.disabled = true;
}

function choose(payload) {
  send(payload);
  focusComposer();
}

async function rate(turn, feedback) {
  try {
    await conversation.rate(turn.id, feedback);
    return true;
  } catch {
    status.textContent = labels.offline;
    return false;
  }
}

function noteReply(turnId = latestReply) {
  latestReply = turnId;
  if (isInSight) remember("read", latestReply);
  tellWidget("unread", { isUnread: latestReply !== (recall("read") ?? "") });
}

function clearFailure(question) {
  const failure = question.querySelector(".failure");
  if (failure?.contains(document.activeElement)) focusComposer();
  failure?.remove();
}

function show(turn) {
  if (shownTurns.has(turn.id)) return;
  shownTurns.add(turn.id);
  deliveredMessages.add(turn.message_id);
  if (awaitingReply.has(turn.message_id) || !siteLanguage) relabel(turn.language);
  const question = awaitingReply.get(turn.message_id)?.question;
  if (question) {
    awaitingReply.delete(turn.message_id);
    rememberUnsent();
    clearFailure(question);
  } else if (turn.text) {
    retireChoices();
    log.append(personMessage(buttonTitles.get(turn.text) ?? turn.text));
  }
  if (turn.text) typed.push(turn.text);
  for (const { payload, title } of turn.replies.flatMap((reply) => reply.buttons)) {
    if (payload.startsWith("/")) buttonTitles.set(payload, title);
  }
  if (turn.replies.length) {
    const answer = assistantMessage(turn.replies, choose, wasTyped);
    if (turn.text) answer.append(thumbs(turn.feedback, (feedback) => rate(turn, feedback)));
    log.append(answer);
    noteReply(turn.id);
  }
  scrollDown();
}

function showFailure(message, error = {}) {
  const { question } = awaitingReply.get(message.message_id);
  const reasons = { 401: labels.not_verified, 413: labels.too_long, 429: labels.too_fast };
  const failure = element("p", { class: "failure", role: "alert" }, reasons[error.status] ?? labels.not_sent);
  const again = () => {
    clearFailure(question);
    deliver(message);
  };
  if (error.status === 413) awaitingReply.delete(message.message_id);
  else failure.append(" ", button({}, again, labels.retry));
  rememberUnsent();
  question.append(failure);
  scrollDown();
}

function showAsked(message) {
  const question = personMessage(buttonTitles.get(message.text) ?? message.text);
  awaitingReply.set(message.message_id, { message, question });
  rememberUnsent();
  log.append(question);
}

// A retry keeps the message's id, so the server answers it once however often it arrives.
function deliver(message) {
  const sentIn = conversation;
  lastSending = lastSending.then(async () => {
    typing.hidden = false;
    scrollDown();
    try {
      show(await sentIn.send(message));
    } catch (error) {
      if (awaitingReply.has(message.message_id)) showFailure(message, error);
    }
    typing.hidden = true;
    scrollDown();
  });
}

function send(payload) {
  const message = { text: payload, message_id: randomHex(16), language: siteLanguage };
  notice.textContent = "";
  retireChoices();
  showAsked(message);
  tellWidget("started");
  deliver(message);
}

// What an earlier page could not deliver waits, under the history, to be tried again.
function restoreUnsent(messages) {
  for (const message of messages.filter((each) => !deliveredMessages.has(each.message_id))) {
    showAsked(message);
    showFailure(message);
  }
  rememberUnsent();
}

// Browsers allow few connections to one server, so a tab in the background gives its own up.
async function untilVisible() {
  if (!document.hidden) return;
  await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}

async function follow(followed) {
  const unsent = JSON.parse(recall("unsent") ?? "[]");
  let cursor = 0;
  let failures = 0;
  log.ariaLive = "off";
  while (!followed.isAbandoned) {
    try {
      const news = await followed.turns(cursor, log.ariaLive === "polite" && !failures);
      if (news.is_new) greet();
      news.turns.forEach(show);
      [cursor, failures] = [news.cursor, 0];
      if (log.ariaLive === "off") restoreUnsent(unsent);
      log.ariaLive = "polite";
      status.textContent = "";
    } catch (error) {
      if (followed.isAbandoned) return;
      if (error.status === 401 && followed.token) return shut(labels.not_verified);
      if (++failures > 1) status.textContent = labels.offline;
      await pause(Math.min(500 * failures, 10_000));
    }
    await untilVisible();
  }
}

function greet() {
  const { greeting, suggestions } = labels;
  const buttons = suggestions.map((each) => ({ title: each, payload: each }));
  const unanswered = [...awaitingReply.values()].map((each) => each.question);
  shownTurns.clear();
  typed = [];
  log.replaceChildren(assistantMessage([{ text: greeting, buttons }], choose), ...unanswered);
}

// Leaves nothing of the conversation on the page. With a `reason`, nothing can be written either.
function shut(reason) {
  conversation?.abandon();
  conversation = null;
  for (const each of [awaitingReply, buttonTitles]) each.clear();
  log.replaceChildren();
  [text.value, latestReply] = ["", ""];
  tellWidget("unread", { isUnread: false });
  notice.textContent = reason ?? "";
  composer.hidden = restart.hidden = Boolean(reason);
}

function start({ fresh, token } = {}) {
  const wasSignedIn = conversation?.token;
  setPersonal(Boolean(token));
  if (!token && "needsSignIn" in document.body.dataset) return shut(labels.sign_in);
  shut();
  if (wasSignedIn && !token) notice.textContent = labels.signed_out;
  conversation = new Conversation({ fresh, token, onOtherPerson: (other) => start({ token: other }) });
  text.value = recall("draft") ?? "";
  greet();
  follow(conversation);
  if (hasKeyboard && (!isEmbedded || (isInSight && document.hasFocus()))) text.focus();
}

async function checkIdentity() {
  const check = ++latestCheck;
  try {
    const token = await siteToken();
    if (check === latestCheck && !conversation?.belongsTo(token)) start({ token });
  } catch {
    if (check === latestCheck && !conversation) shut(labels.not_verified);
  }
}

async function startAgain() {
  const ended = conversation;
  remember("unsent", "[]");
  noteReply("");
  // Someone who is signed in keeps their conversation, and the server tells all their devices.
  if (!ended.token) start({ fresh: true });
  else awaitingReply.clear();
  focusComposer();
  await ended.leave();
}

function setInSight(isShown) {
  isInSight = isShown || !isEmbedded;
  if (!isShown) return tellWidget("close");
  if (latestReply) noteReply();
  scrollDown();
  focusComposer();
}

composer.addEventListener("submit", (event) => {
  event.preventDefault();
  if (text.value.trim()) send(text.value.trim().toWellFormed());
  text.value = "";
  remember("draft", "");
  text.focus();
});

text.addEventListener("input", () => remember("draft", text.value));

text.addEventListener("keydown", (event) => {
  // While Chinese is being typed, Enter picks a word. Safari says so only by the key code.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  composer.requestSubmit();
});

restart.addEventListener("click", () => (log.children.length > 1 ? confirmation.showModal() : startAgain()));
confirmation.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  confirmation.close();
  if (target.value === "yes") startAgain();
});
log.addEventListener("load", scrollDown, true);

// Another tab has started a new conversation.
addEventListener("storage", ({ key, newValue }) => {
  if (key === storedAs("key") && newValue && conversation && !conversation.token) start();
});

close.hidden = !isEmbedded;
close.addEventListener("click", () => setInSight(false));
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing && !confirmation.open) setInSight(false);
});
addEventListener("message", (event) => {
  const news = event.source === window.parent && event.data?.sportello;
  if (news === "opened") setInSight(true);
  if (siteSignsIn && (news === "opened" || news === "recheck")) checkIdentity();
});

if (siteSignsIn) {
  composer.hidden = restart.hidden = true;
  document.addEventListener("visibilitychange", () => document.hidden || checkIdentity());
  // The Back button must not bring a conversation back after a sign-out.
  addEventListener("pagehide", () => shut(" "));
  addEventListener("pageshow", ({ persisted }) => persisted && checkIdentity());
  checkIdentity();
} else start();
tellWidget("ready");
