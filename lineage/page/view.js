import { WHOLE } from "./graph.js";

/**
 * All that the reader has chosen. The URL's fragment holds it, so that any view can be linked to.
 * @typedef {object} View
 * @property {import("./graph.js").Place | null} focus
 * @property {string} folder The one that the overview lists, or none.
 * @property {string} gone What the link asked for and the project lacks, or nothing.
 * @property {boolean} indirect
 * @property {boolean} all Draw all that the focus reaches, however much that is.
 * @property {number[]} expanded The relations that show all their columns.
 * @property {number[]} up A relation for each time that more of its parents were asked for, in order.
 * @property {number[]} down The same for children.
 */

const VIEW_LISTS = /** @type {const} */ (["expanded", "up", "down"]);

/**
 * What the graph lacks is left out and named, so an outdated link shows as much as it still can.
 * @param {import("./graph.js").Graph} graph
 * @param {string} fragment
 * @returns {View}
 */
export function parseView(graph, fragment) {
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  const drawn = new Set(graph.drawn);
  /** @param {string} field */
  const relationsIn = (field) =>
    fields
      .getAll(field)
      .map((id) => graph.indexes.get(id) ?? -1)
      .filter((index) => drawn.has(index));
  const [expanded, up, down] = VIEW_LISTS.map(relationsIn);
  /** @type {View} */
  const view = {
    focus: null,
    folder: fields.get("folder") ?? "",
    gone: fields.get("relation") ?? "",
    indirect: fields.get("indirect") === "1",
    all: fields.get("all") === "1",
    expanded,
    up,
    down,
  };
  for (const relation of relationsIn("relation")) {
    const column = graph.relations[relation].columns.findIndex(([name]) => name === fields.get("column"));
    view.focus = { relation, column: column < 0 ? WHOLE : column };
    view.gone = column < 0 && fields.has("column") ? `${graph.nameOf(view.focus)}.${fields.get("column")}` : "";
  }
  return view;
}

/**
 * @param {import("./graph.js").Graph} graph
 * @param {View} view
 */
export function fragmentOf(graph, view) {
  const fields = new URLSearchParams();
  if (view.focus) fields.set("relation", graph.relations[view.focus.relation].id);
  if (view.focus && view.focus.column !== WHOLE) fields.set("column", graph.column(view.focus).name);
  if (!view.focus && view.folder) fields.set("folder", view.folder);
  if (view.all) fields.set("all", "1");
  if (view.indirect) fields.set("indirect", "1");
  for (const field of VIEW_LISTS) {
    for (const relation of view[field]) fields.append(field, graph.relations[relation].id);
  }
  return `#${fields}`;
}
