import type { Locale } from "../../common/locale.ts";
import type { DomWords } from "../../locales/dom.ts";
import type { Settling } from "../../replies/keys/settling.ts";
import type { Refusal, Reply } from "../../stops/spec/prompt.ts";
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
  send(reply: Reply, said: string): void;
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
  /** True if it has shown the errors beside their fields. */
  refuse?(refusal: Refusal): boolean;
}
