import type { Retention } from "../../../machines/retention.ts";
import { durationMs } from "../../common/duration.ts";
import { HoldpointError } from "../../common/error.ts";
import { quote } from "../../common/messages.ts";
import { createHoldpoint } from "../../engine/holdpoint.ts";
import { isPruned } from "../../journal/tombstone.ts";
import { defineCommand } from "../command.ts";
import { DRAWING_FLAGS, type Drawing, drawingOf } from "../drawing.ts";
import { EXIT, type ExitCode, exitCodeOf, usage } from "../exit.ts";
import { entryText } from "../listing.ts";
import { counted, printList, tell, tellError } from "../output.ts";
import { withoutPassword } from "../password.ts";
import { carryOut, isSamePlace, type Plan, planFor } from "../prune/plan.ts";
import { openTerminal } from "../terminal.ts";
import { openInbox, pathOf, RUN_FLAG } from "../where.ts";

const { width, format, ascii } = DRAWING_FLAGS;

const REASONS: Readonly<Record<Exclude<Retention, "removable">, string>> = {
  recent: "too recent",
  "live-runner": "has a live runner",
  "open-request": "has an open request",
  "unused-answer": "has an answer that may be unused",
  "unfinished-step": "has an unfinished step",
};

export const command = defineCommand({
  operands: "WHERE",
  about: `Removes the runs whose last record is older than --older-than. It keeps any with
an open request, an unused answer, an unfinished step or a live runner. It lists
what it would do, and asks. WHERE is a journal file, a folder of .jsonl files or
a postgres:// URL.

A pruned run's name stays taken: running it again is an error.

Exits 1 for a no, 3 if nobody answered, and 4 if a run could not be read.`,
  flags: {
    "older-than": { value: "AGE", help: "Needed. A number and s, m, h or d, such as 90d." },
    archive: { value: "DIR", help: "First copy each run to a journal file in this folder." },
    yes: { help: "Do not ask." },
    ...RUN_FLAG,
    width,
    format,
    ascii,
  },
  async run([where], flags) {
    const before = Date.now() - ageOf(flags["older-than"]);
    const drawing = drawingOf(flags);
    const inbox = await openInbox(where, flags.run);
    if (inbox.client)
      throw usage(
        `${inbox.where}: cannot be pruned from here. Run prune on the inbox's own folder or postgres:// URL.`,
      );
    const archive = flags.archive === undefined ? undefined : archiveOf(flags.archive, inbox.where);

    const plans: Plan[] = [];
    let exit: ExitCode = EXIT.yes;
    for (const run of await inbox.list()) {
      try {
        plans.push(await planFor(inbox, run, before));
      } catch (error) {
        if (isPruned(error)) continue;
        tellError(error);
        tell(`Keeping ${run.label}, which could not be read.`);
        exit = EXIT.failure;
      }
    }

    const removable = plans.filter(({ retention }) => retention === "removable");
    // What goes is listed last, next to the question.
    await printList([...plans.filter(({ retention }) => retention !== "removable"), ...removable], describe);
    if (removable.length === 0) {
      tell("Nothing to remove.");
      return exit;
    }
    const consent = flags.yes ? EXIT.yes : await confirm(removable.length, inbox.where, archive, drawing);
    if (consent !== EXIT.yes) {
      tell(`Nothing was removed.${consent === EXIT.waiting ? " Nobody answered: to go on unasked, add --yes." : ""}`);
      return consent;
    }
    await removeAll(removable, archive);
    return exit;
  },
});

function ageOf(text: string | undefined): number {
  if (text === undefined) throw usage("--older-than is missing. Say how old a run must be, as in --older-than 90d.");
  const age = durationMs(text);
  if (age !== undefined) return age;
  throw usage(`--older-than must be a whole number and s, m, h or d, such as 90d, not ${quote(text)}.`);
}

function archiveOf(text: string, where: string): string {
  if (text.includes("://")) throw usage(`--archive must be a folder, not ${withoutPassword(text)}.`);
  const folder = pathOf(text);
  if (isSamePlace(folder, where)) throw usage("--archive is the place that is being pruned. Name another folder.");
  return folder;
}

function describe({ run, retention, records, lastAt }: Plan): string {
  const facts = lastAt ? `${counted(records, "record")}, the last at ${lastAt}` : "no records";
  if (retention === "removable") return entryText(["remove", run.label, facts], []);
  return entryText(["keep  ", run.label, facts, lastAt && `(${REASONS[retention]})`], []);
}

/** Gives the exit code of the person's answer. */
async function confirm(count: number, where: string, archive: string | undefined, drawing: Drawing): Promise<ExitCode> {
  const { host, onEvent } = openTerminal(drawing);
  try {
    const yes = await createHoldpoint({ host, onEvent }).ask({
      kind: "confirm",
      id: "prune",
      question: `Remove ${counted(count, "run")}?`,
      details: archive ? "Each is copied to the archive first." : "There is no archive, so this cannot be undone.",
      context: { from: where, ...(archive && { archive }) },
    });
    return yes === true ? EXIT.yes : EXIT.no;
  } catch (error) {
    if (error instanceof HoldpointError && ["suspended", "cancelled"].includes(error.code)) return exitCodeOf(error);
    throw error;
  } finally {
    // The terminal takes SIGINT for a cancel. From here on, Ctrl-C has to stop the removal.
    process.removeAllListeners("SIGINT");
  }
}

/** Stops at the first failure, since a full disk or a missing right would fail the rest too. */
async function removeAll(plans: readonly Plan[], archive: string | undefined): Promise<void> {
  let removed = 0;
  try {
    for (const plan of plans) {
      const isRemoved = await carryOut(plan, archive).catch((error) =>
        isPruned(error) ? false : Promise.reject(error),
      );
      if (isRemoved) removed++;
      else tell(`Left ${plan.run.label}, which another process has used since it was listed.`);
    }
  } finally {
    tell(`Removed ${counted(removed, "run")}${archive && removed > 0 ? `, archived in ${archive}` : ""}.`);
  }
}
