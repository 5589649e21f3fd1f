import { byId } from "./dom.js";

/** @typedef {import("./drawing.js").Rectangle} Rectangle */

const SMALLEST_SCALE = 0.15;
const LARGEST_SCALE = 2;
/** Below this, names are hard to read. */
const READABLE_SCALE = 0.7;
const FIT_MARGIN = 44;
/** A press that moves less than this many pixels is a click. */
const SHORTEST_DRAG = 4;

/** Pans and zooms the canvas. */
export class Camera {
  #viewport = byId("viewport");
  #x = 0;
  #y = 0;
  #scale = 1;

  constructor() {
    this.#viewport.addEventListener("wheel", (event) => this.#turnWheel(event), { passive: false });
    this.#viewport.addEventListener("pointerdown", (event) => this.#drag(event));
    // The browser scrolls to a card that the keyboard reaches. That becomes a pan.
    this.#viewport.addEventListener("scroll", () => {
      this.#moveTo(this.#x - this.#viewport.scrollLeft, this.#y - this.#viewport.scrollTop);
      this.#viewport.scrollTo(0, 0);
    });
  }

  /**
   * Shows all the rectangles. If that would make them unreadable and there is a subject, shows what lies
   * round it.
   * @param {Rectangle[]} rectangles
   * @param {Rectangle} [subject]
   */
  fit(rectangles, subject) {
    if (rectangles.length === 0) return;
    const left = Math.min(...rectangles.map(({ x }) => x));
    const top = Math.min(...rectangles.map(({ y }) => y));
    const width = Math.max(...rectangles.map(({ x, width }) => x + width)) - left;
    const height = Math.max(...rectangles.map(({ y, height }) => y + height)) - top;
    const { clientWidth, clientHeight } = this.#viewport;
    const snug = Math.min(
      1.1,
      (clientWidth - 2 * FIT_MARGIN) / width,
      (clientHeight - 2 * FIT_MARGIN) / height,
    );
    const scale = (this.#scale = Math.max(snug, subject ? READABLE_SCALE : SMALLEST_SCALE));

    /** @type {(room: number, start: number, size: number, middle: number) => number} */
    const offset = (room, start, size, middle) => {
      const slack = Math.max(0, size - (room - 2 * FIT_MARGIN) / scale) / 2;
      const centre = start + size / 2;
      return room / 2 - Math.min(Math.max(middle, centre - slack), centre + slack) * scale;
    };
    const { x, y } = subject ? { x: subject.x + subject.width / 2, y: subject.y } : { x: left, y: top };
    this.#moveTo(offset(clientWidth, left, width, x), offset(clientHeight, top, height, y));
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

  /** @param {WheelEvent} event A pinch comes as the wheel with Ctrl. */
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

  /** @param {PointerEvent} press */
  #drag(press) {
    if (press.button !== 0) return;
    const [x, y] = [this.#x, this.#y];
    const dragging = new AbortController();
    const { signal } = dragging;
    const move = (/** @type {PointerEvent} */ { clientX, clientY, pointerId }) => {
      const [right, down] = [clientX - press.clientX, clientY - press.clientY];
      if (Math.hypot(right, down) >= SHORTEST_DRAG) this.#viewport.setPointerCapture(pointerId);
      if (this.#viewport.hasPointerCapture(pointerId)) this.#moveTo(x + right, y + down);
    };
    addEventListener("pointermove", move, { signal });
    for (const end of ["pointerup", "pointercancel"])
      addEventListener(end, () => dragging.abort(), { signal });
  }
}
