import * as v from "valibot";
import type { Block, Field, Reading } from "../../../renderers/view.ts";
import type { Json } from "../../common/json.ts";
import { LOCALES } from "../../common/locale.ts";
import { alsoReads } from "../../common/slips.ts";
import { fieldOf, isMap } from "../spec/data.ts";
import type { Settings } from "../spec/settings.ts";
import { labelOf, textOf } from "../spec/words.ts";
import { outOf100 } from "./figures.ts";
import { fieldsBlock, type MapReader } from "./map-reader.ts";
import { figure, text, texts } from "./shape.ts";
import type { BreakpointType } from "./type.ts";

const WEAK_BELOW = 50;

export const emsStatus = {
  icon: "E",
  interactive: false,
  schema: alsoReads(
    v.object({
      phase: text,
      iteration: figure,
      ems: v.object({
        score: v.optional(figure),
        global: v.optional(figure),
        delta: figure,
        axes: v.object({ clarity: figure, depth: figure, coverage: figure, decisions: figure, actionability: figure }),
        weak_axes: v.optional(texts),
      }),
      done: texts,
      open: texts,
      commands: texts,
    }),
    { persona: text },
  ),
  describe: (data, settings) => [
    [
      ...data.fields("phase", "persona", "iteration"),
      ...data.section("ems", (ems) => meters(ems, settings)),
      ...data.section("done"),
      ...data.section("open"),
    ],
    [...data.fields("commands"), ...data.rest()],
  ],
} satisfies BreakpointType;

function meters(ems: MapReader, { locale, warn }: Settings): Block[] {
  const reading = (key: string, value: Json): Reading | undefined => {
    const points = outOf100(value);
    if (points !== undefined) return { label: ems.label(key), ratio: points / 100, text: `${points}/100` };
    const written = textOf(value, locale);
    return written === undefined ? undefined : { label: ems.label(key), text: written };
  };

  const rows: Reading[] = [];
  const score = ems.take("score", (n) => reading("score", n)) ?? ems.take("global", (n) => reading("score", n));
  if (score) {
    const delta = ems.take("delta", (n) => (typeof n === "number" && n > 0 ? `+${n}` : textOf(n, locale)));
    rows.push(delta ? { ...score, text: `${score.text} (${delta})` } : score);
  } else warn(["data", "ems"], "has no score. Add it.");

  const isWeak = weakness(ems.peek("weak_axes"));
  const unreadable: Field[] = [];
  for (const [axis, value] of Object.entries(ems.take("axes", (axes) => (isMap(axes) ? axes : undefined)) ?? {})) {
    if (value === undefined) continue;
    const row = reading(axis, value);
    if (row) rows.push(isWeak(axis, value) ? { ...row, flagged: true } : row);
    else unreadable.push(fieldOf(axis, value, locale));
  }
  return rows.length > 0 ? [{ block: "meter", rows }, ...fieldsBlock(unreadable)] : fieldsBlock(unreadable);
}

/** An axis is weak if its score is low, or if the caller lists it by its name in any locale. */
function weakness(listed: Json | undefined): (axis: string, value: Json) => boolean {
  const names = new Set(
    (Array.isArray(listed) ? listed : [listed]).map((name) => typeof name === "string" && name.trim().toLowerCase()),
  );
  const has = (name: string): boolean => names.has(name.toLowerCase());
  return (axis, value) =>
    (outOf100(value) ?? WEAK_BELOW) < WEAK_BELOW || has(axis) || LOCALES.some((locale) => has(labelOf(axis, locale)));
}
