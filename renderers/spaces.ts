const LONGEST_KEPT = 255;

/** Makes runs of one character between two texts, and keeps the short ones, which pad and rule every box. */
export function runsOf(character: string, before = "", after = ""): (count: number) => string {
  const kept: (string | undefined)[] = [];
  return (count) => {
    if (count > LONGEST_KEPT) return before + character.repeat(count) + after;
    // Adding gives a string in pieces, which would be walked again in every line that holds it.
    kept[count] ??= [before, ...character.repeat(count), after].join("");
    return kept[count];
  };
}

export const spaces = /* @__PURE__ */ runsOf(" ");
