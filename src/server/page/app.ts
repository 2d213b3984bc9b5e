import { el, fill } from "../../hosts/dom/element.ts";
import { accountMenu } from "./account.ts";
import { type Address, addressIn, api, type Entry, type Me, pathOf, type Status } from "./api.ts";
import { stayConnected } from "./connection.ts";
import { grantsView } from "./grants.ts";
import { historyView } from "./history.ts";
import { icon } from "./icons.ts";
import { logo, tile } from "./parts.ts";
import { RequestView, type Surroundings } from "./request.ts";
import { base, words } from "./settings.ts";
import { WaitingList } from "./waiting.ts";

const PATHS = { waiting: `${base}/`, history: `${base}/history`, grants: `${base}/grants` };

type Tab = keyof typeof PATHS;

const TABS = Object.keys(PATHS) as Tab[];

/** The signed-in page. It shows the view that the address names, and passes the server's events to the views. */
export class App {
  readonly element: HTMLElement;
  readonly reconnect: () => void;
  readonly #waiting: WaitingList;
  readonly #views: Record<Tab, { readonly element: HTMLElement; load(): Promise<void> }>;
  /** The request that is being read, and any others in which something was typed. */
  readonly #requests = new Map<string, RequestView>();
  readonly #around: Surroundings;
  readonly #reader = el("div", "reader");
  readonly #count = el("span", "count");
  readonly #links = new Map(TABS.map((tab) => [tab, el("a", { href: PATHS[tab] }, icon(tab), words.views[tab])]));
  readonly #scrolled = new Map<Tab, number>();
  #tab: Tab = "waiting";
  #reading: RequestView | undefined;

  constructor(me: Me) {
    this.#waiting = new WaitingList(me.name, () => this.#listChanged());
    this.#views = { waiting: this.#waiting, history: historyView(me.name), grants: grantsView() };
    this.#around = {
      me: me.name,
      nextAfter: (address) => {
        const others = this.#waiting.open.filter((entry) => pathOf(entry) !== pathOf(address));
        const mine = others.filter(({ approvals }) => !approvals?.includes(me.name));
        // What the same agent asks next is most likely about the answer that it was just given.
        return mine.find(({ run }) => run === address.run) ?? mine[0];
      },
      follow: (from, to) => this.#reading?.address === from && this.#go(pathOf(to), "replaceState"),
    };
    const connection = el("p", { class: "connection", role: "status" });
    this.#links.get("waiting")?.append(this.#count);
    this.element = el(
      "div",
      "app",
      el(
        "header",
        {},
        el("a", { class: "brand", href: PATHS.waiting }, logo(), "holdpoint"),
        el("nav", { "aria-label": words.navigation }, [...this.#links.values()]),
        connection,
        accountMenu(me),
      ),
      el(
        "main",
        {},
        TABS.map((tab) => this.#views[tab].element),
        this.#reader,
      ),
    );

    const showConnection = (live: boolean): void => {
      const text = live ? words.live : words.offline;
      connection.classList.toggle("lost", !live);
      if (connection.textContent !== text) fill(connection, text);
    };
    this.reconnect = stayConnected({
      connected: () => {
        showConnection(true);
        this.#waiting.load();
        this.#reading?.refresh();
      },
      lost: () => {
        showConnection(false);
        // A stream does not say why it failed. This finds out whether the sign-in has ended.
        if (!this.element.hidden) api("/me");
      },
      event: (type, data) => {
        if (type === "closed") this.#waiting.settle(data as Address, data as Status);
        else this.#waiting.arrive(data as Entry);
        this.#requests.get(pathOf(data as Address))?.refresh();
      },
    });

    history.scrollRestoration = "manual";
    this.element.addEventListener("click", (event) => this.#followLink(event));
    addEventListener("popstate", () => this.#show(true));
    addEventListener("beforeunload", (event) => {
      if ([...this.#requests.values()].some(({ hasDraft }) => hasDraft)) event.preventDefault();
    });
    this.#waiting.load();
    this.#show(false);
  }

  #followLink(event: MouseEvent): void {
    const link = (event.target as Element).closest("a");
    if (!link || link.download || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    this.#go(link.pathname, link.pathname === location.pathname ? "replaceState" : "pushState");
  }

  #go(path: string, how: "pushState" | "replaceState"): void {
    history[how](null, "", path);
    this.#show(true);
  }

  #show(moveFocus: boolean): void {
    const before = this.#reading;
    const tabBefore = this.#tab;
    const address = addressIn(location.pathname);
    if (!before) this.#scrolled.set(this.#tab, scrollY);
    // A request opens beside the list that it was picked from.
    if (!address) this.#tab = TABS.find((tab) => PATHS[tab] === location.pathname) ?? "waiting";
    else if (this.#waiting.open.some((entry) => pathOf(entry) === pathOf(address))) this.#tab = "waiting";
    this.#read(address);
    for (const [tab, link] of this.#links) {
      this.#views[tab].element.hidden = tab !== this.#tab;
      link.ariaCurrent = tab === this.#tab ? "page" : null;
    }
    this.element.dataset.tab = this.#tab;
    this.element.classList.toggle("reading", !!address);
    const view = this.#views[this.#tab];
    if (!address) {
      this.#waiting.sweep();
      // Coming back from a request, the history keeps the pages that were loaded.
      if (this.#tab !== "waiting" && !(before && this.#tab === tabBefore)) view.load();
    }
    this.#listChanged();
    scrollTo(0, address ? 0 : (this.#scrolled.get(this.#tab) ?? 0));
    if (!moveFocus) return;
    const row = before && this.#tab === "waiting" ? this.#waiting.linkTo(pathOf(before.address)) : undefined;
    (this.#reading?.element ?? row ?? view.element.querySelector("h1"))?.focus({ preventScroll: true });
  }

  #read(address: Address | undefined): void {
    const path = address && pathOf(address);
    for (const [other, view] of this.#requests) {
      if (other === path || view.hasDraft) continue;
      view.close();
      this.#requests.delete(other);
    }
    this.#reading = address && (this.#requests.get(pathOf(address)) ?? new RequestView(address, this.#around));
    if (path && this.#reading) this.#requests.set(path, this.#reading);
    fill(this.#reader, this.#reading?.element ?? el("div", "blank", tile("waiting", "plain"), el("p", {}, words.pick)));
    this.#reading?.element.querySelector(".back")?.setAttribute("href", PATHS[this.#tab]);
    this.#waiting.select(path);
    this.#reading?.show();
  }

  #listChanged(): void {
    const count = this.#waiting.open.length;
    fill(this.#count, count > 0 && `${count}`);
    document.title = `${count > 0 ? `(${count}) ` : ""}${this.#reading ? words.request : words.views[this.#tab]} · holdpoint`;
    this.#reading?.updateOnward();
  }
}
