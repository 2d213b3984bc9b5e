import { defuse, forges } from "../defuse.ts";
import { ASCII, type Border, type Glyphs } from "../glyphs.ts";
import { NO_COLOR, type Paint, type Palette } from "../paint.ts";
import type { Span } from "../text.ts";
import { type Emit, eachLine } from "../wrap.ts";
import { NO_SIDES, type Sides } from "./sides.ts";

export interface Style {
  readonly glyphs: Glyphs;
  readonly palette: Palette;
  /** False for `plain`, which has no borders, bars or padding. */
  readonly framed: boolean;
}

/** The drawing so far, which a page shares with the pages inside it. */
interface Output {
  text: string;
}

/** An area of fixed width, between the sides of the frames around it. */
export class Page {
  /**
   * Keeps one instance alive. Without one, a full garbage collection makes V8 discard the code compiled for this class.
   */
  static readonly kept = new Page({ text: "" }, { glyphs: ASCII, palette: NO_COLOR, framed: false }, 0);

  readonly style: Style;
  readonly width: number;
  readonly #output: Output;
  readonly #sides: Sides;
  #blank: string | undefined;

  constructor(output: Output, style: Style, width: number, sides = NO_SIDES) {
    this.#output = output;
    this.style = style;
    this.width = width;
    this.#sides = sides;
  }

  /** The area inside a frame that is drawn on this page at `indent`. */
  inside(indent: number): Page {
    const side = this.style.palette("muted")(this.style.glyphs.vertical);
    return new Page(this.#output, this.style, this.width - indent - 4, this.#sides.inside(indent, side));
  }

  /** One finished line: a text at `indent`, which is `width` columns wide. */
  line(indent: number, text: string, width: number): void {
    const sides = this.#sides;
    this.#output.text = this.#output.text + sides.start(indent) + text + sides.end(this.width - indent - width);
  }

  blank(): void {
    // The blank line is kept, because a text of nothing but line breaks needs millions of them.
    this.#blank ??= this.#sides.blank(this.width);
    this.#output.text += this.#blank;
  }

  /**
   * Writes a line that begins with the user's text. `bare` is that text without colour, and `painted` is what is drawn.
   */
  userLine(indent: number, bare: string, painted: string, width: number): void {
    if (width === 0 && bare === "") this.blank();
    // The backslash takes the last column of the indentation, so that nothing moves.
    else if (indent > 0 && forges(bare)) this.line(indent - 1, `\\${painted}`, width + 1);
    else this.line(indent, painted, width);
  }

  /**
   * Wraps text at `indent`. A `lead` is our own text at the start of the first line, such as a bullet or a label. It may
   * be painted, ends in a space, and is `hang` columns wide. Later lines hang under the first.
   */
  write(indent: number, span: Span, paint: Paint, lead = "", hang = 0): void {
    if (span.width > this.width - indent - hang) this.#wrap(indent, span, paint, lead, hang);
    else if (hang === 0) this.userLine(indent, span.text, paint(span.text), span.width);
    else {
      const text = lead + paint(span.text);
      this.line(indent, span.width === 0 && !this.style.framed ? text.trimEnd() : text, hang + span.width);
    }
  }

  /** Kept out of `write`, where its closure would cost an allocation even for text that fits on one line. */
  #wrap(indent: number, span: Span, paint: Paint, lead: string, hang: number): void {
    let afterLead = hang > 0;
    const emit: Emit = (line, width) => {
      if (afterLead) this.line(indent, lead + paint(line), hang + width);
      else this.userLine(indent + hang, line, paint(line), width);
      afterLead = false;
    };
    eachLine(span.text, this.width - indent - hang, emit, span.narrow);
  }

  /** Wraps text with its later lines indented further, so that one heading or label cannot be mistaken for two. */
  writeHanging(indent: number, span: Span, paint: Paint): void {
    const text = defuse(span.text.trimStart());
    if (text === span.text && span.width <= this.width - indent) {
      this.line(indent, paint(text), span.width);
      return;
    }
    let first = true;
    eachLine(text, this.width - indent - 2, (line, width) => {
      if (first) this.line(indent, paint(line), width);
      else this.userLine(indent + 2, line, paint(line), width);
      first = false;
    });
  }

  /** A border across the page from `indent`, with a title set into it if there is one. */
  border(indent: number, { start, end, across }: Border, title?: Span): void {
    const { glyphs, palette } = this.style;
    const inner = this.width - indent - 2;
    const text = title
      ? `${palette("muted")(start + glyphs.horizontal(1))} ${palette("strong")(title.text)} ` +
        palette("muted")(glyphs.horizontal(inner - title.width - 3) + end)
      : palette("muted")(across(inner));
    this.line(indent, text, this.width - indent);
  }

  /** The columns that are always left for text, however deep the indentation. */
  get leastRoom(): number {
    return Math.max(6, Math.floor(this.width / 3));
  }

  deeper(indent: number, by: number): number {
    return Math.max(indent, Math.min(indent + by, this.width - this.leastRoom - 2));
  }
}
