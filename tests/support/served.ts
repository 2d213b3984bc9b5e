import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { onTestFinished } from "vitest";
import { Guard } from "../../src/guard/guard.ts";
import { remoteJournal } from "../../src/index.ts";
import { folderRuns } from "../../src/journal/stores/file/runs.ts";
import { Accounts } from "../../src/server/accounts.ts";
import { inboxHandler } from "../../src/server.ts";
import { CLI } from "./cli.ts";
import { folderWith } from "./folder.ts";

/** Calls the inbox at `url` with these headers. A body makes it a POST, unless the route starts with a method. */
export function clientOf(url: string, headers = {}, send = fetch) {
  return async (route: string, body?: unknown, more = {}) => {
    const [path, method = body === undefined ? "GET" : "POST"] = route.split(" ").reverse();
    const response = await send(url + path, {
      method,
      headers: { ...(method !== "GET" && { "content-type": "application/json" }), ...headers, ...more },
      body: typeof body === "string" ? body : JSON.stringify(body),
      redirect: "manual",
    });
    const type = response.headers.get("content-type") ?? "";
    if (type.includes("event-stream")) await response.body.cancel();
    const text = type.includes("event-stream") ? "" : await response.text();
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: type.includes("json") ? JSON.parse(text) : {},
    };
  };
}

export const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

/** Two agents, and three people of whom the first two are in the group `ops`. */
export async function addTokens(accounts: Accounts) {
  const add = (name, kind, groups = []) => accounts.addToken({ name, kind, groups });
  return {
    bot: await add("bot", "agent"),
    rival: await add("rival", "agent"),
    lead: await add("lead", "person", ["ops"]),
    oncall: await add("oncall", "person", ["ops"]),
    intern: await add("intern", "person"),
  };
}

/** A client for each token, and the ways in which tests most often use them. */
export function callersAt(url: string, tokens: Record<string, string>) {
  const as = Object.fromEntries(Object.entries(tokens).map(([name, token]) => [name, clientOf(url, bearer(token))]));
  return {
    ...(as as Record<"bot" | "rival" | "lead" | "oncall" | "intern", ReturnType<typeof clientOf>>),
    url,
    tokens,
    nobody: clientOf(url),
    journal: (run = "work", name = "bot") => remoteJournal(url, run, { token: tokens[name] }),
    /** Raises a spec as `bot`, and gives the request's route. */
    async raise(spec: object, run = "work") {
      const { status, body, text } = await as.bot(`/api/runs/${run}/requests`, spec);
      if (status !== 201) throw new Error(text);
      return `/api/runs/${run}/requests/${body.ref}`;
    },
    /** Holds a call with the guard, which can take an edit or a grant, and gives the request's route if it waits. */
    async hold(run = "work") {
      const journal = remoteJournal(url, run, { token: tokens.bot });
      const guard = new Guard({ journal, policy: { deploy: "SHOULD" }, conversation: "chat" }, ["deploy"]);
      const call = { id: crypto.randomUUID(), name: "deploy", input: { target: "staging" } };
      const { status, ref } = await guard.run(call, async () => "deployed", { editing: true });
      return status === "waiting" ? `/api/runs/${run}/requests/${ref}` : status;
    },
    /** A client with the cookie that this secret signs in with. */
    async browser(secret: string) {
      const { headers } = await clientOf(url)("/api/sign-in", { secret });
      return clientOf(url, { cookie: headers.get("set-cookie")?.split(";")[0] ?? "" });
    },
  };
}

/** An inbox on a new folder, served by this process until the test ends. `options` may be a function of its origin. */
export async function servedInbox(options = {}) {
  const folder = folderWith();
  const closing = new AbortController();
  const errors = [];
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${Object(server.address()).port}`;
  const onError = (error) => errors.push(error);
  const given = typeof options === "function" ? await options(origin) : options;
  const handler = inboxHandler({ folder, signal: closing.signal, onError, ...given });
  const listener = getRequestListener((request) => handler(request), { overrideGlobalObjects: false });
  let reachable = true;
  server.on("request", (request, response) => (reachable ? listener(request, response) : response.destroy()));
  onTestFinished(() => {
    closing.abort();
    server.close().closeAllConnections();
  });
  const runs = folderRuns(folder);
  const accounts = new Accounts(runs);
  return {
    ...callersAt(origin + (given.basePath ?? ""), await addTokens(accounts)),
    folder,
    runs,
    accounts,
    errors,
    handler,
    /** While it is not reachable, it drops every connection. */
    setReachable(value: boolean) {
      reachable = value;
      if (!value) server.closeAllConnections();
    },
  };
}

/** Runs a program until the test ends. It gets none of the developer's HOLDPOINT_ variables, such as a URL to notify. */
export function startProcess([program, ...args]: string[], env = {}, cwd?: string) {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("HOLDPOINT_")));
  const child = spawn(program, args, { cwd, env: { ...inherited, NO_COLOR: "1", ...env } });
  const started = { child, stdout: "", stderr: "", ended: once(child, "close").then(([code]) => code) };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (text) => (started[name] += text));
  const stop = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return started.ended;
  };
  onTestFinished(async () => void (await stop("SIGKILL")));
  return Object.assign(started, { stop });
}

/** The same for a program that prints its address first. Waits for that line. */
export async function startServer(command: string[], env = {}, cwd?: string) {
  const server = startProcess(command, env, cwd);
  const url = await new Promise<string>((resolve, reject) => {
    server.child.stdout.on("data", () => server.stdout.includes("\n") && resolve(server.stdout.split("\n")[0]));
    server.ended.then(() => reject(new Error(server.stderr)), reject);
  });
  return Object.assign(server, { url, port: new URL(url).port });
}

/** The built `holdpoint serve`. */
export function serve(where: string, port = "0", ...flags: string[]) {
  return startServer([process.execPath, CLI, "serve", where, "--port", port, ...flags]);
}
