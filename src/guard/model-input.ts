// Models often send a nested argument as a JSON string, a boolean as "true", and null or "" for one that they mean to
// leave out. The core would take some of those for plain text, and so ask something other than what the model wrote.
import { invalid, type Path } from "../common/messages.ts";
import { isPlain } from "../stops/calls/literal.ts";

type Members = Record<string, unknown>;

/** Gives what a value stands for, or undefined to leave it out. What it cannot read is left for the core to refuse. */
type Reader = (value: unknown, path: Path) => unknown;

const OPTION = { recommended: scalar };
const LIMITS = { min: scalar, max: scalar, minLength: scalar, maxLength: scalar };
const FIELD = { ...LIMITS, required: scalar, options: listOf() };
const ASK = { options: listOf(option), maxOptions: scalar, multiSelect: scalar };

const SPEC: Readonly<Record<string, Reader>> = {
  ...LIMITS,
  ask,
  data,
  context: (value) => filled(lenient(value)),
  options: listOf(option),
  fields: listOf(field),
  files: listOf(),
  blocks: listOf(lenient),
  suggestions: (value) => filled(lenient(value)),
  rationalizations: listOf(lenient),
  requires: listOf(),
  hold: (value, path) => filled(nested(value, path)),
  multiple: scalar,
  multiline: scalar,
  secret: scalar,
  confirm: scalar,
};

/** The members of a built-in type's `data` that are lists or maps. Any other may be text that only looks like JSON. */
const NESTED_DATA =
  /^(item_to_validate|exploration|questions|evaluation|metrics|validations|preview_next|phase_completed|phase_next|specs|solutions|ems|done|open|suggestions)$/;

/** The arguments of an ask tool as the model meant them. Throws, saying what to change, where that cannot be told. */
export function asMeant(input: unknown): unknown {
  const given = lenient(input);
  if (!isPlain(given)) return given;
  const spec = members(given, SPEC, []);
  if (spec.type !== undefined) return withOwnMenu(spec);
  if (filled(spec.data) === undefined) delete spec.data;
  if (spec.kind === "confirm") return members(spec, { default: scalar }, []);
  return spec.kind === "multiChoice" || spec.multiple ? members(spec, { default: lenient }, []) : spec;
}

/** The tool's schema is flat, so a model may put a breakpoint's question and options beside `ask` and not in it. */
function withOwnMenu(spec: Members): Members {
  const { question, options, ...rest } = spec;
  if (spec.kind !== undefined || (question ?? options) === undefined) return spec;
  const own = isPlain(spec.ask) ? spec.ask : members({ question: spec.ask }, {}, []);
  const beside = members({ question, options }, {}, []);
  return Object.keys(beside).some((name) => name in own) ? spec : { ...rest, ask: { ...beside, ...own } };
}

function members(map: Readonly<Members>, readers: Readonly<Record<string, Reader>>, path: Path): Members {
  const entries = Object.entries(map).map(([name, value]) => {
    if (value == null || (typeof value === "string" && value.trim() === "")) return [name, undefined];
    const read = Object.hasOwn(readers, name) ? readers[name] : undefined;
    if (read && value === "null") return [name, undefined];
    return [name, read ? read(value, [...path, name]) : value];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function ask(value: unknown, path: Path): unknown {
  const given = nested(value, path);
  if (Array.isArray(given)) return filled(members({ options: given }, ASK, path));
  if (!isPlain(given)) return given;
  const read = members(given, ASK, path);
  const misnamed = Object.keys(read).find((name) => Array.isArray(read[name]));
  if (misnamed && !read.options) throw invalid([...path, misnamed], "would not be offered. Name the list `options`.");
  return filled(read);
}

function data(value: unknown, path: Path): unknown {
  const given = nested(value, path);
  if (!isPlain(given)) return given;
  const entries = Object.entries(given);
  return Object.fromEntries(entries.map(([name, each]) => [name, NESTED_DATA.test(name) ? lenient(each) : each]));
}

/** An option may be text, even text that is JSON, so only one with a label is taken for a map. */
function option(value: unknown, path: Path): unknown {
  const given = lenient(value);
  return isPlain(given) && "label" in given ? members(given, OPTION, path) : value;
}

function field(value: unknown, path: Path): unknown {
  const given = nested(value, path);
  if (!isPlain(given)) return given;
  const isText = given.type === "string" || given.type === "enum";
  return members(given, isText ? FIELD : { ...FIELD, default: scalar }, path);
}

function listOf(item: Reader = (value) => value): Reader {
  return (value, path) => {
    const list = nested(value, path);
    if (!Array.isArray(list)) throw invalid(path, "must be a list. Send it as a JSON array.");
    return filled(list.map((each, index) => item(each, [...path, index])));
  };
}

/** A boolean or a number that came as text. */
function scalar(value: unknown): unknown {
  const read = typeof value === "string" ? parsed(value.toLowerCase()) : value;
  return typeof read === "boolean" || typeof read === "number" ? read : value;
}

function nested(value: unknown, path: Path): unknown {
  const read = lenient(value);
  if (typeof read !== "string" || !/^\s*(\{|\[\s*[{"'[])/.test(read)) return read;
  throw invalid(path, "is a string of JSON that does not parse. Send the object or array itself, not in quotes.");
}

/** The list or map that a string holds, even if it was encoded twice. Anything else stays as it is. */
function lenient(value: unknown): unknown {
  let read = value;
  for (let times = 0; times < 2 && typeof read === "string"; times++) read = parsed(read);
  return typeof read === "object" && read !== null ? read : value;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function filled(value: unknown): unknown {
  return (Array.isArray(value) || isPlain(value)) && Object.keys(value).length === 0 ? undefined : value;
}
