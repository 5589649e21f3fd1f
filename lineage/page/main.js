import { Camera } from "./camera.js";
import { Details } from "./details.js";
import { byId, counted } from "./dom.js";
import { draw } from "./drawing.js";
import { Graph, WHOLE } from "./graph.js";
import { buildScene, openingFocus } from "./scene.js";
import { startSearch } from "./search.js";
import { fragmentOf, parseView } from "./view.js";

/** @type {import("./graph.js").PageData} */
const data = JSON.parse(byId("data").textContent ?? "");
const graph = new Graph(data.relations);
const camera = new Camera();
const indirectSwitch = /** @type {HTMLInputElement} */ (byId("indirect"));

/** @type {import("./view.js").View} */
let view;
/** @type {Map<number, import("./drawing.js").Rectangle>} */
let rectangles = new Map();

/** @type {import("./drawing.js").Actions} */
const actions = {
  focus(place) {
    view = {
      ...view,
      focus: place,
      expanded: place.column === WHOLE ? [place.relation] : [],
      up: [],
      down: [],
    };
    history.pushState(null, "", fragmentOf(graph, view));
    render();
  },
  toggleColumns(relation) {
    const others = view.expanded.filter((other) => other !== relation);
    view.expanded = view.expanded.includes(relation) ? others : [...others, relation];
    adjust(relation);
  },
  showMore(relation, side) {
    view[side].push(relation);
    adjust(relation);
  },
};
const details = new Details(graph, actions);

/** @param {number} [steady] The relation whose card stays where it is. With none, the camera fits the scene. */
function render(steady) {
  const scene = buildScene(graph, view);
  const before = rectangles.get(steady ?? -1);
  details.show(view.focus);
  rectangles = draw(graph, view, scene, actions);
  const after = rectangles.get(steady ?? -1);
  if (before && after) {
    camera.follow(before, after);
  } else {
    camera.fit([...rectangles.values()], rectangles.get(view.focus?.relation ?? -1));
  }
  indirectSwitch.checked = view.indirect;
  byId("legend").hidden = !view.focus || view.focus.column === WHOLE;
  byId("notice").textContent =
    scene.cards.length < scene.total
      ? `Showing the nearest ${scene.cards.length} of ${counted(scene.total, "relation")}`
      : "";
  if (scene.total === 0) byId("notice").textContent = "There is nothing to draw";
}

/**
 * For a change that is too small to be a step in the browser's history.
 * @param {number} [steady]
 */
function adjust(steady) {
  history.replaceState(null, "", fragmentOf(graph, view));
  render(steady);
}

function followFragment() {
  view = parseView(graph, location.hash);
  view.focus ??= openingFocus(graph);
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
byId("zoom-fit").addEventListener("click", () => camera.fit([...rectangles.values()]));
addEventListener("hashchange", followFragment);
startSearch(graph, actions);
followFragment();
