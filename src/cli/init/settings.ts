// The hook's entries in the text of an agent's settings file.
import { isDeepStrictEqual } from "node:util";
import { findNodeAtLocation, type Node, type ParseError, parseTree, stripComments, visit } from "jsonc-parser";
import type { CodingAgent, HookLine, Moment } from "../../adapters/coding-agents/agent.ts";
import { fault, type Source } from "../../documents/source.ts";
import { withAdded, withRemoved } from "./json-text.ts";

/** The text with the hook under each of the agent's events, in place of any earlier one of ours. */
export function withHook(source: Source, agent: CodingAgent, line: HookLine): string {
  let text = source.text.trim() === "" ? "{}\n" : source.text;
  for (const [moment, event] of Object.entries(agent.events)) {
    const group = { matcher: "*", hooks: [agent.entry(moment as Moment, line)] };
    const [ours, other] = entriesIn({ ...source, text }, agent, event);
    if (ours && !other && isDeepStrictEqual(valueIn(text, groupOf(ours)), group)) continue;
    text = withoutEvent({ ...source, text }, agent, event);
    const root = treeOf({ ...source, text });
    const [hooks, groups] = [["hooks"], ["hooks", event]].map((path) => findNodeAtLocation(root, path));
    if (groups) text = withAdded(text, groups, group);
    else if (hooks) text = withAdded(text, hooks, [group], event);
    else text = withAdded(text, root, { [event]: [group] }, "hooks");
  }
  return text;
}

/** The text without our entries, and without the lists and objects that held nothing else. */
export function withoutHook(source: Source, agent: CodingAgent): string {
  if (source.text.trim() === "") return source.text;
  return Object.values(agent.events).reduceRight(
    (text, event) => withoutEvent({ ...source, text }, agent, event),
    source.text,
  );
}

/** Where the file's first comment starts, if it has one. */
export function firstCommentLine(text: string): number | undefined {
  let first: number | undefined;
  visit(text, {
    onComment(_offset, _length, line) {
      first ??= line + 1;
    },
  });
  return first;
}

function withoutEvent(source: Source, agent: CodingAgent, event: string): string {
  const [entry] = entriesIn(source, agent, event);
  if (!entry) return source.text;
  let node = entry.parent?.children?.length === 1 ? groupOf(entry) : entry;
  // Up through the event's list and `hooks`. The parent of each is its key and value together.
  while (node !== entry && node.parent?.parent && holdsOnly(source.text, node.parent, node)) node = node.parent.parent;
  return withoutEvent({ ...source, text: withRemoved(source.text, node) }, agent, event);
}

function holdsOnly(text: string, { offset, length }: Node, child: Node): boolean {
  const around = text.slice(offset + 1, child.offset) + text.slice(child.offset + child.length, offset + length - 1);
  return around.trim() === "";
}

/** Ours are those that `init` wrote, and those written by hand that run the same command. */
function entriesIn(source: Source, agent: CodingAgent, event: string): Node[] {
  const root = treeOf(source);
  const [hooks, groups] = [["hooks"], ["hooks", event]].map((path) => findNodeAtLocation(root, path));
  if (hooks && hooks.type !== "object")
    throw fault(source, hooks.offset, "hooks must be an object. Nothing was changed.");
  if (groups && groups.type !== "array")
    throw fault(source, groups.offset, `hooks.${event} must be a list. Nothing was changed.`);
  const isOurs = new RegExp(`(?:\\bholdpoint(?:@\\S+)?|/cli\\.cjs)['"]? hook ${agent.name}(?: |$)`);
  return (groups?.children ?? [])
    .flatMap((group) => findNodeAtLocation(group, ["hooks"])?.children ?? [])
    .filter((entry) => isOurs.test(findNodeAtLocation(entry, ["command"])?.value ?? ""));
}

function groupOf(entry: Node): Node {
  return entry.parent?.parent?.parent as Node;
}

function valueIn(text: string, { offset, length }: Node): unknown {
  return JSON.parse(stripComments(text.slice(offset, offset + length)));
}

function treeOf(source: Source): Node {
  const errors: ParseError[] = [];
  const root = parseTree(source.text, errors);
  if (errors[0] || root?.type !== "object") {
    const problem = "is not a valid JSON object, so the agent cannot read it either. Fix it, and run this again.";
    throw fault(source, errors[0]?.offset ?? 0, problem);
  }
  // An agent would read the last of two, and we the first.
  for (const object of [root, findNodeAtLocation(root, ["hooks"])]) {
    const keys = object?.type === "object" ? (object.children ?? []).map(({ children }) => children?.[0] as Node) : [];
    const again = keys.find((key, at) => keys.findIndex(({ value }) => value === key.value) < at);
    if (again) throw fault(source, again.offset, `has "${again.value}" twice. Merge the two, and run this again.`);
  }
  return root;
}
