import type { Locale } from "../../common/locale.ts";
import type { DomWords } from "../../locales/dom.ts";
import type { Settling } from "../../replies/keys/settling.ts";
import type { StepReply } from "../../replies/keys/state.ts";
import type { Refusal } from "../../stops/spec/prompt.ts";
import type { Child } from "./element.ts";

/** What a control is given by the form around it. */
export interface Frame {
  readonly locale: Locale;
  readonly words: DomWords;
  /** Attributes that name an element by the question, and describe it by the error. */
  readonly labelled: Readonly<Record<string, string>>;
  /** When the form may first be answered. The control and the form's own buttons share it. */
  settling: Settling;
  /** Sends, unless it is too early. `said` is the reply in words, for the history. */
  send(reply: StepReply, said: string): void;
  /** Marks the way that Enter would open, or none for -1. */
  markWay(way: number): void;
  /** Shows why nothing was sent, or with no message clears that. */
  complain(message?: string): void;
}

export interface Widget {
  readonly body?: Child;
  readonly buttons: Child;
  /** Where the keyboard should be. */
  target(): HTMLElement | null | undefined;
  /** The submit button was pressed. */
  submit(): void;
  /** What is typed, to keep for when the person comes back to this step. */
  typed?(): string;
  /** True if it has shown the errors beside their fields. */
  refuse?(refusal: Refusal): boolean;
}
