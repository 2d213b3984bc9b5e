const BITS = 2048;
/** After this much text nearly every bit is set, and the filter can rule nothing out. */
const FULL_LENGTH = 16 * 1024;

/** A Bloom filter of each three characters in a row. In 256 bytes, it can tell that a word is not in a text. */
export class TextFilter {
  readonly #bytes = new Uint8Array(BITS / 8);
  #length = 0;

  add(text: string): void {
    this.#length += text.length;
    if (this.#length > FULL_LENGTH) this.#bytes.fill(255);
    else for (const bit of bitsOf(text)) this.#bytes[bit >> 3] = (this.#bytes[bit >> 3] as number) | (1 << (bit & 7));
  }

  /** `bits` is what `bitsOf` gives for the words. It is never false for words that were added. */
  mayHold(bits: readonly number[]): boolean {
    return bits.every((bit) => (this.#bytes[bit >> 3] as number) & (1 << (bit & 7)));
  }
}

export function bitsOf(text: string): number[] {
  const bits: number[] = [];
  for (let at = 2; at < text.length; at++) {
    const three = (text.charCodeAt(at - 2) << 16) ^ (text.charCodeAt(at - 1) << 8) ^ text.charCodeAt(at);
    const hash = Math.imul(three, 0x9e3779b1);
    bits.push(hash >>> 21, (hash >>> 10) % BITS);
  }
  return bits;
}
