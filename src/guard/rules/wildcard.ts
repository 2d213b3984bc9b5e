/** Whether the items fit the pattern, in which a star stands for any run of them. It never backtracks further than the last star. */
function fitsSequence(
  pattern: ArrayLike<string>,
  items: ArrayLike<string>,
  star: string,
  fitsOne: (piece: string, item: string) => boolean,
): boolean {
  let [piece, item, lastStar, resume] = [0, 0, -1, 0];
  while (item < items.length) {
    if (pattern[piece] === star) [lastStar, resume] = [piece++, item];
    else if (piece < pattern.length && fitsOne(pattern[piece] as string, items[item] as string)) {
      piece++;
      item++;
    } else if (lastStar < 0) return false;
    else [piece, item] = [lastStar + 1, ++resume];
  }
  while (pattern[piece] === star) piece++;
  return piece === pattern.length;
}

/** `*` stands for any text, and `?` for one character. */
export function fits(pattern: string, text: string): boolean {
  return fitsSequence([...pattern], [...text], "*", (piece, character) => piece === "?" || piece === character);
}

/** As `fits`, within each part of a path. A part that is `**` stands for any number of parts. */
export function fitsPath(pattern: string, path: string): boolean {
  return fitsSequence(pattern.split("/"), path.split("/"), "**", fits);
}

/** `*.{js,ts}` gives `*.js` and `*.ts`. */
export function withoutBraces(pattern: string): string[] {
  const [, before, choices, after] = /^(.*?)\{([^{}]*)\}(.*)$/s.exec(pattern) ?? [];
  return choices === undefined ? [pattern] : choices.split(",").flatMap((each) => withoutBraces(before + each + after));
}
