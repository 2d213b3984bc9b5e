import { existsSync } from "node:fs";

/** Whether the first operand is a ref, with WHERE left out. */
export function isRef(text: string | undefined): boolean {
  return text !== undefined && /^r[\da-f]{12}$/.test(text) && !existsSync(text);
}
