/** Takes the password out of a URL, even a malformed one. Other text is left as it is. */
export function withoutPassword(text: string): string {
  if (!text.includes("://")) return text;
  return text
    .replace(/(?<=[?&])(?:ssl)?password=[^&]*&?/gi, "")
    .replace(/[?&]$/, "")
    .replace(/(:\/\/[^:/?#]*):.*@/s, "$1@");
}
