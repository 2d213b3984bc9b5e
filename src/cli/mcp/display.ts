import { toPrint } from "../../adapters/mcp/results.ts";
import { asRelay } from "../../common/relay.ts";
import { mcpWording } from "../../locales/mcp.ts";
import type { Host, Prompt } from "../../stops/spec/prompt.ts";

/** Collects what one call gives the model to print, since a dialog may show little of a view, and a result none. */
export class Display {
  readonly #client: Host;
  readonly #texts: string[] = [];
  #asked: Prompt | undefined;

  constructor(client: Host) {
    this.#client = client;
  }

  readonly host: Host = asRelay<Host>((prompt, options) => {
    if (prompt.expects === "answer") this.#asked = prompt;
    else this.#texts.push(toPrint(prompt.view, mcpWording[prompt.locale]));
    return this.#client(prompt, options);
  });

  get text(): string | undefined {
    return this.#texts.join("\n\n") || undefined;
  }

  /** Adds the view of the last question, if one was put in this call. */
  async addAsked({ menu }: { menu: boolean }): Promise<void> {
    if (!this.#asked) return;
    const view = menu ? this.#asked.view : { ...this.#asked.view, footer: undefined };
    const { signal } = new AbortController();
    await this.host({ ...this.#asked, view, expects: "none", input: undefined }, { signal });
  }
}
