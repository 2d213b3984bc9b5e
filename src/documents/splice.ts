import { isCollection, isPair, isScalar, type Pair, type ParsedNode, type YAMLMap } from "yaml";
import type { Scalar } from "./tree.ts";

type Member = Pair<ParsedNode, ParsedNode | null>;

export interface Splice {
  readonly from: number;
  readonly to: number;
  readonly text: string;
}

/** The text being edited, and how to write in it. */
export interface Target {
  readonly text: string;
  readonly eol: string;
  /** Set on a second attempt: write only forms that are valid anywhere, even if they look less tidy. */
  readonly safeOnly: boolean;
}

const PLAIN = /^(?!(?:null|true|false|yes|no|on|off|[\d_.e+-]+|0[xo][\da-f]+)$)[\p{L}\d](?:[\p{L}\d_./-]|:\d)*$/iu;
const UNFIT_FOR_LINES = /^\s|[^\n]$|(?!\n)[\p{Cc}\p{Cs}\u2028\u2029\ufeff]/u;

/** Replaces a member's value, and keeps its style of quotes. */
export function replacement(target: Target, map: YAMLMap.Parsed, { key, value: node }: Member, value: Scalar): Splice {
  const { text } = target;
  const json = isJson(map);
  if (!node) return { from: key.range[1], to: key.range[1], text: `: ${written(value, "PLAIN")}` };
  const from = node.range[0];
  const to = isCollection(node) && !node.flow ? endOf(node) : node.range[1];
  const type = isScalar(node) && node.value !== null ? node.type : undefined;
  if (type === "BLOCK_LITERAL" || type === "BLOCK_FOLDED") {
    const [, comment = ""] = /^\S+([^\r\n]*)/.exec(text.slice(from, to)) ?? [];
    const lines = literal(target, value, indentOf(text, map), comment) ?? written(value, "PLAIN") + comment;
    return { from, to: from + text.slice(from, to).trimEnd().length, text: lines };
  }
  const scalar = written(value, json ? "QUOTE_DOUBLE" : type);
  if (from < to) return { from, to, text: scalar };
  return { from, to, text: `${/[ \t]/.test(text.charAt(from - 1)) ? "" : " "}${scalar}${text[to] === "#" ? " " : ""}` };
}

/** Adds a member, laid out like its neighbours. */
export function addition(target: Target, map: YAMLMap.Parsed, key: string, value: Scalar, first: boolean): Splice {
  const { text, eol, safeOnly } = target;
  const last = map.items.at(-1);
  const json = isJson(map);
  const name = json ? JSON.stringify(key) : key;
  const member = `${name}: ${written(value, json ? "QUOTE_DOUBLE" : undefined)}`;
  const at = (offset: number, added: string): Splice => ({ from: offset, to: offset, text: added });
  if (!last) return at(map.range[0] + 1, first ? member : `, ${member}`);
  if (map.flow) {
    const gap = /(?:\r\n?|\n)[ \t]*$/.exec(text.slice(Math.max(0, last.key.range[0] - 200), last.key.range[0]));
    const comma = `,${gap?.[0] ?? " "}`;
    return safeOnly ? at(map.range[0] + 1, `${member}, `) : at(endOf(last), comma + member);
  }
  const indent = indentOf(text, map);
  if (safeOnly) return at(lineStart(text, map.range[0]), indent + member + eol);
  const lines = literal(target, value, indent);
  const content = text.slice(0, endOf(last)).trimEnd().length;
  const end = content + text.slice(content).search(/[\r\n]|$/);
  return at(end, eol + indent + (lines ? `${name}: ${lines}` : member));
}

/** A scalar as YAML text. A new timestamp is quoted, since YAML 1.1 parsers would read it as a date. */
function written(value: Scalar, style: string | undefined): string {
  if (typeof value !== "string") return String(value);
  if (style === "QUOTE_SINGLE" && !/\p{Cc}/u.test(value)) return `'${value.replaceAll("'", "''")}'`;
  const bare = style === "PLAIN" || (style === undefined && !value.includes(":"));
  return bare && PLAIN.test(value) ? value : JSON.stringify(value);
}

function literal({ eol, safeOnly }: Target, value: Scalar, indent: string, comment = ""): string | undefined {
  if (safeOnly || typeof value !== "string" || UNFIT_FOR_LINES.test(value)) return undefined;
  const lines = value.slice(0, -1).split("\n");
  return [`|${comment}`, ...lines.map((line) => line && `${indent}  ${line}`)].join(eol);
}

function isJson({ flow, items }: YAMLMap.Parsed): boolean {
  return flow === true && items.every(({ key }) => isScalar(key) && key.type === "QUOTE_DOUBLE");
}

/** Where a node's content ends. A block collection's `range` also covers the comments and blank lines after it. */
function endOf(node: ParsedNode | Member): number {
  if (isPair(node)) return endOf(node.value ?? node.key);
  const last = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  return last ? endOf(last) : node.range[1];
}

function lineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && !/[\r\n\ufeff]/.test(text.charAt(start - 1))) start--;
  return start;
}

function indentOf(text: string, { range: [start] }: YAMLMap.Parsed): string {
  return /^ */.exec(text.slice(lineStart(text, start), start))?.[0] ?? "";
}
