import { button, el, fill } from "../../hosts/dom/element.ts";
import { type Address, api, type Entry, pathOf, type Result, routeOf, type Status } from "./api.ts";
import { iconFor } from "./icons.ts";
import { announce, blank, chip, command, failed, outcomeOf, source, summaryLine, tile } from "./parts.ts";
import { base, words } from "./settings.ts";
import { ago, timeLeft } from "./time.ts";

interface Row {
  entry: Entry;
  ended?: Status;
  readonly link: HTMLElement;
}

/**
 * The list of what waits. No row moves unless the person acts: a new one goes at the end, and one that is settled keeps
 * its place and its height until `sweep`.
 */
export class WaitingList {
  readonly #rows = new Map<string, Row>();
  readonly #list = el("ul", "rows");
  /** Under the rows: why the list could not be read, or with no rows, how to connect an agent. */
  readonly #foot = el("div", {}, el("p", "loading", words.loading));
  readonly #clear = button(words.clearSettled, "button quiet", () => {
    this.sweep();
    this.element.querySelector("h1")?.focus();
  });
  readonly element: HTMLElement = el(
    "section",
    "view waiting",
    el("div", "heading", el("h1", { tabindex: -1 }, words.views.waiting), this.#clear),
    this.#list,
    this.#foot,
  );
  readonly #me: string;
  readonly #changed: () => void;
  /** While the list is being read, the requests that events have told of. The events are the fresher. */
  #told: Set<string> | undefined;
  #loaded = false;
  #current: string | undefined;

  constructor(me: string, changed: () => void) {
    this.#me = me;
    this.#changed = changed;
    this.#clear.hidden = true;
  }

  get open(): Entry[] {
    return [...this.#rows.values()].flatMap(({ entry, ended }) => (ended ? [] : entry));
  }

  /** Reads the whole list, and finds out what became of the rows that are no longer in it. */
  async load(): Promise<void> {
    const told = new Set<string>();
    const gone = new Map(this.open.map((entry) => [pathOf(entry), entry]));
    this.#told = told;
    let after: string | undefined;
    do {
      const query = after ? `?${new URLSearchParams({ after })}` : "";
      const page: Result<{ requests: Entry[]; next?: string }> = await api(`/requests${query}`);
      if (this.#told !== told) return;
      if (!page.ok) {
        fill(this.#foot, failed(page, this.load.bind(this)));
        this.#loaded = false;
        this.#update();
        return;
      }
      for (const entry of page.body.requests) {
        gone.delete(pathOf(entry));
        if (!told.has(pathOf(entry))) this.#put(entry);
      }
      if (!this.#loaded) fill(this.#foot, howToConnect());
      this.#loaded = true;
      this.#update();
      after = page.body.next;
    } while (after);
    this.#told = undefined;
    for (const entry of gone.values()) await this.#findEnding(entry);
  }

  arrive(entry: Entry): void {
    this.#told?.add(pathOf(entry));
    if (!this.#rows.has(pathOf(entry))) announce(words.arrived(entry.summary));
    this.#put(entry);
    this.#update();
  }

  settle(address: Address, status: Status): void {
    this.#told?.add(pathOf(address));
    const row = this.#rows.get(pathOf(address));
    if (!row || status.state === "open") return;
    row.ended = { ...row.ended, ...status };
    this.#draw(row);
    this.#update();
    // An event says that it was answered, and not whether that was a yes.
    if (status.state === "answered" && !("value" in row.ended)) this.#findEnding(address);
  }

  /** Removes the settled rows. */
  sweep(): void {
    for (const [path, { ended, link }] of this.#rows) {
      if (!ended) continue;
      link.parentElement?.remove();
      this.#rows.delete(path);
    }
    this.#update();
  }

  /** Marks the row of the request that is being read. */
  select(path: string | undefined): void {
    this.linkTo(this.#current)?.removeAttribute("aria-current");
    this.#current = path;
    this.linkTo(path)?.setAttribute("aria-current", "true");
  }

  linkTo(path: string | undefined): HTMLElement | undefined {
    return this.#rows.get(path ?? "")?.link;
  }

  async #findEnding(address: Address): Promise<void> {
    const found = await api<Status>(routeOf(address));
    if (found.ok) this.settle(address, { value: undefined, ...found.body });
    else if (found.status === 404) this.settle(address, { state: "stale" });
  }

  #put({ run, ref, id, summary, sort, since, agent, project, tier, expires, approvals }: Entry): void {
    // A listed request also has its spec, which may be megabytes long and is not kept.
    const entry = { run, ref, id, summary, sort, since, agent, project, tier, expires, approvals };
    const href = pathOf(entry);
    const row = this.#rows.get(href) ?? {
      entry,
      link: el("a", { class: "row", href, "aria-current": href === this.#current && "true" }),
    };
    if (!this.#rows.has(href)) this.#list.append(el("li", {}, row.link));
    this.#rows.set(href, row);
    row.entry = entry;
    this.#draw(row);
  }

  #draw({ entry, ended, link }: Row): void {
    const { summary, sort, tier, since, expires, approvals } = entry;
    const outcome = ended && outcomeOf(ended, this.#me);
    const chips = outcome
      ? chip(outcome.text, outcome.tone)
      : [
          tier && chip(tier, tier === "MUST" ? "bad" : tier === "SHOULD" ? "warn" : "plain"),
          sort !== tier && !approvals?.length && chip(sort),
          expires && timeLeft(expires),
          !!approvals?.length && chip(words.approvedBy(approvals.join(", ")), "good"),
        ];
    link.classList.toggle("settled", !!outcome);
    fill(
      link,
      outcome ? tile(outcome.icon, outcome.tone) : tile(iconFor(sort), "accent"),
      summaryLine(summary),
      el("span", "byline", source(entry), ago(since)),
      el("span", "chips", chips),
    );
  }

  #update(): void {
    this.#foot.hidden = this.#loaded && this.#rows.size > 0;
    this.#clear.hidden = this.#rows.size === this.open.length;
    this.#changed();
  }
}

function howToConnect(): HTMLElement[] {
  const { empty } = words;
  return [
    blank("yes", empty.title, empty.lead),
    el("div", "guide", el("h3", {}, empty.local), el("p", {}, empty.localHow), command("holdpoint init claude-code")),
    el(
      "div",
      "guide",
      el("h3", {}, empty.remote),
      el("p", {}, empty.remoteHow),
      command("holdpoint token add NAME --agent"),
      el("p", {}, empty.remoteThen),
      command("export HOLDPOINT_TOKEN=TOKEN"),
      command(`journal: ${location.origin}${base}`),
    ),
  ];
}
