import { withSignal } from "../../common/abort.ts";
import type { Delivery } from "./service.ts";

export interface Failure {
  /** Fit to be printed. It holds nothing of the URL, or of the response's body, which may repeat the URL. */
  readonly why: string;
  readonly status?: number;
  /** How long the service asked to be left alone. */
  readonly retryAfterMs?: number | undefined;
}

const LONGEST_RETRY_AFTER_MS = 3_600_000;

/** Makes one attempt, and resolves to undefined if the service took it. */
export function deliver(delivery: Delivery, limitMs: number, stop: AbortSignal): Promise<Failure | undefined> {
  const { url, method, headers, body = null } = delivery;
  return withSignal([stop], async (signal, controller) => {
    const timer = setTimeout(() => controller.abort(), limitMs);
    try {
      const response = await fetch(url, {
        method,
        headers: { ...(body && { "content-type": "application/json" }), ...headers },
        body,
        signal,
        // Following would give the message to a host that the operator did not name, or turn the POST into a GET.
        redirect: "manual",
      });
      response.body?.cancel().catch(() => {});
      const { ok, status } = response;
      return ok ? undefined : { why: `it answered ${status}`, status, retryAfterMs: retryAfterMs(response.headers) };
    } catch (error) {
      if (signal.aborted) return { why: "it did not answer in time" };
      const code = (error as { cause?: { code?: unknown } }).cause?.code;
      return { why: `it could not be reached${typeof code === "string" ? ` (${code})` : ""}` };
    } finally {
      clearTimeout(timer);
    }
  });
}

/** Retry-After is a number of seconds, or a date. */
function retryAfterMs(headers: Headers): number | undefined {
  const text = headers.get("retry-after") ?? "";
  const ms = /^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
  return ms > 0 ? Math.min(ms, LONGEST_RETRY_AFTER_MS) : undefined;
}
