/** One use of a tool by a model. */
export interface ToolCall {
  /** The framework's id for this call. An answer stands for it, and for no other. */
  readonly id: string;
  readonly name: string;
  readonly input: unknown;
}
