import { messageOf } from "../common/error.ts";
import { el } from "../hosts/dom/element.ts";
import { domHost } from "../hosts/dom/host.ts";
import { createHoldpoint, HoldpointError, type HoldpointOptions, type Host, type Journal } from "../index.ts";

/** `<holdpoint-card>`. It fires `answer` with the outcome of its spec, or `halt` with the error that ended it. */
export interface HoldpointCard extends HTMLElement {
  /** The stop to ask, as an object or as JSON. A different one takes its place; an equal one changes nothing. */
  spec: unknown;
  /** Where that stop is recorded. */
  journal: Journal | undefined;
  /** This element as a host, for `run`, `createHoldpoint` or `answer`. */
  readonly host: Host;
}

/** Registers the custom element. It does nothing where there is no DOM, or if the name is already registered. */
export function defineCard(name = "holdpoint-card"): void {
  if (typeof customElements !== "undefined" && !customElements.get(name)) customElements.define(name, cardClass());
}

/** A function, since a server has no `HTMLElement` to extend. */
function cardClass(): CustomElementConstructor {
  return class extends HTMLElement implements HoldpointCard {
    static observedAttributes = ["spec", "locale"];
    declare journal: Journal | undefined;
    readonly host: Host;
    readonly #error = el("p", { role: "alert", hidden: true });
    #spec: unknown;
    /** The spec and locale that are being asked, or were last asked to their end, as text. */
    #asked: string | undefined;
    /** Set while that stop is waiting. */
    #waiting: AbortController | undefined;

    constructor() {
      super();
      const root = this.attachShadow({ mode: "open" });
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(":host(:not([hidden])) { display: block }");
      root.adoptedStyleSheets = [sheet];
      const card = this;
      this.host = domHost(root, {
        get by() {
          return card.getAttribute("by") ?? undefined;
        },
        get focus() {
          return card.getAttribute("take-focus") !== "false";
        },
      });
      root.append(this.#error);
      // A page may have set properties before the element was defined. Frameworks look for them with `in`.
      const { spec, journal } = this;
      Reflect.deleteProperty(this, "spec");
      Object.assign(this, { spec, journal });
    }

    get spec(): unknown {
      return this.#spec;
    }

    set spec(spec: unknown) {
      this.#spec = spec;
      this.#updateSoon();
    }

    attributeChangedCallback(name: string, _: unknown, value: string | null): void {
      if (name === "spec") this.#spec = value;
      this.#updateSoon();
    }

    connectedCallback(): void {
      this.#updateSoon();
    }

    disconnectedCallback(): void {
      this.#updateSoon();
    }

    /** Waits until a framework has set every property and listener, or has finished moving the element. */
    #updateSoon(): void {
      queueMicrotask(() => this.#update());
    }

    async #update(): Promise<void> {
      if (!this.isConnected) return this.#stopWaiting();
      const locale = (this.getAttribute("locale") ?? undefined) as HoldpointOptions["locale"];
      const wanted = `${locale} ${textOf(this.#spec)}`;
      if (wanted === this.#asked) return;
      this.#stopWaiting();
      this.#asked = wanted;
      this.#error.hidden = true;
      if (this.#spec == null) return;
      const waiting = new AbortController();
      const { signal } = waiting;
      this.#waiting = waiting;
      try {
        const detail = await createHoldpoint({ host: this.host, journal: this.journal, locale, signal }).stop(
          this.#readSpec(),
        );
        if (!signal.aborted) this.dispatchEvent(new CustomEvent("answer", { detail }));
      } catch (error) {
        if (!signal.aborted) this.#halt(error);
      } finally {
        if (this.#waiting === waiting) this.#waiting = undefined;
      }
    }

    #readSpec(): unknown {
      try {
        return typeof this.#spec === "string" ? JSON.parse(this.#spec) : this.#spec;
      } catch (error) {
        throw new HoldpointError("invalid", `The spec of <${this.localName}> must be JSON. ${messageOf(error)}`);
      }
    }

    /** A stop that was cut short is asked again if its spec, or the element, comes back. */
    #stopWaiting(): void {
      if (!this.#waiting) return;
      this.#waiting.abort();
      this.#waiting = this.#asked = undefined;
    }

    #halt(detail: unknown): void {
      // The card shows how a person ended a stop. Any other error would leave nothing on the page.
      this.#error.hidden = ["blocked", "cancelled", "suspended"].includes(Object(detail).code);
      this.#error.replaceChildren(el("span", {}, messageOf(detail)));
      this.dispatchEvent(new CustomEvent("halt", { detail }));
    }
  };
}

/** For comparing specs. One that JSON cannot hold is left for the parser to refuse, with the place. */
function textOf(spec: unknown): string {
  try {
    return JSON.stringify(spec);
  } catch (error) {
    return messageOf(error);
  }
}
