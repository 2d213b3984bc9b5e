const SPACES: string[] = [];

export function spaces(count: number): string {
  if (count > 255) return " ".repeat(count);
  // Joined, not repeated: `repeat` gives a rope, which would be walked again in every line that it pads.
  SPACES[count] ??= new Array<string>(count).fill(" ").join("");
  return SPACES[count];
}
