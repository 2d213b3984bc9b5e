const FEW_LINES = 256;

export function joinLines(lines: readonly string[]): string {
  // For a few lines `+` is faster than `join`, as it copies each piece once and not twice. It takes more memory for
  // each line, so long output uses `join`.
  if (lines.length > FEW_LINES) return lines.join("\n");
  let text = lines[0] ?? "";
  for (let index = 1; index < lines.length; index++) text += `\n${lines[index]}`;
  return text;
}
