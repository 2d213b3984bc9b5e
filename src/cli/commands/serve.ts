import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { renderUnicodeCompact } from "uqr";
import { messageOf } from "../../common/error.ts";
import { LOCALES } from "../../common/locale.ts";
import { quote } from "../../common/messages.ts";
import { Accounts, LINK_MS } from "../../server/accounts.ts";
import { handlerFor } from "../../server/handler.ts";
import type { NotifyOptions } from "../../server/notify/options.ts";
import type { OidcOptions } from "../../server/oidc.ts";
import { defineCommand } from "../command.ts";
import { EXIT, usage } from "../exit.ts";
import { print, tell, tellError } from "../output.ts";
import { addressesOf } from "../server-addresses.ts";
import { USER } from "../terminal.ts";
import { DEFAULT_WHERE, openServed } from "../where.ts";

const DEFAULT_PORT = 7417;
/** How long the calls in flight are given to end, at shutdown. */
const GRACE_MS = 5000;

export const command = defineCommand({
  operands: "[WHERE]",
  about: `Serves an inbox: a page where people answer, from a browser or a phone, and a
JSON API where agents ask. It prints its address and, without --oidc, a link
that signs you in once. WHERE is a folder or a postgres:// URL. By default it is
${DEFAULT_WHERE}.

It speaks plain HTTP. On a network that you trust, --host 0.0.0.0 lets a phone
reach it, and draws the link as a QR code. Anywhere else, put a proxy or a
tunnel that adds HTTPS in front of it, and give that address as --url.

--notify takes https://ntfy.sh/TOPIC or ntfy+https://HOST/TOPIC (with any token
in HOLDPOINT_NTFY_TOKEN), a Slack incoming webhook, or any other URL, for which
it signs with HOLDPOINT_WEBHOOK_SECRET. HOLDPOINT_NOTIFY may hold more URLs.`,
  flags: {
    port: { value: "N", help: `${DEFAULT_PORT} by default. 0 takes any that is free.` },
    host: { value: "H", help: "The address to listen on. 127.0.0.1 by default." },
    url: { value: "PUBLIC", help: "Its address as people reach it." },
    oidc: { value: "ISSUER", help: "Sign in there. Set HOLDPOINT_OIDC_CLIENT_ID and _SECRET." },
    allow: { value: "WHO", many: true, help: "Who may sign in by OIDC: EMAIL, or NAME=EMAIL." },
    demo: { help: "Serve a throwaway inbox with a scripted agent." },
    notify: { value: "URL", many: true, help: "Tell ntfy, Slack or a webhook when a request waits." },
    "notify-first-line": { help: "Add the request's first line, which may hold a secret." },
    "notify-locale": { value: "L", help: "The language of notifications: en or fr." },
  },
  async run([where], flags) {
    const { host = "127.0.0.1", port = `${DEFAULT_PORT}` } = flags;
    if (!/^\d{1,5}$/.test(port) || Number(port) > 65_535)
      throw usage(`--port takes a number up to 65535, not ${quote(port)}.`);
    const oidc = oidcOf(flags.oidc, flags.allow);
    if (flags.demo && where !== undefined) throw usage("--demo makes a throwaway inbox of its own. Leave out WHERE.");
    const notifying = notifyOptions(flags.notify, flags["notify-first-line"], flags["notify-locale"]);
    // Checked here, since the usual error would repeat the URL, which may be a secret.
    if (flags.notify && /^(\w+\+)?https?:/i.test(where ?? "")) throw usage("Put --notify before each URL.");
    const runs = await openServed(flags.demo ? throwawayFolder() : (where ?? DEFAULT_WHERE));
    const closing = new AbortController();
    const server = await listen(host, Number(port));
    try {
      const { local, network } = addressesOf(server.address() as AddressInfo, networkInterfaces());
      const forPhone = flags.url ?? network;
      const url = (forPhone ?? local).replace(/\/$/, "");
      const handler = handlerFor(runs, { url, oidc, ...notifying, onError: tellError, signal: closing.signal });
      server.on(
        "request",
        getRequestListener((request, { incoming }) => handler(request, { address: incoming.socket.remoteAddress })),
      );
      const stopped = Promise.race(["SIGINT", "SIGTERM"].map((name) => once(process, name)));
      if (flags.demo) {
        const { startDemo } = await import("../../server/demo.ts");
        startDemo((run) => runs.open(run).journal, closing.signal).catch(tellError);
      }
      // A link in a service's log would let its readers in without the provider.
      const secret = oidc ? undefined : await new Accounts(runs).addLink(USER ?? "owner");
      await print(url === local ? local : `${local}\nPeople reach it at ${url}`);
      if (secret) await printLink(`${url}/#sign-in=${secret}`, forPhone !== undefined);
      if (network && !flags.url)
        tell("This is plain HTTP, which others on the network can read. For HTTPS, see --help.");
      if (notifying.notify?.length && !forPhone) {
        tell(`Notifications will link to ${url}. If a phone cannot reach that, add --url.`);
      }
      tell(`Serving ${runs.where}. Ctrl-C stops it.`);
      await stopped;
      return EXIT.yes;
    } finally {
      closing.abort();
      await close(server);
    }
  },
});

function throwawayFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "holdpoint-demo-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

function oidcOf(issuer: string | undefined, allow: readonly string[] = []): OidcOptions | undefined {
  if (issuer === undefined && allow.length > 0)
    throw usage("--allow is for those who sign in by OIDC. Add --oidc ISSUER.");
  if (issuer === undefined) return undefined;
  const { HOLDPOINT_OIDC_CLIENT_ID: clientId, HOLDPOINT_OIDC_CLIENT_SECRET: clientSecret } = process.env;
  if (!clientId)
    throw usage(
      "--oidc needs the client that you registered there. Set HOLDPOINT_OIDC_CLIENT_ID and HOLDPOINT_OIDC_CLIENT_SECRET.",
    );
  if (allow.length === 0) throw usage("--oidc lets in only those whom you allow. Add --allow EMAIL for each.");
  return { issuer, clientId, clientSecret, allow };
}

function notifyOptions(urls: readonly string[] = [], firstLine?: true, locale?: string): NotifyOptions {
  const {
    HOLDPOINT_NOTIFY = "",
    HOLDPOINT_NTFY_TOKEN: ntfyToken,
    HOLDPOINT_WEBHOOK_SECRET: webhookSecret,
  } = process.env;
  const notify = [...urls, ...(HOLDPOINT_NOTIFY.match(/\S+/g) ?? [])];
  if (notify.length === 0 && (firstLine || locale))
    throw usage("There is nowhere to send notifications. Add --notify URL.");
  const notifyLocale = LOCALES.find((each) => each === locale);
  if (locale && !notifyLocale) throw usage(`--notify-locale takes ${LOCALES.join(" or ")}, not ${quote(locale)}.`);
  return { notify, notifyFirstLine: firstLine, notifyLocale, ntfyToken, webhookSecret };
}

async function listen(host: string, port: number): Promise<Server> {
  const server = createServer().listen(port, host);
  await once(server, "listening").catch((error) => {
    throw usage(`Cannot listen on ${host}:${port} (${messageOf(error)}). Choose another --port or --host.`);
  });
  return server;
}

async function printLink(link: string, forPhone: boolean): Promise<void> {
  await print(`Sign in as ${USER ?? "owner"}, once and within ${LINK_MS / 60_000} minutes:\n${link}`);
  if (forPhone) await print(renderUnicodeCompact(link));
}

async function close(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  // A connection that was busy at first stays open after its response, unless it is closed once idle.
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const timer = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await closed;
  clearInterval(sweep);
  clearTimeout(timer);
}
