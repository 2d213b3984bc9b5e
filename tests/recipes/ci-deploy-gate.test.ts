import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, inject, test } from "vitest";
import { parse } from "yaml";
import { freePort } from "../support/notified.ts";
import { readerOf } from "./reader.ts";

test("a job deploys a commit only once someone other than its author has approved that commit", async () => {
  const port = await freePort();
  const inbox = `http://127.0.0.1:${port}`;
  const swaps = { "https://inbox.example.com": inbox };
  const reader = readerOf("docs/recipes/ci-deploy-gate.md", swaps);
  await reader.startShell(`holdpoint serve --port ${port}`).prints(/Serving/);
  const [ci, lead, oncall] = (await reader.run("tokens")).stdout.split("\n");
  const outsider = (await reader.shell("holdpoint token add outsider")).stdout.trim();
  reader.save("ci/approval.yaml", "ci/gate.sh", ".github/workflows/deploy.yml");
  await reader.run("vendor");
  writeFileSync(join(reader.folder, "deploy.sh"), "#!/bin/sh\ngit log -1 --format=%s >> ../deployed\n", {
    mode: 0o755,
  });
  await reader.shell("git init --quiet && git config user.name lead && git config user.email lead@example.com");
  const commit = (SUBJECT) =>
    reader.shell('git add . && git commit --quiet --allow-empty --message "$SUBJECT"', { env: { SUBJECT } });
  const log = join(reader.home, "deployed");
  const deployed = () => (existsSync(log) ? readFileSync(log, "utf8").trimEnd().split("\n") : []);

  // The runner has only the holdpoint that the workflow installs.
  const tools = join(reader.home, "runner");
  const runner = {
    HOME: tools,
    npm_config_prefix: tools,
    PATH: join(tools, "bin") + delimiter + reader.env.PATH.replace(inject("installed").bin + delimiter, ""),
  };
  const workflow = parse(reader.block("file=.github/workflows/deploy.yml"));
  const [install, ...steps] = workflow.jobs.deploy.steps.filter((step) => step.run);
  await reader.shell(install.run, { env: runner });

  /** Runs the other steps in turn until one fails, as GitHub does. It too makes a missing secret empty. */
  function startJob(context = { "secrets.HOLDPOINT_TOKEN": ci, "github.actor": "Lead" }) {
    const lines = steps.map(({ run, env = {} }) => {
      const exports = Object.entries(env).map(
        ([name, value]) => `export ${name}='${value.replace(/\$\{\{ (.*?) }}/g, (_, key) => context[key] ?? "")}'\n`,
      );
      return `(${exports.join("")}${run})`;
    });
    return reader.startShell(lines.join("\n"), { env: runner });
  }
  const linkOf = async (job) => (await job.prints(/Answer it at (\S+)\n/))[1];
  const answer = (HOLDPOINT_TOKEN, link, reply) =>
    reader.startShell(`holdpoint answer ${inbox} ${link.split("/").at(-1)} ${reply}`, { env: { HOLDPOINT_TOKEN } })
      .ended;
  const pending = async () =>
    JSON.parse((await reader.shell(`holdpoint pending ${inbox} --json`, { env: { HOLDPOINT_TOKEN: oncall } })).stdout);

  const subject = '--fix "export": hold: {} $(id)';
  await commit(subject);
  expect(await startJob({ "github.actor": "lead" }).ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("an inbox needs a token"),
  });

  // A job that is cancelled, and one that is lost, leave their request for the next.
  const cancelled = startJob();
  const link = await linkOf(cancelled);
  const general = (text) => text.replace(/[\da-f]{40}/, "COMMIT").replace(/\br[\da-f]{12}|\d{4}-\S+Z/g, "…");
  expect(general((await cancelled.stop("SIGINT")).stderr)).toContain(general(reader.output("waiting")));
  const [request] = await pending();
  expect(request).toMatchObject({
    key: (await reader.shell("git rev-parse HEAD")).stdout.trim(),
    spec: { details: subject },
  });
  const lost = startJob();
  expect(await linkOf(lost)).toBe(link);
  await lost.stop();
  const job = startJob();
  expect(await linkOf(job)).toBe(link);

  for (const token of [ci, lead, outsider]) expect((await answer(token, link, "yes")).code).toBe(2);
  expect([await pending(), deployed()]).toEqual([[request], []]);
  await answer(oncall, link, "yes");
  expect([(await job.ended).code, deployed()]).toEqual([0, [subject]]);
  expect(await startJob().ended).toMatchObject({ code: 0, stderr: expect.stringContaining("Not asked") });

  await commit("Refused");
  const refused = startJob();
  await answer(oncall, await linkOf(refused), "no");
  expect((await refused.ended).code).toBe(1);
  expect(await startJob().ended).toMatchObject({ code: 1, stderr: expect.stringContaining('Not asked: "oncall"') });

  swaps["deadline: 1h"] = "deadline: 1s";
  reader.save("ci/approval.yaml");
  await commit("Unanswered");
  const expired = await startJob().ended;
  expect(expired).toMatchObject({ code: 1, stdout: expect.stringContaining('"status":"expired"') });
  expect(await startJob().ended).toMatchObject({ code: 1, stdout: expired.stdout });

  expect([await pending(), deployed()]).toEqual([[], [subject, subject]]);
  expect(reader.unused()).toEqual([]);
});
