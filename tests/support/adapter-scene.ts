import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { ToolPolicy } from "../../src/guard/policy.ts";
import type { Host, Journal } from "../../src/index.ts";
import { fileJournal } from "../../src/journal/stores/file/journal.ts";

/** All that an agent under test has. It lives in a folder, so that another process can open it too. */
export interface Scene {
  dir: string;
  journalPath: string;
  journal: Journal;
  /** Always plain JSON. */
  policy: ToolPolicy;
  /** The person, if one is there. Put it wherever the framework puts a live person. */
  host?: Host;
  /** Aborts when the wait for the person times out. */
  signal?: AbortSignal;
  /** Names the conversation, in the framework's own way if it has one. */
  conversation?: string;
  /** The id of the model's call, where the framework takes one. `call_1` by default. */
  callId?: string;
  /** What the user says to open the run. */
  opening?: string;
  /** The body of the one tool, `deploy`, which takes `{ target: string }`. */
  deploy(input: { target: string }): string;
  /** The input of each time that `deploy` ran, in any process. */
  runs(): unknown[];
}

export interface Turn {
  /** The run stopped short for want of an answer. */
  paused: boolean;
  /** What an application would keep in order to go on: a history, a run state, or just the call. */
  snapshot: string;
  /** The tool's result as the model got it, as text. */
  told: string;
}

/** One framework, driven through its real package. Each method builds its agent anew, as a new request would. */
export interface Harness {
  /** The framework always names a conversation. */
  alwaysInConversation?: true;
  /** Nothing tells a new call from an old one that had the same id and arguments. */
  trustsCallIds?: true;
  /** The adapter never sees the tool's schema. */
  schemaless?: true;
  /** The model calls `deploy` with this input, under the scene's call id. */
  start(scene: Scene, input: { target: string }): Promise<Turn>;
  /**
   * Goes on from a snapshot, and says yes in the framework's own way if it has one, whatever the journal holds.
   * With `edited`, the call's arguments are first changed in the snapshot.
   */
  resume(scene: Scene, snapshot: string, edited?: { target: string }): Promise<Turn>;
}

export function openScene(dir: string, policy: ToolPolicy): Scene {
  const journalPath = join(dir, "journal.jsonl");
  const log = join(dir, "runs.jsonl");
  return {
    dir,
    journalPath,
    journal: fileJournal(journalPath),
    policy,
    deploy(input) {
      appendFileSync(log, `${JSON.stringify(input)}\n`);
      if (input.target === "nowhere") throw new Error("no such target");
      return `deployed to ${input.target}`;
    },
    runs: () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []).map((line) => JSON.parse(line)),
  };
}
