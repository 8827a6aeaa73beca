// The Markdown that replies use, built as DOM nodes. Nothing is ever parsed as HTML.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function link(url, ...children) {
  if (!/^(https?:\/\/|mailto:|tel:)/i.test(url)) return element("span", {}, ...children);
  return element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, ...children);
}

// Lengths are bounded so that a message full of unclosed marks still renders at once.
const INLINE = new RegExp(
  [
    /\\(?<escaped>[\\`*_[\]()#-])/,
    /`(?<code>[^`\n]{1,500})`/,
    /!?\[(?<label>[^\]\n]{1,300})\]\((?<target>(?:[^\s()]|\([^\s()]{0,200}\)){1,2000})\)/,
    /(?<url>https?:\/\/[^\s<>，。；：！？（）]*[^\s<>，。；：！？（）.,;:!?'")\]])/,
    /\*\*(?<strong>\S(?:.{0,500}?\S)??)\*\*/,
    /(?<![\w*])(?<mark>[*_])(?<emphasis>[^\s*_](?:.{0,500}?\S)??)\k<mark>(?![\w*])/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);

function span({ escaped, code, label, target, url, strong, emphasis }) {
  if (escaped) return escaped;
  if (code) return element("code", {}, code);
  if (label) return link(target, label);
  if (url) return link(url, url);
  return element(strong ? "strong" : "em", {}, ...inline(strong ?? emphasis));
}

function inline(text) {
  const nodes = [];
  let position = 0;
  for (const match of text.matchAll(INLINE)) {
    nodes.push(text.slice(position, match.index), span(match.groups));
    position = match.index + match[0].length;
  }
  return [...nodes, text.slice(position)];
}

export function markdown(text) {
  const blocks = [];
  let open = null;
  const continueBlock = (tag, attributes) => {
    if (open?.localName === tag) return true;
    blocks.push((open = element(tag, attributes)));
    return false;
  };
  for (const line of text.split(/\r?\n/)) {
    const item = line.match(/^\s*(?:[-*•]|(\d{1,3})[.)])\s+(.*)/);
    const heading = line.match(/^#{1,6}\s+(.*)/);
    if (/^\s*```[\w+-]*\s*$/.test(line)) {
      if (continueBlock("pre")) open = null;
    } else if (open?.localName === "pre") {
      open.append(`${line}\n`);
    } else if (item) {
      continueBlock(item[1] ? "ol" : "ul", item[1] ? { start: item[1] } : {});
      open.append(element("li", {}, ...inline(item[2])));
    } else if (/^\s*\|.*\|\s*$/.test(line)) {
      const tag = continueBlock("table") ? "td" : "th";
      const cells = line.trim().slice(1, -1).split("|");
      const row = element("tr", {}, ...cells.map((cell) => element(tag, {}, ...inline(cell.trim()))));
      if (!/^[\s|:-]*$/.test(line)) open.append(row);
    } else if (heading) {
      blocks.push(element("p", {}, element("strong", {}, ...inline(heading[1]))));
      open = null;
    } else if (line.trim()) {
      if (continueBlock("p")) open.append("\n");
      open.append(...inline(line));
    } else {
      open = null;
    }
  }
  return blocks;
}
