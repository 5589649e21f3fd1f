import { button, byId, counted, element } from "./dom.js";
import { kindMark } from "./drawing.js";
import { WHOLE, isIndirect, keyOf } from "./graph.js";

/** @typedef {import("./graph.js").Place} Place */

const LONGEST_LIST = 200;

/**
 * Later lines of an expression still carry the indentation that they have in the file.
 * @param {string} text
 */
function dedented(text) {
  const [first, ...rest] = text.split("\n");
  const indent = Math.min(...rest.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return [first, ...rest.map((line) => line.slice(indent))].join("\n");
}

/** The panel that describes the focus. */
export class Details {
  #graph;
  #actions;

  /**
   * @param {import("./graph.js").Graph} graph
   * @param {import("./drawing.js").Actions} actions
   */
  constructor(graph, actions) {
    this.#graph = graph;
    this.#actions = actions;
  }

  /** @param {Place | null} place */
  show(place) {
    const panel = byId("details");
    panel.hidden = !place;
    const parts = !place
      ? []
      : place.column === WHOLE
        ? this.#ofRelation(place.relation)
        : this.#ofColumn(place);
    panel.replaceChildren(...parts.filter((part) => part !== null));
    panel.scrollTo(0, 0);
  }

  /** @param {number} index */
  #ofRelation(index) {
    const graph = this.#graph;
    const relation = graph.relations[index];
    const reason = relation.reason ? `: ${relation.reason.replaceAll("-", " ")}` : "";
    const status =
      relation.status === "complete"
        ? null
        : element("span", `chip ${relation.status}`, relation.status + reason);
    /** @param {number} other */
    const linkTo = (other) => this.#link({ relation: other, column: WHOLE }, "");
    return [
      element("p", "owner", kindMark(relation), relation.kind),
      element("h1", "", relation.name),
      element("p", "chips", status, relation.open ? element("span", "chip", "may have more columns") : null),
      ...(relation.keys ?? []).map((key) =>
        element("p", "grain", key.length ? `One row for each ${key.join(" and ")}` : "At most one row"),
      ),
      relation.description ? element("p", "description", relation.description) : null,
      relation.file ? element("p", "file", relation.file) : null,
      this.#list("Columns", [...relation.columns.keys()], (column) => {
        const { name, type } = graph.column({ relation: index, column });
        return button(
          "item",
          () => this.#actions.focus({ relation: index, column }),
          element("span", "name", name),
          element("span", "type", type.toLowerCase()),
        );
      }),
      this.#edges("Rows decided by", graph.edgesInto({ relation: index, column: WHOLE }), "from"),
      this.#list("Reads", relation.parents, linkTo),
      this.#list("Read by", graph.children[index], linkTo),
      this.#checks(graph.checks[index]),
    ];
  }

  /** @param {Place} place */
  #ofColumn(place) {
    const graph = this.#graph;
    const relation = graph.relations[place.relation];
    const whole = { relation: place.relation, column: WHOLE };
    const column = graph.column(place);
    /** @param {number} check */
    const readsIt = (check) =>
      graph.relations[check].reads?.some(
        ([owner, index]) => owner === place.relation && index === place.column,
      );
    return [
      button("owner", () => this.#actions.focus(whole), kindMark(relation), relation.name),
      element("h1", "", column.name),
      element(
        "p",
        "chips",
        element("span", "chip code", column.type || "unknown type"),
        column.notNull ? element("span", "chip", "not null") : null,
        column.assumed ? element("span", "chip", "assumed to exist") : null,
      ),
      column.description ? element("p", "description", column.description) : null,
      column.expression ? element("pre", "expression", dedented(column.expression)) : null,
      relation.file ? element("p", "file", relation.file + (column.line > 0 ? `:${column.line}` : "")) : null,
      this.#edges("Comes from", graph.edgesInto(place), "from"),
      this.#edges("Feeds", graph.edgesOutOf(place), "to"),
      this.#edges("Rows decided by", graph.edgesInto(whole), "from"),
      this.#checks(graph.checks[place.relation].filter(readsIt)),
    ];
  }

  /**
   * @template Item
   * @param {string} title
   * @param {Item[]} items
   * @param {(item: Item) => HTMLElement} render
   */
  #list(title, items, render) {
    if (items.length === 0) return null;
    const rest =
      items.length > LONGEST_LIST
        ? element("p", "file", `and ${counted(items.length - LONGEST_LIST, "other")}`)
        : null;
    const heading = element("h2", "", title, element("span", "count", String(items.length)));
    return element("section", "", heading, ...items.slice(0, LONGEST_LIST).map(render), rest);
  }

  /**
   * @param {string} title
   * @param {import("./graph.js").Edge[]} edges
   * @param {"from" | "to"} end
   */
  #edges(title, edges, end) {
    const sorted = edges.toSorted((first, second) => Number(isIndirect(first)) - Number(isIndirect(second)));
    /** @type {Map<string, import("./graph.js").Edge[]>} */
    const groups = new Map();
    for (const edge of sorted) {
      const key = `${keyOf(edge[end])}.${edge.field}`;
      groups.set(key, [...(groups.get(key) ?? []), edge]);
    }
    return this.#list(title, [...groups.values()], (group) => {
      const ways = group.map(({ via, certain }) => (certain ? "" : "maybe ") + via.replace("_", " "));
      return this.#link(group[0][end], ways.join(", "), end === "from" ? group[0].field : "");
    });
  }

  /** @param {number[]} checks */
  #checks(checks) {
    return this.#list("Tests and analyses", checks, (check) =>
      element("p", "item", element("span", "name", this.#graph.relations[check].name)),
    );
  }

  /**
   * @param {Place} place
   * @param {string} remark
   */
  #link(place, remark, field = "") {
    const owner = this.#graph.relations[place.relation].name;
    const parts =
      place.column === WHOLE
        ? [owner]
        : [
            element("span", "owner", `${owner}.`),
            element("wbr", ""),
            this.#graph.column(place).name + (field && `.${field}`),
          ];
    return button(
      "item",
      () => this.#actions.focus(place),
      element("span", "name", ...parts),
      element("span", "remark", remark),
    );
  }
}
