import { createActor } from "xstate";
import { madeUpKey } from "../../common/shown-key.ts";
import { edited } from "../../documents/edit.ts";
import type { Editable } from "../../documents/editable.ts";
import { dataOf, member, textOf } from "../../documents/tree.ts";
import type { BreakpointOutcome } from "../../index.ts";
import { finishWording } from "../../locales/finish.ts";
import type { FlowFile } from "../file.ts";
import { type Context, type VisitOptions, visit } from "../visit.ts";
import { type Brainstorm, readBrainstorm } from "./brainstorm.ts";
import { type FinishChoice, finishMachine } from "./machine.ts";
import { MENUS } from "./menus.ts";
import { type FinishOutcome, type GateState, generationContext } from "./outcome.ts";
import { summaryOf } from "./summary.ts";

export interface FinishOptions extends VisitOptions {
  /** The brainstorm's state, as YAML or JSON. Only Save writes to it. */
  readonly file: FlowFile;
  /** Skips the low-EMS menu. It is the only way to go on with a score below 40. */
  readonly force?: boolean | undefined;
  /** Asks for the report alone, with no journal of the exploration. */
  readonly quick?: boolean | undefined;
}

interface Decision {
  readonly action: FinishOutcome["action"];
  readonly keepThreads: boolean;
  readonly freeText: string | undefined;
}

/** The gate between a brainstorm and the writing of its outputs. */
export function finish(ctx: Context, options: FinishOptions): Promise<FinishOutcome> {
  return visit(ctx, "finish", options.file.name, options, async (key) => {
    let [shown] = await load(options.file);
    for (let changed = false; ; changed = true) {
      const decision = await decide(ctx, key, shown, options, changed);
      const [brainstorm, document] = await load(options.file);
      if (stillApplies(decision, shown, brainstorm)) return conclude(ctx, decision, brainstorm, document, options);
      shown = brainstorm;
    }
  });
}

async function load(file: FlowFile): Promise<[Brainstorm, Editable]> {
  const source = { name: file.name, text: await file.read() };
  const [brainstorm, root] = readBrainstorm(source);
  return [brainstorm, { ...source, root }];
}

async function decide(
  ctx: Context,
  key: string,
  brainstorm: Brainstorm,
  { force, quick = false }: FinishOptions,
  changed: boolean,
): Promise<Decision> {
  const words = finishWording[ctx.locale];
  const { score, threads, lost } = brainstorm;
  const input = { score, force, openThreads: threads.length, damaged: lost.length > 0 };
  const actor = createActor(finishMachine, { input }).start();
  let freeText: string | undefined;
  if (changed) await ctx.breakpoint({ type: "info-only", id: "finish-changed", title: words.changed, blocks: [] });
  for (let at = actor.getSnapshot(); at.status === "active"; at = actor.getSnapshot()) {
    const { question, options, ...content } = MENUS[at.value as keyof typeof MENUS]({ brainstorm, words, quick });
    const offered = Object.entries(options)
      .map(([choice, option], index) => ({ type: choice as FinishChoice, option: { ...option, key: "ABCD"[index] } }))
      .filter(({ type }) => at.can({ type }));
    const answer = (await ctx.breakpoint({
      type: "validation",
      id: `finish-${at.value}`,
      ...madeUpKey(key),
      ...content,
      ask: { question, maxOptions: 4, options: [...offered.map(({ option }) => option), { label: words.free }] },
    })) as BreakpointOutcome;
    freeText = answer.freeText;
    actor.send({ type: offered.find(({ option }) => option.key === answer.selected)?.type ?? "free" });
  }
  const { value, context } = actor.getSnapshot();
  return { action: value as Decision["action"], keepThreads: context.keepThreads, freeText };
}

/**
 * Whether a decision still applies. The file may have been edited while the menu was open, and the person approved only
 * what they saw.
 */
function stillApplies({ action }: Decision, shown: Brainstorm, now: Brainstorm): boolean {
  if (action === "continue" || action === "free") return true;
  return action === "save" ? now.lost.length === 0 : JSON.stringify(shown) === JSON.stringify(now);
}

async function conclude(
  { locale }: Context,
  { action, keepThreads, freeText = "" }: Decision,
  brainstorm: Brainstorm,
  document: Editable,
  { file, quick }: FinishOptions,
): Promise<FinishOutcome> {
  const { root } = document;
  const generating = action === "generate" || action === "preview";
  const gate: GateState = {
    exploration_summary: summaryOf(brainstorm, locale).markdown,
    generation_ready: generating,
    output_mode: quick ? "quick" : "full",
    preview_requested: action === "preview",
  };
  const state = { ...(dataOf(root) as object), ...gate };
  const rest = { state, ...(brainstorm.lost.length > 0 && { lost: brainstorm.lost }) };
  if (generating) return { action, context: generationContext(brainstorm, gate, keepThreads), ...rest };
  if (action === "free") return { action, freeText, ...rest };
  if (action !== "save") return { action, ...rest };

  const given = textOf(member(root, "session_id"));
  const session_id = given ?? `brainstorm-${crypto.getRandomValues(new Uint32Array(1))[0]?.toString(36)}`;
  const values = Object.entries(given ? gate : { session_id, ...gate });
  const changes = values.map(([key, value]) => ({ map: root, key, value }));
  await file.write(edited(document, changes));
  return { action, session_id, state: { ...state, session_id } };
}
