/** An input method for Chinese or Japanese types `２`, `ｙ` and a wide space for the keys 2, y and Space. */
export function halfWidth(text: string): string {
  return text.replace(/[\u3000\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
}
