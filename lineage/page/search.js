import { byId, element } from "./dom.js";
import { kindMark } from "./drawing.js";
import { WHOLE } from "./graph.js";

const MOST_RESULTS = 40;

/**
 * From 0 for a name that is just the words to 2 for one that only holds them.
 * @param {string} name In lower case, as the words are.
 * @param {string[]} words
 */
function distance(name, words) {
  if (name.length < words.join("_").length + 1) return 0;
  return words.some((word) => name.startsWith(word)) ? 1 : 2;
}

/**
 * What has all the words, in any order: models, then other relations, then columns. A column must hold one of the
 * words itself, and its relation may hold the others. So `orders.tot` and `tot orders` find `orders.total`.
 * @param {import("./graph.js").Graph} graph
 * @param {string} query
 * @returns {{places: import("./graph.js").Place[], total: number}}
 */
function findPlaces(graph, query) {
  const words = query.toLowerCase().split(/[\s.]+/).filter(Boolean);
  const wantsColumns = query.trimEnd().endsWith(".");
  /** @type {import("./graph.js").Place[][]} */
  const ranks = [];
  let total = 0;
  /** @type {(rank: number, relation: number, column: number) => void} */
  const offer = (rank, relation, column) => {
    total++;
    if ((ranks[rank] ??= []).length < MOST_RESULTS) ranks[rank].push({ relation, column });
  };
  for (const relation of words.length > 0 ? graph.drawn : []) {
    const { kind, columns } = graph.relations[relation];
    const name = graph.relations[relation].name.toLowerCase();
    const rest = words.filter((word) => !name.includes(word));
    if (rest.length === 0) offer(distance(name, words) + (kind === "model" ? 0 : 3), relation, WHOLE);
    columns.forEach(([written], index) => {
      const column = written.toLowerCase();
      const own = words.filter((word) => column.includes(word));
      if ((own.length > 0 || wantsColumns) && rest.every((word) => own.includes(word)))
        offer(6 + distance(column, own), relation, index);
    });
  }
  return { places: ranks.flat().slice(0, MOST_RESULTS), total };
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
  let total = 0;
  let current = 0;

  /** @param {import("./graph.js").Place} place */
  const choose = (place) => {
    input.value = "";
    ({ places, total } = { places: [], total: 0 });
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
    list.replaceChildren(...places.map(option));
    if (total === 0 || total > places.length) {
      const text = `The first ${places.length} of ${total.toLocaleString("en")}. Add a word to narrow them down.`;
      const remark = element("li", "empty", total === 0 ? "Nothing has that name" : text);
      list.append(Object.assign(remark, { role: "option", ariaDisabled: "true" }));
    }
    list.children[current]?.scrollIntoView({ block: "nearest" });
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", list.hidden || total === 0 ? "" : `result-${current}`);
  };

  input.addEventListener("input", () => {
    ({ places, total } = findPlaces(graph, input.value));
    current = 0;
    show();
  });
  input.addEventListener("focus", show);
  input.addEventListener("blur", show);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // The input keeps the focus.
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") input.blur();
    if (list.hidden || places.length === 0) return;
    if (!["Enter", "ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Enter") return choose(places[current]);
    current = (current + places.length + (event.key === "ArrowDown" ? 1 : -1)) % places.length;
    show();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || document.activeElement === input) return;
    event.preventDefault();
    input.focus();
  });
}
