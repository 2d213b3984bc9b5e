import type { Block } from "../../index.ts";
import type { FinishWords } from "../../locales/finish.ts";
import { heading, list, paragraph } from "../blocks.ts";
import { type Brainstorm, sentence } from "./brainstorm.ts";
import { AXES, qualityOf, strengthOf } from "./ems.ts";
import { type FinishChoice, LOW_EMS, MINIMUM_EMS } from "./machine.ts";

interface Option {
  readonly label: string;
  readonly description: string;
}

export interface Menu {
  readonly title: string;
  readonly blocks: readonly Block[];
  readonly suggestions?: readonly { readonly priority: string; readonly text: string }[];
  readonly question: string;
  /** An option keeps its letter when another is not offered. */
  readonly options: Partial<Record<FinishChoice, Option>>;
}

export interface MenuInput {
  readonly brainstorm: Brainstorm;
  readonly words: FinishWords;
  readonly quick: boolean;
}

/** The menu for each waiting state of the machine. */
export const MENUS = { recovery, "low-ems": lowEms, validation, "open-threads": openThreads };

function recovery({ brainstorm, words }: MenuInput): Menu {
  const { title, question, recover, restart, ...say } = words.recovery;
  const losses = brainstorm.lost.map(
    ({ field, line, cause, detail }) => say.loss(field, line, say.causes[cause]) + (detail ? ` (${detail})` : ""),
  );
  const recovered = metrics(brainstorm, words, false);
  const blocks = [
    paragraph(say.intro, "warn"),
    heading(say.lost),
    list(losses),
    ...(recovered.length > 0 ? [heading(say.recovered), list(recovered)] : []),
    ...(brainstorm.score === undefined ? [paragraph(say.noScore, "bad")] : []),
  ];
  return { title, blocks, question, options: { recover, restart } };
}

function lowEms({ brainstorm: { score = 0, axes }, words }: MenuInput): Menu {
  const { title, question, force, below, needsForce } = words.low;
  const rows = AXES.flatMap((axis) => {
    const figure = axes[axis];
    if (figure === undefined) return [];
    const flagged = strengthOf(figure) === "weak";
    return [{ label: words.axes[axis], ratio: figure / 100, text: `${figure}/100`, flagged }];
  });
  const blocks: Block[] = [
    score < MINIMUM_EMS
      ? paragraph(`${words.veryLow(score, MINIMUM_EMS)} ${needsForce}`, "bad")
      : paragraph(below(score, LOW_EMS), "warn"),
  ];
  if (rows.length > 0) blocks.push({ block: "meter", rows });
  return { title, blocks, question, options: { continue: words.continue, force, save: words.save } };
}

function validation({ brainstorm, words, quick }: MenuInput): Menu {
  const { score = 0, initial, decisions, threads, hasBrief } = brainstorm;
  const quality = qualityOf(score);
  const fields = [{ label: words.quality, value: [quality] as Extract<Block, { block: "paragraph" }>["text"] }];
  if (initial !== undefined) {
    const delta = Number((score - initial).toFixed(2));
    const value = [`${initial} `, { glyph: "arrow" }, ` ${score} (${delta < 0 ? "" : "+"}${delta})`] as const;
    fields.unshift({ label: words.progression, value });
  }
  const blocks: Block[] = [
    ...(score < MINIMUM_EMS ? [paragraph(words.veryLow(score, MINIMUM_EMS), "bad")] : []),
    heading(words.metrics),
    list(metrics(brainstorm, words, true)),
    heading(words.digest),
    ...(decisions.length > 0
      ? [
          {
            block: "fields",
            fields: [{ label: words.keyDecisions, value: "", blocks: [list(decisions.map(sentence))] }],
          } as const,
        ]
      : [paragraph(words.noDecisions, "warn")]),
    ...(hasBrief ? [] : [paragraph(words.noBrief, "warn")]),
    { block: "fields", fields },
  ];
  const texts = [words.threadsNoted(threads.length), words.verdict(score, words.qualities[quality]), words.previewHint];
  const generate = quick ? { ...words.generate, description: words.reportOnly } : words.generate;
  return {
    title: words.title,
    blocks,
    suggestions: texts.map((text, index) => ({ priority: `P${index + 1}`, text })),
    question: words.question,
    options: { generate, preview: words.preview, continue: words.continue, save: words.save },
  };
}

function openThreads({ brainstorm, words }: MenuInput): Menu {
  const { title, question, address, note, discard } = words.threads;
  const blocks = [list(brainstorm.threads.map(sentence))];
  return { title, blocks, question, options: { continue: address, note, discard } };
}

/**
 * The session's figures as text. Counts of 0 are left out unless `zeros` is set, because in a damaged file 0 may only
 * mean that the list was lost.
 */
function metrics(brainstorm: Brainstorm, words: FinishWords, zeros: boolean): string[] {
  const { iteration, score, decisions, threads, techniques } = brainstorm;
  const figures = [
    [words.iterations, iteration],
    [words.finalEms, score === undefined ? undefined : `${score}/100`],
    [words.decisionsMade, decisions.length],
    [words.openThreads, threads.length],
    [words.techniquesUsed, techniques.length],
  ] as const;
  return figures
    .filter(([, figure]) => figure !== undefined && (zeros || figure !== 0))
    .map(([label, figure]) => `${label}: ${figure}`);
}
