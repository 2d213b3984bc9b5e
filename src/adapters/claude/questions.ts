import * as v from "valibot";
import type { Asker, Refused, Waiting } from "../../guard/asker.ts";
import { type Block, type Holdpoint, HoldpointError } from "../../index.ts";
import type { claudeWording } from "../../locales/claude.ts";

type Words = (typeof claudeWording)["en"];

const optionSchema = v.object({
  label: v.string(),
  description: v.optional(v.string()),
  preview: v.optional(v.string()),
});

const questionSchema = v.object({
  question: v.string(),
  header: v.optional(v.string()),
  options: v.pipe(v.array(optionSchema), v.minLength(1), v.maxLength(4)),
  multiSelect: v.optional(v.boolean()),
});

const inputSchema = v.object({
  questions: v.pipe(
    v.array(questionSchema),
    v.minLength(1),
    v.maxLength(4),
    v.check(
      (questions) => new Set(questions.map(({ question }) => question)).size === questions.length,
      "Two have the same text, by which answers are keyed",
    ),
  ),
});

type Question = v.InferOutput<typeof questionSchema>;

interface DialogAnswer {
  readonly text: string;
  readonly note?: string | undefined;
}

/** An empty breakpoint type for the model's questions. They need a free response, which only a breakpoint has. */
export const QUESTION_TYPE = { "claude-question": { icon: "?", describe: (): Block[] => [] } };

/** The input with which `AskUserQuestion` gives these answers to the model, and shows no dialog. */
export interface Answered {
  readonly questions: unknown;
  readonly answers: Record<string, string>;
  readonly annotations: Record<string, { notes: string }>;
}

/** Puts each question of an `AskUserQuestion` call to a person. `hold` says who may answer each, and until when. */
export async function askQuestions(
  asker: Asker,
  input: Record<string, unknown>,
  key: string,
  words: Words,
  { signal, hold }: { signal?: AbortSignal; hold?: object },
): Promise<Answered | Refused | Waiting> {
  const questions = readQuestions(input);
  const given = await asker.hold(
    async (ctx) => {
      const answers: [string, DialogAnswer][] = [];
      for (const each of questions)
        answers.push([each.question, await askQuestion(ctx, each, { key, ...(hold && { hold }) }, words)]);
      return answers;
    },
    { refused: asker.words.dismissed, waiting: asker.words.unanswered },
    { signal },
  );
  if (!Array.isArray(given)) return given;
  const answers = Object.fromEntries(given.map(([question, { text }]) => [question, text]));
  const notes = given.flatMap(([question, { note }]) => (note ? [[question, { notes: note }]] : []));
  // Built afresh: the model can write `answers` and `annotations` into its own input.
  return { questions: input.questions, answers, annotations: Object.fromEntries(notes) };
}

function readQuestions(input: unknown): Question[] {
  const { success, output, issues } = v.safeParse(inputSchema, input);
  if (success) return output.questions;
  throw new HoldpointError("invalid", `${v.getDotPath(issues[0]) ?? "input"}: ${issues[0].message}.`);
}

/** Asks one of the model's questions, and gives the answer as the tool's own dialog would have. */
function askQuestion(
  ctx: Pick<Holdpoint, "stop">,
  asked: Question,
  terms: object,
  words: Words,
): Promise<DialogAnswer> {
  const blocks = asked.options.flatMap(({ label, preview }): Block[] =>
    preview
      ? [
          { block: "heading", text: label },
          { block: "paragraph", text: preview },
        ]
      : [],
  );
  const common = { id: "claude-question", ...terms, title: asked.header || words.question, blocks };
  return asked.multiSelect ? pickMany(ctx, asked, common, words) : pickOne(ctx, asked, common);
}

async function pickOne(ctx: Pick<Holdpoint, "stop">, asked: Question, common: object): Promise<DialogAnswer> {
  const options = asked.options.map(({ label, description }) => ({ label, description }));
  const ask = { question: asked.question, options, maxOptions: 4 };
  const { value, note } = await ctx.stop({ ...common, type: "claude-question", data: {}, ask });
  const { freeText, selectedLabel } = value as { freeText?: string; selectedLabel: string };
  return { text: freeText ?? selectedLabel, note };
}

async function pickMany(
  ctx: Pick<Holdpoint, "stop">,
  asked: Question,
  common: object,
  words: Words,
): Promise<DialogAnswer> {
  const listed = asked.options.filter(({ label }) => label.trim() !== words.other);
  const options = [...listed, { label: words.other, description: undefined }].map(({ label, description }) => ({
    label,
    description,
  }));
  const { question } = asked;
  const { value, note } = await ctx.stop({ ...common, kind: "multiChoice", question, options, min: 1 });
  const picked = options.filter((option) => (value as string[]).includes(option.label));
  const labels = picked.map(({ label }) => label);
  if (picked.at(-1) === options.at(-1)) {
    const other = await ctx.stop({
      ...common,
      blocks: [],
      kind: "freeText",
      details: question,
      question: words.otherQuestion,
    });
    labels.splice(-1, 1, other.value as string);
  }
  return { text: labels.join(", "), note };
}
