/* global host */
// CommonJS modules, from the project's own files and from those in its node_modules.

const modules = new Map();
/** The packages that package.json lists and that are not installed, each with where it was first required. */
host.missing = new Map();

/** Stands for anything. Its members and its results are the same, and as text it is the hole. */
host.unknown = (hole) => {
  const met = (/** @type {Given} */ value) => {
    host.metUnknown = true;
    return value;
  };
  /** @type {Record<string | symbol, Given>} */
  const special = { [Symbol.toPrimitive]: () => hole, [Symbol.iterator]: () => [].values(), toJSON: () => hole };
  /** @type {Given} */
  const unknown = new Proxy(function () {}.bind(null), {
    get: (_target, key) => met(Object.hasOwn(special, key) ? special[key] : unknown),
    set: () => true,
    apply: () => met(unknown),
    construct: () => met(unknown),
  });
  return unknown;
};

/** @param {string} folder @param {string} path */
function joined(folder, path) {
  const parts = [];
  for (const part of `${folder}/${path}`.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/**
 * The file that a path means, or nothing.
 * @param {string} path
 */
function findFile(path) {
  const exists = (/** @type {string} */ file) => modules.has(file) || host.source(file) !== undefined;
  const main = JSON.parse(host.source(joined(path, "package.json")) ?? "{}").main;
  const starts = main ? [path, joined(path, main)] : [path];
  return starts.flatMap((start) => ["", ".js", ".json", "/index.js"].map((ending) => joined("", start + ending))).find(exists);
}

/**
 * A name that is not relative is looked for in each node_modules on the way up, and then from the project's root.
 * @param {string} from @param {string} name
 */
function findModule(from, name) {
  if (name.startsWith(".")) return findFile(joined(`${from}/..`, name));
  const folders = from.split("/").map((_part, index, parts) => parts.slice(0, index).join("/"));
  const places = [...folders.reverse().map((folder) => joined(folder, `node_modules/${name}`)), joined("", name)];
  for (const place of places) {
    const file = findFile(place);
    if (file) return file;
  }
}

host.requireFrom = (from) => (name) => {
  if (name === "@dataform/core") return { session: host.session };
  const file = findModule(from, `${name}`);
  if (file) return host.load(file);
  const listed = host.packages.find((each) => `${name}/`.startsWith(`${each}/`));
  // Node's own modules are at hand for the tool's command line, though not for its service.
  if (listed === undefined && /^(node:|(assert|crypto|fs|os|path|util)$)/.test(name)) return host.unknown(host.holes.unsupported);
  if (listed === undefined) throw new Error(`there is no module \`${name}\``);
  if (!host.missing.has(listed)) host.missing.set(listed, new Error().stack);
  host.metUnknown = true;
  return host.unknown(host.holes.missing);
};

/** A module that fails does so once. After that its exports are unknown. */
host.load = (path) => {
  const known = modules.get(path);
  if (known) return known.isDone || known.request === host.request ? known.module.exports : host.unknown(host.holes.failed);
  const entry = { module: { exports: {} }, request: host.request, isDone: false };
  modules.set(path, entry);
  const { module } = entry;
  const text = host.source(path) ?? "";
  if (path.endsWith(".json")) module.exports = JSON.parse(text);
  else if (/\.ya?ml$/.test(path)) module.exports = { asJson: JSON.parse(text) };
  else host.evaluate(`(function (module, exports, require) {{${text}\n}})`, path).call(module.exports, module, module.exports, host.requireFrom(path));
  entry.isDone = true;
  return module.exports;
};
