import { printable } from "./messages.ts";

/** Where a spreadsheet would start a formula: at the start of a cell, or after `;`, which is the separator in many countries. */
const FORMULA = /(^|;)(?=["\s]{0,64}[=+\-@\uff1d\uff0b\uff0d\uff20]|["\s]{64})/g;

/** One row of CSV. Each cell is quoted, stays on its line, and has an apostrophe before anything that could be a formula. */
export function csvRow(cells: readonly unknown[]): string {
  const texts = cells.map((cell) => (typeof cell === "string" ? cell : (JSON.stringify(cell) ?? "")));
  return texts.map((text) => `"${printable(text).replace(FORMULA, "$1'").replaceAll('"', '""')}"`).join();
}
