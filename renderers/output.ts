const LINES_PER_CHUNK = 512;

/** Collects lines. They are joined as they come, since a string held in small pieces takes several times the memory. */
export class Output {
  readonly #chunks: string[] = [];
  #lines: string[] = [];

  add(line: string): void {
    if (this.#lines.length === LINES_PER_CHUNK) {
      this.#chunks.push(this.#lines.join("\n"));
      this.#lines = [];
    }
    this.#lines.push(line);
  }

  toString(): string {
    const last = this.#lines.join("\n");
    return this.#chunks.length === 0 ? last : [...this.#chunks, last].join("\n");
  }
}
