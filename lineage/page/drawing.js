import { button, byId, counted, element, shortened } from "./dom.js";
import { WHOLE, keyOf } from "./graph.js";
import { layOut } from "./layout.js";

/**
 * What a click can ask for.
 * @typedef {object} Actions
 * @property {(place: import("./graph.js").Place) => void} focus
 * @property {(relation: number) => void} toggleColumns
 * @property {(relation: number, side: import("./graph.js").Side) => void} showMore
 * @typedef {{x: number, y: number, width: number, height: number}} Rectangle
 */

// In pixels. graph.css gives cards the same heights.
const HEAD_HEIGHT = 46;
const ROW_HEIGHT = 24;
const ROWS_PADDING = 9;
const LAYER_GAP = 64;

/**
 * The icon of a relation's kind.
 * @param {import("./graph.js").Relation} relation
 */
export function kindMark(relation) {
  const mark = element("span", `mark ${relation.kind}`);
  mark.title = relation.kind;
  mark.ariaHidden = "true";
  return mark;
}

/**
 * @param {import("./graph.js").Graph} graph
 * @param {import("./view.js").View} view
 * @param {import("./scene.js").Card} card
 * @param {Actions} actions
 */
function cardElement(graph, view, card, actions) {
  const { relation: index } = card;
  const relation = graph.relations[index];
  const isFocus = view.focus?.relation === index;
  const isExpanded = view.expanded.includes(index);

  const status =
    relation.status === "complete" ? null : element("span", `status ${relation.status}`, relation.status);
  const size = relation.columns.length > 0 ? ` · ${counted(relation.columns.length, "column")}` : "";
  const heading = element(
    "span",
    "heading",
    element("span", "name", shortened(relation.name)),
    element("span", "about", relation.about ?? relation.kind + size, status),
  );
  const title = button(
    "title",
    () => actions.focus({ relation: index, column: WHOLE }),
    kindMark(relation),
    heading,
  );
  title.title = relation.name;
  title.dataset.key = keyOf({ relation: index, column: WHOLE });
  const toggle = button("toggle", () => actions.toggleColumns(index));
  toggle.ariaLabel = `Columns of ${relation.name}`;
  toggle.dataset.key = `${index}:toggle`;
  toggle.ariaExpanded = String(isExpanded);
  const head = element(
    "div",
    `head ${card.lit.get(WHOLE) ?? ""}`,
    title,
    relation.columns.length > 0 ? toggle : null,
  );

  const rows = card.rows.map((column) => {
    const place = { relation: index, column };
    const { name, type } = graph.column(place);
    const state = isFocus && view.focus?.column === column ? "chosen" : (card.lit.get(column) ?? "");
    const row = button(
      `row ${state}`,
      () => actions.focus(place),
      element("span", "name", shortened(name)),
      element("span", "type", type.toLowerCase()),
    );
    row.title = `${name} ${type}`;
    row.dataset.key = keyOf(place);
    return row;
  });
  const made = element(
    "div",
    isFocus ? "card focus" : "card",
    head,
    rows.length > 0 ? element("div", "rows", ...rows) : null,
  );
  made.dataset.relation = relation.id;
  for (const side of /** @type {const} */ (["up", "down"])) {
    if (card.hidden[side] === 0) continue;
    const more = button(`more ${side}`, () => actions.showMore(index, side), `+${card.hidden[side]}`);
    more.title = `Show more ${side}stream`;
    made.append(more);
  }
  return made;
}

/**
 * Level at each point, and curved between them.
 * @param {number[][]} points
 */
function curveThrough(points) {
  const steps = points.slice(1).map(([x, y], index) => {
    const [lastX, lastY] = points[index];
    const bend = Math.max(Math.abs(x - lastX) / 2, x < lastX ? LAYER_GAP : 0);
    return `C${lastX + bend} ${lastY} ${x - bend} ${y} ${x} ${y}`;
  });
  return `M${points[0].join(" ")}${steps.join("")}`;
}

/**
 * Replaces the cards and lines on the canvas, and returns where each card now lies.
 * @param {import("./graph.js").Graph} graph
 * @param {import("./view.js").View} view
 * @param {import("./scene.js").Scene} scene
 * @param {Actions} actions
 * @returns {Map<number, Rectangle>}
 */
export function draw(graph, view, scene, actions) {
  const cards = new Map(scene.cards.map((card) => [card.relation, card]));
  const elements = new Map(
    scene.cards.map((card) => [card.relation, cardElement(graph, view, card, actions)]),
  );
  byId("cards").replaceChildren(...elements.values());

  /** @type {(card: import("./scene.js").Card | undefined, column: number) => number} */
  const portOf = (card, column) => {
    const row = card?.rows.indexOf(column) ?? -1;
    return row < 0 ? HEAD_HEIGHT / 2 : HEAD_HEIGHT + (ROWS_PADDING + 1) / 2 + (row + 0.5) * ROW_HEIGHT;
  };
  const boxes = scene.cards.map((card) => {
    const ports = [...(card.lit.size > 0 ? card.lit.keys() : [WHOLE])].map((column) => portOf(card, column));
    const height = HEAD_HEIGHT + (card.rows.length > 0 ? ROWS_PADDING + card.rows.length * ROW_HEIGHT : 0);
    return { id: card.relation, height, anchor: ports.reduce((sum, port) => sum + port) / ports.length };
  });
  /** @type {Map<string, import("./layout.js").Link>} */
  const links = new Map(
    scene.lines.map(({ from, to }) => [`${from.relation}>${to.relation}`, [from.relation, to.relation]]),
  );
  const { slots, layers, lanesOf } = layOut(boxes, [...links.values()], scene.layers);

  // A layer is as wide as its widest card, and the gap after it grows with the number of lines in it.
  const widths = layers.map(() => 0);
  for (const [id, slot] of slots)
    widths[slot.layer] = Math.max(widths[slot.layer], (elements.get(id)?.offsetWidth ?? 0) + 1);
  const lefts = [0];
  layers.forEach((layer, index) => {
    const crossing = layer.reduce((count, slot) => count + slot.right.length, 0);
    lefts.push(
      lefts[index] + widths[index] + LAYER_GAP + Math.min(Math.max(crossing - 6, 0) * 4, 2 * LAYER_GAP),
    );
  });
  const rectangles = new Map(
    [...slots].map(([id, { layer, y, height }]) => [
      id,
      { x: lefts[layer], y, width: widths[layer], height },
    ]),
  );
  for (const [id, { x, y, width }] of rectangles) {
    elements.get(id)?.setAttribute("style", `left: ${x}px; top: ${y}px; width: ${width}px`);
  }

  // Where two columns are joined in several ways, the direct line is the one drawn.
  const sorted = scene.lines.toSorted((first, second) => Number(second.indirect) - Number(first.indirect));
  const lines = new Map(sorted.map((line) => [`${keyOf(line.from)}>${keyOf(line.to)}`, line]));
  const paths = [...lines.values()].map(({ from, to, side, indirect, guess, title }) => {
    const start = /** @type {Rectangle} */ (rectangles.get(from.relation));
    const end = /** @type {Rectangle} */ (rectangles.get(to.relation));
    const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
    path.setAttribute("class", `${side ?? ""} ${indirect ? "indirect" : ""} ${guess ? "guess" : ""}`);
    path.setAttribute(
      "d",
      curveThrough([
        [start.x + start.width, start.y + portOf(cards.get(from.relation), from.column)],
        ...lanesOf(from.relation, to.relation).flatMap(({ layer, y }) => [
          [lefts[layer], y],
          [lefts[layer] + widths[layer], y],
        ]),
        [end.x, end.y + portOf(cards.get(to.relation), to.column)],
      ]),
    );
    if (title) path.appendChild(document.createElementNS(path.namespaceURI, "title")).textContent = title;
    return path;
  });
  byId("edges").replaceChildren(...paths);
  return rectangles;
}
