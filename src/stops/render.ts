import { type Format, renderView } from "../../renderers/render-view.ts";
import { HoldpointError } from "../common/error.ts";
import { MAX_WIDTH } from "../common/limits.ts";
import type { Locale } from "../common/locale.ts";
import { invalid, quote } from "../common/messages.ts";
import type { CustomTypes } from "./breakpoints/spec.ts";
import { callStop } from "./calls/stop.ts";
import { parseWith, specJson } from "./parse.ts";

export interface RenderOptions<Data = Record<string, unknown>> {
  /** In columns, up to 1,000. Below 20, a box is drawn as `plain`. 71 by default. */
  readonly width?: number | undefined;
  readonly format?: Format | undefined;
  /** Swaps our own glyphs for ASCII. */
  readonly ascii?: boolean | undefined;
  readonly locale?: Locale | undefined;
  /** Makes each warning an error. */
  readonly strict?: boolean | undefined;
  readonly onWarning?: ((message: string) => void) | undefined;
  readonly types?: CustomTypes<Data> | undefined;
}

const FORMATS: readonly Format[] = ["box", "plain", "markdown", "html"];

/** Draws any spec, and asks nothing. */
export function render<Data>(spec: unknown, options: RenderOptions<Data> = {}): string {
  return draw(callStop, spec, options);
}

/** Draws any spec but a tool call, and asks nothing. Its bundle has no diff, and no views of commands and files. */
export function renderWithoutCalls<Data>(spec: unknown, options: RenderOptions<Data> = {}): string {
  return draw(refuseCall, spec, options);
}

function refuseCall(): never {
  throw invalid(["call"], 'is a tool call, which "holdpoint/render" does not draw. Import render from "holdpoint".');
}

function draw<Data>(parseCall: typeof callStop, spec: unknown, options: RenderOptions<Data>): string {
  const { width = 0, format = "box", ascii } = options;
  if (!Number.isInteger(width) || width < 0) throw invalid(["width"], `must be a whole number, not ${quote(width)}.`);
  if (width > MAX_WIDTH)
    throw new HoldpointError("limit", `width: is ${width}, above the limit of 1,000 columns. Lower it.`);
  if (!FORMATS.includes(format))
    throw invalid(["format"], `must be one of ${FORMATS.join(", ")}, not ${quote(format)}.`);
  const { stop } = parseWith(parseCall, specJson(spec), options as RenderOptions);
  try {
    return renderView(stop.view, { width, format, ascii });
  } catch (cause) {
    // Every line is padded, so a million short ones in a wide box are more than one string can hold.
    if (!(cause instanceof RangeError)) throw cause;
    throw new HoldpointError("limit", "The drawing is too large. Lower the width, or use the plain format.", { cause });
  }
}
