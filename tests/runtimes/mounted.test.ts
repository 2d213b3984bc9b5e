import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.ts";
import { clientOf, startServer } from "../support/served.ts";
import { BUN, DENO } from "./programs/index.ts";

const local = (path: string) => fileURLToPath(new URL(path, import.meta.url));

test("the inbox mounts in an application on Node", () => mountOn(process.execPath));
test("and on Deno", { tags: ["runtimes"] }, () => mountOn(DENO, "run", "--no-lock", "--allow-all"));
test("and on Bun", { tags: ["runtimes"] }, () => mountOn(BUN, "run", "--no-install"));

async function mountOn(...command) {
  const env = { DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };
  const { url } = await startServer([...command, local("mounted.js"), folderWith()], env);
  const [bot, lead] = ["bot", "lead"].map((name) => clientOf(`${url}/inbox`, { "x-user": name }));
  const { body } = await bot("/api/runs/work/requests", { kind: "confirm", question: "Ship?" });
  const route = `/api/runs/work/requests/${body.ref}`;
  const waited = bot(`${route}?wait=50`);
  expect((await lead("/api/requests")).body.requests).toMatchObject([{ question: "Ship?" }]);
  expect((await bot(`${route}/answer`, { value: true })).status).toBe(403);
  await lead(`${route}/answer`, { value: true });
  expect((await waited).body).toEqual({ state: "answered", value: true, by: "lead" });
  expect((await fetch(body.url)).headers.get("content-type")).toContain("text/html");
}
