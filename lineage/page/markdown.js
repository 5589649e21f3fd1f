import { element } from "./dom.js";

// Renders the Markdown that descriptions use. It only ever makes elements and text nodes, so HTML in a
// description stays text, and an image is a link that loads nothing.

const INLINE =
  /(`+)(.+?)\1(?!`)|\*\*(.+?)\*\*|(?<![\w*])\*(\S[^*]*?)\*(?![\w*])|(?<!\w)_(\S[^_]*?)_(?!\w)|!?\[([^\]]{1,300})\]\(([^\s)]+)\)/g;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s+/;
const TABLE_RULE = /^[\s|:]*-[-\s|:]*$/;

/**
 * @param {string} text
 * @param {string} address
 */
function linkTo(text, address) {
  if (!/^https?:\/\//i.test(address)) return text;
  return Object.assign(element("a", "", text), { href: address, target: "_blank", rel: "noopener noreferrer" });
}

/**
 * @param {string} text
 * @returns {(Node | string)[]}
 */
function inlineParts(text) {
  const parts = [];
  let done = 0;
  for (const match of text.matchAll(INLINE)) {
    const [whole, , code, strong, starred, underlined, label, address] = match;
    parts.push(text.slice(done, match.index));
    if (code) parts.push(element("code", "", code));
    else if (strong) parts.push(element("strong", "", ...inlineParts(strong)));
    else if (label) parts.push(linkTo(label, address));
    else parts.push(element("em", "", starred ?? underlined));
    done = match.index + whole.length;
  }
  return [...parts, text.slice(done)];
}

/**
 * @param {string} line
 * @param {"th" | "td"} cell
 */
function tableRow(line, cell) {
  const texts = line.trim().replace(/^\||\|$/g, "").split("|");
  return element("tr", "", ...texts.map((text) => element(cell, "", ...inlineParts(text.trim()))));
}

/**
 * Takes the next block off the start of the lines.
 * @param {string[]} lines
 */
function takeBlock(lines) {
  /** @param {(line: string) => boolean} belongs */
  const takeWhile = (belongs) => {
    const end = lines.findIndex((line) => !belongs(line));
    return lines.splice(0, end < 0 ? lines.length : end);
  };
  const first = lines.shift() ?? "";
  if (/^\s*```/.test(first)) {
    const code = takeWhile((line) => !/^\s*```/.test(line));
    lines.shift();
    return element("pre", "expression", code.join("\n"));
  }
  if (/^\s*#+\s/.test(first)) return element("p", "", element("strong", "", ...inlineParts(first.replace(/^\s*#+\s+/, ""))));
  if (first.includes("|") && TABLE_RULE.test(lines[0] ?? "")) {
    const rows = takeWhile((line) => line.includes("|")).slice(1);
    return element("table", "", tableRow(first, "th"), ...rows.map((row) => tableRow(row, "td")));
  }
  const isList = LIST_ITEM.test(first);
  const rest = takeWhile((line) => /\S/.test(line) && !/^\s*(```|#+\s|\|)/.test(line) && (isList || !LIST_ITEM.test(line)));
  if (!isList) return element("p", "", ...inlineParts([first, ...rest].join(" ")));
  const items = [first, ...rest].join("\n").split(new RegExp(LIST_ITEM.source, "m")).slice(1);
  const tag = /^\s*\d/.test(first) ? "ol" : "ul";
  return element(tag, "", ...items.map((item) => element("li", "", ...inlineParts(item.replaceAll("\n", " ")))));
}

/** @param {string} text */
export function markdownElement(text) {
  const lines = text.split("\n");
  const made = element("div", "description");
  while (lines.length > 0) {
    if (lines[0].trim() === "") lines.shift();
    else made.append(takeBlock(lines));
  }
  return made;
}
