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

const ADDRESS = /(?<url>https?:\/\/[^\s<>，。；：！？（）]*[^\s<>，。；：！？（）.,;:!?'")\]])/g;

// Lengths are bounded so that a message full of unclosed marks still renders at once.
const INLINE = new RegExp(
  [
    /\\(?<escaped>[\\`*_[\]()#|-])/,
    /`(?<code>[^`\n]{1,500})`/,
    /!?\[(?<label>[^\]\n]{1,300})\]\((?<target>(?:[^\s()]|\([^\s()]{0,200}\)){1,2000})\)/,
    ADDRESS,
    /\*\*(?<strong>\S(?:.{0,500}?\S)??)\*\*/,
    /(?<![\w*])(?<mark>[*_])(?<emphasis>[^\s*_](?:.{0,500}?\S)??)\k<mark>(?![\w*])/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "g",
);

const RULE_CELL = /^(:?)-+(:?)$/;

function replacing(pattern, text, nodeFor) {
  const nodes = [];
  let position = 0;
  for (const match of text.matchAll(pattern)) {
    nodes.push(text.slice(position, match.index), nodeFor(match));
    position = match.index + match[0].length;
  }
  return [...nodes, text.slice(position)];
}

// Every character as it was written; an address can still be clicked.
export const verbatim = (text) => replacing(ADDRESS, text, ([url]) => link(url, url));

function inline(text, wasTyped) {
  return replacing(INLINE, text, ({ 0: whole, groups }) => {
    const { escaped, code, label, target, url, strong, emphasis } = groups;
    if (url) return link(url, url);
    if (wasTyped(whole.split(/\s/)[0])) return whole;
    if (escaped) return escaped;
    if (code) return element("code", {}, code);
    if (label) return link(target, label);
    return element(strong ? "strong" : "em", {}, ...inline(strong ?? emphasis, wasTyped));
  });
}

function cellsOf(line = "") {
  const inner = line.trim().replace(/^\||(?<!\\)\|$/g, "");
  return line.includes("|") ? inner.split(/(?<!\\)\|/).map((cell) => cell.trim()) : [];
}

const isRule = (line) => cellsOf(line).length > 0 && cellsOf(line).every((cell) => RULE_CELL.test(cell));

// A table has a rule under its heading, or bars at both ends of each row.
const startsTable = (line, next) =>
  /^\s*\|.*\|\s*$/.test(line) || (isRule(next) && cellsOf(next).length === cellsOf(line).length);

function table(lines, wasTyped) {
  const alignments = cellsOf(lines.find(isRule)).map((cell) => {
    const [, left, right] = cell.match(RULE_CELL);
    return right ? { class: left ? "centre" : "right" } : {};
  });
  const rows = lines.filter((line, index) => index !== 1 || !isRule(line)).map((line, index) => {
    const cell = (text, column) =>
      element(index ? "td" : "th", alignments[column], ...inline(text.replaceAll("\\|", "|"), wasTyped));
    return element("tr", {}, ...cellsOf(line).map(cell));
  });
  // A wide table scrolls, which the keyboard must be able to do too.
  return element("div", { class: "table", tabindex: 0 }, element("table", {}, ...rows));
}

// A reply may quote the person, as a read-back does. Marks that `wasTyped` knows stay text.
export function markdown(text, wasTyped) {
  const blocks = [];
  let open = null;
  const continueBlock = (tag, attributes) => {
    if (open?.localName === tag) return true;
    blocks.push((open = element(tag, attributes)));
    return false;
  };
  const lines = text.split(/\r?\n/);
  while (lines.length) {
    const line = lines.shift();
    const item = line.match(/^\s*(?:[-*•]|(\d{1,3})[.)])\s+(.*)/);
    const heading = line.match(/^#{1,6}\s+(.*)/);
    const isQuoted = open?.localName !== "pre" && line.trim() && wasTyped(line.trim());
    if (!isQuoted && /^\s*```[\w+-]*\s*$/.test(line)) {
      if (continueBlock("pre")) open = null;
    } else if (open?.localName === "pre") {
      open.append(`${line}\n`);
    } else if (isQuoted) {
      if (continueBlock("p")) open.append("\n");
      open.append(...verbatim(line));
    } else if (item) {
      continueBlock(item[1] ? "ol" : "ul", item[1] ? { start: item[1] } : {});
      open.append(element("li", {}, ...inline(item[2], wasTyped)));
    } else if (heading) {
      blocks.push(element("p", {}, element("strong", {}, ...inline(heading[1], wasTyped))));
      open = null;
    } else if (startsTable(line, lines[0])) {
      const end = [...lines, ""].findIndex((each) => !each.includes("|"));
      blocks.push(table([line, ...lines.splice(0, end)], wasTyped));
      open = null;
    } else if (line.trim()) {
      if (continueBlock("p")) open.append("\n");
      open.append(...inline(line, wasTyped));
    } else {
      open = null;
    }
  }
  return blocks;
}
