// What every route shares: the inbox that it works on, its errors, reading a body, and waiting.
import type { Context, Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { withSignal } from "../common/abort.ts";
import { type ErrorCode, HoldpointError, messageOf } from "../common/error.ts";
import type { InboxIndex } from "../inbox/index/inbox-index.ts";
import type { Runs } from "../journal/runs.ts";
import type { Accounts, Caller } from "./accounts.ts";

export interface Served {
  readonly runs: Runs;
  readonly index: InboxIndex;
  readonly accounts: Accounts;
  /** The path that the inbox is mounted under, with no slash at the end. */
  readonly base: string;
  /** Its address as people reach it, where that is known. */
  readonly publicUrl: URL | undefined;
  /** Aborts when the server shuts down. */
  readonly closing: AbortSignal;
  /** How many requests one agent may have open. */
  readonly maxOpen: number;
  report(error: unknown): void;
}

export interface Env {
  Bindings: { readonly address?: string | undefined };
  Variables: {
    caller: Caller;
    /** Whether the caller sent a token, and did not sign in through a browser. */
    bearer: boolean;
    /** Authenticates the same request again, for a response that stays open. */
    stillAllowed: () => Promise<boolean>;
  };
}

export type App = Hono<Env>;
export type Exchange = Context<Env>;

/** A refusal that is about the HTTP request, and not about a spec, a reply or a journal. */
export class HttpError extends Error {
  readonly status: ContentfulStatusCode;
  readonly code: string;

  constructor(status: ContentfulStatusCode, code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

export function forbidden(message: string): HttpError {
  return new HttpError(403, "forbidden", message);
}

export function assertNotClosing({ closing }: Served): void {
  if (closing.aborted) throw new HttpError(503, "storage", "The inbox is shutting down.");
}

const STATUS: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  invalid: 422,
  refused: 422,
  limit: 413,
  closed: 409,
  expired: 409,
};

export function errorResponse(error: unknown, c: Exchange, { report }: Served): Response {
  if (error instanceof HttpError) return c.json({ error: { code: error.code, message: error.message } }, error.status);
  const status = error instanceof HoldpointError ? STATUS[error.code] : undefined;
  if (status) {
    const { code, message, path, by, note } = error as HoldpointError;
    return c.json({ error: { code, message, path, by, note } }, status);
  }
  // The cause names the server's files or its database, which is for the operator alone.
  report(error);
  const code = error instanceof HoldpointError ? error.code : "internal";
  const message =
    code === "damaged" ? "This run's journal is damaged, or was pruned." : "The inbox cannot do that just now.";
  return c.json({ error: { code, message: `${message} The server's log says why.` } }, code === "storage" ? 503 : 500);
}

export async function bodyOf(c: Exchange): Promise<Record<string, unknown>> {
  const text = await c.req.text();
  let body: unknown;
  try {
    body = text === "" ? {} : JSON.parse(text);
  } catch (error) {
    throw new HttpError(400, "invalid", `The body is not JSON (${messageOf(error)}). Send one JSON object.`);
  }
  if (typeof body === "object" && body !== null && !Array.isArray(body)) return body as Record<string, unknown>;
  throw new HoldpointError("invalid", "The body must be a JSON object.");
}

/** A number in the query, from 0 up to `most`. A larger one counts as `most`. */
export function numberIn(c: Exchange, name: string, most: number, otherwise = 0): number {
  const text = c.req.query(name);
  if (text === undefined) return otherwise;
  if (/^\d+(\.\d+)?$/.test(text)) return Math.min(Number(text), most);
  throw new HttpError(400, "invalid", `${name}: must be a number from 0, as in ?${name}=30.`);
}

/** Runs a task whose signal aborts after `seconds`, or sooner if the client leaves or the server shuts down. */
export function waitUpTo<Result>(
  c: Exchange,
  { closing }: Served,
  seconds: number,
  task: (signal: AbortSignal, controller: AbortController) => Promise<Result>,
): Promise<Result> {
  return withSignal([closing, c.req.raw.signal], (signal, controller) => {
    const timer = setTimeout(() => controller.abort(), seconds * 1000);
    return task(signal, controller).finally(() => clearTimeout(timer));
  });
}

/** The address of a page of the inbox. */
export function addressOf(c: Exchange, { publicUrl, base }: Served, path: string): string {
  return (publicUrl ?? new URL(c.req.url)).origin + base + path;
}
