/**
 * What lineage/export/html.cpp writes. Relations and columns are named by their index.
 * @typedef {[relation: number, column: number, via: number, field?: string, certain?: boolean]} EdgeData
 * @typedef {[name: string, type: string, sources: EdgeData[], flags: number, line: number, steps?: number[], description?: string]} ColumnData
 * @typedef {[name: string, sql: string, depth: number, line: number, context?: string]} StepData
 * @typedef {object} Relation
 * @property {string} id
 * @property {string} name
 * @property {string} kind
 * @property {string} status
 * @property {string} [reason]
 * @property {string} [file]
 * @property {string} [description]
 * @property {boolean} [open]
 * @property {boolean} [opaque] It may read any column of its parents.
 * @property {string[][]} [keys] Each has the columns in which no two rows agree.
 * @property {number[]} parents
 * @property {ColumnData[]} columns
 * @property {StepData[]} [steps] Those by which its columns get their values.
 * @property {string} [about] What its card says in place of its kind.
 * @property {EdgeData[]} influences
 * @property {[relation: number, column: number][]} [reads] Of a consumer, such as a test or an exposure.
 * @typedef {{title: string, dialect: string, relations: Relation[]}} PageData
 */

/**
 * @typedef {{relation: number, column: number}} Place A column, or with `WHOLE` a relation.
 * @typedef {{from: Place, to: Place, via: string, field: string, certain: boolean}} Edge
 * @typedef {"up" | "down"} Side
 */

export const WHOLE = -1;
/** The `via` of an edge to an exposure or a partial model, whose reads are not known. */
export const MAY_READ = "may read";

const VIAS = [
  "identity",
  "transformation",
  "aggregation",
  "conditional",
  "window",
  "filter",
  "join",
  "group_by",
  "sort",
];

/** @param {Edge} edge */
export function isIndirect(edge) {
  return !VIAS.slice(0, 3).includes(edge.via);
}

/** @param {Place} place */
export function keyOf(place) {
  return `${place.relation}:${place.column}`;
}

/**
 * @param {EdgeData} data
 * @param {Place} to
 * @returns {Edge}
 */
function edgeFrom([relation, column, via, field = "", certain = true], to) {
  return { from: { relation, column }, to, via: VIAS[via], field, certain };
}

/** The column graph. It works out a column's readers only when asked, so that a large one opens quickly. */
export class Graph {
  /** @type {Map<number, Map<number, Edge[]>>} */
  #readers = new Map();

  /** @param {Relation[]} relations */
  constructor(relations) {
    this.relations = relations;
    this.indexes = new Map(relations.map((relation, index) => [relation.id, index]));
    /** The relations that get a card: all but tests and analyses. @type {number[]} */
    this.drawn = [];
    /** The drawn readers of each relation. @type {number[][]} */
    this.children = relations.map(() => []);
    /** The tests and analyses of each relation. @type {number[][]} */
    this.checks = relations.map(() => []);
    relations.forEach((relation, index) => {
      const isCheck = relation.kind === "test" || relation.kind === "analysis";
      if (!isCheck) this.drawn.push(index);
      for (const parent of relation.parents) (isCheck ? this.checks : this.children)[parent].push(index);
    });
  }

  /** @param {Place} place */
  column(place) {
    const [name, type, , flags, line, steps = [], description = ""] =
      this.relations[place.relation].columns[place.column];
    return {
      name,
      type,
      line,
      steps: steps.flatMap((step) => this.relations[place.relation].steps?.slice(step, step + 1) ?? []),
      description,
      notNull: (flags & 1) !== 0,
      assumed: (flags & 2) !== 0,
    };
  }

  /**
   * `orders.total`, or `orders`.
   * @param {Place} place
   */
  nameOf(place) {
    const { name, columns } = this.relations[place.relation];
    return place.column === WHOLE ? name : `${name}.${columns[place.column][0]}`;
  }

  /**
   * All that a change to it could affect, nearest first. A relation whose rows are at stake stands for its columns.
   * @param {Place} start
   */
  affectedBy(start) {
    const reached = new Map([[keyOf(start), start]]);
    for (const place of reached.values()) {
      for (const { to } of this.edgesOutOf(place)) if (!reached.has(keyOf(to))) reached.set(keyOf(to), to);
    }
    return [...reached.values()]
      .slice(1)
      .filter(({ relation, column }) => column === WHOLE || !reached.has(keyOf({ relation, column: WHOLE })));
  }

  /**
   * Whether other columns only decide which constant it is, as in `case when paid then 1 else 0 end`.
   * @param {Place} place
   */
  isOnlySteered(place) {
    const edges = place.column === WHOLE ? [] : this.edgesInto(place);
    return edges.length > 0 && edges.every(isIndirect);
  }

  /**
   * @param {number} relation
   * @param {Side} side
   */
  neighbours(relation, side) {
    return side === "up" ? this.relations[relation].parents : this.children[relation];
  }

  /**
   * Of a column, what gives or steers its value. Of a whole relation, what decides its rows.
   * @param {Place} place
   */
  edgesInto(place) {
    const relation = this.relations[place.relation];
    const edges = place.column === WHOLE ? relation.influences : relation.columns[place.column][2];
    return edges.map((edge) => edgeFrom(edge, place));
  }

  /**
   * One hop downstream. Once a relation's rows are at stake, so are those of all that read it.
   * @param {Place} place
   * @returns {Edge[]}
   */
  edgesOutOf(place) {
    const children = this.children[place.relation];
    /** @type {(child: number, via: string) => Edge} */
    const toWhole = (child, via) => ({
      from: place,
      to: { relation: child, column: WHOLE },
      via,
      field: "",
      certain: true,
    });
    if (place.column === WHOLE) return children.map((child) => toWhole(child, "rows"));
    const opaque = children.filter((child) => this.relations[child].opaque);
    return [
      ...(this.#readersIn(place.relation).get(place.column) ?? []),
      ...opaque.map((child) => toWhole(child, MAY_READ)),
    ];
  }

  /** @param {number} relation */
  #readersIn(relation) {
    const known = this.#readers.get(relation);
    if (known) return known;
    /** @type {Map<number, Edge[]>} */
    const readers = new Map();
    for (const child of [relation, ...this.children[relation]]) {
      for (let column = WHOLE; column < this.relations[child].columns.length; column++) {
        for (const edge of this.edgesInto({ relation: child, column })) {
          if (edge.from.relation !== relation) continue;
          if (!readers.has(edge.from.column)) readers.set(edge.from.column, []);
          readers.get(edge.from.column)?.push(edge);
        }
      }
    }
    this.#readers.set(relation, readers);
    return readers;
  }
}
