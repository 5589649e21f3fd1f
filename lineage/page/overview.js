import { counted } from "./dom.js";
import { Graph } from "./graph.js";

/** A project of up to this many relations opens as a whole. */
export const LARGEST_WHOLE = 40;
const MOST_FOLDERS = 16;

/**
 * Sources and the like lie in YAML files beside the models, so they go by their kind.
 * @param {import("./graph.js").Relation} relation
 * @param {number} depth
 */
function folderOf({ kind, file = "" }, depth) {
  if (kind !== "model") return `${kind.replace("_", " ").replace(/y$/, "ie")}s`;
  return file.split("/").slice(0, -1).slice(0, depth).join("/").replace(/^models\//, "") || "models";
}

/**
 * The project as a graph of its folders, at the finest depth that is still easy to take in.
 * @param {Graph} graph
 * @returns {{graph: Graph, members: Map<string, number[]>}}
 */
export function overviewOf(graph) {
  /** @param {number} depth */
  const membersAt = (depth) => Map.groupBy(graph.drawn, (index) => folderOf(graph.relations[index], depth));
  const members = [4, 3, 2].map(membersAt).find(({ size }) => size <= MOST_FOLDERS) ?? membersAt(2);
  const folders = [...members];
  const folderAt = new Map(folders.flatMap(([, indexes], folder) => indexes.map((index) => [index, folder])));
  const readsOf = folders.map(([, indexes]) =>
    Map.groupBy(indexes.flatMap((index) => graph.relations[index].parents), (parent) => folderAt.get(parent) ?? -1),
  );
  /** @type {(reader: number, parent: number) => number} */
  const weight = (reader, parent) => readsOf[reader]?.get(parent)?.length ?? 0;
  const relations = folders.map(([name, indexes], folder) => {
    const { kind } = graph.relations[indexes[0]];
    // Of two folders that read each other, only the main direction is drawn.
    const parents = [...folders.keys()].filter((parent) => weight(folder, parent) > weight(parent, folder));
    const about = kind === "model" ? counted(indexes.length, "model") : String(indexes.length);
    return { id: name, name, kind, about, status: "complete", parents, columns: [], influences: [] };
  });
  return { graph: new Graph(relations), members };
}
