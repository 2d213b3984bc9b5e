import { HoldpointError } from "../../common/error.ts";
import { domWording } from "../../locales/dom.ts";
import type { Host, Prompt, Reply } from "../../stops/spec/prompt.ts";
import { type Ask, createAsk, type Replied } from "./ask.ts";
import { endedCard, liveCard, shownCard } from "./card.ts";
import { el, newId } from "./element.ts";
import { adoptStyles } from "./styles.ts";

export interface DomHostOptions {
  /** Who is answering, for the journal. */
  readonly by?: string | undefined;
  /** With `false`, a new stop takes the focus, and scrolls into view, only if the focus is in the host already. */
  readonly focus?: boolean | undefined;
}

/** How long a card stays after its reply: time for a refusal to come back to it, and for a double tap to end on it. */
const LINGER_MS = 250;

/** A stop that waits, or was replied to and may yet be refused. */
interface Stop {
  readonly ref: string;
  readonly ask: Ask;
  readonly card: HTMLElement;
  /** What stands for it in the history. */
  ended?: HTMLElement;
}

type Asking = Prompt & { readonly expects: "answer" };

/** Shows stops at the end of `element`, one at a time, under a history of those before. */
export function domHost(element: Element | ShadowRoot, { by, focus = true }: DomHostOptions = {}): Host {
  if (!element?.append) {
    throw new HoldpointError("invalid", `domHost needs an element to mount in, and got ${element}.`);
  }
  const log = el("div", { class: "holdpoint", role: "log" });
  const queue: (() => void)[] = [];
  let last: Stop | undefined;
  let busy = false;
  let lingering: ReturnType<typeof setTimeout> | undefined;
  element.append(log);

  function next(): void {
    lingering = undefined;
    busy = queue.length > 0;
    queue.shift()?.();
  }

  async function turn(retry: boolean): Promise<void> {
    if (retry && lingering) {
      clearTimeout(lingering);
      lingering = undefined;
    } else if (busy) await new Promise<void>((resolve) => queue[retry ? "unshift" : "push"](resolve));
    busy = true;
  }

  function open(prompt: Asking, earlier: Stop | undefined): Stop {
    const stop = earlier ?? createStop(prompt);
    const { ask, card } = stop;
    const takesFocus = log.matches(":focus-within") || (focus && !typingElsewhere());
    stop.ended?.remove();
    card.classList.remove("hp-sent");
    if (card.parentNode !== log) log.append(card);
    if (prompt.refusal) ask.refuse(prompt.refusal);
    if (takesFocus) {
      // A new card is read from its top, however far down its control is.
      ask.target()?.focus({ preventScroll: !earlier });
      if (!earlier) card.scrollIntoView({ block: "nearest" });
    }
    return stop;
  }

  function fold(stop: Stop, ended: HTMLElement): void {
    const hadFocus = stop.card.matches(":focus-within");
    for (const box of log.querySelectorAll("details[open]:not(.hp-ended)")) box.removeAttribute("open");
    stop.card.replaceWith(ended);
    stop.ended = ended;
    if (hadFocus) ended.querySelector("summary")?.focus({ preventScroll: true });
    next();
  }

  async function show(prompt: Prompt, signal: AbortSignal, aborted: Promise<Replied>): Promise<Reply> {
    const earlier = prompt.refusal && last?.ref === prompt.ref ? last : undefined;
    await turn(earlier !== undefined);
    let opened: Stop | undefined;
    try {
      if (log.parentNode !== element) element.append(log);
      adoptStyles(log);
      if (prompt.expects === "none") log.append(shownCard(prompt));
      else if (earlier || !signal.aborted) opened = open(prompt, earlier);
    } finally {
      if (!opened) next();
    }
    const stop = opened;
    if (!stop) return { defer: true };
    const [reply, said] = await Promise.race([aborted, stop.ask.replied()]);
    last = stop;
    stop.card.classList.add("hp-sent");
    lingering = setTimeout(() => fold(stop, endedCard(prompt, { said, note: reply.note })), LINGER_MS);
    return by === undefined ? reply : { ...reply, by };
  }

  return (prompt, { signal }) =>
    new Promise((resolve, reject) => {
      let retire = (): void => {};
      const aborted = new Promise<Replied>((settle) => {
        retire = () => {
          settle([{ defer: true }, domWording[prompt.locale].retired]);
          resolve({ defer: true });
        };
      });
      if (signal.aborted) retire();
      signal.addEventListener("abort", retire);
      show(prompt, signal, aborted)
        .then(resolve, reject)
        .finally(() => signal.removeEventListener("abort", retire));
    });
}

function createStop(prompt: Asking): Stop {
  const { ref, input, locale, view } = prompt;
  const titleId = newId();
  const ask = createAsk(input, locale, view.title === input.question ? titleId : undefined);
  return { ref, ask, card: liveCard(prompt, titleId, ask.form) };
}

/** Keys meant for another field of the page must not land on a stop. */
function typingElsewhere(): boolean {
  let active = document.activeElement;
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  return active?.matches("input, select, iframe, :read-write") ?? false;
}
