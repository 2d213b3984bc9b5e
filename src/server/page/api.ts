// The server's routes, as the page uses them.
import type { Json } from "../../common/json.ts";
import type { Prompt, Refusal } from "../../stops/spec/prompt.ts";
import { base, words } from "./settings.ts";

export interface Me {
  readonly name: string;
  readonly groups: readonly string[];
  readonly kind: "person" | "agent";
  /** The time by the server's clock, in milliseconds. */
  readonly time: number;
}

export interface SignInWays {
  readonly token: boolean;
  readonly oidc: boolean;
}

/** Names one request. */
export interface Address {
  readonly run: string;
  readonly ref: string;
}

/** An open request, as the list shows it. */
export interface Entry extends Address {
  readonly id: string;
  readonly summary: string;
  readonly sort: string;
  readonly since: string;
  readonly agent?: string;
  readonly project?: string;
  readonly tier?: string;
  readonly expires?: string;
  readonly approvals?: readonly string[];
}

export interface Status {
  readonly state: string;
  readonly by?: string | undefined;
  readonly note?: string | undefined;
  readonly value?: Json | undefined;
  /** The arguments that were approved in place of the call's own. */
  readonly input?: Json | undefined;
  /** The ref of the same stop's next question. */
  readonly following?: string | undefined;
}

export interface Detail extends Status {
  readonly prompt: Prompt;
  readonly since: string;
  readonly agent?: string;
  /** Why this person cannot answer. */
  readonly whyNot?: string;
}

export interface Failure {
  readonly ok: false;
  /** 0 if the server was not reached. */
  readonly status: number;
  readonly error: Refusal & { readonly by?: string };
  readonly signIn?: SignInWays;
}

export type Result<Body> = { readonly ok: true; readonly body: Body } | Failure;

/** On a phone that has lost its signal, a request may otherwise hang for minutes. */
const TIMEOUT_MS = 20_000;

/** A GET, or with a body a POST. It never rejects. A 401 is also announced as `signed-out` on the window. */
export async function api<Body>(path: string, body?: object): Promise<Result<Body>> {
  const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(`${base}/api${path}`, { ...post, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const json = response.status === 204 ? {} : await response.json();
    if (response.ok) return { ok: true, body: json };
    if (response.status === 401) dispatchEvent(new Event("signed-out"));
    return { error: { message: words.unreachable }, ...json, ok: false, status: response.status };
  } catch {
    return { ok: false, status: 0, error: { message: words.unreachable } };
  }
}

export function routeOf({ run, ref }: Address): string {
  return `/runs/${encodeURIComponent(run)}/requests/${encodeURIComponent(ref)}`;
}

/** A request's own address. It also serves as its key. */
export function pathOf({ run, ref }: Address): string {
  return `${base}/r/${encodeURIComponent(run)}/${encodeURIComponent(ref)}`;
}

/** The request that a path names, if it names one. */
export function addressIn(path: string): Address | undefined {
  const [, run, ref] = /^\/r\/([^/]+)\/([^/]+)\/?$/.exec(path.slice(base.length)) ?? [];
  try {
    return run && ref ? { run: decodeURIComponent(run), ref: decodeURIComponent(ref) } : undefined;
  } catch {
    return undefined;
  }
}
