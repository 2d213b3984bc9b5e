const LONGEST_KEPT = 255;

/**
 * Returns a function that repeats a character between `before` and `after`. Short results are cached, because every box
 * needs them for padding and borders.
 */
export function runsOf(character: string, before = "", after = ""): (count: number) => string {
  const kept: (string | undefined)[] = [];
  function make(count: number): string {
    if (count > LONGEST_KEPT) return before + character.repeat(count) + after;
    // `join` makes a flat string. With `+` the engine would keep the pieces, and walk them again in every line that
    // uses it.
    kept[count] = [before, character.repeat(count), after].join("");
    return kept[count];
  }
  return (count) => kept[count] ?? make(count);
}

export const spaces = /* @__PURE__ */ runsOf(" ");
