import { derivationList, stepElements } from "./derivation.js";
import { button, byId, counted, element } from "./dom.js";
import { kindMark } from "./drawing.js";
import { WHOLE } from "./graph.js";
import { affectedList, hopsOf, linkOf, listOf } from "./lists.js";
import { markdownElement } from "./markdown.js";

// The panel that describes the focus, or else the project.

/**
 * @typedef {import("./graph.js").Place} Place
 * @typedef {import("./lists.js").Page} Page
 */

/** A longer description comes after the lists of neighbours. */
const LONGEST_LEAD = 240;

/**
 * @param {Page} page
 * @param {string} title
 * @param {number[]} relations
 * @param {(relation: number) => string} remarkOf
 */
function relationList(page, title, relations, remarkOf = () => "", first = 10) {
  return listOf(title, relations, (relation) => linkOf(page, { relation, column: WHOLE }, remarkOf(relation)), { first });
}

/**
 * @param {Page} page
 * @param {number} relation
 */
function rowsList(page, relation) {
  const hops = hopsOf(page.graph.edgesInto({ relation, column: WHOLE }), "from");
  return listOf("Rows decided by", hops, ({ place, ways, field }) => linkOf(page, place, ways, field), { first: 6 });
}

/**
 * @param {Page} page
 * @param {number[]} checks
 */
function checkList({ graph }, checks) {
  const render = (/** @type {number} */ check) => element("p", "item", element("span", "name", graph.relations[check].name));
  return listOf("Tests and analyses", checks, render, { first: 6 });
}

/**
 * @param {Page} page
 * @param {number} index
 */
function aboutRelation(page, index) {
  const { graph, actions } = page;
  const relation = graph.relations[index];
  const reason = relation.reason ? `: ${relation.reason.replaceAll("-", " ")}` : "";
  const status = relation.status === "complete" ? null : element("span", `chip ${relation.status}`, relation.status + reason);
  const description = relation.description ? markdownElement(relation.description) : null;
  const leads = (relation.description ?? "").length <= LONGEST_LEAD;
  /** @param {number} column */
  const columnItem = (column) => {
    const place = { relation: index, column };
    const { name, type } = graph.column(place);
    return button("item", () => actions.focus(place), element("span", "name", name), element("span", "type", type.toLowerCase()));
  };
  return [
    element("p", "owner", kindMark(relation), relation.kind),
    element("h1", "", relation.name),
    element("p", "chips", status, relation.open ? element("span", "chip", "may have more columns") : null),
    ...(relation.keys ?? []).map((key) => element("p", "grain", key.length ? `One row for each ${key.join(" and ")}` : "At most one row")),
    leads ? description : null,
    relation.file ? element("p", "file", relation.file) : null,
    relationList(page, "Reads", relation.parents),
    relationList(page, "Read by", graph.children[index]),
    leads ? null : element("section", "", element("div", "section-head", element("h2", "", "Description")), description),
    listOf("Columns", [...relation.columns.keys()], columnItem, { first: 100 }),
    rowsList(page, index),
    affectedList(page, { relation: index, column: WHOLE }),
    checkList(page, graph.checks[index]),
  ];
}

/**
 * @param {Page} page
 * @param {Place} place
 */
function aboutColumn(page, place) {
  const { graph, actions } = page;
  const relation = graph.relations[place.relation];
  const column = graph.column(place);
  /** @param {number} check */
  const readsIt = (check) => graph.relations[check].reads?.some(([owner, index]) => owner === place.relation && index === place.column);
  return [
    button("owner", () => actions.focus({ relation: place.relation, column: WHOLE }), kindMark(relation), relation.name),
    element("h1", "", column.name),
    element(
      "p",
      "chips",
      element("span", "chip code", column.type || "unknown type"),
      column.notNull ? element("span", "chip", "not null") : null,
      column.assumed ? element("span", "chip", "assumed to exist") : null,
    ),
    column.description ? markdownElement(column.description) : null,
    relation.file ? element("p", "file", relation.file + (column.line > 0 ? `:${column.line}` : "")) : null,
    ...stepElements(graph, place),
    graph.isOnlySteered(place) ? element("p", "hint", "No column gives its value. Those below only decide which value it takes.") : null,
    derivationList(page, place),
    affectedList(page, place),
    rowsList(page, place.relation),
    checkList(page, graph.checks[place.relation].filter(readsIt)),
  ];
}

/**
 * Where a newcomer can start: at what the project is for, and at what most of it rests on.
 * @param {Page} page
 * @param {string} title
 * @param {number[]} relations Those of the project, or of one folder.
 */
function aboutRelations(page, title, relations) {
  const { graph } = page;
  /** @type {(relation: number) => number} */
  const readers = (relation) => graph.children[relation].length;
  /** @type {(relation: number) => number} */
  const parents = (relation) => graph.relations[relation].parents.length;
  const models = relations.filter((relation) => graph.relations[relation].kind === "model");
  const exposures = relations.filter((relation) => graph.relations[relation].kind === "exposure");
  const mostRead = models.filter((model) => readers(model) > 1).sort((a, b) => readers(b) - readers(a));
  const ends = models.filter((model) => readers(model) === 0).sort((a, b) => parents(b) - parents(a));
  const isFolder = relations !== graph.drawn;
  return [
    element("h1", "", title),
    isFolder ? null : element("p", "hint", "Data flows from left to right. Choose a card, or press / to find a model or a column."),
    isFolder ? null : relationList(page, "Exposures", exposures, undefined, 6),
    relationList(page, "Most read", mostRead, (model) => counted(readers(model), "reader"), 6),
    relationList(page, "Final models", ends, (model) => `reads ${parents(model)}`, 6),
    isFolder ? relationList(page, "All", relations, undefined, 100) : null,
  ];
}

/**
 * @param {Page} page
 * @param {Place | null} focus
 * @param {{title: string, relations: number[]}} otherwise What to describe if there is no focus.
 */
export function showDetails(page, focus, otherwise) {
  const parts = !focus
    ? aboutRelations(page, otherwise.title, otherwise.relations)
    : focus.column === WHOLE
      ? aboutRelation(page, focus.relation)
      : aboutColumn(page, focus);
  const panel = byId("details");
  panel.replaceChildren(...parts.filter((part) => part !== null));
  panel.scrollTop = 0;
}
