import { plainLine, plainView } from "../../guard/plain.ts";
import type { Input, Prompt, Reply } from "../../index.ts";
import { claudeWording } from "../../locales/claude.ts";

type Words = (typeof claudeWording)["en"];
type Field = Extract<Input, { control: "form" }>["fields"][number];
type Option = Extract<Input, { control: "select" }>["options"][number];

interface CardOption {
  readonly label: string;
  readonly description: string;
  readonly value: unknown;
  readonly grant?: Reply["grant"];
}

/** One of `AskUserQuestion`'s questions, with the value that each option stands for. */
export interface Card {
  readonly question: string;
  readonly header: string;
  readonly multiSelect: boolean;
  readonly choices: readonly CardOption[];
  /** The field of a form that it fills. */
  readonly field?: string;
}

export const NO_PREFERENCE = "[No preference]";

const MAX_CARDS = 4;
const MAX_HEADER = 12;
const OTHER = /^(?:other|autre)(?:\.{3}|…)?$/i;

/** The prompt as `AskUserQuestion` cards. Undefined if it does not fit them, or if an answer could be ambiguous. */
export function cardsFor(prompt: Prompt): Card[] | undefined {
  if (prompt.expects === "none" || prompt.fallback) return undefined;
  const cards = draft(prompt, prompt.input, claudeWording[prompt.locale]);
  const distinct = new Set(cards.map(({ question }) => question)).size === cards.length;
  return cards.length > 0 && cards.length <= MAX_CARDS && distinct && cards.every(fits) ? cards : undefined;
}

/** What can be typed for a tool call, besides its answer. An edit is a yes, so it is not offered where a phrase is due. */
export function callHint({ call, offers, input, locale }: Prompt): string | undefined {
  const { reasonHint, editHint } = claudeWording[locale];
  return call && (offers?.edit && input?.control === "confirm" ? `${reasonHint} ${editHint}` : reasonHint);
}

function draft(prompt: Prompt, input: Input, words: Words): Card[] {
  const { view, refusal, call, offers } = prompt;
  // The question is all that a card shows, so it carries everything that the person decides on.
  const said = view.title === input.question;
  const fault = refusal && `[!] ${plainLine(refusal.message)}`;
  const above = [
    !call && fault,
    (view.sections.length > 0 || !said) && plainView({ ...view, footer: undefined }),
    (view.sections.length === 0 || !said) && plainLine(input.question),
    call && fault,
    input.control === "confirm" && callHint(prompt),
  ].filter(Boolean);
  const question = above.join("\n\n");
  const header = headerOf(input.header ?? (view.icon && view.icon.length > 1 ? view.icon : words.question));
  switch (input.control) {
    case "confirm": {
      const choices = [...yesAndNo(input.default, words), ...grantChoices(offers?.grant, words)];
      return [{ question, header, multiSelect: false, choices }];
    }
    case "select":
    case "multiselect": {
      const choices = input.options.map((option) => choiceOf(option, words));
      return [{ question, header, multiSelect: input.control === "multiselect", choices }];
    }
    case "form":
      return input.fields.map((field, index) => {
        const own = plainLine([field.label, field.description].filter(Boolean).join(": "));
        return {
          question: index === 0 ? `${question}\n\n${own}` : own,
          header: headerOf(field.label),
          multiSelect: false,
          choices: fieldChoices(field, words),
          field: field.name,
        };
      });
    case "text":
      return [];
  }
}

function choiceOf({ label, description = "", recommended, value }: Option, words: Words): CardOption {
  const mark = recommended ? ` (${words.recommended})` : "";
  return { label: plainLine(label) + mark, description: plainLine(description), value };
}

/** The Yes and No options. The first one has the focus, so Yes comes first only if it is the default. */
function yesAndNo(preset: unknown, words: Words): CardOption[] {
  const values = preset === true ? [true, false] : [false, true];
  return values.map((value) => ({ label: value ? words.yes : words.no, description: "", value }));
}

function grantChoices(scope: string | undefined, words: Words): CardOption[] {
  if (scope === undefined) return [];
  const description = plainLine(words.alsoApproves(scope));
  return (["1h", "conversation"] as const).map((grant) => ({
    label: words.grants[grant],
    description,
    value: true,
    grant,
  }));
}

function fieldChoices({ type, options = [], default: preset }: Field, words: Words): CardOption[] {
  if (type === "boolean") return yesAndNo(preset, words);
  return type === "enum" ? options.map((value) => ({ label: plainLine(value), description: "", value })) : [];
}

/** Cuts a header to the tool's limit of 12 UTF-16 units, without splitting a grapheme. */
function headerOf(text: string): string {
  let header = "";
  for (const { segment } of new Intl.Segmenter().segment(plainLine(text.slice(0, 100)))) {
    if (header.length + segment.length > MAX_HEADER) break;
    header += segment;
  }
  return header.trim() || "?";
}

function fits(card: Card): boolean {
  const { choices } = card;
  if (choices.length < 2 || choices.length > 4) return false;
  if (choices.some(({ label }) => label === NO_PREFERENCE || OTHER.test(label))) return false;
  const meanings = new Map<string, string>();
  return selectionsOf(card).every(([answer, picked]) => {
    const meaning = String(choices.map((choice) => picked.includes(choice)));
    return (meanings.get(answer) ?? meaning) === meaning && meanings.set(answer, meaning);
  });
}

/** Each answer that the card's options can give. A label may hold a comma, so an answer is looked up and never split. */
export function selectionsOf({ choices, multiSelect }: Card): [answer: string, picked: CardOption[]][] {
  function from(picked: CardOption[]): CardOption[][] {
    const longer = choices.filter((choice) => !picked.includes(choice)).map((choice) => [...picked, choice]);
    return multiSelect ? longer.flatMap((each) => [each, ...from(each)]) : longer;
  }
  return from([]).flatMap((picked) =>
    [", ", ","].map((comma): [string, CardOption[]] => [picked.map(({ label }) => label).join(comma), picked]),
  );
}
