// Adds and removes one member of a JSON text and leaves every other byte, so that removing undoes adding. The edits of
// jsonc-parser would reformat the lines around it.
import { createScanner, type Node } from "jsonc-parser";

/** Adds the last item of a list, or with `key` the last member of an object. */
export function withAdded(text: string, parent: Node, value: unknown, key?: string): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", parent.offset) + 1))?.[0] ?? "";
  const lines = `\n${key === undefined ? "" : `${JSON.stringify(key)}: `}${JSON.stringify(value, null, step)}`;
  const added = lines.replaceAll("\n", eol + outer + step);
  const close = endOf(parent) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const last = parent.children?.at(-1);
  if (!last) return text.slice(0, at) + added + (at === close ? eol + outer : "") + text.slice(at);
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${added}${text.slice(at)}`;
}

/** Removes an item of a list or a member of an object, with its comma. */
export function withRemoved(text: string, node: Node): string {
  const parent = node.parent as Node;
  const siblings = parent.children as Node[];
  const [before, after] = [-1, 1].map((step) => siblings[siblings.indexOf(node) + step]);
  const spaceStart = text.slice(0, node.offset).trimEnd().length;
  // The line break before it stays if that may end a comment, which would otherwise swallow what follows.
  const mayEndComment = text.slice(before ? endOf(before) : parent.offset, spaceStart).includes("//");
  const start = mayEndComment && !/^[ \t]*\r?\n/.test(text.slice(endOf(node))) ? node.offset : spaceStart;
  const cuts: [number, number][] = [[start, endOf(node)]];
  if (before) cuts.unshift(commaAfter(text, before));
  else if (after) cuts.push(commaAfter(text, node));
  else if (start === parent.offset + 1 && text.slice(endOf(node), endOf(parent) - 1).trim() === "")
    cuts.push([endOf(node), endOf(parent) - 1]);
  return cuts.reduceRight((rest, [from, to]) => rest.slice(0, from) + rest.slice(to), text);
}

function commaAfter(text: string, node: Node): [number, number] {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return [scanner.getTokenOffset(), scanner.getPosition()];
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}
