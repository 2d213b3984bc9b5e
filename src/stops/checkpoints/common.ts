import * as v from "valibot";
import type { Block, View } from "../../../renderers/view.ts";
import type { Locale } from "../../common/locale.ts";
import { invalid, quote } from "../../common/messages.ts";
import { checkpointWording } from "../../locales/checkpoints.ts";
import { filledSchema } from "../spec/common.ts";
import { contentEntries } from "../spec/content.ts";
import { type Asked, type Control, footerOf } from "../spec/stop.ts";
import { isId, toId } from "./id.ts";
import type { Tier } from "./spec.ts";

export const checkpointEntries = {
  ...contentEntries,
  id: v.nullish(
    v.pipe(
      filledSchema,
      v.check(isId, ({ input }) => `must be lower-case words joined by hyphens: ${quote(toId(input) || "build-qa")}.`),
    ),
  ),
  description: v.nullish(filledSchema),
};

type Named = { readonly [Key in "id" | "title" | "description" | "action"]?: string | null | undefined };

export function checkpointView(tier: Tier, spec: Named, sections: Block[][], locale: Locale): View {
  const { checkpoint } = checkpointWording[locale];
  const title = spec.title || spec.description || (spec.id ? `${checkpoint} ${spec.id}` : checkpoint);
  return { icon: tier, title, sections: sections.filter((section) => section.length > 0) };
}

export function askedIn(view: View, control: Control, locale: Locale): Asked {
  return { view: { ...view, footer: footerOf(control, view.title, locale) }, control };
}

export function actionOf({ action, description }: Named): string {
  const text = (action ?? description)?.trim();
  if (!text) throw invalid(["action"], 'is missing. Say what is offered, such as "Run QA verification".');
  return text;
}

export function asQuestion(action: string, locale: Locale): string {
  return /[?？]$/.test(action) ? action : action + checkpointWording[locale].questionMark;
}
