// What the two sides say, as elements.

import { element, link, markdown, verbatim } from "./markdown.js";

const words = JSON.parse(document.body.dataset.words);
export const labels = { ...words[document.documentElement.lang] };

// The page's own words follow the conversation's language.
export function relabel(language) {
  if (!Object.hasOwn(words, language) || language === document.documentElement.lang) return;
  document.documentElement.lang = language;
  Object.assign(labels, words[language]);
  for (const each of document.querySelectorAll("[data-text]")) each.textContent = labels[each.dataset.text];
  for (const each of document.querySelectorAll("[data-label]")) {
    const named = ["aria-label", "title", "placeholder"].filter((name) => each.hasAttribute(name));
    for (const name of named) each.setAttribute(name, labels[each.dataset.label]);
  }
}

function message(side, author, ...children) {
  const name = element("span", { class: side === "operator" ? "author" : "unseen" }, author);
  return element("div", { class: `message ${side}` }, name, ...children);
}

export function button(attributes, onClick, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", onClick);
  return node;
}

export function personMessage(text) {
  return message("person", labels.you, element("div", { class: "bubble", dir: "auto" }, text));
}

function replyParts({ text, image, buttons = [], is_verbatim }, onChoice, wasTyped) {
  const parts = [];
  if (text) {
    const content = is_verbatim ? verbatim(text) : markdown(text, wasTyped);
    const look = is_verbatim ? "bubble verbatim" : "bubble";
    parts.push(element("div", { class: look, dir: "auto" }, ...content));
  }
  if (image) parts.push(element("img", { class: "picture", src: image, alt: labels.image }));
  const choices = buttons.map(({ title, payload, url }) =>
    url ? link(url, title) : button({}, () => onChoice(payload), title),
  );
  if (choices.length) parts.push(element("div", { class: "choices" }, ...choices));
  return parts;
}

export function assistantMessage(replies, onChoice, wasTyped = () => false) {
  const side = replies.some((reply) => reply.from_operator) ? "operator" : "assistant";
  const parts = replies.flatMap((reply) => replyParts(reply, onChoice, wasTyped));
  return message(side, labels[side], ...parts);
}

function thumbIcon() {
  const namespace = "http://www.w3.org/2000/svg";
  const icon = document.createElementNS(namespace, "svg");
  icon.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", "#thumb");
  return icon;
}

// A thumb shows as pressed only once `save` has stored it. Pressing it again takes it back.
export function thumbs(feedback, save) {
  const row = element("div", { class: "thumbs" });
  const show = (value) => {
    feedback = value;
    for (const thumb of row.children) thumb.ariaPressed = String(thumb.value === value);
  };
  for (const value of ["up", "down"]) {
    const press = async () => {
      const wanted = feedback === value ? null : value;
      if (await save(wanted)) show(wanted);
    };
    const label = { title: labels[value], "aria-label": labels[value] };
    row.append(button({ class: `quiet ${value}`, value, ...label }, press, thumbIcon()));
  }
  show(feedback);
  return row;
}
