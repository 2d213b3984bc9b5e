// Judges a call against the real file system. It loads no YAML, schema or machine, so a hook can afford it on each call.
import { type Judgement, judge } from "../guard/rules/judge.ts";
import type { Rules } from "../guard/rules/rules.ts";
import type { Disk } from "../guard/shell/action.ts";
import { tidy } from "../guard/shell/paths.ts";
import type { Call } from "../stops/spec/call.ts";

// Importing `node:fs` would also load Node's streams, which takes longer than judging a call.
const { lstatSync, readdirSync, readlinkSync, statSync } = process.getBuiltinModule("node:fs");
const { resolve, sep } = process.getBuiltinModule("node:path");

/** As on Linux, where a longer chain of links cannot be opened. */
const MOST_LINKS = 40;

/** `protect` is more paths that protect themselves, such as a journal that the policy does not name. */
export function judgeCall(rules: Rules, call: Call, protect: readonly string[] = []): Judgement {
  const { CLAUDE_CONFIG_DIR: claude, CODEX_HOME: codex, GEMINI_CLI_HOME: gemini } = process.env;
  const moved = [
    ...(claude ? ["settings.json", "settings.local.json", "hooks"].map((name) => `${claude}/${name}`) : []),
    ...(codex ? ["hooks.json", "config.toml"].map((name) => `${codex}/${name}`) : []),
    ...(gemini ? [`${gemini}/.gemini/settings.json`] : []),
  ];
  const setting = { disk: realDisk(), protect: [...protect, ...moved].map(absolute) };
  return judge(rules, { ...call, cwd: absolute(call.cwd ?? ".") }, setting);
}

export function absolute(path: string): string {
  return resolve(path).replaceAll(sep, "/");
}

/** It remembers the links that it has read, so make a new one for each call. */
export function realDisk(): Disk {
  const links = new Map<string, string | undefined>();
  function linkAt(path: string): string | undefined {
    if (!links.has(path)) {
      const isLink = orUndefined(() => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink());
      links.set(path, isLink ? orUndefined(() => readlinkSync(path).replaceAll(sep, "/")) : undefined);
    }
    return links.get(path);
  }
  return {
    home: absolute(process.getBuiltinModule("node:os").homedir()),
    real: (path) => follow(path, linkAt),
    isFolder: (path) => orUndefined(() => statSync(`${path}/.`).isDirectory()) === true,
    list: (folder) => orUndefined(() => readdirSync(folder)) ?? [],
  };
}

/** `realpath` fails on a file that is not there yet, and on a link to one, and those are just what a write creates. */
function follow(path: string, linkAt: (path: string) => string | undefined): string {
  // No system opens a longer path.
  if (path.length > 32_767) return tidy(path);
  const ahead = path.split("/").reverse();
  let reached = [ahead.pop() as string];
  for (let links = 0; ahead.length > 0; ) {
    const part = ahead.pop() as string;
    if (part === ".." && reached.length > 1) reached.pop();
    if (part === "" || part === "." || part === "..") continue;
    reached.push(part);
    // What is under /proc would be about this process, and not the one that writes.
    const target = links < MOST_LINKS && reached[1] !== "proc" ? linkAt(reached.join("/")) : undefined;
    if (target === undefined) continue;
    links++;
    const parts = target.split("/");
    reached = /^(?:[a-z]:)?\//i.test(target) ? [parts.shift() as string] : reached.slice(0, -1);
    ahead.push(...parts.reverse());
  }
  return tidy(reached.join("/"));
}

function orUndefined<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
