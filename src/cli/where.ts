// WHERE, on the command line, is a journal file, a folder of them, a postgres:// URL or an inbox's address.
import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { BARE_ADDRESS, isBareAddress } from "../common/bare-address.ts";
import { quote } from "../common/messages.ts";
import type { Inbox } from "../inbox/gather.ts";
import type { Run, Runs } from "../journal/runs.ts";
import { folderRuns, JSONL } from "../journal/stores/file/runs.ts";
import type { InboxClient } from "../journal/stores/remote/client.ts";
import { unreadable } from "../node/document/source.ts";
import type { Database } from "./database.ts";
import { usage } from "./exit.ts";
import { tellError } from "./output.ts";
import { withoutPassword } from "./password.ts";
import { isDirectory, runsAt } from "./runs-at-path.ts";

export const DEFAULT_WHERE = "~/.holdpoint";

/** For the help of a command that reads. */
export const ABOUT_WHERE = `WHERE is a journal file, a folder of .jsonl files, a postgres:// URL, or an
inbox's address with a token in HOLDPOINT_TOKEN. By default it is ${DEFAULT_WHERE}.`;

/** The flag of a command that reads. */
export const RUN_FLAG = { run: { value: "NAME", help: "Only this run of a folder or a database." } } as const;

export interface Where extends Runs {
  readonly database?: Database;
  /** Present for an inbox server. */
  readonly client?: InboxClient;
}

export function isInboxAddress(where: string): boolean {
  return /^https?:\/\//i.test(where);
}

/** `isFolder` says what to make of a path that does not say so itself, because nothing is there or it is a file. */
export async function openWhere(text: string, isFolder = false): Promise<Where> {
  if (/^postgres(?:ql)?:\/\//i.test(text)) {
    const [{ openDatabase }, { postgresRuns }] = await Promise.all([
      import("./database.ts"),
      import("../journal/stores/postgres/runs.ts"),
    ]);
    const database = await openDatabase(text);
    return { ...postgresRuns(database.pool, database.where, database.options), database };
  }
  if (isInboxAddress(text)) {
    const { remoteRuns } = await import("../journal/stores/remote/runs.ts");
    if (!process.env.HOLDPOINT_TOKEN)
      throw usage(
        `${withoutPassword(text)}: an inbox needs a token. Set HOLDPOINT_TOKEN to one from holdpoint token add.`,
      );
    return remoteRuns(text, process.env.HOLDPOINT_TOKEN);
  }
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(text)) {
    throw usage(
      `${withoutPassword(text)}: is no place for journals. Name a file, a folder, a postgres:// URL or an inbox's address.`,
    );
  }
  // With no port and no token, a name with dots is just a new file's.
  const meansInbox = isBareAddress(text) && (text.includes(":") || process.env.HOLDPOINT_TOKEN);
  if (meansInbox && !existsSync(text)) throw usage(`${text}: ${BARE_ADDRESS}`);
  const path = pathOf(text);
  const runs = isFolder ? folderRuns(path) : runsAt(path);
  const list: Runs["list"] = (wanted) =>
    runs.list(wanted).catch((error) => Promise.reject(whyUnlisted(text, path, error)));
  return { ...runs, list };
}

/** The folder or the database that an inbox server keeps. A folder is made if it is not there. */
export async function openServed(text: string): Promise<Where> {
  const isFile = JSONL.test(text) || (existsSync(text) && !isDirectory(text));
  const runs = await openWhere(text, !isFile);
  if (!runs.notebook)
    throw usage(`${runs.where}: cannot hold an inbox. Name a folder or a postgres:// URL, on the inbox's own machine.`);
  if (!runs.database) mkdirSync(runs.where, { recursive: true, mode: 0o700 });
  return runs;
}

/** Who acts at WHERE. An inbox server goes by the token, and anywhere else `by` is taken on trust. */
export async function personAt(
  { client }: Where,
  by: string | undefined,
  otherwise: string | undefined,
  { orAgent = false }: { readonly orAgent?: boolean } = {},
): Promise<{ by: string | undefined; groups?: string[] }> {
  if (!client) return { by: by ?? otherwise };
  const { name, groups, kind } = await client.call<{ name: string; groups: string[]; kind: string }>("GET", "/api/me");
  if (kind === "agent" && !orAgent) {
    throw usage(
      `${client.url}: An agent's token cannot do this, and ${quote(name)} is one. Set HOLDPOINT_TOKEN to a person's, from holdpoint token add NAME.`,
    );
  }
  if (by !== undefined && by !== name)
    throw usage(`--by cannot be set in an inbox, where this token is ${quote(name)}. Leave it out.`);
  return { by: name, groups };
}

function whyUnlisted(text: string, path: string, error: unknown): unknown {
  if (text !== DEFAULT_WHERE || existsSync(path)) return unreadable(path, error);
  return usage(`${path}: no such file, so nothing has been asked there yet. If your journal is elsewhere, name it.`);
}

/** Expands `~`: an MCP client starts its servers without a shell, and a shell leaves `--journal=~/runs` as it is. */
export function pathOf(text: string): string {
  const isHome = text === DEFAULT_WHERE || (/^~(?:$|[/\\])/.test(text) && !existsSync(text));
  return isHome ? join(homedir(), text.slice(1)) : text;
}

/** The runs that a command reads: all that are at WHERE, or the one that `--run` names. */
export async function openInbox(text = DEFAULT_WHERE, name?: string): Promise<Inbox & Where> {
  const runs = await openWhere(text);
  if (name === undefined) return { ...runs, report: tellError };
  async function list(): Promise<Run[]> {
    const named = (await runs.list({ pruned: true })).filter((run) => run.name === name);
    if (named.length === 0) throw usage(`${runs.where}: has no run ${quote(name)}. Check the name.`);
    return named;
  }
  const { watch: watchAll } = runs;
  const watch: Runs["watch"] =
    watchAll && ((listener) => watchAll({ ...listener, changed: (run) => run.name === name && listener.changed(run) }));
  return { ...runs, list, ...(watch && { watch }), only: true, report: tellError };
}

/** The run that a command writes to. */
export async function openRun(flags: { journal?: string; run?: string }): Promise<Run | undefined> {
  const { journal: text, run: name } = flags;
  if (text === undefined && name !== undefined) throw usage("--run needs --journal, a folder or a postgres:// URL.");
  if (text === undefined) return undefined;
  const runs = await openWhere(text, name !== undefined && !JSONL.test(text) && !existsSync(text));
  return runOf(runs, name);
}

/** Refuses a name for a file, and the lack of one for a folder or a database. */
export function runOf(runs: Runs, name: string | undefined): Run {
  if (runs.many === (name !== undefined)) return runs.open(name ?? "");
  const problem = runs.many ? "holds many runs. Name one with --run NAME" : "is one run. Leave --run out";
  throw usage(`${runs.where}: ${problem}.`);
}

/** The fields of a JSON entry that say where it is from. */
export interface Origin {
  readonly journal: string;
  readonly run?: string;
}

/** The same for a line of text, where it is needed only among many runs. */
export function labelIn({ many, database, client }: Where, { journal, run }: Origin): string | undefined {
  if (database ?? client) return `run ${run}`;
  return many ? journal : undefined;
}

export function originOf({ many }: Inbox, { place, name }: Run): Origin {
  return many ? { journal: place, run: name } : { journal: place };
}
