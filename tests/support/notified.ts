// Places for notifications to arrive, all on loopback: a real ntfy, and a receiver that a test scripts.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished, vi } from "vitest";
import { folderWith } from "./folder.ts";
import { pathOf } from "./programs.js";

export const eventually = (check) => vi.waitFor(check, { timeout: 40_000, interval: 20 });

/** A port that nothing listens on just now. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Runs ntfy until the test ends. With `locked`, every topic needs the token that this gives. */
export async function startNtfy({ locked = false, port = 0 } = {}) {
  const program = pathOf("ntfy");
  const folder = folderWith({ "server.yml": "" });
  const host = `127.0.0.1:${port || (await freePort())}`;
  const token = `tk_${"a1".repeat(14)}b`;
  const env = { NTFY_CONFIG_FILE: join(folder, "server.yml"), NTFY_VISITOR_REQUEST_LIMIT_EXEMPT_HOSTS: "127.0.0.1" };
  if (locked) {
    const hash = execFileSync(program, ["user", "hash"], { input: "word\nword\n", encoding: "utf8", stdio: "pipe" });
    Object.assign(env, {
      NTFY_AUTH_FILE: join(folder, "users.db"),
      NTFY_AUTH_DEFAULT_ACCESS: "deny-all",
      NTFY_AUTH_USERS: `operator:${hash.trim()}:admin`,
      NTFY_AUTH_TOKENS: `operator:${token}`,
    });
  }
  const child = spawn(program, ["serve", "--listen-http", host], { env, stdio: "ignore" });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await exited;
  });
  await eventually(async () => (await fetch(`http://${host}/v1/health`)).json());
  return {
    url: `ntfy+http://${host}/approvals`,
    token,
    /** All that a subscriber of the topic has been sent. */
    async events(topic = "approvals") {
      const headers = locked ? { authorization: `Bearer ${token}` } : {};
      const lines = await (await fetch(`http://${host}/${topic}/json?poll=1`, { headers })).text();
      return lines.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
    },
  };
}

/** Records each request. `respond` gives a status, or a status and headers, or "hang" never to answer. */
export async function startReceiver(respond = (_received, _count): unknown => 200) {
  const received = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const entry = { path: request.url, headers: request.headers, body, json: JSON.parse(body || "null") };
    const outcome = respond(entry, received.push(entry));
    if (outcome !== "hang") response.writeHead(...[outcome].flat()).end(`Answer to ${request.url}`);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${server.address().port}/private-path`, received };
}
