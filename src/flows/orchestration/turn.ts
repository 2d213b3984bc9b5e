import { createActor, type StateValueFrom } from "xstate";
import { madeUpKey } from "../../common/shown-key.ts";
import type { Block } from "../../index.ts";
import { type OrchestrationWords, orchestrationWording } from "../../locales/orchestration.ts";
import { paragraph } from "../blocks.ts";
import { type Context, once } from "../visit.ts";
import { dashboard, nameOf, outputOf, savedMessage, titleOf } from "./dashboard.ts";
import type { Health } from "./health.ts";
import { askJump } from "./jump.ts";
import { KEYS, type Key, type Mode, type OrchestrationEvent, orchestrationMachine } from "./machine.ts";
import { loadProgress, type Progress, type Workflow } from "./progress.ts";
import { lastOf, nextOf } from "./status.ts";
import { jumpTo, mark, update, type Writing } from "./update.ts";

export interface TurnOptions extends Writing {
  readonly health: Health;
  readonly mode: Mode | undefined;
  readonly resume?: string | undefined;
  readonly asked?: boolean;
}

/** The id of the step that records the health with which a turn's menu was first shown. */
export const ASKED = "orchestration-asked";

export interface TurnResult {
  readonly action: "again" | "continue" | "save" | "done";
  readonly workflow: string | null;
  /** A message to show above the next menu. As part of that prompt, it reaches whoever answers, on any host. */
  readonly notice: readonly Block[];
}

type Event = OrchestrationEvent["type"];
type Waiting = Exclude<StateValueFrom<typeof orchestrationMachine>, "routing" | TurnResult["action"]>;

/**
 * Drives the machine through one turn. Each method does the work of the state that it is named after, and returns the
 * event to send.
 */
export class Turn implements Record<Waiting, (offered: Key[]) => Promise<Event>> {
  readonly #ctx: Context;
  readonly #key: string;
  readonly #turnOptions: TurnOptions;
  readonly #words: OrchestrationWords;
  readonly #previousNotice: readonly Block[];
  #progress: Progress;
  #notice: Block[] = [];
  #target: string | undefined;

  constructor(
    ctx: Context,
    key: string,
    turnOptions: TurnOptions,
    progress: Progress,
    previousNotice: readonly Block[],
  ) {
    this.#ctx = ctx;
    this.#key = key;
    this.#turnOptions = turnOptions;
    this.#words = orchestrationWording[ctx.locale];
    this.#progress = progress;
    this.#previousNotice = previousNotice;
  }

  async run(): Promise<TurnResult> {
    const [progress, { health, asked }] = [this.#progress, this.#turnOptions];
    const input = { mode: this.#mode, health, asked, next: nextOf(progress), hasLast: lastOf(progress) !== undefined };
    const actor = createActor(orchestrationMachine, { input }).start();
    for (let at = actor.getSnapshot(); at.status === "active"; at = actor.getSnapshot()) {
      actor.send({ type: await this[at.value as Waiting](KEYS.filter((type) => at.can({ type }))) });
    }
    const action = actor.getSnapshot().value as TurnResult["action"];
    return { action, workflow: this.#target ?? nextOf(this.#progress)?.code ?? null, notice: this.#notice };
  }

  async menu(offered: Key[]): Promise<Event> {
    const [words, last] = [this.#words, lastOf(this.#progress)];
    const { health } = this.#turnOptions;
    await once(this.#ctx, ASKED, this.#key, async () => ({ health }));
    const labels = words.keys(nameOf(this.#next), last ? nameOf(last) : "", this.#mode);
    if (this.#mode === "auto" && (health === "low" || health === "unknown")) labels.C = words.continueLow;
    const options = offered.map((key) => ({ key, value: key, label: labels[key] }));
    const question = { kind: "choice", id: "orchestration-menu", question: words.question, options } as const;
    const key = await this.#ctx.ask({ ...question, ...madeUpKey(this.#key), ...this.#box() });
    // Save (`S`) is safe even if the file has changed. Any other choice is then asked again.
    return (await this.#unchanged()) || key === "S" ? key : "changed";
  }

  async confirming(): Promise<Event> {
    const { required, confirmSkip } = this.#words;
    const wording = { title: required(nameOf(this.#next)), question: confirmSkip(nameOf(this.#next)) };
    const yes = await this.#ctx.ask({ kind: "confirm", id: "orchestration-skip", ...madeUpKey(this.#key), ...wording });
    if (!(await this.#unchanged())) return "changed";
    return yes ? "confirm" : "back";
  }

  async picking(): Promise<Event> {
    const { code, notice } = await askJump(this.#ctx, this.#key, this.#progress.workflows, this.#words);
    if (!(await this.#unchanged())) return "changed";
    this.#target = code;
    this.#notice = notice;
    return code === undefined ? "back" : "pick";
  }

  passing(): Promise<Event> {
    return this.#show("orchestration-dashboard", this.#box());
  }

  finishing(): Promise<Event> {
    return this.#show("orchestration-done", this.#box());
  }

  async skipping(): Promise<Event> {
    await update(this.#turnOptions, this.#progress, () => mark(this.#progress, this.#next, "skipped"));
    this.#notice = [paragraph(this.#words.skipped(nameOf(this.#next)), "warn")];
    return "done";
  }

  async viewing(): Promise<Event> {
    this.#notice = await outputOf(lastOf(this.#progress), this.#turnOptions.file, this.#words);
    return "done";
  }

  async jumping(): Promise<Event> {
    const target = this.#progress.workflows.find(({ code }) => code === this.#target) as Workflow;
    await update(this.#turnOptions, this.#progress, () => jumpTo(this.#progress, target));
    return "done";
  }

  rerunning(): Promise<Event> {
    this.#target = lastOf(this.#progress)?.code;
    return this.jumping();
  }

  async saving(): Promise<Event> {
    const { health, resume } = this.#turnOptions;
    const words = this.#words;
    await update(this.#turnOptions, this.#progress);
    const blocks = savedMessage(this.#progress, resume, words);
    if (health !== "critical") return this.#show("orchestration-saved", { title: words.saved, blocks });
    await this.passing();
    return this.#show("orchestration-saved", {
      title: words.saved,
      blocks: [paragraph(words.limit, "bad"), ...blocks],
    });
  }

  get #mode(): Mode {
    return this.#turnOptions.mode ?? this.#progress.mode;
  }

  get #next(): Workflow {
    return nextOf(this.#progress) as Workflow;
  }

  #box(): { title: string; blocks: Block[] } {
    const blocks = [...this.#previousNotice, ...dashboard(this.#progress, this.#turnOptions.health, this.#words)];
    return { title: titleOf(this.#progress, this.#words), blocks };
  }

  async #show(id: string, box: { title: string; blocks: Block[] }): Promise<Event> {
    await this.#ctx.breakpoint({ type: "info-only", id, key: this.#key, ...box });
    return "done";
  }

  /**
   * Reads the file again, and returns whether it still matches what was shown. An edit made while the prompt was open
   * must not be lost or overruled.
   */
  async #unchanged(): Promise<boolean> {
    const shown = menuFacts(this.#progress);
    this.#progress = await loadProgress(this.#turnOptions.file, this.#progress);
    if (menuFacts(this.#progress) === shown) return true;
    this.#notice = [paragraph(this.#words.changed, "warn")];
    return false;
  }
}

/** The parts of the progress that decide what a menu option does, as text to compare. */
function menuFacts(progress: Progress): string {
  const workflows = progress.workflows.map(({ code, status, required }) => [code, status, required]);
  return JSON.stringify([nextOf(progress)?.code, lastOf(progress)?.code, workflows]);
}
