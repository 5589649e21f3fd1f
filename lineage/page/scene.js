import { MAY_READ, WHOLE, isIndirect, keyOf } from "./graph.js";

/**
 * @typedef {import("./graph.js").Graph} Graph
 * @typedef {import("./graph.js").Place} Place
 * @typedef {import("./graph.js").Edge} Edge
 * @typedef {import("./graph.js").Side} Side
 * @typedef {import("./view.js").View} View
 */

/**
 * The part of the graph that is drawn.
 * @typedef {object} Scene
 * @property {Card[]} cards
 * @property {Line[]} lines
 * @property {number} total How many cards there would be with no limit.
 * @typedef {object} Card
 * @property {number} relation
 * @property {number[]} rows The columns that it shows.
 * @property {Map<number, Side>} lit The columns on the path, and `WHOLE` if the path ends at its rows.
 * @property {Record<Side, number>} hidden How many of its neighbours are not drawn.
 * @typedef {{from: Place, to: Place, side: Side | null, indirect: boolean, title: string}} Line
 */

const SIDES = /** @type {const} */ (["up", "down"]);
/** A project of up to this many relations opens as a whole. */
const LARGEST_OVERVIEW = 60;
/** How many cards lie on each side of the focus before the reader asks for more. */
const CARDS_PER_SIDE = 20;
/** How many more one click brings. */
const CARDS_PER_CLICK = 60;

/**
 * Nothing for a project that is small enough to draw whole, and else its best connected relation.
 * @param {Graph} graph
 * @returns {Place | null}
 */
export function openingFocus(graph) {
  if (graph.drawn.length <= LARGEST_OVERVIEW) return null;
  /** @param {number} relation */
  const weight = (relation) =>
    SIDES.reduce((product, side) => product * (1 + Math.min(graph.neighbours(relation, side).length, 6)), 1);
  return {
    relation: graph.drawn.reduce((best, next) => (weight(next) > weight(best) ? next : best)),
    column: WHOLE,
  };
}

/**
 * The edges that lead to or from a column, through any number of hops.
 * @param {Graph} graph
 * @param {Place} start
 * @param {Side} side
 * @param {boolean} indirect
 */
function pathFrom(graph, start, side, indirect) {
  /** @type {Edge[]} */
  const path = [];
  const reached = new Map([[keyOf(start), start]]);
  for (const place of reached.values()) {
    for (const edge of side === "up" ? graph.edgesInto(place) : graph.edgesOutOf(place)) {
      if (isIndirect(edge) && edge.via !== MAY_READ && !indirect) continue;
      path.push(edge);
      const next = side === "up" ? edge.from : edge.to;
      if (!reached.has(keyOf(next))) reached.set(keyOf(next), next);
    }
  }
  if (side === "down" || !indirect) return path;
  const relations = new Set([...reached.values()].map((place) => place.relation));
  return path.concat([...relations].flatMap((relation) => graph.edgesInto({ relation, column: WHOLE })));
}

/**
 * @param {Edge[]} path
 * @param {Side} side
 * @returns {(relation: number) => number[]}
 */
function neighboursAlong(path, side) {
  /** @type {Map<number, Set<number>>} */
  const neighbours = new Map();
  for (const { from, to } of path) {
    const [near, far] = side === "up" ? [to, from] : [from, to];
    neighbours.set(near.relation, (neighbours.get(near.relation) ?? new Set()).add(far.relation));
  }
  return (relation) => [...(neighbours.get(relation) ?? [])];
}

/**
 * Nearest first.
 * @param {number} start
 * @param {(relation: number) => number[]} neighboursOf
 */
function reachedFrom(start, neighboursOf) {
  const reached = new Set([start]);
  for (const relation of reached) neighboursOf(relation).forEach((next) => reached.add(next));
  return [...reached];
}

/**
 * Between two cards that both show all their columns, every edge is drawn; between others, one line.
 * @param {Graph} graph
 * @param {View} view
 * @param {Set<number>} shown
 * @returns {Line[]}
 */
function plainLines(graph, view, shown) {
  return [...shown].flatMap((relation) => {
    const { columns, parents } = graph.relations[relation];
    const places = view.expanded.includes(relation) ? [WHOLE, ...columns.keys()] : [];
    const edges = places
      .flatMap((column) => graph.edgesInto({ relation, column }))
      .filter((edge) => view.indirect || !isIndirect(edge));
    return parents
      .filter((parent) => shown.has(parent))
      .flatMap((parent) => {
        const detailed = view.expanded.includes(parent)
          ? edges.filter((edge) => edge.from.relation === parent)
          : [];
        const whole = {
          from: { relation: parent, column: WHOLE },
          to: { relation, column: WHOLE },
          side: null,
          indirect: false,
          title: "",
        };
        return detailed.length > 0 ? detailed.map((edge) => lineOf(edge, null)) : [whole];
      });
  });
}

/**
 * @param {Edge} edge
 * @param {Side | null} side
 * @returns {Line}
 */
function lineOf(edge, side) {
  return { from: edge.from, to: edge.to, side, indirect: isIndirect(edge), title: edge.via };
}

/**
 * @param {Graph} graph
 * @param {View} view
 * @returns {Scene}
 */
export function buildScene(graph, view) {
  const { focus } = view;
  const traced = focus && focus.column !== WHOLE ? focus : null;
  const sides = SIDES.map((side) => {
    const path = traced ? pathFrom(graph, traced, side, view.indirect) : [];
    const neighboursOf = traced
      ? neighboursAlong(path, side)
      : (/** @type {number} */ relation) => graph.neighbours(relation, side);
    return {
      side,
      path,
      neighboursOf,
      reached: focus ? reachedFrom(focus.relation, neighboursOf) : graph.drawn,
    };
  });

  const shown = new Set(
    sides.flatMap(({ reached }) => (focus ? reached.slice(0, CARDS_PER_SIDE + 1) : reached)),
  );
  for (const { side, neighboursOf } of sides) {
    for (const relation of view[side]) {
      const hidden = neighboursOf(relation).filter((next) => !shown.has(next));
      hidden.slice(0, CARDS_PER_CLICK).forEach((next) => shown.add(next));
    }
  }

  /** @type {Map<number, Card>} */
  const cards = new Map(
    [...shown].map((relation) => [
      relation,
      { relation, rows: [], lit: new Map(), hidden: { up: 0, down: 0 } },
    ]),
  );
  const lines = traced ? [] : plainLines(graph, view, shown);
  for (const { side, path, neighboursOf } of sides) {
    for (const card of cards.values())
      card.hidden[side] = neighboursOf(card.relation).filter((next) => !shown.has(next)).length;
    for (const edge of path) {
      const end = side === "up" ? edge.from : edge.to;
      cards.get(end.relation)?.lit.set(end.column, side);
      if (shown.has(edge.from.relation) && shown.has(edge.to.relation)) lines.push(lineOf(edge, side));
    }
  }
  if (traced) cards.get(traced.relation)?.lit.set(traced.column, "up");
  for (const card of cards.values()) {
    const all = [...graph.relations[card.relation].columns.keys()];
    card.rows = view.expanded.includes(card.relation) ? all : all.filter((column) => card.lit.has(column));
  }
  return {
    cards: [...cards.values()],
    lines: lines.filter(({ from, to }) => from.relation !== to.relation),
    total: new Set([...shown, ...sides.flatMap(({ reached }) => reached)]).size,
  };
}
