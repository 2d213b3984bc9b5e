import { runsOf } from "../spaces.ts";

/** Frames nested deeper than a panel inside the box are rare, so they are not cached. */
const DEEPEST_KEPT = 2;

/**
 * The strings to the left and right of a page's text: a line break and the frames, with indentation or padding. Joining
 * strings takes most of a drawing's time, so these are built once and shared by every drawing.
 */
export class Sides {
  readonly start: (indent: number) => string;
  readonly end: (padding: number) => string;
  readonly blank: (width: number) => string;
  readonly #depth: number;
  readonly #inner = new Map<string, Sides>();

  constructor(left = "\n", right = "", depth = 0) {
    // Padding only serves to line up a frame on the right.
    const padding = right && " ";
    this.start = runsOf(" ", left);
    this.end = runsOf(padding, "", right);
    this.blank = runsOf(padding, left, right);
    this.#depth = depth;
  }

  /** The sides within one more frame, drawn with `side` at `indent`. */
  inside(indent: number, side: string): Sides {
    const kept = indent === 0 && this.#depth < DEEPEST_KEPT;
    let sides = kept ? this.#inner.get(side) : undefined;
    if (!sides) {
      sides = new Sides(`${this.start(indent)}${side} `, ` ${side}${this.end(0)}`, this.#depth + 1);
      if (kept) this.#inner.set(side, sides);
    }
    return sides;
  }
}

export const NO_SIDES = /* @__PURE__ */ new Sides();
