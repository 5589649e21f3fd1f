import { Camera } from "./camera.js";
import { showDetails } from "./details.js";
import { byId, counted } from "./dom.js";
import { draw } from "./drawing.js";
import { Graph, WHOLE, keyOf } from "./graph.js";
import { LARGEST_WHOLE, overviewOf } from "./overview.js";
import { MOST_CARDS, buildScene } from "./scene.js";
import { startSearch } from "./search.js";
import { fragmentOf, parseView } from "./view.js";

/** @type {import("./graph.js").PageData} */
const data = JSON.parse(byId("data").textContent ?? "");
const graph = new Graph(data.relations);
const overview = graph.drawn.length > LARGEST_WHOLE ? overviewOf(graph) : null;
const camera = new Camera();
const indirectSwitch = /** @type {HTMLInputElement} */ (byId("indirect"));

/** A model with more columns opens without them, so that its neighbours stay in view. */
const MOST_OPEN_COLUMNS = 20;

/** @type {import("./view.js").View} */
let view;
/** @type {Map<number, import("./drawing.js").Rectangle>} */
let rectangles = new Map();
/** @type {Set<number>} */
let core = new Set();

/** @type {import("./drawing.js").Actions} */
const actions = {
  focus(place) {
    const opens = place.column === WHOLE && graph.relations[place.relation].columns.length <= MOST_OPEN_COLUMNS;
    go({ focus: place, expanded: opens ? [place.relation] : [] }, keyOf(place));
  },
  toggleColumns(relation) {
    const others = view.expanded.filter((other) => other !== relation);
    view.expanded = view.expanded.includes(relation) ? others : [...others, relation];
    adjust(relation);
    giveFocus(`${relation}:toggle`);
  },
  showMore(relation, side) {
    view[side].push(relation);
    adjust(relation);
    giveFocus(keyOf({ relation, column: WHOLE }));
  },
};

/** @type {import("./drawing.js").Actions} */
const folderActions = {
  ...actions,
  focus: (place) => go({ folder: overview?.graph.nameOf(place) }, keyOf(place)),
};

/**
 * Drawing replaces the element that had the keyboard's focus.
 * @param {string} key
 */
function giveFocus(key) {
  const target = document.querySelector(`#cards [data-key="${key}"]`);
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/**
 * A step in the browser's history.
 * @param {Partial<import("./view.js").View>} change
 * @param {string} key Of the element that gets the keyboard's focus.
 */
function go(change, key) {
  view = { ...parseView(graph, ""), indirect: view.indirect, ...change };
  history.pushState(null, "", fragmentOf(graph, view));
  render();
  giveFocus(key);
}

/**
 * For a change that is too small to be a step in the browser's history.
 * @param {number} [steady]
 */
function adjust(steady) {
  history.replaceState(null, "", fragmentOf(graph, view));
  renderCanvas(steady);
}

function fit() {
  const near = [...rectangles].filter(([relation]) => core.has(relation)).map(([, rectangle]) => rectangle);
  camera.fit([...rectangles.values()], near, rectangles.get(view.focus?.relation ?? -1));
}

/** @param {import("./scene.js").Scene} scene */
function showNotice({ cards, total, layers }) {
  const remarks = [
    view.gone && `This project has no ${view.gone}.`,
    total === 0 && "There is nothing to draw.",
    cards.length < total && `Showing the nearest ${cards.length} of ${counted(total, "relation")}.`,
    layers && "Some lines between neighbours are left out.",
  ].filter(Boolean);
  byId("remark").textContent = remarks.join(" ");
  byId("notice").hidden = remarks.length === 0;
  byId("show-all").hidden = view.all || (cards.length === total && !layers);
  byId("show-all").textContent = total > MOST_CARDS ? "Show many more" : "Show all";
}

/** @param {number} [steady] The relation whose card stays where it is. With none, the camera fits the scene. */
function renderCanvas(steady) {
  const folders = view.focus ? null : overview?.graph;
  const scene = buildScene(folders ?? graph, view);
  const before = rectangles.get(steady ?? -1);
  const folder = { relation: folders?.indexes.get(view.folder) ?? -1, column: WHOLE };
  rectangles = folders ? draw(folders, { ...view, focus: folder }, scene, folderActions) : draw(graph, view, scene, actions);
  core = scene.core;
  const after = rectangles.get(steady ?? -1);
  if (before && after) camera.follow(before, after);
  else fit();
  indirectSwitch.checked = view.indirect;
  byId("legend").hidden = !view.focus || view.focus.column === WHOLE;
  showNotice(scene);
}

function render() {
  const members = overview?.members.get(view.folder);
  showDetails({ graph, actions }, view.focus, { title: members ? view.folder : data.title, relations: members ?? graph.drawn });
  renderCanvas();
}

function followFragment() {
  view = parseView(graph, location.hash);
  render();
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

const models = data.relations.filter(({ kind }) => kind === "model" || kind === "snapshot");
const columnCount = models.reduce((count, { columns }) => count + columns.length, 0);
document.title = `${data.title} · lineage`;
byId("title").textContent = data.title;
byId("figures").textContent = [
  counted(models.length, "model"),
  counted(columnCount, "column"),
  data.dialect,
].join(" · ");

indirectSwitch.addEventListener("change", () => {
  view.indirect = indirectSwitch.checked;
  adjust();
});
byId("theme").addEventListener("click", switchTheme);
byId("zoom-in").addEventListener("click", () => camera.zoom(1.25));
byId("zoom-out").addEventListener("click", () => camera.zoom(0.8));
byId("zoom-fit").addEventListener("click", fit);
byId("viewport").addEventListener("keydown", ({ key, ctrlKey, metaKey }) => key === "0" && !ctrlKey && !metaKey && fit());
byId("show-all").addEventListener("click", () => {
  view.all = true;
  adjust();
  if (view.focus) giveFocus(keyOf(view.focus));
});
addEventListener("hashchange", followFragment);
startSearch(graph, actions);
followFragment();
