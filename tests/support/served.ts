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
export function clientOf(url: string, headers = {}) {
  return async (route: string, body?: unknown, more = {}) => {
    const [path, method = body === undefined ? "GET" : "POST"] = route.split(" ").reverse();
    const response = await fetch(url + path, {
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

/** An inbox on a new folder, served by this process until the test ends. */
export async function servedInbox(options = {}) {
  const folder = folderWith();
  const closing = new AbortController();
  const errors = [];
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${Object(server.address()).port}`;
  const onError = (error) => errors.push(error);
  const given = typeof options === "function" ? await options(url) : options;
  const handler = inboxHandler({ folder, signal: closing.signal, onError, ...given });
  server.on(
    "request",
    getRequestListener((request) => handler(request), { overrideGlobalObjects: false }),
  );
  onTestFinished(() => {
    closing.abort();
    server.close();
    server.closeAllConnections();
  });
  const accounts = new Accounts(folderRuns(folder));
  return { ...callersAt(url + (given.basePath ?? ""), await addTokens(accounts)), folder, accounts, errors, handler };
}

/** Starts a program that prints its address first, and kills it when the test ends. */
export async function startServer([program, ...args]: string[], env = {}) {
  const child = spawn(program, args, { env: { ...process.env, NO_COLOR: "1", ...env } });
  const exited = once(child, "close");
  onTestFinished(() => void child.kill("SIGKILL"));
  let [stdout, stderr] = ["", ""];
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", (text) => {
      stdout += text;
      if (stdout.includes("\n")) resolve(stdout.split("\n")[0]);
    });
    exited.then(() => reject(new Error(stderr)));
  });
  const stop = async (signal: NodeJS.Signals) => {
    child.kill(signal);
    return (await exited)[0];
  };
  return { url, port: new URL(url).port, stop, printed: () => stdout };
}

/** The built `holdpoint serve`. */
export function serve(where: string, port = "0", ...flags: string[]) {
  return startServer([process.execPath, CLI, "serve", where, "--port", port, ...flags]);
}
