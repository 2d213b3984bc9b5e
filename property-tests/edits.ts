import * as fc from "fast-check";
import { expect } from "vitest";

// A value that is drawn at random fails the first check that it meets. A valid one with a few edits gets further.

const ODD = [
  ...[null, true, false, 0, -1, 1, 1.5, 1e21, "", " ", "true", "false", "0", "\x1b[2J\u202e", "a\nb", "(", "*"],
  ...["__proto__", "constructor", [], [[]], [null], {}, { length: 1 }, { toString: 0 }, { freeText: { toString: 0 } }],
  JSON.parse('{"__proto__": {"label": 1}}'),
];

/** Every place in a value, as its holder and its key there. */
function placesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

/** A few edits, whose new members are odd values or are taken from the samples. */
export function editsOf(samples: readonly unknown[]) {
  const members = samples.flatMap(placesIn).map(([holder, key]) => ({ key, value: holder[key] }));
  const edit = fc.record({
    does: fc.constantFrom("set", "set", "swap", "swap", "add", "remove", "repeat", "wrap"),
    at: fc.noBias(fc.nat()),
    pick: fc.noBias(fc.nat()),
    odd: fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...ODD) }, fc.jsonValue({ maxDepth: 2 })),
  });
  const byKey = new Map();
  for (const { key, value } of members) byKey.set(key, [...(byKey.get(key) ?? []), value]);
  return fc.array(
    edit.map(({ pick, ...rest }) => ({ ...rest, sample: sampler(members, byKey, pick) })),
    { minLength: 1, maxLength: 3 },
  );
}

/** Gives a member of the samples: one that has this key, if there is any. */
function sampler(members, byKey, pick) {
  return (key) => {
    const values = byKey.get(key);
    return values ? { key, value: values[pick % values.length] } : members[pick % members.length];
  };
}

/** A copy of a list or a map, edited. */
export function edited(original, edits) {
  const copy = (value) => JSON.parse(JSON.stringify(value));
  const root = copy(original);
  for (const { does, at, odd, sample } of edits) {
    const places = placesIn(root);
    if (places.length === 0) break;
    const [holder, key] = places[at % places.length];
    const list = Array.isArray(holder);
    if (does === "set") holder[key] = copy(odd);
    else if (does === "swap") holder[key] = copy(sample(key).value);
    else if (does === "wrap") holder[key] = [holder[key]];
    else if (does === "remove") list ? holder.splice(Number(key), 1) : delete holder[key];
    else if (list) holder.splice(Number(key), 0, copy(does === "repeat" ? holder[key] : odd));
    else holder[sample().key] = copy(does === "repeat" ? sample().value : odd);
  }
  return root;
}

const SCRAPS = [
  ..."\"'`[]{}<>:,#&*!|?-\\%@\t\n\r \0\ufeff\u202e\u2028\ud83d",
  ...["", "\n  ", "\n- ", ": ", "&x ", "*x", "<<: ", "!!binary ", "!x ", "\n---\n", "-->", "1e999", "null", "\x1b[2J"],
];

/** One of the texts, with a few pieces cut out, put in or moved. */
export function mangled(texts: readonly string[]): fc.Arbitrary<string> {
  const place = fc.noBias(fc.nat());
  const cut = fc.tuple(place, fc.nat(12), fc.oneof({ weight: 3, arbitrary: fc.constantFrom(...SCRAPS) }, place));
  return fc.tuple(fc.constantFrom(...texts), fc.array(cut, { minLength: 1, maxLength: 3 })).map(([source, cuts]) =>
    cuts.reduce((text, [at, length, put]) => {
      const piece = typeof put === "string" ? put : source.slice(put % source.length).slice(0, 20);
      return text.slice(0, at % source.length) + piece + text.slice((at % source.length) + length);
    }, source),
  );
}

/** A message of one or two lines, that cannot act on a terminal and shows no slip of ours. */
export function expectPrintable(message: string): void {
  expect(message).toMatch(/^.+(\n.+)?$/);
  expect(message).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}]|undefined|NaN|\[object /u);
}
