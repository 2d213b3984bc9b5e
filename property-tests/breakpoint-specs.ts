import * as fc from "fast-check";
import { TYPES } from "../src/stops/breakpoints/table.ts";

export const TYPE_NAMES = Object.keys(TYPES);

/** Stand for a character and a number that `marked` makes different each time that they occur. */
const MARK = "\ue000";
const FIGURE = 1000;

/** Members that layouts know and schemas do not. */
const UNDOCUMENTED = `context persona question phase_name preview_next_phase implementation_metrics root_cause_analysis
  recommended_solution alternative_solutions verdict cause title tasks name constructor __proto__`.split(/\s+/);

/** Specs as callers send them: mostly the documented shape, with any member missing, misshapen or added to. */
export function looseSpecs(type: string, writing: fc.Arbitrary<string>) {
  const text = writing.map((middle) => `${MARK} ${middle} ${MARK}`);
  const key = fc.oneof(fc.constantFrom(...UNDOCUMENTED), fc.constant(MARK), text);
  const mapOf = (value) => fc.array(fc.tuple(key, value), { maxLength: 3 }).map(Object.fromEntries);
  const scalar = fc.oneof(text, fc.constantFrom(FIGURE, true, null, "", "...", { [MARK]: null }));
  const nested = (inner) => fc.oneof(scalar, fc.array(inner, { maxLength: 2 }), mapOf(inner));
  const junk = nested(nested(scalar));
  const loose = (right) =>
    fc.oneof({ weight: 7, arbitrary: right }, { weight: 1, arbitrary: junk }, fc.constant(undefined));
  const extras = fc.oneof({ weight: 2, arbitrary: fc.constant({}) }, mapOf(junk));
  const record = (members) => fc.tuple(extras, fc.record(members)).map(([more, known]) => ({ ...more, ...known }));

  const following = (schema) => {
    if (schema.wrapped) return following(schema.wrapped);
    if (schema.item) return fc.array(following(schema.item), { maxLength: 3 });
    if (schema.type === "union") return fc.oneof(text, fc.constant(FIGURE));
    if (!schema.entries) return text;
    return record(
      Object.fromEntries(Object.entries(schema.entries).map(([name, each]) => [name, loose(following(each))])),
    );
  };
  const option = record({ label: loose(text), description: loose(text), key: fc.option(text, { freq: 2 }) });
  const suggestion = record({
    text: loose(text),
    action: loose(text),
    priority: loose(fc.constantFrom("P1", "P2", "P3")),
    pattern: writing,
  });
  return record({
    type: fc.constant(type),
    title: loose(text),
    data: loose(following(TYPES[type].schema)),
    ask: loose(
      record({
        question: loose(text),
        header: writing,
        options: loose(fc.array(fc.oneof(option, text), { maxLength: 3 })),
      }),
    ),
    suggestions: loose(fc.array(suggestion, { maxLength: 3 })),
  }).map(marked);
}

/** Gives each text, key and number a mark of its own. A mark is one character, so no wrapping can split it. */
function marked(template) {
  const marks: string[] = [];
  const figures: number[] = [];
  const mark = (text: string) =>
    text.replaceAll(MARK, () => {
      marks.push(String.fromCodePoint(0x5000 + marks.length));
      return marks.at(-1);
    });
  const visit = (value, unshown = false) => {
    if (typeof value === "string") return unshown ? value : mark(value);
    if (value === FIGURE) return FIGURE + figures.push(FIGURE + figures.length + 1);
    if (Array.isArray(value)) return value.map((member) => visit(member ?? null));
    if (typeof value !== "object" || value === null) return value;
    const members = Object.entries(value).filter(([, member]) => member !== undefined);
    return Object.fromEntries(
      members.map(([key, member]) => [mark(key), visit(member, /^(header|pattern)$/.test(key))]),
    );
  };
  return { spec: visit(template), marks, figures };
}
