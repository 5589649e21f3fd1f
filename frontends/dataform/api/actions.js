/* global host */
// The actions of a project, and the functions by which its files make them.

host.actions = [];
host.byName = new Map();

host.list = (value) => (value === undefined || value === null ? [] : [value].flat());

/**
 * Dataform's older and newer names for a setting. We keep it under the first.
 * @type {Record<string, string>}
 */
const SYNONYMS = { dataset: "schema", project: "database", dependencyTargets: "dependencies" };

/** The methods that only set what they are named after. */
const SETTERS = `assertions bigquery columns database description disabled hasOutput hermetic partitionBy protected redshift
  schema setDependOnDependencyAssertions snowflake tags type uniqueKey where`;

class Action {
  file = host.file;
  stack = new Error().stack;
  /** @type {Given[]} */ texts = [];
  /** @type {Given[]} */ contextablePreOps = [];
  /** @type {Given[]} */ contextablePostOps = [];
  /** @type {Given[]} */ wanted = [];

  /** @param {string} type @param {Given} name */
  constructor(type, name) {
    /** @type {Record<string, Given>} */
    this.settings = { type, name };
  }

  /** @param {Given} config */
  config(config) {
    for (const [written, value] of Object.entries(config ?? {})) {
      const key = SYNONYMS[written] ?? written;
      if (key === "dependencies") this.dependencies(value);
      else if (key === "preOperations") this.preOps(value);
      else if (key === "postOperations") this.postOps(value);
      else if (value !== undefined && value !== "") this.settings[key] = value;
    }
    return this;
  }

  /** @param {Given} text */
  query(text) {
    this.texts = [text];
    return this;
  }

  /** @param {Given} texts */
  queries(texts) {
    return this.query(texts);
  }

  /** @param {Given} texts */
  preOps(texts) {
    this.contextablePreOps.push(texts);
    return this;
  }

  /** @param {Given} texts */
  postOps(texts) {
    this.contextablePostOps.push(texts);
    return this;
  }

  /** @param {Given} targets */
  dependencies(targets) {
    this.wanted.push(...host.list(targets));
    return this;
  }

  /** What `ref` goes by. */
  get written() {
    const { type, name, schema, database } = this.settings;
    const project = host.projectConfig;
    const usual = (type === "assertion" && project.assertionSchema) || project.defaultSchema;
    return { database: `${database ?? project.defaultDatabase ?? ""}`, schema: `${schema ?? usual ?? ""}`, name: `${name}` };
  }

  /** Where it lies in the warehouse. */
  get target() {
    const { database, schema, name } = this.written;
    if (this.settings.type === "declaration") return { database, schema, name };
    const { databaseSuffix, schemaSuffix, tablePrefix } = host.projectConfig;
    const joined = (/** @type {Given[]} */ ...parts) => parts.filter(Boolean).join("_");
    return { database: database && joined(database, databaseSuffix), schema: joined(schema, schemaSuffix), name: joined(tablePrefix, name) };
  }

  /** Packages read this, though it is no part of the API. */
  get proto() {
    return { ...this.settings, target: this.target };
  }
}

for (const key of SETTERS.split(/\s+/)) {
  /** @this {Action} @param {Given} value */
  const set = function (value = true) {
    this.settings[key] = key === "tags" ? [...host.list(this.settings.tags), ...host.list(value)] : value;
    return this;
  };
  Object.assign(Action.prototype, { [key]: set });
}

/** `second` is a config, or else the action's SQL. */
host.add = (type, name, second) => {
  const action = new Action(type, name);
  if (typeof second === "object" && !Array.isArray(second)) action.config(second);
  else if (second !== undefined) action.query(second);
  host.actions.push(action);
  return action;
};

/** Unit tests and notebooks make no table. */
const ignored = () => new Proxy({}, { get: (_target, _key, self) => () => self });

host.session = {
  actions: host.actions,
  publish: host.add.bind(null, "view"),
  operate: host.add.bind(null, "operations"),
  assert: host.add.bind(null, "assertion"),
  declare: (/** @type {Given} */ config) => host.add("declaration", config.name, { ...config, type: "declaration" }),
  test: ignored,
  notebook: ignored,
};
