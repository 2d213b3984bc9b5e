import { isObject, type Json } from "../../common/json.ts";
import { FOLDER_ARGUMENTS, readKnownCall, sortOfTool } from "../../stops/calls/known-tools.ts";
import type { Call } from "../../stops/spec/call.ts";
import type { Action, Disk } from "../shell/action.ts";
import { readLine } from "../shell/line.ts";
import { from, tidy, withHome } from "../shell/paths.ts";
import { literal, type Word } from "../shell/word.ts";

/** By the first word of its name. An MCP server's name ends at `__`, or at `_` where the agent joins them so. */
const READING_TOOL =
  /^(?!.*(?:replace|write|edit|delete))(?:mcp__.*__|mcp_[^_]+_)?(?:read|grep|glob|ls|list|search|view|get)(?:$|_(?!_))/i;
const PATH_ARGUMENT = /path|file|source|dest|target|dir|folder|^(?:from|to|src)$/i;

/** What a call would do. It has at least one action. `cwd` is absolute. */
export function actionsOf(call: Call & { readonly cwd: string }, disk: Disk): Action[] {
  const { tool, input, cwd } = call;
  const whole = { sort: "other", text: tool, folders: [cwd] } as const;
  if (!sortOfTool(tool)) return [{ ...whole, words: READING_TOOL.test(tool) ? [] : textsIn(input, PATH_ARGUMENT) }];
  const known = readKnownCall(call);
  if (!known) return [{ ...whole, words: textsIn(input, /(?:)/), unknown: true }];

  // Some tools expand `~`, and some remove `..` before the system follows a link. Each reading counts.
  const readings = (path: string): string[] =>
    [path, withHome(path, disk.home)].flatMap((each) => {
      const absolute = from(cwd, /^[a-z]:\\/i.test(each) ? each.replaceAll("\\", "/") : each) as string;
      return absolute.includes("..") ? [absolute, tidy(absolute)] : [absolute];
    });
  if (known.sort === "files") {
    const paths = known.changes.flatMap(({ path, movedTo }) => (movedTo === undefined ? [path] : [path, movedTo]));
    return paths.flatMap((text) =>
      [...new Set(readings(text))].map((path) => ({ sort: "write", text, folders: [cwd], path: literal(path) })),
    );
  }
  // The tool may or may not run in a folder that it is not known to take, so both count.
  const others = Object.keys(FOLDER_ARGUMENTS).map((name) => known.rest[name]);
  const folders = [known.folder ?? cwd, ...others.filter((each) => typeof each === "string")].flatMap(readings);
  const actions = readLine(known.command, [...new Set(folders)], disk);
  // What could be read as Bash still counts, so that a holding rule reaches it.
  const { shell, env, environment } = known.rest;
  const isBash =
    !/powershell$/i.test(tool) && (shell == null || /^(?:(?:\/usr)?\/bin\/)?(?:ba|z)?sh$/.test(String(shell)));
  if (!isBash || env != null || environment != null) {
    actions.push({ ...whole, words: [literal(known.command.replaceAll("\\", "/"))], unknown: true });
  }
  return actions.length > 0 ? actions : [{ ...whole, words: [] }];
}

/** The texts, and lists of texts, among the arguments whose names match. */
function textsIn(input: Json | undefined, names: RegExp): Word[] {
  const values = isObject(input)
    ? Object.keys(input).flatMap((name) => (names.test(name) ? input[name] : []))
    : [input];
  return values.flatMap((value) => (typeof value === "string" ? literal(value) : []));
}
