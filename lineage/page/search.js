import { byId, element } from "./dom.js";
import { kindMark } from "./drawing.js";
import { WHOLE } from "./graph.js";

const MOST_RESULTS = 40;

/**
 * From 0 for the very name to 2 for a name that only holds the text, and Infinity for no match.
 * @param {string} name
 * @param {string} text In lower case.
 */
function distance(name, text) {
  const start = name.toLowerCase().indexOf(text);
  if (start !== 0) return start < 0 ? Infinity : 2;
  return name.length === text.length ? 0 : 1;
}

/**
 * The best matches first, and relations before columns. `orders.tot` and `orders tot` look in `orders` alone.
 * @param {import("./graph.js").Graph} graph
 * @param {string} query
 * @returns {import("./graph.js").Place[]}
 */
function findPlaces(graph, query) {
  const text = query.trimStart().toLowerCase();
  const [, owner, member] = text.match(/^(.+)[. ](.*)$/) ?? [];
  /** @type {import("./graph.js").Place[][]} */
  const ranks = [];
  /** @type {(rank: number, relation: number, column: number) => void} */
  const offer = (rank, relation, column) => {
    if (rank < Infinity && (ranks[rank] ??= []).length < MOST_RESULTS) ranks[rank].push({ relation, column });
  };
  for (const relation of graph.drawn) {
    const { name, columns } = graph.relations[relation];
    offer(2 * distance(name, text.trimEnd()), relation, WHOLE);
    const ownerDistance = owner ? distance(name, owner) : Infinity;
    columns.forEach(([column], index) => {
      const qualified = ownerDistance < Infinity ? ownerDistance + distance(column, member) : Infinity;
      offer(2 * Math.min(distance(column, text), qualified) + 1, relation, index);
    });
  }
  return ranks.flat().slice(0, MOST_RESULTS);
}

/**
 * @param {import("./graph.js").Graph} graph
 * @param {import("./drawing.js").Actions} actions
 */
export function startSearch(graph, actions) {
  const input = /** @type {HTMLInputElement} */ (byId("search"));
  const list = byId("results");
  /** @type {import("./graph.js").Place[]} */
  let places = [];
  let current = 0;

  /** @param {import("./graph.js").Place} place */
  const choose = (place) => {
    input.value = "";
    input.blur();
    actions.focus(place);
  };
  /** @type {(place: import("./graph.js").Place, index: number) => HTMLElement} */
  const option = (place, index) => {
    const relation = graph.relations[place.relation];
    const column = place.column === WHOLE ? null : graph.column(place);
    const name = column
      ? element("span", "name", element("span", "owner", `${relation.name}.`), column.name)
      : element("span", "name", relation.name);
    const item = element(
      "li",
      "",
      kindMark(relation),
      name,
      element("span", "type", column ? column.type.toLowerCase() : relation.kind),
    );
    Object.assign(item, { id: `result-${index}`, role: "option", ariaSelected: String(index === current) });
    item.addEventListener("click", () => choose(place));
    return item;
  };
  const show = () => {
    list.hidden = document.activeElement !== input || input.value.trim() === "";
    list.replaceChildren(
      ...(places.length > 0 ? places.map(option) : [element("li", "empty", "Nothing has that name")]),
    );
    list.children[current]?.scrollIntoView({ block: "nearest" });
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", `result-${current}`);
  };

  input.addEventListener("input", () => {
    places = input.value.trim() === "" ? [] : findPlaces(graph, input.value);
    current = 0;
    show();
  });
  input.addEventListener("focus", show);
  input.addEventListener("blur", show);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // The input keeps the focus.
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") input.blur();
    if (list.hidden || places.length === 0) return;
    if (event.key === "Enter") choose(places[current]);
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    current = (current + places.length + (event.key === "ArrowDown" ? 1 : -1)) % places.length;
    show();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || document.activeElement === input) return;
    event.preventDefault();
    input.focus();
  });
}
