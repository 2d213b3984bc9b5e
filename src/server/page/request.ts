import { type Child, el, fill } from "../../hosts/dom/element.ts";
import { domHost } from "../../hosts/dom/host.ts";
import type { Prompt, PromptEnd, Refusal } from "../../stops/spec/prompt.ts";
import { type Address, api, type Detail, pathOf, routeOf, type Status } from "./api.ts";
import { icon } from "./icons.ts";
import { announce, blank, chip, failed, type Outcome, outcomeOf, projectOf, source, tile } from "./parts.ts";
import { base, locale, words } from "./settings.ts";
import { ago, localTime, timeLeft } from "./time.ts";

export interface Surroundings {
  readonly me: string;
  /** The open request to offer once this one is done with. */
  nextAfter(address: Address): Address | undefined;
  /** Shows the same stop's next question, if `from` is still being read. */
  follow(from: Address, to: Address): void;
}

/** A tap that comes this soon after something appears was meant for what was there before. */
const STRAY_TAP_MS = 400;

/** One request: who asks, its card, and what became of it. The card is drawn once, so what is typed in it stays. */
export class RequestView {
  readonly #about = el("div", "about");
  readonly #card = el("div", "card", el("p", "loading", words.loading));
  readonly #result = el("div", { class: "result", tabindex: -1, hidden: true });
  readonly #onward = el("a", "button primary");
  readonly element: HTMLElement = el(
    "section",
    { class: "view request", tabindex: -1, "aria-label": words.request },
    el("h1", "unseen", words.request),
    el(
      "div",
      "request-top",
      el("a", { class: "icon-button back", href: `${base}/`, "aria-label": words.back }, icon("back")),
      this.#about,
    ),
    this.#card,
    this.#result,
  );
  readonly address: Address;
  readonly #around: Surroundings;
  readonly #closing = new AbortController();
  #detail: Detail | undefined;
  #phase: "reading" | "sending" | "ended" = "reading";
  #typed = false;
  #appeared = 0;

  constructor(address: Address, around: Surroundings) {
    this.address = address;
    this.#around = around;
    this.#card.addEventListener("input", () => {
      this.#typed = true;
    });
    // Disabled buttons are not enough, since keys also send a card.
    this.#card.addEventListener("keydown", (event) => this.#phase === "ended" && event.stopPropagation(), true);
    // The card folds itself after a reply, to make room for the next. Here there is no next, so it stays in view.
    new MutationObserver(() => this.#card.querySelector(".hp-ended")?.setAttribute("open", "")).observe(this.#card, {
      childList: true,
      subtree: true,
    });
    for (const part of [this.#card, this.#result])
      part.addEventListener("click", (event) => this.#dropStrayTap(event), true);
  }

  /** Whether closing it would lose something. */
  get hasDraft(): boolean {
    return this.#phase === "sending" || (this.#typed && this.#phase === "reading");
  }

  show(): void {
    this.#appeared = performance.now();
    this.refresh();
  }

  close(): void {
    this.#closing.abort();
  }

  /** Asks the server where the request stands. */
  async refresh(): Promise<void> {
    if (this.#phase !== "reading") return;
    const found = await api<Detail>(`${routeOf(this.address)}/prompt?locale=${locale}`);
    if (this.#phase !== "reading") return;
    if (!found.ok) {
      if (this.#detail && found.status === 404) this.#end({ state: "stale" });
      if (this.#detail) return;
      fill(this.#card, found.status === 404 ? blank("search", words.missing) : failed(found, () => this.refresh()));
      return;
    }
    const isFirst = !this.#detail;
    const { state, whyNot } = found.body;
    this.#detail = found.body;
    this.#drawAbout(found.body);
    if (isFirst) {
      const prompt = withLocalDeadline(found.body.prompt);
      fill(this.#card);
      if (state === "open" && !whyNot) this.#ask(prompt);
      else this.#display(prompt);
    }
    if (state !== "open") this.#end(found.body);
    else if (whyNot && isFirst) this.#tell({ text: words.cannotAnswer, icon: "info", tone: "plain" }, whyNot);
  }

  /** Points the button under the outcome at whatever now comes next. */
  updateOnward(): void {
    const ref = this.#detail?.following;
    const next = ref ? { run: this.address.run, ref } : this.#around.nextAfter(this.address);
    const href = next ? pathOf(next) : `${base}/`;
    if (this.#onward.getAttribute("href") === href) return;
    this.#onward.setAttribute("href", href);
    fill(this.#onward, ref ? words.following : next ? words.next : words.back, next && icon("next"));
  }

  #dropStrayTap(event: MouseEvent): void {
    if (event.detail === 0 || performance.now() - this.#appeared >= STRAY_TAP_MS) return;
    event.preventDefault();
    event.stopPropagation();
  }

  #drawAbout({ agent, since, state, prompt: { call, hold } }: Detail): void {
    const project = projectOf(call);
    const open = state === "open";
    fill(
      this.#about,
      el("div", "who", source({ run: this.address.run, agent, project }), ago(since)),
      open && !!hold?.approvals?.length && chip(words.approvedBy(hold.approvals.join(", ")), "good"),
      open && hold?.expires && timeLeft(hold.expires),
    );
  }

  #display(prompt: Prompt): void {
    domHost(this.#card)({ ...prompt, expects: "none", input: undefined }, { signal: this.#closing.signal });
  }

  /** Puts the card to the person until the server takes a reply. A reply is only ever sent by their own hand. */
  async #ask(prompt: Prompt): Promise<void> {
    const host = domHost(this.#card, { focus: false });
    let report: (end: PromptEnd) => void = () => {};
    const ended = new Promise<PromptEnd>((resolve) => {
      report = resolve;
    });
    let refusal: Refusal | undefined = prompt.refusal;
    for (;;) {
      const { via: _, ...reply } = await host(
        { ...prompt, back: undefined, refusal },
        { signal: this.#closing.signal, ended },
      );
      if (this.#closing.signal.aborted || this.#phase === "ended") return;
      this.#setSending(true);
      const sent = await api<Status>(`${routeOf(this.address)}/answer?locale=${locale}`, reply);
      if (sent.ok) {
        const status = await this.#statusAfter(sent.body);
        this.#setSending(false);
        report(endOf(status));
        this.#end(status);
        this.#result.focus();
        if (status.following) this.#around.follow(this.address, { run: this.address.run, ref: status.following });
        return;
      }
      this.#setSending(false);
      const unconfirmed = sent.status === 0 || sent.status === 401 || sent.status >= 500;
      refusal = unconfirmed ? { message: words.notSent } : sent.error;
      // It may have been settled while the reply was on its way.
      this.refresh();
    }
  }

  /** The answer's value is the server's reading of the reply, so it is asked for. */
  async #statusAfter(taken: Status): Promise<Status> {
    if (taken.state === "open") return taken;
    const found = await api<Status>(routeOf(this.address));
    return { by: this.#around.me, ...taken, ...(found.ok && found.body) };
  }

  #setSending(sending: boolean): void {
    this.#phase = sending ? "sending" : "reading";
    this.#card.classList.toggle("sending", sending);
    this.#result.hidden = !sending;
    if (sending) fill(this.#result, el("p", "loading", words.sending));
  }

  /** The card stays where it is, with whatever was typed, and can no longer be sent. */
  #end(status: Status): void {
    const counted = status.state === "open";
    this.#phase = counted ? "reading" : "ended";
    if (counted) {
      this.#typed = false;
      this.#tell({ text: words.counted, icon: "yes", tone: "warn" }, words.needsOthers);
      // The last of the others may have approved while this yes was on its way.
      this.refresh();
      return;
    }
    this.#about.querySelector(".left")?.remove();
    this.#card.classList.add("over");
    for (const control of this.#card.querySelectorAll("form :is(button, input, select, textarea)"))
      control.setAttribute(control.matches(":read-write") ? "readonly" : "disabled", "");
    // The card shows the call as it was asked for, which is then not what was approved.
    const edited = status.input !== undefined && JSON.stringify(status.input, null, 2);
    if (edited)
      this.#card.append(el("div", "guide edited", el("h2", {}, words.approvedInstead), el("pre", {}, edited)));
    const prompt = this.#detail?.prompt;
    const options = prompt?.input && "options" in prompt.input ? prompt.input.options : [];
    const said = edited
      ? words.withEdits
      : status.state === "answered" && inWords(status.value, new Map(options.map((each) => [each.value, each.label])));
    this.#tell(outcomeOf(status, this.#around.me), [
      said,
      said && status.note && " · ",
      status.note && words.quoted(status.note),
    ]);
  }

  #tell({ text, icon, tone }: Outcome, more: Child): void {
    this.updateOnward();
    fill(this.#result, tile(icon, tone), el("div", {}, el("h2", {}, text), el("p", {}, more)), this.#onward);
    this.#result.hidden = false;
    this.#appeared = performance.now();
    announce(text);
  }
}

/** The server does not know the person's time zone. A hold is the last section, and its deadline the last field. */
function withLocalDeadline(prompt: Prompt): Prompt {
  const { view, hold } = prompt;
  const block = view.sections.at(-1)?.[0];
  const field = block?.block === "fields" && block.fields.at(-1);
  if (!hold?.expires || !field) return prompt;
  const fields = block.fields.with(-1, { ...field, value: localTime(hold.expires) });
  return { ...prompt, view: { ...view, sections: view.sections.with(-1, [{ ...block, fields }]) } };
}

function endOf({ state, value }: Status): PromptEnd {
  if (state === "open") return { state, counted: true };
  if (state === "answered") return { state: value === false ? "declined" : state, value };
  return { state: state === "cancelled" ? state : "closed" };
}

/** An answer other than a yes or a no, which the outcome says already. */
function inWords(value: unknown, labels: ReadonlyMap<unknown, string>): string {
  if (value === undefined || typeof value === "boolean") return "";
  if (Array.isArray(value)) return value.map((each) => inWords(each, labels)).join(", ");
  if (typeof value !== "object" || value === null) return labels.get(value) ?? `${value}`;
  return Object.entries(value)
    .map(([name, each]) => (name === "freeText" ? each : `${name}: ${each}`))
    .join(", ");
}
