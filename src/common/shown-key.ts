// A person is shown a stop's key, since it says what they decide on. The keys that holdpoint makes up, such as a visit
// number, would tell them nothing. So a spec with such a key also carries what to show in its place, under a symbol:
// a symbol survives `{ ...spec }` on the way to the engine, and is no part of the JSON that a digest is made from.

const SHOWN_KEY = Symbol.for("holdpoint.shownKey");

/** A key of holdpoint's own, to spread into a spec. `shown` is the caller's key, if the made-up one contains it. */
export function madeUpKey(key: string, shown = ""): { readonly key: string } {
  return { key, [SHOWN_KEY]: shown } as { key: string };
}

/** What to show in place of a made-up key, where "" is nothing. Undefined if the key is the caller's own. */
export function shownKeyOf(spec: unknown): string | undefined {
  return Object(spec)[SHOWN_KEY];
}
