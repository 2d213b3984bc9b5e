/** The name closest to a word, if one is at most `within` edits away. */
export function nearest(word: string, names: Iterable<string>, within = word.length): string | undefined {
  const typed = word.slice(0, 80).toLowerCase();
  let best: string | undefined;
  let least = within + 1;
  for (const name of names) {
    const edits = distance(typed, name.toLowerCase());
    if (edits < least) [best, least] = [name, edits];
  }
  return best;
}

function distance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (let i = 0; i < from.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < to.length; j++) {
      const replace = (row[j] as number) + (from[i] === to[j] ? 0 : 1);
      next.push(Math.min(replace, (row[j + 1] as number) + 1, (next[j] as number) + 1));
    }
    row = next;
  }
  return row[to.length] as number;
}
