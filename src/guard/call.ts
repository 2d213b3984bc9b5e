/** One use of a tool by a model. */
export interface ToolCall {
  /** The framework's id for this call. An answer stands for it, and for no other. */
  readonly id: string;
  readonly name: string;
  readonly input: unknown;
  /** The folder that it would run in, where that is known. */
  readonly cwd?: string | undefined;
  /** The conversation that it is part of, where the framework says. Only then can a grant be offered. */
  readonly conversation?: string | undefined;
  /** Where `name` has a namespace before it, the name alone. A rule for that holds it unless it has one of its own. */
  readonly bareName?: string | undefined;
  /**
   * Names the model's turn that made the call, so that an id which comes again in another turn is another call. Null
   * for a call that is resumed where its turn is no longer known: it is taken for the latest with its id and arguments.
   */
  readonly origin?: string | null | undefined;
}

/** Some providers number their calls afresh at each turn. `earlier` is how many finished calls had the same id. */
export function numbered(id: string, earlier: number): string {
  return earlier === 0 ? id : `${id}#${earlier + 1}`;
}
