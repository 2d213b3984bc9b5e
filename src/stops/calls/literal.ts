import { HoldpointError } from "../../common/error.ts";

const MAX_DEPTH = 32;

/**
 * A value as text in which no two values look alike: JSON where it is JSON. Keys are sorted, since a history that has
 * been through a database may come back in another order, and that is not an edit.
 */
export function literal(value: unknown, depth = 0): string {
  if (typeof value === "string") return quoted(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function" || typeof value === "symbol") {
    throw new HoldpointError("invalid", `A tool's argument is a ${typeof value}, which cannot be shown. Pass data.`);
  }
  if (typeof value !== "object" || value === null) return String(value);
  if (depth >= MAX_DEPTH) {
    throw new HoldpointError("limit", `A tool's arguments are nested more than ${MAX_DEPTH} deep. Flatten them.`);
  }
  const inner = (member: unknown): string => literal(member, depth + 1);
  if (Array.isArray(value)) return enclosed("[", value.map(inner), "]");
  const members = (): string[] => membersOf(value).map(([name, member]) => `${name}: ${inner(member)}`);
  if (isPlain(value)) return enclosed("{", members(), "}");

  // A tool's schema may have turned what the model wrote into a Date, a URL, a Set or the like.
  const kind = value.constructor.name;
  if ("toJSON" in value && typeof value.toJSON === "function") return `${kind}(${inner(value.toJSON())})`;
  if (Symbol.iterator in value) return `${kind}(${inner([...(value as Iterable<unknown>)])})`;
  return value instanceof RegExp ? String(value) : `${kind} ${enclosed("{", members(), "}")}`;
}

export function isPlain(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

/** Sorted, with each name quoted unless it is one plain word. */
export function membersOf(object: object): [name: string, value: unknown][] {
  return Object.entries(object)
    .filter(([, value]) => value !== undefined)
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([name, value]) => [/^[\w$-]+$/.test(name) ? name : JSON.stringify(name), value]);
}

/** A line break follows each `\n`, so that a file or a script reads as it was written. */
function quoted(text: string): string {
  const lines = text.split("\n").map((line) => JSON.stringify(line).slice(1, -1));
  return `"${lines.join("\\n\n")}"`;
}

function enclosed(open: string, members: readonly string[], close: string): string {
  const line = members.join(", ");
  if (line.length <= 40 && !line.includes("\n")) return open + line + close;
  return `${open}\n  ${members.join(",\n").replaceAll("\n", "\n  ")}\n${close}`;
}

/** Stands for an argument that JSON cannot hold, such as a Date. Its one member is the argument as `literal` writes it. */
export const NOT_JSON = "$literal";

/** A call's argument as it is shown. */
export function argumentText(value: unknown): string {
  const written = isPlain(value) && Object.keys(value).length === 1 ? value[NOT_JSON] : undefined;
  return typeof written === "string" ? written : literal(value);
}
