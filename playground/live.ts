import type { AnyStateMachine } from "xstate";
import * as machines from "../machines/index.ts";
import { messageOf } from "../src/common/error.ts";
import type { Locale } from "../src/common/locale.ts";
import { domHost, indexedDbJournal } from "../src/dom.ts";
import { fill } from "../src/hosts/dom/element.ts";
import { type HoldpointEvent, run } from "../src/index.ts";
import { drawDiagram } from "./diagram.ts";
import { clearRecords, showRecords } from "./journal-list.ts";
import { byId } from "./page.ts";

/** A spec to run in the page, and how to run it. */
export interface LiveRun {
  readonly spec: unknown;
  readonly locale: Locale;
  /** The name of its journal. */
  readonly name: string;
  readonly focus: boolean;
  readonly signal: AbortSignal;
}

/** Runs one spec as a workflow of one stop, and shows its machine and its journal as they change. */
export async function runLive({ spec, locale, name, focus, signal }: LiveRun): Promise<void> {
  if (signal.aborted) return;
  const journal = indexedDbJournal(name);
  const visited: string[] = [];
  const { requires } = spec as { requires?: unknown };
  const checked = Array.isArray(requires) && requires.includes("check");
  const check = checked ? (): boolean => byId("check").checked : undefined;
  byId("check-option").hidden = !checked;
  byId("result").hidden = true;
  fill(byId("stops"));
  clearRecords();

  async function onEvent(event?: HoldpointEvent): Promise<void> {
    if (event?.type === "state" && !signal.aborted) {
      visited.push(event.state);
      const machine = Object.values(machines).find(({ id }) => id === event.machine);
      fill(byId("state"), `${event.machine}: ${event.state}`);
      fill(byId("diagram"), drawDiagram(machine as unknown as AnyStateMachine, visited));
    }
    const records = await journal.read(0);
    if (!signal.aborted) showRecords(records);
  }

  const options = { host: domHost(byId("stops"), { focus }), journal, locale, signal, onEvent };
  let outcome: string;
  try {
    outcome = JSON.stringify(await run((ctx) => ctx.stop(spec as never, { check }), options), null, 2);
    await onEvent();
  } catch (error) {
    outcome = messageOf(error);
  }
  if (signal.aborted) return;
  fill(byId("outcome"), outcome);
  byId("result").hidden = false;
}
