/* global host */
// Runs an action's functions, once all actions are known, and gives its SQL and its settings in a fixed shape.

const { list } = host;
const QUALIFIERS = /** @type {const} */ (["schema", "database"]);
/** @param {Given} value */
const texts = (value) => list(value).map(String);
/** @param {Target} target */
const parts = ({ database, schema, name }) => [database, schema, name].filter(Boolean);

/** @param {Target} target */
function quoted(target) {
  return host.projectConfig.warehouse === "bigquery" ? `\`${parts(target).join(".")}\`` : `"${parts(target).join('"."')}"`;
}

/**
 * A table may be named by up to three strings, by a list of them, or by an object.
 * @param {Given[]} written @returns {Target}
 */
function wantedTarget(...written) {
  const [name, schema, database] = written.flat().filter((part) => part !== undefined).reverse();
  if (typeof name !== "object" || name === null) return { name, schema, database };
  return { name: name.name, schema: name.schema ?? name.dataset, database: name.database ?? name.project };
}

/** One action that is being compiled. */
class Run {
  /** @type {object[]} */ mentions = [];
  /** @type {object[]} */ faults = [];
  call = -1;

  /** @param {DataformAction} action */
  constructor(action) {
    this.action = action;
  }

  /**
   * Gives the action, or else notes why there is not just one.
   * @param {Target} wanted
   */
  find(wanted) {
    /** @param {DataformAction} action */
    const fits = ({ written }) => QUALIFIERS.every((key) => !wanted[key] || `${wanted[key]}` === written[key]);
    const found = (host.byName.get(`${wanted.name}`) ?? []).filter(fits);
    if (new Set(found.map(({ target }) => quoted(target))).size === 1) return found[0];
    const name = parts(wanted).join(".");
    this.faults.push({ name, choices: found.map(({ written }) => parts(written).join(".")), ...this.place() });
  }

  place() {
    return { call: this.call, stack: this.call < 0 ? new Error().stack : "" };
  }

  /** @param {Target} wanted */
  depend(wanted) {
    const found = this.find(wanted);
    if (found) this.mentions.push({ table: parts(found.target), ...this.place() });
    return found;
  }

  /** @param {boolean} isIncremental */
  context(isIncremental) {
    const { action } = this;
    const printed = (/** @type {DataformAction | undefined} */ found) => (found ? quoted(found.target) : host.holes.unresolved);
    /** @type {Record<string | symbol, (...given: Given[]) => Given>} */
    const context = {
      self: () => quoted(action.target),
      name: () => action.target.name,
      schema: () => action.target.schema,
      database: () => action.target.database,
      ref: (...written) => printed(this.depend(wantedTarget(...written))),
      resolve: (...written) => printed(this.find(wantedTarget(...written))),
      incremental: () => isIncremental,
      when: (condition, ifTrue, ifFalse = "") => (condition ? ifTrue : ifFalse),
    };
    // The context has the action's other methods too, which print nothing.
    return new Proxy(context, {
      get(own, key) {
        const method = Reflect.get(action, key);
        if (key in own || typeof method !== "function") return own[key];
        return (/** @type {Given} */ value) => (isIncremental || method.call(action, value)) && "";
      },
    });
  }

  /** @param {boolean} isIncremental */
  state(isIncremental) {
    const { action } = this;
    const context = this.context(isIncremental);
    const run = (/** @type {Given[]} */ items) => items.flatMap((item) => texts(typeof item === "function" ? item(context) : item));
    const printed = (action.body?.(context, action.require, context) ?? []).map((print, index) => {
      this.call = host.call = index;
      return print();
    });
    this.call = host.call = -1;
    const where = isIncremental ? run(list(action.settings.where)) : [];
    return { printed, query: run(action.texts), before: run(action.contextablePreOps), after: run(action.contextablePostOps), where };
  }
}

/**
 * Each top-level column with its description. They are an object, or a list of entries with a `path`.
 * @param {Given} columns
 */
function describedColumns(columns) {
  const entries = Array.isArray(columns)
    ? columns.filter((column) => list(column.path).length === 1).map((column) => [list(column.path)[0], column])
    : Object.entries(columns ?? {});
  return entries.map(([name, value]) => [`${name}`, `${(typeof value === "string" ? value : value?.description) ?? ""}`]);
}

/** @param {Record<string, Given>} settings */
function checks({ assertions, bigquery, uniqueKey, partitionBy, clusterBy, columns }) {
  const keys = [assertions?.uniqueKey, ...[...(assertions?.uniqueKeys ?? [])].map((key) => key.uniqueKey ?? key)];
  return {
    columns: describedColumns(columns),
    uniqueKey: texts(uniqueKey),
    uniqueKeys: keys.map(texts).filter((key) => key.length > 0),
    nonNull: texts(assertions?.nonNull),
    rowConditions: texts(assertions?.rowConditions),
    partitionBy: texts(bigquery?.partitionBy || partitionBy || undefined),
    clusterBy: texts(bigquery?.clusterBy ?? clusterBy),
  };
}

host.outline = (action) => ({
  file: action.file,
  stack: action.stack,
  type: `${action.settings.type}`,
  table: parts(action.target),
  isDisabled: Boolean(action.settings.disabled),
  hasOutput: Boolean(action.settings.hasOutput),
  isBroken: Boolean(action.isBroken),
  description: `${action.settings.description ?? ""}`,
  tags: texts(action.settings.tags),
  keys: Object.keys(action.settings),
});

host.compile = (action) => {
  const run = new Run(action);
  const states = [run.state(false)];
  if (action.settings.type === "incremental") states.push(run.state(true));
  // Dataform makes the assertions of a table's config itself, and another action may wait for those.
  for (const wanted of action.wanted.map((written) => wantedTarget(written))) {
    if (!`${wanted.name}`.includes("_assertions_")) run.depend(wanted);
  }
  return { states, mentions: run.mentions, faults: run.faults, ...checks(action.settings) };
};
