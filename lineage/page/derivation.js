import { element } from "./dom.js";
import { keyOf } from "./graph.js";
import { hopsOf, linkOf, listOf } from "./lists.js";

/**
 * @typedef {import("./graph.js").Place} Place
 * @typedef {import("./lists.js").Page} Page
 */

const DEEPEST_INDENT = 5;
const LONGEST_LINE = 90;
/** A longer expression shows only its start, until it is opened. */
const LONGEST_OPEN = 500;

/**
 * Starts a line at each arm of a CASE.
 * @param {string} sql
 */
function withArmsApart(sql) {
  return sql.replace(/'[^']*'|"[^"]*"| (when|else) /gi, (match, word) => (word ? `\n  ${word} ` : match));
}

/**
 * @param {HTMLElement} made
 * @param {number} depth
 */
function indented(made, depth) {
  made.style.setProperty("--depth", String(Math.min(depth, DEEPEST_INDENT)));
  return made;
}

/**
 * The steps within one relation by which the column gets its value, the last first.
 * @param {import("./graph.js").Graph} graph
 * @param {Place} place
 */
export function stepElements(graph, place) {
  const column = graph.column(place);
  return column.steps.map(([name, sql, depth, line, context]) => {
    const isOwn = depth === 0 && name.toLowerCase() === column.name.toLowerCase();
    const label = () => (isOwn ? null : element("span", "owner", `${name} = `));
    const code = element("pre", "expression", label(), sql.length > LONGEST_LINE ? withArmsApart(sql) : sql);
    const start = element("summary", "expression", label(), `${[...sql].slice(0, LONGEST_LINE).join("")}…`);
    const where = element("p", "where", [context, `line ${line}`].filter(Boolean).join(", "));
    return indented(element("div", "step", sql.length > LONGEST_OPEN ? element("details", "", start, code) : code, where), depth);
  });
}

/**
 * Every column upstream, each below the one that reads it, with its own steps.
 * @param {Page} page
 * @param {Place} start
 */
export function derivationList(page, start) {
  const { graph } = page;
  const seen = new Set([keyOf(start)]);
  // A chain without a fork stays at one depth, so that it reads straight down.
  /** @type {(place: Place, depth: number) => (ReturnType<typeof hopsOf>[number] & {depth: number, isFork: boolean})[]} */
  const below = (place, depth) =>
    hopsOf(graph.edgesInto(place), "from")
      .map((hop, _, all) => ({ ...hop, depth: all.length > 1 && place !== start ? depth + 1 : depth, isFork: all.length > 1 }))
      .reverse();
  const entries = [];
  const pending = below(start, 0);
  for (let hop = pending.pop(); hop; hop = pending.pop()) {
    const isNew = !seen.has(keyOf(hop.place));
    seen.add(keyOf(hop.place));
    entries.push({ ...hop, isNew });
    if (isNew) pending.push(...below(hop.place, hop.depth));
  }
  return listOf(
    "Comes from",
    entries,
    ({ place, field, ways, depth, isFork, isNew }) => {
      const link = linkOf(page, place, isNew ? ways : `${ways}, see above`, field);
      return indented(element("div", isFork ? "hop fork" : "hop", link, ...(isNew ? stepElements(graph, place) : [])), depth);
    },
    { first: 30 },
  );
}
