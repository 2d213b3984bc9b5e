// URL elicitation. An inbox takes answers only from people who have signed in, so the client gets a link and no form.
import { unlessAborted, withSignal } from "../../common/abort.ts";
import type { Connection } from "./connection.ts";
import type { Asking } from "./form.ts";
import { linkMessage } from "./message.ts";

/** The parameters of `elicitation/create`. Only the 2025 revision has the id. */
export interface LinkRequest {
  readonly mode: "url";
  readonly message: string;
  readonly url: string;
  readonly elicitationId?: string;
}

/** `signal` is the host's, which aborts once the journal has an answer. */
interface Waiting {
  readonly signal: AbortSignal;
  readonly timeout: number;
}

export function linkFor(prompt: Asking, url: string): LinkRequest {
  return { mode: "url", message: linkMessage(prompt), url };
}

/** Sends a link during the call, as the 2025 revision does, and says when its page is no longer needed. */
export async function pushLink(connection: Connection, link: LinkRequest, waiting: Waiting): Promise<void> {
  const elicitationId = crypto.randomUUID();
  const response = await withSignal([waiting.signal, connection.signal], (signal) =>
    connection.elicit({ ...link, elicitationId }, { signal, timeout: waiting.timeout }),
  );
  await whileAtPage(connection, response, waiting);
  if (waiting.signal.aborted) connection.notify("notifications/elicitation/complete", { elicitationId });
}

/** Keeps the call open if the person went to the page. Accepting a link only opens it, so nothing else is read. */
export async function whileAtPage(connection: Connection, response: unknown, waiting: Waiting): Promise<void> {
  if (Object(response).action !== "accept") return;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timedOut = new Promise((resolve) => {
    timer = setTimeout(resolve, waiting.timeout);
  });
  await connection.keepingAlive(() =>
    withSignal([waiting.signal, connection.signal], (signal) => unlessAborted(timedOut, signal)),
  );
  clearTimeout(timer);
}
