import { expect, test } from "vitest";
import { freePort } from "../support/notified.ts";
import { callersAt } from "../support/served.ts";
import { readerOf } from "./reader.ts";

test("a Python agent runs a tool once on a yes, and on nothing else", async () => {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const reader = readerOf("docs/recipes/python-agent.md", {
    "npm install --global": "npm install --global --prefix ~/.local",
    "holdpoint serve": `holdpoint serve --port ${port}`,
    "7417": `${port}`,
  });
  reader.env.PATH = `${reader.home}/.local/bin:${reader.env.PATH}`;
  await reader.run("install");

  let server = reader.start("serve");
  const [, link] = await server.prints(/#sign-in=(\w+)\n/);
  const person = await callersAt(url, {}).browser(link);
  const exported = await reader.shell(`${reader.block("step=token")}printenv HOLDPOINT_URL HOLDPOINT_TOKEN`);
  const [HOLDPOINT_URL, HOLDPOINT_TOKEN] = exported.stdout.split("\n");
  Object.assign(reader.env, { HOLDPOINT_URL, HOLDPOINT_TOKEN });
  reader.save("approval.py", "agent.py");

  const start = (id, env = {}) => reader.startShell(reader.block("step=ask").replace("call-1", id), { env });
  const printed = async (agent) => (await agent.ended).stdout.trimEnd();
  const waitingAt = async (agent) =>
    `/api/runs/ticket-7/requests/${(await agent.prints(/Waiting for an answer at \S+\/(\w+)\n/))[1]}`;
  const edit = (script) => reader.shell(`sed -i.before '${script}' approval.py`);

  // A yes, with the agent and then the inbox killed while the call waits.
  const killed = start("call-1");
  const first = await waitingAt(killed);
  expect((await killed.stop()).stdout).toBe("");
  const restarted = start("call-1");
  expect(await waitingAt(restarted)).toBe(first);
  await server.stop();
  await restarted.prints(/Cannot reach the inbox/);
  server = reader.start("serve");
  await server.prints(/Serving/);
  const { requests } = (await person("/api/requests")).body;
  expect(requests.map(({ call }) => call)).toEqual([{ tool: "refund", input: { order: "A-1042", amount: 40 } }]);
  await person(`${first}/answer`, { value: true });
  expect(await printed(restarted)).toBe(reader.output("yes"));
  expect(await printed(start("call-1"))).toBe(reader.output("again"));

  // A no, which still stands after a restart.
  const refused = start("call-2");
  await person(`${await waitingAt(refused)}/answer`, { value: false, note: "Offer a voucher first." });
  expect(await printed(refused)).toBe(reader.output("no"));
  expect(await printed(start("call-2"))).toBe(reader.output("no"));

  // Two copies wait for one yes.
  const copies = [start("call-3"), start("call-3")];
  const [shared] = await Promise.all(copies.map(waitingAt));
  await person(`${shared}/answer`, { value: true });
  expect((await Promise.all(copies.map(printed))).sort()).toEqual([reader.output("again"), reader.output("yes")]);

  // A yes that came while no agent was running.
  const absent = start("call-4");
  const missed = await waitingAt(absent);
  await absent.stop();
  await person(`${missed}/answer`, { value: true });
  expect(await printed(start("call-4"))).toBe(reader.output("yes"));

  const withdrawn = start("call-5");
  await person(`${await waitingAt(withdrawn)}/withdraw`, { note: "A duplicate." });
  expect(await printed(withdrawn)).toBe("Not run: withdrawn: A duplicate.");
  const cancelled = start("call-6");
  await person(`${await waitingAt(cancelled)}/answer`, { cancel: true });
  expect(await printed(cancelled)).toMatch(/^Not run: cancelled/);
  expect(await printed(start("call-7", { HOLDPOINT_TOKEN: "hp_wrong" }))).toMatch(/^Not run: That token is unknown/);

  await edit('s/^DEADLINE = "30m"/DEADLINE = "1s"/; s/^PATIENCE = 120/PATIENCE = 1/');
  expect(await printed(start("call-8"))).toMatch(/^Not run: expired/);
  expect((await person("/api/requests")).body.requests).toEqual([]);
  await server.stop();
  expect(await printed(start("call-9"))).toBe("Not run: the inbox cannot be reached");
  expect(reader.unused()).toEqual([]);
});
