// The chat page. The server's list of turns is the truth; sent messages show at once meanwhile.

import { Conversation, randomHex } from "./conversation.js";
import { element } from "./markdown.js";
import { assistantMessage, button, labels, personMessage, thumbs } from "./messages.js";

const [scroller, log, typing, status, composer, text, restart, close] = [
  "scroller", "log", "typing", "status", "composer", "text", "restart", "close",
].map((id) => document.getElementById(id));

const isEmbedded = window.parent !== window;
const hasKeyboard = matchMedia("(pointer: fine)").matches;
const shownTurns = new Set();
const awaitingReply = new Map();
const buttonTitles = new Map();
let conversation;
let lastSending = Promise.resolve();

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const scrollDown = () => (scroller.scrollTop = scroller.scrollHeight);
const tellWidget = (event) => isEmbedded && window.parent.postMessage({ sportello: event }, "*");

function retireChoices() {
  for (const choice of log.querySelectorAll(".choices button")) choice.disabled = true;
}

function choose(payload) {
  send(payload);
  (hasKeyboard ? text : scroller).focus();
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

function show(turn) {
  if (shownTurns.has(turn.id)) return;
  shownTurns.add(turn.id);
  const question = awaitingReply.get(turn.message_id);
  awaitingReply.delete(turn.message_id);
  question?.querySelector(".failure")?.remove();
  if (turn.text && !question) {
    retireChoices();
    log.append(personMessage(buttonTitles.get(turn.text) ?? turn.text));
  }
  for (const { payload, title } of turn.replies.flatMap((reply) => reply.buttons)) {
    if (payload.startsWith("/")) buttonTitles.set(payload, title);
  }
  if (turn.replies.length) {
    const answer = assistantMessage(turn.replies, choose);
    if (turn.text) answer.append(thumbs(turn.feedback, (feedback) => rate(turn, feedback)));
    log.append(answer);
    if (log.ariaLive === "polite") tellWidget("reply");
  }
  scrollDown();
}

function showFailure(question, error, retry) {
  const reason = { 413: labels.too_long, 429: labels.too_fast }[error.status] ?? labels.not_sent;
  const notice = element("p", { class: "failure", role: "alert" }, reason);
  const again = () => {
    notice.remove();
    retry();
  };
  if (error.status !== 413) notice.append(" ", button({}, again, labels.retry));
  question.append(notice);
}

// A retry keeps the message's id, so the server answers it once however often it arrives.
function send(payload) {
  const message = { text: payload, message_id: randomHex(16) };
  const question = personMessage(buttonTitles.get(payload) ?? payload);
  const sentIn = conversation;
  const deliver = async () => {
    typing.hidden = false;
    scrollDown();
    try {
      show(await sentIn.send(message));
    } catch (error) {
      if (awaitingReply.has(message.message_id)) showFailure(question, error, enqueue);
    }
    typing.hidden = true;
    scrollDown();
  };
  const enqueue = () => (lastSending = lastSending.then(deliver));
  awaitingReply.set(message.message_id, question);
  retireChoices();
  log.append(question);
  tellWidget("started");
  enqueue();
}

// Browsers allow few connections to one server, so a tab in the background gives its own up.
async function untilVisible() {
  if (!document.hidden) return;
  await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}

async function follow(followed) {
  let cursor = 0;
  let failures = 0;
  log.ariaLive = "off";
  while (!followed.isAbandoned) {
    try {
      const news = await followed.turns(cursor, log.ariaLive === "polite" && !failures);
      news.turns.forEach(show);
      [cursor, failures] = [news.cursor, 0];
      log.ariaLive = "polite";
      status.textContent = "";
    } catch {
      if (followed.isAbandoned) return;
      if (++failures > 1) status.textContent = labels.offline;
      await pause(Math.min(500 * failures, 10_000));
    }
    await untilVisible();
  }
}

function start(options) {
  const { greeting, suggestions } = document.body.dataset;
  const buttons = JSON.parse(suggestions).map((each) => ({ title: each, payload: each }));
  conversation?.abandon();
  conversation = new Conversation(options);
  awaitingReply.clear();
  log.replaceChildren(assistantMessage([{ text: greeting, buttons }], choose));
  follow(conversation);
  if (hasKeyboard && !isEmbedded) text.focus();
}

composer.addEventListener("submit", (event) => {
  event.preventDefault();
  if (text.value.trim()) send(text.value.trim().toWellFormed());
  text.value = "";
  text.focus();
});

text.addEventListener("keydown", (event) => {
  // While Chinese is being typed, Enter picks a word. Safari says so only by the key code.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  composer.requestSubmit();
});

restart.addEventListener("click", () => start({ fresh: true }));
log.addEventListener("load", scrollDown, true);

close.hidden = !isEmbedded;
close.addEventListener("click", () => tellWidget("close"));
addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && tellWidget("close"));
addEventListener("message", (event) => {
  if (event.source !== window.parent || event.data?.sportello !== "opened") return;
  scrollDown();
  (hasKeyboard ? text : scroller).focus();
});

start();
