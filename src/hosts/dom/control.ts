import type { Locale } from "../../common/locale.ts";
import type { DomWords } from "../../locales/dom.ts";
import type { Refusal, Reply } from "../../stops/spec/prompt.ts";
import type { Child } from "./element.ts";

/** What a control is given by the form around it. */
export interface Frame {
  readonly locale: Locale;
  readonly words: DomWords;
  /** Attributes that name an element by the question, and describe it by the error. */
  readonly labelled: Readonly<Record<string, string>>;
  /** `said` is the reply in words, for the history. */
  send(reply: Reply, said: string): void;
  complain(message: string): void;
}

export interface Widget {
  readonly body?: Child;
  readonly buttons: Child;
  /** Where the keyboard should be. */
  target(): HTMLElement | null | undefined;
  /** Enter was pressed, or a submit button. */
  submit(): void;
  /** True if it has shown the errors beside their fields. */
  refuse?(refusal: Refusal): boolean;
}
