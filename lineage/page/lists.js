import { button, element } from "./dom.js";
import { WHOLE, isIndirect, keyOf } from "./graph.js";

// The parts that the panel is made of.

/**
 * @typedef {import("./graph.js").Place} Place
 * @typedef {{graph: import("./graph.js").Graph, actions: import("./drawing.js").Actions}} Page
 */

/**
 * A titled list, which shows its first items and a button for the rest. Nothing if it has none.
 * @template Item
 * @param {string} title
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} render
 * @param {{first?: number, tool?: HTMLElement}} options
 */
export function listOf(title, items, render, { first = 12, tool } = {}) {
  if (items.length === 0) return null;
  const count = items.length > first + 2 ? first : items.length;
  const heading = element("h2", "", title, element("span", "count", items.length.toLocaleString("en")));
  const section = element("section", "", element("div", "section-head", heading, tool ?? null), ...items.slice(0, count).map(render));
  if (count === items.length) return section;
  const showRest = () => {
    const rest = items.slice(count).map(render);
    more.remove();
    for (const item of rest) section.append(item);
    (rest[0].querySelector("button") ?? rest[0]).focus();
  };
  const more = button("link", showRest, `Show the other ${(items.length - count).toLocaleString("en")}`);
  section.append(more);
  return section;
}

/**
 * @param {Page} page
 * @param {Place} place
 */
export function linkOf({ graph, actions }, place, remark = "", field = "") {
  const owner = graph.relations[place.relation].name;
  const parts =
    place.column === WHOLE
      ? [owner]
      : [element("span", "owner", `${owner}.`), element("wbr", ""), graph.column(place).name + (field && `.${field}`)];
  return button("item", () => actions.focus(place), element("span", "name", ...parts), element("span", "remark", remark));
}

/**
 * One entry for each place at that end of the edges, with all the ways in which it is joined. Direct ones come first.
 * @param {import("./graph.js").Edge[]} edges
 * @param {"from" | "to"} end
 */
export function hopsOf(edges, end) {
  const sorted = edges.toSorted((first, second) => Number(isIndirect(first)) - Number(isIndirect(second)));
  return [...Map.groupBy(sorted, (edge) => `${keyOf(edge[end])}.${edge.field}`).values()].map((group) => ({
    place: group[0][end],
    field: end === "from" ? group[0].field : "",
    ways: group.map(({ via, certain }) => (certain ? "" : "maybe ") + via.replace("_", " ")).join(", "),
  }));
}

/**
 * All that a change to the place could affect, with a button that copies the names.
 * @param {Page} page
 * @param {Place} start
 */
export function affectedList(page, start) {
  const places = page.graph.affectedBy(start);
  const copy = () => {
    // A page that is opened from a file or in an editor's frame may not use `navigator.clipboard`.
    const names = places.map((place) => page.graph.nameOf(place)).join("\n");
    /** @param {ClipboardEvent} event */
    const fill = (event) => {
      event.clipboardData?.setData("text/plain", names);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    tool.textContent = document.execCommand("copy") ? "Copied" : "The browser does not allow copying";
    document.removeEventListener("copy", fill);
  };
  const tool = button("link", copy, "Copy the list");
  const hops = hopsOf(page.graph.edgesOutOf(start), "to");
  const ways = new Map(start.column === WHOLE ? [] : hops.map(({ place, ways }) => [keyOf(place), ways]));
  const render = (/** @type {Place} */ place) =>
    linkOf(page, place, ways.get(keyOf(place)) ?? (place.column === WHOLE && start.column !== WHOLE ? "all of it" : ""));
  return listOf("Affects", places, render, { tool, first: start.column === WHOLE ? 5 : 12 });
}
