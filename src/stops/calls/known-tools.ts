import { isObject, type Json, type JsonObject } from "../../common/json.ts";
import type { Call } from "../spec/call.ts";

/** One file that a call would change. With no `edits` and no `patch`, `content` is the whole new file. */
export interface FileChange {
  readonly path: string;
  readonly content?: string;
  readonly edits?: readonly { readonly before: string; readonly after: string }[];
  /** This file's lines of a patch, as written. */
  readonly patch?: readonly string[];
  readonly deleted?: true;
  readonly movedTo?: string;
}

/** What a call to a known tool would do. `rest` holds the arguments that the other members do not cover. */
export type KnownCall = { readonly rest: JsonObject } & (
  | { readonly sort: "shell"; readonly command: string; readonly folder: string | undefined }
  | { readonly sort: "files"; readonly changes: readonly FileChange[] }
);

/** The tools of Claude Code, Codex, Gemini CLI, OpenCode, Cline, Cursor and the reference MCP file server. */
const SHELLS =
  /^(bash|powershell|monitor|shell|local_shell|shell_command|exec_command|run_shell_command|execute_command|run_terminal_cmd)$/i;
const EDITORS =
  /^(edit|multiedit|notebookedit|write|replace|edit_file|write_file|write_to_file|apply_patch|str_replace_editor|str_replace_based_edit_tool)$/i;

/** What those tools call each argument. */
const NAMES = {
  command: ["command", "cmd"],
  path: ["file_path", "filePath", "path", "notebook_path"],
  content: ["content", "file_text"],
  before: ["old_string", "oldString", "old_str", "oldText"],
  after: ["new_string", "newString", "new_str", "newText", "new_source"],
  patch: ["command", "input", "patch"],
};

/**
 * The argument that says where a shell runs, and the tools that are known to read it. Any other tool may ignore it, so
 * it is left among the rest of that tool's arguments.
 */
export const FOLDER_ARGUMENTS: Readonly<Record<string, readonly string[]>> = {
  workdir: ["bash", "shell", "local_shell", "shell_command", "exec_command"],
  dir_path: ["run_shell_command"],
  directory: [],
  cwd: ["execute_command"],
};

/** What sort of tool a name is known as. A tool is known by the name after its MCP server or its namespace. */
export function sortOfTool(tool: string): KnownCall["sort"] | undefined {
  const name = tool.startsWith("mcp__")
    ? tool.slice(tool.lastIndexOf("__") + 2)
    : tool.slice(tool.lastIndexOf(".") + 1);
  return SHELLS.test(name) ? "shell" : EDITORS.test(name) ? "files" : undefined;
}

/** Undefined if the tool is not known, or if its arguments are not the usual ones. */
export function readKnownCall({ tool, input, cwd }: Call): KnownCall | undefined {
  const sort = sortOfTool(tool);
  if (!sort || !isObject(input)) return undefined;
  const rest = { ...input };
  if (sort === "shell") {
    const command = take(rest, NAMES.command);
    if (command === undefined) return undefined;
    const named = Object.keys(FOLDER_ARGUMENTS).filter((name) => FOLDER_ARGUMENTS[name]?.includes(tool));
    const folder = take(rest, named);
    return { sort, command, folder: folder === undefined ? cwd : inFolder(cwd, folder), rest };
  }
  const changes = /apply_patch$/i.test(tool) ? readPatch(take(rest, NAMES.patch)) : readChange(rest);
  return changes && { sort, changes, rest };
}

/** A path as it is reached from a folder. Nothing is resolved, since there may be no file system here. */
export function inFolder(folder: string | undefined, path: string): string {
  return folder === undefined || /^([/\\~]|[a-z]:)/i.test(path) ? path : `${folder.replace(/[/\\]$/, "")}/${path}`;
}

/** Removes one argument and gives it. If two of its names are there, the tool could read either, so neither is taken. */
function take(from: Record<string, Json | undefined>, names: readonly string[]): string | undefined {
  const [name, other] = names.filter((each) => from[each] != null);
  const value = name === undefined || other !== undefined ? undefined : from[name];
  if (typeof value !== "string") return undefined;
  delete from[name as string];
  return value;
}

function readChange(rest: Record<string, Json | undefined>): FileChange[] | undefined {
  const path = take(rest, NAMES.path);
  if (path === undefined) return undefined;
  const listed = Array.isArray(rest.edits) ? rest.edits.map((each) => ({ ...(isObject(each) ? each : { each }) })) : [];
  const edits = (listed.length > 0 ? listed : [rest]).map((each) => ({
    before: take(each, NAMES.before),
    after: take(each, NAMES.after),
  }));
  if (edits.every(({ after }) => after !== undefined)) {
    // What is left of each edit, such as `replace_all`, is still shown.
    if (listed.length > 0) rest.edits = listed.some((each) => Object.keys(each).length > 0) ? listed : undefined;
    return [{ path, edits: edits.map(({ before = "", after = "" }) => ({ before, after })) }];
  }
  const content = edits.some(({ before, after }) => (before ?? after) !== undefined)
    ? undefined
    : take(rest, NAMES.content);
  return content === undefined ? undefined : [{ path, content }];
}

/** Reads Codex's patch format. Anything unusual gives undefined, so that a file cannot hide in a patch. */
function readPatch(text: string | undefined): FileChange[] | undefined {
  const lines = text?.trim().split("\n") ?? [];
  if (lines.shift() !== "*** Begin Patch" || lines.pop() !== "*** End Patch") return undefined;
  const changes: { path: string; patch: string[]; deleted?: true; movedTo?: string }[] = [];
  for (const line of lines) {
    const [, verb, path = ""] = /^\*\*\* (Add File|Update File|Delete File|Move to): (\S(?:.*\S)?)$/.exec(line) ?? [];
    const last = changes.at(-1);
    if (verb && verb !== "Move to") changes.push({ path, patch: [], ...(verb === "Delete File" && { deleted: true }) });
    else if (verb && last && !last.movedTo) last.movedTo = path;
    else if (last && (line === "*** End of File" || /^(?!\s*\*\*\*)([-+ ]|@@|$)/.test(line))) last.patch.push(line);
    else return undefined;
  }
  return changes.length > 0 ? changes : undefined;
}
