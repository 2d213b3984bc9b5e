import * as v from "valibot";
import type { Block } from "../../../renderers/view.ts";
import type { Json } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import type { Path } from "../../common/messages.ts";
import { invalid } from "../../common/messages.ts";
import { questionWording } from "../../locales/questions.ts";
import { filledSchema } from "../spec/common.ts";
import { contentEntries } from "../spec/content.ts";
import { type Control, footerOf, type Stop } from "../spec/stop.ts";

export const questionEntries = { ...contentEntries, question: filledSchema };

export const countSchema = v.optional(
  v.pipe(v.number(), v.integer("must be a whole number."), v.minValue(0, "cannot be below 0.")),
);

interface Layout {
  readonly content: Block[];
  readonly control: Control;
  /** The limits on an answer and its default, for a host that shows only text. */
  readonly notes?: Block[];
  readonly result?: (answer: Json) => unknown;
}

export function questionStop(
  spec: { readonly kind: string; readonly title?: string | null | undefined },
  { content, control, notes = [], result = (answer) => answer }: Layout,
  locale: Locale,
): Stop {
  const title = spec.title || control.question;
  const footer = [...footerOf(control, title, locale), ...notes];
  const view = { icon: "?", title, sections: content.length > 0 ? [content] : [], footer };
  return { name: spec.kind, view, ask: () => ({ view, control }), result: ({ answer }) => result(answer as Json) };
}

/** One muted line that lists the given facts, or no block if there are none. */
export function note(...facts: (string | false | undefined)[]): Block[] {
  const text = facts.filter(Boolean).join(", ");
  return text ? [{ block: "paragraph", text, tone: "muted" }] : [];
}

export function rangeText(min: number | undefined, max: number | undefined, locale: Locale): string | undefined {
  const words = questionWording[locale];
  if (min === undefined) return max === undefined ? undefined : words.atMost(max);
  return max === undefined ? words.atLeast(min) : words.between(min, max);
}

export function checkRange(min: number | undefined, max: number | undefined, path: Path): void {
  if (min === undefined || max === undefined || min <= max) return;
  throw invalid(path, `is ${min}, above the most that is possible (${max}), so no answer could fit. Lower it.`);
}
