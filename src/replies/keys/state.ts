import type { FormInput, Input, Option, Reply } from "../../stops/spec/prompt.ts";
import type { Settling } from "./settling.ts";

/** Another way to answer a tool call than a plain yes or no. */
export type Way = "reason" | "edit" | "grant";

/** What the steps of a tool call add to a control. */
export interface StepExtras {
  readonly ways?: readonly Way[] | undefined;
  /** A MUST's phrase, which stays the phrase even if it also names a way. */
  readonly phrase?: string | undefined;
  /** Esc goes back to the question. */
  readonly back?: boolean | undefined;
  /** The text to start from. Unlike a default, it is in the field, and is gone if it is erased. */
  readonly draft?: string | undefined;
  /** The text is an argument, so it is sent exactly as it is, even if blank. */
  readonly code?: boolean | undefined;
  /** Sending the text says no, with it as the reason. */
  readonly refuses?: boolean | undefined;
  /** Whichever option is sent says yes. */
  readonly approves?: boolean | undefined;
  /** The host can open the text in the person's own editor. */
  readonly editor?: boolean | undefined;
}

/** A form is fields and a button, which need only `settling.ts`. */
export type KeyedInput = Exclude<Input, FormInput> & StepExtras;

/** A reply, or a deferral that leaves one step for another. `typed` is what the field held then. */
export type StepReply = Reply & { way?: Way | undefined; editor?: true; typed?: string | undefined };

/** Whether a reply only moves between steps. */
export function movesOn(reply: StepReply): boolean {
  return reply.way !== undefined || reply.typed !== undefined;
}

export type Move = "up" | "down" | "left" | "right" | "tab" | "backTab" | "home" | "end" | "pageUp" | "pageDown";

/** What a person did, in no host's terms. */
export type Key =
  /** `text` adds to what is typed, and Space is `" "`. `edit` replaces it. `write` replaces the free response. */
  | { readonly name: "text" | "edit" | "write"; readonly text: string }
  /** Selects a row, or ticks or unticks it. Rows are counted as `cursor` counts them. */
  | { readonly name: "pick"; readonly row: number }
  /** For native controls: the focus came to this row's checkbox or button, or Space was pressed on the row. */
  | { readonly name: "focus" | "space"; readonly row: number }
  /** `submit` is a button that sends, `all` ticks all that is shown, and `seen` says that the whole view was on screen. */
  | { readonly name: Move | "enter" | "submit" | "escape" | "backspace" | "all" | "seen" };

export interface KeyState extends Settling {
  /** The options that the filter leaves. */
  readonly shown: readonly Option[];
  /** A row of `shown`, or -1 for none. The free response is the row after them. In a confirm, 0 is Yes and 1 is No. */
  readonly cursor: number;
  /** The way that is selected, or -1. */
  readonly way: number;
  /** The values that are ticked in a multiselect. */
  readonly ticked: ReadonlySet<string>;
  /** What is typed so far. A host must show it, since Enter reads all of it. */
  readonly text: string;
  /** The person went to the free response, so `text` is that response even if it names an option. */
  readonly writing: boolean;
  /** The free response, kept while the person is on another row. */
  readonly draft: string;
  /** It was typing that put the cursor where it is. */
  readonly typing: boolean;
  /** The next Enter sends what one key must not: a final no, or an empty list from a filter. */
  readonly armed: boolean;
  /** The person has changed the answer, so the default no longer applies. */
  readonly touched: boolean;
  readonly seen: boolean;
}

export interface Sent {
  /** A yes and a no are each an `option`. */
  readonly is: "option" | "options" | "free" | "text";
  readonly reply: StepReply;
  /** The reply in words. It never holds a secret. */
  readonly said: string;
}

/** What Enter would send. If nothing, `why` is the notice that it would give, and `next` what it would change. */
export type WillSend = Sent | { readonly is: "nothing"; readonly why: string; readonly next?: Partial<KeyState> };

export interface KeyStep {
  readonly state: KeyState;
  /** Why the key did not do what the person may expect. Show it until the next key. */
  readonly notice?: string | undefined;
  readonly sent?: Sent | undefined;
}

/** The part that differs between controls. `press` gets every key but `enter`, `submit` and `seen`. */
export interface Rules {
  /** The state with the default selected. */
  readonly preset?: Partial<KeyState>;
  press(state: KeyState, key: Key): KeyStep;
  willSend(state: KeyState, submitted: boolean): WillSend;
}

/** The text after a key. */
export function edited(text: string, key: Key): string {
  if (key.name === "text") return text + key.text;
  if (key.name === "edit") return key.text;
  return key.name === "backspace" ? text.replace(/.$/su, "") : text;
}
