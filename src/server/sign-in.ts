import type { MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { CookieOptions } from "hono/utils/cookie";
import { type Caller, SESSION_MS } from "./accounts.ts";
import { type App, bodyOf, type Env, type Exchange, HttpError, type Served } from "./http.ts";
import { BODY_BYTES, bodyUpTo } from "./protect.ts";

/** An application's own way to know who is calling. Undefined leaves it to the inbox's tokens and sessions. */
export type Authenticate = (request: Request) => Authenticated | Promise<Authenticated>;

type Authenticated =
  { readonly name: string; readonly groups?: readonly string[]; readonly kind?: Caller["kind"] } | undefined | null;

const MAX_FAILURES = 10;
const WINDOW_MS = 60_000;

/** Browsers share cookies among the ports of one host, so each inbox there names its own. */
export function cookieName(c: Exchange, { publicUrl }: Served, sort: string): string {
  return `holdpoint-${sort}-${(publicUrl ?? new URL(c.req.url)).port || "443"}`;
}

export function cookieOptions(c: Exchange, { base, publicUrl }: Served, ms: number): CookieOptions {
  const url = new URL(c.req.url);
  // Behind a proxy that ends TLS, the request itself is plain HTTP.
  const secure = (publicUrl?.hostname === url.hostname ? publicUrl : url).protocol === "https:";
  return { httpOnly: true, sameSite: "Lax", secure, path: base || "/", maxAge: ms / 1000 };
}

export function startSession(c: Exchange, served: Served, session: string): void {
  setCookie(c, cookieName(c, served, "session"), session, cookieOptions(c, served, SESSION_MS));
}

export function signInRoutes(app: App, served: Served): void {
  let failures = new Map<string | undefined, number>();
  let windowEnds = 0;

  app.post("/api/sign-in", bodyUpTo(BODY_BYTES.small), async (c) => {
    if (Date.now() >= windowEnds) [failures, windowEnds] = [new Map(), Date.now() + WINDOW_MS];
    const counts = failures;
    const address = c.env?.address;
    const count = (by: number): unknown => counts.set(address, (counts.get(address) ?? 0) + by);
    if ((counts.get(address) ?? 0) >= MAX_FAILURES) {
      c.header("retry-after", `${Math.ceil((windowEnds - Date.now()) / 1000)}`);
      throw new HttpError(429, "limit", "There have been too many failed sign-ins. Wait a minute, and try again.");
    }
    // Counted first, so that attempts made side by side cannot all get in before any has failed.
    count(1);
    const { secret } = await bodyOf(c);
    const session = typeof secret === "string" ? await served.accounts.signIn(secret.trim()) : undefined;
    if (!session)
      throw new HttpError(401, "unauthorized", "That is not a person's token, or a link that can still be used.");
    count(-1);
    startSession(c, served, session);
    return c.json({ ...(await served.accounts.callerOf(session, "session")) });
  });

  app.post("/api/sign-out", async (c) => {
    const session = deleteCookie(c, cookieName(c, served, "session"), cookieOptions(c, served, 0));
    if (session) await served.accounts.signOut(session);
    return c.json({});
  });
}

/** Sets `caller`, or answers 401. `ways` tells the page how a person can sign in. */
export function authentication(served: Served, own: Authenticate | undefined, ways: object): MiddlewareHandler<Env> {
  return async (c, next) => {
    const token = /^bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
    const session = getCookie(c, cookieName(c, served, "session"));

    async function identify(): Promise<Caller | undefined> {
      const known = await own?.(c.req.raw);
      if (typeof known?.name === "string" && known.name.trim()) {
        await served.accounts.refresh();
        return { name: known.name, groups: known.groups ?? [], kind: known.kind ?? "person" };
      }
      if (token) return served.accounts.callerOf(token, "token");
      return session ? served.accounts.callerOf(session, "session") : undefined;
    }

    const caller = await identify();
    if (!caller) {
      const message = token
        ? "That token is unknown or revoked. Make one with `holdpoint token add`."
        : "Sign in, or send Authorization: Bearer TOKEN.";
      return c.json({ error: { code: "unauthorized", message }, signIn: ways }, 401, { "www-authenticate": "Bearer" });
    }
    c.set("caller", caller);
    c.set("bearer", token !== undefined);
    c.set("stillAllowed", async () => (await identify())?.name === caller.name);
    return next();
  };
}
