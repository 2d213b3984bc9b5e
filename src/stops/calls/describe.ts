import type { Block, DiffLine, Field } from "../../../renderers/view.ts";
import type { JsonObject } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { printable } from "../../common/messages.ts";
import { callWording } from "../../locales/calls.ts";
import type { Call } from "../spec/call.ts";
import { diffOf } from "../spec/diff.ts";
import { type FileChange, readKnownCall } from "./known-tools.ts";
import { argumentText, isPlain, membersOf } from "./literal.ts";

const SUMMARY_LENGTH = 160;

/** One line that says what the call would do. An ellipsis marks where a long one is cut; the box shows all of it. */
export function summaryOf(call: Call, locale: Locale): string {
  const words = callWording[locale];
  const known = readKnownCall(call);
  if (known?.sort === "shell") return words.run(`\`${cut(known.command.trim())}\``);
  if (known) {
    const [{ path, content, deleted }, other] = known.changes as [FileChange, FileChange?];
    if (other)
      return `${words.changeFiles(known.changes.length)} ${cut(known.changes.map((each) => each.path).join(", "))}`;
    return words[deleted ? "remove" : content === undefined ? "edit" : "write"](`\`${cut(path)}\``);
  }
  const given = isPlain(call.input) ? membersOf(call.input) : [];
  // Only so much of each value is written out, since one may be megabytes long.
  const brief = given.slice(0, SUMMARY_LENGTH).map(([name, value]) => {
    const text = JSON.stringify(typeof value === "string" ? value.slice(0, SUMMARY_LENGTH) : value);
    return `${name}: ${text.slice(0, SUMMARY_LENGTH)}`;
  });
  return words.run(cut(call.tool) + (brief.length > 0 ? ` (${cut(brief.join(", "))})` : ""));
}

function cut(text: string): string {
  const kept = text.slice(0, SUMMARY_LENGTH).replace(/[\ud800-\udbff]$/, "");
  return printable(kept.replaceAll("\n", "\\n").replaceAll("\t", "\\t")) + (kept.length < text.length ? "..." : "");
}

/** The whole call. Whatever a known tool's own layout does not show follows it, so that every argument is seen. */
export function describeCall(call: Call, locale: Locale): Block[] {
  const words = callWording[locale];
  const { tool, input, cwd, ...extra } = call;
  const known = readKnownCall(call);
  const folder = known?.sort === "shell" ? known.folder : cwd;
  const fields: Field[] = [{ label: words.tool, value: nameOf(tool), tone: "strong" }];
  if (folder !== undefined) fields.push({ label: words.folder, value: nameOf(folder) });
  const given = known ? known.rest : input;
  const members = isPlain(given) ? fieldsOf(given) : [];
  if (members.length > 0)
    fields.push({ label: words.arguments, value: "", blocks: [{ block: "fields", fields: members }] });
  else if (!known)
    fields.push({
      label: words.arguments,
      value: given === undefined || isPlain(given) ? words.none : argumentText(given),
    });
  const facts: Block = { block: "fields", fields: fields.concat(fieldsOf(extra)) };
  if (known?.sort === "shell") return [{ block: "code", text: known.command }, facts];
  return [...(known?.changes.flatMap((change) => describeChange(change, locale)) ?? []), facts];
}

function describeChange({ path, content, edits = [], patch, deleted, movedTo }: FileChange, locale: Locale): Block[] {
  const words = callWording[locale];
  const fields: Field[] = [{ label: deleted ? words.deletedFile : words.file, value: nameOf(path), tone: "strong" }];
  if (movedTo !== undefined) fields.push({ label: words.movedTo, value: nameOf(movedTo), tone: "strong" });
  if (content === "") fields.push({ label: words.content, value: words.empty });
  return [
    { block: "fields", fields },
    { block: "code", text: content ?? "" },
    { block: "diff", lines: patch?.map(patchLine) ?? [] },
    ...edits.map(({ before, after }) => diffOf(before, after)),
  ];
}

function patchLine(line: string): DiffLine {
  const change = line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : undefined;
  return { change, text: change || line.startsWith(" ") ? line.slice(1) : line };
}

function fieldsOf(members: JsonObject | Readonly<Record<string, unknown>>): Field[] {
  return membersOf(members).map(([label, value]) => ({ label, value: argumentText(value) }));
}

/** A name or a path, in quotes if it holds anything that could be overlooked. */
function nameOf(text: string): string {
  return /^[\w./~@:\\-]+$/.test(text) ? text : JSON.stringify(text);
}
