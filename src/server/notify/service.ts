import type { Message } from "./message.ts";

/** One HTTP request to a service. Its address and its headers may hold secrets. */
export interface Delivery {
  readonly method: "POST" | "DELETE";
  readonly url: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** JSON. */
  readonly body?: string;
}

/** How one service is spoken to. */
export interface Service {
  /** What to check when it answers 401 or 403. */
  readonly ifDenied: string;
  send(message: Message): Delivery;
  /** Left out where a message cannot be taken back. */
  withdraw?(id: string): Delivery;
}
