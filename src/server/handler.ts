import { Hono } from "hono";
import { invalid } from "../common/messages.ts";
import { InboxIndex } from "../inbox/index/inbox-index.ts";
import { timeOf } from "../journal/ledger.ts";
import type { Runs } from "../journal/runs.ts";
import { Accounts } from "./accounts.ts";
import { type App, addressOf, assertNotClosing, type Env, errorResponse, HttpError, type Served } from "./http.ts";
import { listRoutes } from "./list-routes.ts";
import { type NotifyOptions, notifications } from "./notify/options.ts";
import { type OidcOptions, oidcRoutes } from "./oidc.ts";
import { openApi } from "./openapi.ts";
import { pageResponse } from "./page.ts";
import { protect, securityHeaders } from "./protect.ts";
import { recordRoutes } from "./record-routes.ts";
import { requestRoutes } from "./request-routes.ts";
import { type Authenticate, authentication, signInRoutes } from "./sign-in.ts";

export interface InboxOptions extends NotifyOptions {
  /** Its address as people reach it, such as `https://example.com/inbox`. Any path is the one that it is mounted under. */
  readonly url?: string | undefined;
  /** The path that it is mounted under, where `url` is not given. */
  readonly basePath?: string | undefined;
  /** Says who is calling, from the application's own sign-in. */
  readonly authenticate?: Authenticate | undefined;
  readonly oidc?: OidcOptions | undefined;
  /** How many requests one agent may have open. 1,000 by default. */
  readonly maxOpen?: number | undefined;
  /** Is told of what goes wrong, such as a damaged run. By default, that goes to `console.error`. */
  readonly onError?: ((error: unknown) => void) | undefined;
  /** Ends waits, streams and watching, so that the process can exit. */
  readonly signal?: AbortSignal | undefined;
}

/** `address` is the caller's, by which failed sign-ins are counted. Without it, all are counted together. */
export type InboxHandler = (
  request: Request,
  connection?: { readonly address?: string | undefined },
) => Promise<Response>;

export function handlerFor(runs: Runs, options: InboxOptions): InboxHandler {
  const app = inboxApp(runs, options);
  return async (request, connection) => app.fetch(request, { address: connection?.address });
}

export function inboxApp(runs: Runs, options: InboxOptions): App {
  const { url, basePath, authenticate, oidc, maxOpen = 1000, onError: report = console.error } = options;
  if (url !== undefined && !(URL.canParse(url) && /^https?:/i.test(url)))
    throw invalid(["url"], "must be an address such as https://inbox.example.com.");
  const publicUrl = url === undefined ? undefined : new URL(url);
  const base = (basePath ?? publicUrl?.pathname ?? "").replace(/\/$/, "");
  if (!/^(\/[\w.~-]+)*$/.test(base))
    throw invalid([basePath ? "basePath" : "url"], "must have a plain path, such as /inbox.");
  const notify = notifications(options, publicUrl);
  const closing = options.signal ?? new AbortController().signal;
  const accounts = new Accounts(runs);
  const index = new InboxIndex(runs, { report });
  closing.addEventListener("abort", () => index.close());
  const served: Served = { runs, index, accounts, base, publicUrl, closing, maxOpen, report };
  const clock = runs.notebook?.("accounts");

  const app: App = new Hono<Env>({
    // A framework or a proxy may have taken the base path off already.
    getPath(request) {
      const { pathname } = new URL(request.url);
      return pathname === base || pathname.startsWith(`${base}/`) ? pathname.slice(base.length) || "/" : pathname;
    },
  });
  app.onError((error, c) => errorResponse(error, c, served));
  app.notFound((c) =>
    errorResponse(new HttpError(404, "not-found", "There is no such route. See /api/openapi.json."), c, served),
  );
  app.use(securityHeaders, protect(served, authenticate !== undefined && !publicUrl));

  app.get("/health", async (c) => {
    assertNotClosing(served);
    await accounts.refresh();
    return c.json({ ok: true });
  });
  app.get("/api/openapi.json", (c) => c.json(openApi(addressOf(c, served, ""))));
  signInRoutes(app, served);
  if (oidc) oidcRoutes(app, served, oidc);

  // Every route below this needs a caller.
  app.use("/api/*", authentication(served, authenticate, { token: true, oidc: oidc !== undefined }));
  app.get("/api/me", async (c) => c.json({ ...c.get("caller"), time: await timeOf(clock, Date.now) }));
  requestRoutes(app, served);
  listRoutes(app, served);
  recordRoutes(app, served);
  app.get(
    "*",
    async (c) => (c.req.path.startsWith("/api/") ? undefined : await pageResponse(c.req.path, base)) ?? c.notFound(),
  );
  notify(served);
  return app;
}
