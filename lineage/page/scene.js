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
 * @property {Set<number>} core The focus and those of its neighbours that are drawn.
 * @property {Map<number, number>} [layers] The layer of each card, where that is not the layout's to choose.
 * @typedef {object} Card
 * @property {number} relation
 * @property {number[]} rows The columns that it shows.
 * @property {Map<number, Side>} lit The columns on the path, and `WHOLE` if the path ends at its rows.
 * @property {Record<Side, number>} hidden How many of its neighbours are not drawn.
 * @typedef {{from: Place, to: Place, side: Side | null, indirect: boolean, guess: boolean, title: string}} Line
 */

const SIDES = /** @type {const} */ (["up", "down"]);
/** How many cards lie on each side of the focus before the reader asks for more. So many fit in a window. */
const CARDS_PER_SIDE = 12;
/** How many more one click brings. */
const CARDS_PER_CLICK = 60;
/** Beyond this the browser takes seconds to draw them. */
export const MOST_CARDS = 600;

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
      const isAllThereIs = edge.via === MAY_READ || graph.isOnlySteered(edge.to);
      if (isIndirect(edge) && !isAllThereIs && !indirect) continue;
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
 * How many hops away each relation is, nearest first.
 * @param {number} start
 * @param {(relation: number) => number[]} neighboursOf
 */
function reachedFrom(start, neighboursOf) {
  const hops = new Map([[start, 0]]);
  for (const [relation, count] of hops) {
    for (const next of neighboursOf(relation)) if (!hops.has(next)) hops.set(next, count + 1);
  }
  return hops;
}

/**
 * The neighbours, and beyond them only whole ranks, since half of one would mislead.
 * @param {Map<number, number>} hops
 * @param {number} most
 */
function nearest(hops, most) {
  const all = [...hops];
  const firstLeftOut = all[most + 1]?.[1] ?? Infinity;
  return all
    .slice(0, most + 1)
    .filter(([, count]) => count <= 1 || count < firstLeftOut)
    .map(([relation]) => relation);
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
          guess: false,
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
  const guess = !edge.certain || edge.via === MAY_READ;
  const title = (edge.certain ? "" : "maybe ") + edge.via;
  return { from: edge.from, to: edge.to, side, indirect: isIndirect(edge), guess, title };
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
      hops: focus ? reachedFrom(focus.relation, neighboursOf) : new Map(graph.drawn.map((index) => [index, 0])),
    };
  });

  const most = view.all || !focus ? MOST_CARDS : traced ? 2 * CARDS_PER_SIDE : CARDS_PER_SIDE;
  const shown = new Set(sides.flatMap(({ hops }) => nearest(hops, most)));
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
  const reached = sides.flatMap(({ side, hops }) =>
    [...hops].map(([relation, count]) => /** @type {const} */ ([relation, side === "up" ? -count : count])),
  );
  const ranks = new Map(reached.filter(([relation]) => shown.has(relation)));
  const scene = {
    cards: [...cards.values()],
    lines: lines.filter(({ from, to }) => from.relation !== to.relation),
    total: new Set([...shown, ...reached.map(([relation]) => relation)]).size,
    core: new Set([...ranks].filter(([, rank]) => Math.abs(rank) <= 1).map(([relation]) => relation)),
  };
  const isPlain = focus && !traced && !view.all && ranks.size === shown.size;
  return isPlain ? byRank(scene, ranks) : scene;
}

/**
 * Where a model's parents also read each other, drawing all those lines would push some far to the left. So each
 * card stands by its distance from the focus, and only the lines that lead towards or away from that are drawn.
 * @param {Scene} scene
 * @param {Map<number, number>} ranks Negative upstream.
 * @returns {Scene}
 */
function byRank(scene, ranks) {
  const first = Math.min(...ranks.values());
  const layers = new Map([...ranks].map(([relation, rank]) => [relation, rank - first]));
  const lines = scene.lines.filter(({ from, to }) => layers.get(to.relation) === (layers.get(from.relation) ?? 0) + 1);
  return lines.length === scene.lines.length ? scene : { ...scene, lines, layers };
}
