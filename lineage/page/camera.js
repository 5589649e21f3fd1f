import { byId } from "./dom.js";

/** @typedef {import("./drawing.js").Rectangle} Rectangle */

const SMALLEST_SCALE = 0.15;
const LARGEST_SCALE = 2;
/** Below this, names are hard to read. */
const READABLE_SCALE = 0.7;
const FIT_MARGIN = 44;
/** A press that moves less than this many pixels is a click. */
const SHORTEST_DRAG = 4;

/** Where each arrow key moves the view to. @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 80;

/**
 * @param {Rectangle[]} rectangles At least one.
 * @returns {Rectangle}
 */
function boundsOf(rectangles) {
  const x = Math.min(...rectangles.map(({ x }) => x));
  const y = Math.min(...rectangles.map(({ y }) => y));
  const width = Math.max(...rectangles.map((each) => each.x + each.width)) - x;
  return { x, y, width, height: Math.max(...rectangles.map((each) => each.y + each.height)) - y };
}

/** Pans and zooms the canvas. */
export class Camera {
  #viewport = byId("viewport");
  #x = 0;
  #y = 0;
  #scale = 1;

  /** Where each finger or button that is down was last seen. @type {Map<number, {x: number, y: number}>} */
  #pointers = new Map();

  constructor() {
    const viewport = this.#viewport;
    viewport.addEventListener("wheel", (event) => this.#turnWheel(event), { passive: false });
    viewport.addEventListener("keydown", (event) => this.#pressKey(event));
    viewport.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement && target !== viewport && target.matches(":focus-visible")) this.#reveal(target);
    });
    viewport.addEventListener("pointerdown", ({ button, pointerId, clientX, clientY }) => {
      if (button === 0) this.#pointers.set(pointerId, { x: clientX, y: clientY });
    });
    addEventListener("pointermove", (event) => this.#movePointer(event));
    addEventListener("pointerup", ({ pointerId }) => this.#pointers.delete(pointerId));
    addEventListener("pointercancel", ({ pointerId }) => this.#pointers.delete(pointerId));
  }

  /**
   * Shows all the rectangles. If that would make them unreadable, it shows the core, and failing that what lies
   * round the subject. With no subject it shows all, however small.
   * @param {Rectangle[]} rectangles
   * @param {Rectangle[]} core
   * @param {Rectangle} [subject]
   */
  fit(rectangles, core, subject) {
    if (rectangles.length === 0) return;
    const { clientWidth, clientHeight } = this.#viewport;
    /** @param {Rectangle} bounds */
    const scaleFor = ({ width, height }) =>
      Math.min(1.1, (clientWidth - 2 * FIT_MARGIN) / width, (clientHeight - 2 * FIT_MARGIN) / height);
    const all = boundsOf(rectangles);
    const scale = (this.#scale = Math.max(scaleFor(all), subject ? READABLE_SCALE : SMALLEST_SCALE));

    // It centres the point nearest to `middle` that leaves no more empty room than it must.
    /** @type {(room: number, start: number, size: number, middle: number) => number} */
    const offset = (room, start, size, middle) => {
      const slack = Math.max(0, size - (room - 2 * FIT_MARGIN) / scale) / 2;
      const centre = start + size / 2;
      return room / 2 - Math.min(Math.max(middle, centre - slack), centre + slack) * scale;
    };
    const near = boundsOf(core.length > 0 ? core : rectangles);
    const { x, width } = subject && near.width * scale > clientWidth ? subject : near;
    const middle = subject && near.height * scale > clientHeight ? subject.y : near.y + near.height / 2;
    this.#moveTo(offset(clientWidth, all.x, all.width, x + width / 2), offset(clientHeight, all.y, all.height, middle));
  }

  /**
   * Keeps a card where it was on the screen, though the layout has moved it.
   * @param {Rectangle} before
   * @param {Rectangle} after
   */
  follow(before, after) {
    this.#moveTo(this.#x + (before.x - after.x) * this.#scale, this.#y + (before.y - after.y) * this.#scale);
  }

  /** @param {number} factor */
  zoom(factor, x = this.#viewport.clientWidth / 2, y = this.#viewport.clientHeight / 2) {
    const scale = Math.min(Math.max(this.#scale * factor, SMALLEST_SCALE), LARGEST_SCALE);
    const ratio = scale / this.#scale;
    this.#scale = scale;
    this.#moveTo(x - (x - this.#x) * ratio, y - (y - this.#y) * ratio);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #moveTo(x, y) {
    this.#x = x;
    this.#y = y;
    byId("world").style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${this.#scale})`;
  }

  /** @param {WheelEvent} event A pinch on a touchpad comes as the wheel with Ctrl. */
  #turnWheel(event) {
    event.preventDefault();
    const { left, top } = this.#viewport.getBoundingClientRect();
    if (event.ctrlKey || event.metaKey) {
      this.zoom(
        Math.exp(-Math.min(Math.max(event.deltaY, -25), 25) / 100),
        event.clientX - left,
        event.clientY - top,
      );
    } else {
      this.#moveTo(this.#x - event.deltaX, this.#y - event.deltaY);
    }
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) this.#moveTo(this.#x - arrow[0] * KEY_STEP, this.#y - arrow[1] * KEY_STEP);
    else if (event.key === "+" || event.key === "=") this.zoom(1.25);
    else if (event.key === "-") this.zoom(0.8);
    else return;
    event.preventDefault();
  }

  /**
   * Pans just as far as it takes to show the element.
   * @param {HTMLElement} target
   */
  #reveal(target) {
    const room = this.#viewport.getBoundingClientRect();
    const box = target.getBoundingClientRect();
    this.#moveTo(
      this.#x + (Math.max(0, room.left + FIT_MARGIN - box.left) || Math.min(0, room.right - FIT_MARGIN - box.right)),
      this.#y + (Math.max(0, room.top + FIT_MARGIN - box.top) || Math.min(0, room.bottom - FIT_MARGIN - box.bottom)),
    );
  }

  /**
   * One pointer drags, and two pinch.
   * @param {PointerEvent} event
   */
  #movePointer({ pointerId, clientX, clientY }) {
    const last = this.#pointers.get(pointerId);
    if (!last) return;
    const [right, down] = [clientX - last.x, clientY - last.y];
    if (Math.hypot(right, down) < SHORTEST_DRAG && !this.#viewport.hasPointerCapture(pointerId)) return;
    this.#viewport.setPointerCapture(pointerId);
    this.#pointers.set(pointerId, { x: clientX, y: clientY });
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    if (!other) return this.#moveTo(this.#x + right, this.#y + down);
    const { left, top } = this.#viewport.getBoundingClientRect();
    const factor = Math.hypot(clientX - other.x, clientY - other.y) / Math.hypot(last.x - other.x, last.y - other.y);
    if (Number.isFinite(factor)) this.zoom(factor, other.x - left, other.y - top);
  }
}
