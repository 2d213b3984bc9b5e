/** One use of a tool by a model. */
export interface ToolCall {
  /** The framework's id for this call. An answer stands for it, and for no other. */
  readonly id: string;
  readonly name: string;
  readonly input: unknown;
}

/** Some providers number their calls afresh at each turn. `earlier` is how many finished calls had the same id. */
export function numbered(id: string, earlier: number): string {
  return earlier === 0 ? id : `${id}#${earlier + 1}`;
}
