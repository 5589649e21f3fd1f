/**
 * Lays out boxes in layers from left to right. A link that spans layers gets a lane in each one between, so
 * that it never runs behind a box.
 * @typedef {object} Slot A box, or a lane.
 * @property {number} height
 * @property {number} anchor Where links meet it, from its top.
 * @property {number} layer
 * @property {number} y
 * @property {boolean} isLane
 * @property {Slot[]} left
 * @property {Slot[]} right
 * @typedef {{id: number, height: number, anchor: number}} Box
 * @typedef {[from: number, to: number]} Link
 */

const BOX_GAP = 18;
const LANE_GAP = 12;
const SWEEPS = 8;

/**
 * Every link leads rightwards, except one that closes a cycle.
 * @param {Box[]} boxes
 * @param {Link[]} links
 */
function layersOf(boxes, links) {
  /** @type {Map<number, number>} */
  const layers = new Map();
  /** @type {number[]} Parents come before their children. */
  const order = [];
  const linksInto = Map.groupBy(links, ([, to]) => to);
  const linksOutOf = Map.groupBy(links, ([from]) => from);
  /** @type {(id: number) => number} */
  const settle = (id) => {
    if (!layers.has(id)) {
      layers.set(id, -1);
      layers.set(id, Math.max(0, ...(linksInto.get(id) ?? []).map(([from]) => settle(from) + 1)));
      order.push(id);
    }
    return layers.get(id) ?? 0;
  };
  for (const { id } of boxes) settle(id);

  // A box with no more links in than out moves up to its nearest reader, which shortens its links.
  for (const id of order.reverse()) {
    const readers = (linksOutOf.get(id) ?? []).map(([, to]) => settle(to));
    const inputs = linksInto.get(id)?.length ?? 0;
    if (readers.length > inputs) layers.set(id, Math.max(settle(id), Math.min(...readers) - 1));
  }
  return layers;
}

/**
 * Moves a layer's slots as near to their wishes as their order and gaps allow, by pooling those that collide.
 * @param {Slot[]} slots
 * @param {(slot: Slot) => number} wishOf
 */
function pack(slots, wishOf) {
  let offset = 0;
  const offsets = slots.map((slot, index) => {
    const above = slots[index - 1];
    if (above) offset += above.height + (above.isLane && slot.isLane ? LANE_GAP : BOX_GAP);
    return offset;
  });
  /** @type {{sum: number, count: number}[]} */
  const pools = [];
  slots.forEach((slot, index) => {
    const pool = { sum: wishOf(slot) - offsets[index], count: 1 };
    for (
      let last = pools.at(-1);
      last && last.sum / last.count > pool.sum / pool.count;
      last = pools.at(-1)
    ) {
      pool.sum += last.sum;
      pool.count += last.count;
      pools.pop();
    }
    pools.push(pool);
  });
  const starts = pools.flatMap(({ sum, count }) => Array(count).fill(sum / count));
  slots.forEach((slot, index) => (slot.y = Math.round(starts[index] + offsets[index])));
}

/**
 * Sorts each layer by where its neighbours lie, to and fro, which undoes crossings and straightens links.
 * @param {Slot[][]} layers
 */
function arrange(layers) {
  for (const slots of layers) pack(slots, () => 0);
  for (let sweep = 0; sweep <= SWEEPS; sweep++) {
    const forwards = sweep % 2 === 0;
    for (const slots of forwards ? layers : layers.toReversed()) {
      /** @param {Slot} slot */
      const level = (slot) => {
        const near = sweep >= SWEEPS - 1 ? [] : forwards ? slot.left : slot.right;
        const others = near.length > 0 ? near : [...slot.left, ...slot.right];
        if (others.length === 0) return slot.y + slot.anchor;
        return others.reduce((sum, other) => sum + other.y + other.anchor, 0) / others.length;
      };
      const levels = new Map(slots.map((slot) => [slot, level(slot)]));
      slots.sort((first, second) => (levels.get(first) ?? 0) - (levels.get(second) ?? 0));
      pack(slots, (slot) => (levels.get(slot) ?? 0) - slot.anchor);
    }
  }
}

/**
 * @param {Box[]} boxes
 * @param {Link[]} links Each at most once.
 * @param {Map<number, number>} layerOf
 * @returns {{slots: Map<number, Slot>, lanesOf: (from: number, to: number) => Slot[], layers: Slot[][]}}
 */
export function layOut(boxes, links, layerOf = layersOf(boxes, links)) {
  /** @type {Slot[][]} */
  const layers = Array.from({ length: Math.max(0, ...layerOf.values()) + 1 }, () => []);
  /** @type {(layer: number, box?: Box) => Slot} */
  const addSlot = (layer, box) => {
    const slot = {
      height: box?.height ?? 0,
      anchor: box?.anchor ?? 0,
      layer,
      y: 0,
      isLane: !box,
      left: [],
      right: [],
    };
    layers[layer].push(slot);
    return slot;
  };
  /** @type {(left: Slot, right: Slot) => void} */
  const connect = (left, right) => {
    left.right.push(right);
    right.left.push(left);
  };

  const slots = new Map(boxes.map((box) => [box.id, addSlot(layerOf.get(box.id) ?? 0, box)]));
  /** The links that leave one box share their lanes. @type {Map<number, Slot[]>} */
  const trails = new Map([...slots].map(([id, slot]) => [id, [slot]]));
  /** @type {(from: number, to: number) => number} */
  const spanOf = (from, to) => (layerOf.get(to) ?? 0) - (layerOf.get(from) ?? 0);
  for (const [from, to] of links) {
    const trail = trails.get(from);
    const end = slots.get(to);
    const span = spanOf(from, to);
    if (!trail || !end || span <= 0) continue;
    while (trail.length < span) {
      const lane = addSlot(trail[0].layer + trail.length);
      connect(trail[trail.length - 1], lane);
      trail.push(lane);
    }
    connect(trail[span - 1], end);
  }
  arrange(layers);
  return {
    slots,
    layers,
    lanesOf: (from, to) => trails.get(from)?.slice(1, Math.max(1, spanOf(from, to))) ?? [],
  };
}
