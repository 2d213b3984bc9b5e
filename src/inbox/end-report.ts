import type { Request } from "../journal/history.ts";
import type { JournalRecord } from "../journal/record.ts";
import type { PromptEnd, Refusal } from "../stops/spec/prompt.ts";
import type { Asked } from "../stops/spec/stop.ts";

/** Tells a host what became of a request that it was asked. Only the first report counts. */
export class EndReport {
  readonly ended: Promise<PromptEnd>;
  readonly #request: Request;
  readonly #asked: Asked;
  #resolve: (end: PromptEnd) => void = () => {};

  constructor(request: Request, asked: Asked) {
    this.#request = request;
    this.#asked = asked;
    this.ended = new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  /** The host is no longer asked, and the request is still open. `refusal` is why its last reply was not taken. */
  leftOpen(refusal?: Refusal): void {
    this.#resolve({ state: "open", refusal });
  }

  /** Reports the request as the journal now has it. `own` is what this host's reply was recorded as. */
  send(own: JournalRecord | undefined): void {
    const { state, reply } = this.#request;
    if (!reply) {
      this.#resolve({
        state: state === "open" ? "open" : "closed",
        ...(own?.type === "approval" && { counted: true }),
      });
      return;
    }
    const { value, by, note } = reply;
    if (reply.type === "expired" || reply.type === "withdrawn") {
      this.#resolve({ state: "closed", why: reply.type, by, note });
      return;
    }
    const no = value === false || (value !== undefined && value === this.#asked.no);
    const how = reply.type === "cancel" ? "cancelled" : no ? "declined" : "answered";
    this.#resolve({ state: how, elsewhere: own?.seq !== reply.seq, value: structuredClone(value), by, note });
  }
}
