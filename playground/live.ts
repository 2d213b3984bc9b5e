import type { AnyStateMachine } from "xstate";
import * as machines from "../machines/index.ts";
import { messageOf } from "../src/common/error.ts";
import type { Locale } from "../src/common/locale.ts";
import { domHost } from "../src/dom.ts";
import { fill } from "../src/hosts/dom/element.ts";
import {
  type Holdpoint,
  type HoldpointEvent,
  type Host,
  type Journal,
  type JournalRecord,
  memoryJournal,
  run,
} from "../src/index.ts";
import { drawDiagram } from "./diagram.ts";
import { clearRecords, showRecords } from "./journal-list.ts";
import { byId } from "./page.ts";

/** A spec to run in the page, and how to run it. */
interface LiveRun {
  readonly spec: unknown;
  readonly locale: Locale;
  /** Its journal so far. New records are added to this array. */
  readonly records: JournalRecord[];
  readonly focus: boolean;
  onRecord(): void;
}

let shown: LiveRun | undefined;
let stopShown = new AbortController();
let running = Promise.resolve();

/** Replaces the run on show. One with the same journal and language is left alone, with whatever is typed in its card. */
export function showLive(next: LiveRun): void {
  if (shown?.records === next.records && shown.locale === next.locale) return;
  shown = next;
  stopShown.abort();
  stopShown = new AbortController();
  const { signal } = stopShown;
  running = running.then(() => (signal.aborted ? undefined : runLive(next, signal)));
}

async function journalOf({ records, onRecord }: LiveRun): Promise<Journal> {
  // A box that asks nothing is shown only once in a journal, and here it should stay on show.
  if (!records.some(({ type }) => type === "request")) records.length = 0;
  const journal = memoryJournal();
  for (const record of records) await journal.append(record);
  return {
    ...journal,
    async append(record) {
      if (!(await journal.append(record))) return false;
      records.push(record);
      onRecord();
      return true;
    },
  };
}

/** Runs one spec as a workflow of one stop, and shows its machine and its journal as they change. */
async function runLive(live: LiveRun, signal: AbortSignal): Promise<void> {
  const { spec, locale, records, focus } = live;
  const journal = await journalOf(live);
  const visited: string[] = [];
  const { requires } = spec as { requires?: unknown };
  const checked = Array.isArray(requires) && requires.includes("check");
  const check = checked ? (): boolean => byId("check").checked : undefined;
  byId("check-option").hidden = !checked;
  byId("result").hidden = true;
  fill(byId("stops"));
  clearRecords();

  function onEvent(event?: HoldpointEvent): void {
    if (event?.type === "state" && !signal.aborted) {
      visited.push(event.state);
      const machine = Object.values(machines).find(({ id }) => id === event.machine);
      fill(byId("state"), `${event.machine}: ${event.state}`);
      fill(byId("diagram"), drawDiagram(machine as unknown as AnyStateMachine, visited));
    }
    if (!signal.aborted) showRecords(records);
  }

  const card = domHost(byId("stops"), { focus });
  let replayed = records.length > 0;
  let secret = false;
  const host: Host = (prompt, options) => {
    replayed = false;
    secret ||= prompt.input?.control === "text" && prompt.input.secret === true;
    return card(prompt, options);
  };
  async function workflow(ctx: Holdpoint): Promise<unknown> {
    const answered = await ctx.stop(spec, { check });
    return secret ? { ...answered, value: "(a secret, not shown)" } : answered;
  }

  let outcome: string;
  try {
    outcome = JSON.stringify(await run(workflow, { host, journal, locale, signal, onEvent }), null, 2);
    onEvent();
  } catch (error) {
    outcome = messageOf(error);
  }
  if (signal.aborted) return;
  fill(byId("outcome"), outcome);
  byId("replayed").hidden = !replayed;
  byId("result").hidden = false;
}
