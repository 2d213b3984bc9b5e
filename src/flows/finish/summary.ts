import { renderView } from "../../../renderers/index.ts";
import type { Block, Holdpoint, View } from "../../index.ts";
import { finishWording } from "../../locales/finish.ts";
import { heading, list } from "../blocks.ts";
import { type Brainstorm, readBrainstorm, sentence } from "./brainstorm.ts";
import { AXES, strengthOf } from "./ems.ts";

export interface Summary {
  readonly view: View;
  readonly markdown: string;
}

/** The summary of a brainstorm's state, given as YAML or JSON text. What cannot be read is left out. */
export function explorationSummary(
  text: string,
  { locale = "en" }: { readonly locale?: Holdpoint["locale"] | undefined } = {},
): Summary {
  return summaryOf(readBrainstorm({ name: "state", text })[0], locale);
}

export function summaryOf(brainstorm: Brainstorm, locale: Holdpoint["locale"]): Summary {
  const { iteration, score, phase, axes, decisions, threads } = brainstorm;
  const words = finishWording[locale];
  const { summary } = words;
  const fields = [
    { label: words.iterations, value: iteration?.toString() ?? "" },
    { label: words.finalEms, value: score === undefined ? "" : `${score}/100` },
    { label: summary.phase, value: phase ?? "" },
  ].filter(({ value }) => value);
  const rows = AXES.flatMap((axis) => {
    const figure = axes[axis];
    return figure === undefined ? [] : [[words.axes[axis], String(figure), summary[strengthOf(figure)]]];
  });
  const sections: Block[][] = [
    fields.length > 0 ? [{ block: "fields", fields }] : [],
    rows.length > 0 ? [heading(summary.breakdown), { block: "table", columns: summary.columns, rows }] : [],
    decisions.length > 0 ? [heading(summary.decisions), list(decisions.map(sentence), true)] : [],
    threads.length > 0 ? [heading(summary.threads), list(threads.map(sentence))] : [],
  ];
  const view = { title: summary.title, sections: [sections.flat()] };
  return { view, markdown: `${renderView(view, { format: "markdown" }).trimEnd()}\n` };
}
