const LONGEST_KEPT = 255;

/** Makes runs of one character, and keeps the short ones, which pad and rule every box. */
export function runsOf(character: string): (count: number) => string {
  const kept = new Array<string | undefined>(LONGEST_KEPT + 1).fill(undefined);
  return (count) => {
    if (count > LONGEST_KEPT) return character.repeat(count);
    // `repeat` gives a string in pieces, which would be walked again in every line that holds it.
    kept[count] ??= new Array<string>(count).fill(character).join("");
    return kept[count];
  };
}

export const spaces = /* @__PURE__ */ runsOf(" ");
