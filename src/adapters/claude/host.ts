import type { AskUserQuestionInput, AskUserQuestionOutput } from "@anthropic-ai/claude-agent-sdk/sdk-tools";
import { needsNames, noBecause, typedArguments } from "../../guard/dialog.ts";
import { plainLine, plainView } from "../../guard/plain.ts";
import type { Host, Prompt, Reply } from "../../index.ts";
import { claudeWording } from "../../locales/claude.ts";
import { type Card, callHint, cardsFor, NO_PREFERENCE, selectionsOf } from "./card.ts";

/** The tool's output. Its `questions` are not needed. */
type Answers = Partial<AskUserQuestionOutput>;

export interface QuestionHostOptions {
  /** Shows `AskUserQuestion`'s input to the person, and returns the tool's output. */
  ask(input: AskUserQuestionInput, options: { signal: AbortSignal }): Promise<Answers>;
  /** Shows text. Where an answer is expected, gives what the person typed, or undefined if they did not. */
  text(text: string, options: { signal: AbortSignal; expects: Prompt["expects"] }): Promise<string | undefined>;
}

/** A prompt as `AskUserQuestion`'s input, or undefined if it does not fit. */
export function toAskUserQuestion(prompt: Prompt): AskUserQuestionInput | undefined {
  const questions = cardsFor(prompt)?.map(({ question, header, multiSelect, choices }) => ({
    question,
    header,
    multiSelect,
    options: choices.map(({ label, description }) => ({ label, description })),
  }));
  return questions && ({ questions } as AskUserQuestionInput);
}

/** Converts `AskUserQuestion`'s output to a reply. If the person gave no answer, the reply defers. */
export function fromAskUserQuestion(prompt: Prompt, output: Answers): Reply {
  const cards = cardsFor(prompt);
  if (!cards) return { unavailable: true };
  const { answers, annotations, response, afkTimeoutMs }: Answers = Object(output);
  const endings = cards.map(({ question }) => annotations?.[question]?.unanswered);
  // After a timeout or a dismissal, `answers` is not the person's choice. It may hold a message for the model, or
  // whatever had the focus.
  if (afkTimeoutMs != null || endings.some((ending) => ending && ending !== "skipped")) return { defer: true };
  const note = cards.flatMap(({ question }) => annotations?.[question]?.notes ?? []).join("\n") || undefined;
  if (isAnswerText(response)) return typedReply(prompt, response, note);

  const given = cards.flatMap((card, index) => {
    const text = endings[index] ? undefined : answers?.[card.question];
    return isAnswerText(text) ? [{ field: card.field, text, value: pickedIn(card, text) }] : [];
  });
  const [first] = given;
  if (!first) return { defer: true };
  if (first.field === undefined) {
    if (first.value === undefined) return typedReply(prompt, first.text, note);
    const grant = cards[0]?.choices.find(({ label }) => label === first.text)?.grant;
    return { value: first.value, note, ...(grant && { grant }) };
  }
  return { value: Object.fromEntries(given.map(({ field, text, value }) => [field, value ?? text])), note };
}

/** What was typed in the chat or under "Other". For a tool call it may be a no with its reason, or an edit. */
function typedReply(prompt: Prompt, text: string, note?: string): Reply {
  const no = noBecause(text, prompt);
  if (no) return { ...no, note: [no.note, note].filter(Boolean).join("\n") };
  const edits = prompt.offers?.edit && prompt.input?.control === "confirm" && text.trimStart().startsWith("{");
  return { ...(edits ? { value: true, input: typedArguments(text) } : { text }), ...(note && { note }) };
}

function isAnswerText(text: unknown): text is string {
  return typeof text === "string" && !["", NO_PREFERENCE].includes(text.trim());
}

/** The value of the option or options that an answer names. Undefined for text typed under "Other". */
function pickedIn(card: Card, text: string): unknown {
  const values = selectionsOf(card)
    .find(([answer]) => answer === text)?.[1]
    .map(({ value }) => value);
  return card.multiSelect ? values : values?.[0];
}

/** A host for a surface that has `AskUserQuestion`'s cards and a chat. What does not fit a card is asked as text. */
export function askUserQuestionHost({ ask, text }: QuestionHostOptions): Host {
  return async (prompt, { signal }) => {
    const { input, refusal, view, expects } = prompt;
    // A secret is never asked here, because the model reads the chat.
    if (input?.control === "text" && input.secret) return { defer: true };
    if (needsNames(prompt)) {
      await text(`${plainView({ ...view, footer: undefined })}\n\n${claudeWording[prompt.locale].needsNames}`, {
        signal,
        expects: "none",
      });
      return { defer: true };
    }
    const cards = toAskUserQuestion(prompt);
    if (cards) return fromAskUserQuestion(prompt, await ask(cards, { signal }));
    const fault = refusal && `[!] ${plainLine(refusal.message)}`;
    const above = prompt.call ? [plainView(view), fault] : [fault, plainView(view)];
    const parts = [...above, input && plainLine(input.hint), callHint(prompt)];
    const typed = await text(parts.filter(Boolean).join("\n\n"), { signal, expects });
    return isAnswerText(typed) ? typedReply(prompt, typed) : { defer: true };
  };
}
