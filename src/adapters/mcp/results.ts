import { renderView, type View } from "../../../renderers/index.ts";
import type { Words as ToolWords } from "../../guard/asker.ts";
import { plainView } from "../../guard/plain.ts";
import type { Exchange } from "./exchange.ts";
import type { Words } from "./properties.ts";
import type { Halt } from "./replay.ts";

/** A tool's result when it does not go ahead. It is an error, so that no client takes it for success. */
export type Halted = {
  content: { type: "text"; text: string }[];
  isError: true;
};

export function halted(text: string): Halted {
  return { content: [{ type: "text", text }], isError: true };
}

/**
 * The result for a call that is still waiting. It does not name the command that answers it, because a model with a
 * shell would run that.
 */
function waiting(ref: string | undefined, { lacksSecret, page }: Exchange, words: Words): Halted {
  if (lacksSecret) return halted(words.secret);
  return halted([words.waiting, ref && words.request(ref), page && words.page(page)].filter(Boolean).join(" "));
}

export function haltResult({ code, ref, note }: Halt, exchange: Exchange, words: Words, tools: ToolWords): Halted {
  if (code === "suspended") return waiting(ref, exchange, words);
  if (code === "expired") return halted(tools.expired);
  return halted(note ? `${words[code]} ${tools.note(note)}` : words[code]);
}

/** Puts what was shown ahead of a result's own content. */
export function withShown<Result>(result: Result, { shown }: Exchange, words: Words): Result {
  return withTexts(
    result,
    shown.map((view) => toPrint(view, words)),
  );
}

/** A client may not draw a tool's result, so the model is given the box and told to print it. A skip is only a line. */
export function toPrint(view: View, words: Words): string {
  return view.icon || view.sections.length > 0 ? `${words.print}\n\n${renderView(view)}` : plainView(view);
}

/** Puts the sentence about an edit, if there was one, ahead of a result's own content. */
export function withEdit<Result>(result: Result, edited: string | undefined): Result {
  return withTexts(result, edited ? [edited] : []);
}

function withTexts<Result>(result: Result, texts: readonly string[]): Result {
  if (texts.length === 0) return result;
  return { ...result, content: [...texts.map((text) => ({ type: "text", text })), ...(Object(result).content ?? [])] };
}
