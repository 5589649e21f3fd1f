/* global host */
// What the program asks of the sandbox. Each request and each answer is JSON.

const { parse, stringify } = JSON;
/** @param {string} path */
const stem = (path) => path.replace(/^.*\/|\.[^./]*$/g, "");

/**
 * A script gets the same answers on every run.
 * @param {number} now
 */
function fixTimeAndChance(now) {
  const RealDate = Date;
  /** @param {Given[]} given */
  function FixedDate(...given) {
    return new.target ? Reflect.construct(RealDate, given.length > 0 ? given : [now], new.target) : new RealDate(now).toString();
  }
  Object.assign(FixedDate, { now: () => now, parse: RealDate.parse, UTC: RealDate.UTC, prototype: RealDate.prototype });
  RealDate.prototype.constructor = FixedDate;
  setGlobal("Date", FixedDate);
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/** @param {string} name @param {Given} value */
function setGlobal(name, value) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}

/**
 * The first word of an entry of actions.yaml, and the type that it stands for.
 * @type {Record<string, string>}
 */
const YAML_TYPES = { table: "table", view: "view", incrementalTable: "incremental", assertion: "assertion", operation: "operations", declaration: "declaration" };

/** @type {Record<string, (...given: Given[]) => unknown>} */
const entries = {
  start({ projectConfig, packages, includes, holes, now }) {
    Object.assign(host, { projectConfig, packages, holes });
    fixTimeAndChance(now);
    const dataform = Object.assign(host.session, { projectConfig, config: projectConfig });
    const { publish, operate, assert, declare, test, notebook } = dataform;
    const console = new Proxy({}, { get: () => () => {} });
    Object.assign(globalThis, { dataform, publish, operate, assert, declare, test, notebook, console, global: globalThis });
    Object.assign(globalThis, { Intl: host.unknown(holes.unsupported), getContents: () => holes.unsupported, require: host.requireFrom("") });
    for (const path of /** @type {string[]} */ (includes)) {
      const name = stem(path);
      Object.defineProperty(globalThis, name, { get: () => host.load(path), set: setGlobal.bind(null, name), configurable: true });
    }
  },

  /** Runs a file of `includes/` or `definitions/`. */
  run(path) {
    host.file = path;
    host.load(path);
  },

  /** It counts as an action even if its code fails, so that those who name it are not blamed. */
  defineSqlx(path, configCode, bodyCode) {
    host.file = path;
    const action = Object.assign(host.add("operations", stem(path)), { isBroken: true, require: host.requireFrom(path) });
    action.config(host.evaluate(configCode, path));
    action.body = host.evaluate(bodyCode, path);
    action.isBroken = false;
  },

  /** `path` is the file that holds its SQL, if it has any. */
  defineInYaml(path, kind, config) {
    host.file = path;
    if (kind in YAML_TYPES) host.add(YAML_TYPES[kind], stem(path), config);
  },

  /** Ends the definitions. */
  list() {
    host.byName = Map.groupBy(host.actions, ({ written }) => written.name);
    return host.actions.map(host.outline);
  },

  compile: (index) => host.compile(host.actions[index]),

  /** What the last request did, which matters once it has failed. */
  trace: () => ({ call: host.call, metUnknown: host.metUnknown, missing: [...host.missing] }),
};

host.enter = (request) => {
  const [entry, given] = parse(request);
  if (entry !== "trace") Object.assign(host, { call: -1, metUnknown: false, request: {} });
  return stringify(entries[entry](...given) ?? null);
};
