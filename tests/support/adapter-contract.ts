import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import type { ToolPolicy } from "../../src/guard/policy.ts";
import { answer, decisions, grants, type Host, pending, type Reply, render, revoke } from "../../src/index.ts";
import { scriptedHost } from "../../src/testing/index.ts";
import { type Harness, openScene, type Scene } from "./adapter-scene.ts";

const staging = { target: "staging" };
const production = { target: "production" };

export function newScene(policy: ToolPolicy = { deploy: "MUST" }, rest: Partial<Scene> = {}): Scene {
  const dir = mkdtempSync(join(tmpdir(), "holdpoint-adapter-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return { ...openScene(dir, policy), ...rest };
}

/** Answers the newest request from outside the run, as `holdpoint answer` would. */
async function reply(scene: Scene, given: Reply) {
  const request = (await pending(scene.journal)).at(-1);
  await answer(scene.journal, request?.ref ?? "none is pending", given, { by: "ops" });
}

/** A case that cannot arise in a framework is left out, so that a skipped test always means a missing tool. */
const testUnless = (cannotArise?: boolean) => (cannotArise ? () => {} : test);

/** What every adapter guarantees. `file` is a module that exports its `harness` and does not import vitest. */
export async function adapterContract(name: string, file: URL) {
  const { harness }: { harness: Harness } = await import(fileURLToPath(file));

  describe(`${name}, with a person at hand`, () => {
    test("yes runs the tool once", async () => {
      const host = scriptedHost([{ value: true }]);
      const scene = newScene(undefined, { host });
      const turn = await harness.start(scene, staging);
      expect(scene.runs()).toEqual([staging]);
      expect(turn).toMatchObject({ paused: false, told: expect.stringContaining("deployed to staging") });
      expect(host.prompts.filter(({ expects }) => expects === "answer")).toHaveLength(1);
    });

    test.each([{ value: false }, { cancel: true }] as const)("%j does not run it, and is asked once", async (no) => {
      const host = scriptedHost([no, { value: true }]);
      const scene = newScene(undefined, { host });
      const turn = await harness.start(scene, staging);
      expect(scene.runs()).toEqual([]);
      expect(turn).toMatchObject({ paused: false, told: expect.stringContaining("refused") });
    });

    testUnless(harness.trustsCallIds)("a later call with the same id and arguments is asked about anew", async () => {
      const scene = newScene(undefined, { host: scriptedHost([false, true, true].map((value) => ({ value }))) });
      for (const opening of ["Ship it.", "Now, please.", "Again."]) await harness.start({ ...scene, opening }, staging);
      expect(scene.runs()).toEqual([staging, staging]);
    });

    test("a tool that the policy lets by is not asked about", async () => {
      const scene = newScene({ deploy: false, "*": "MUST" }, { host: scriptedHost() });
      await harness.start(scene, staging);
      expect(scene.runs()).toEqual([staging]);
      expect(await scene.journal.read(0)).toEqual([]);
    });

    const silences: Record<string, (timeout: AbortController) => Host> = {
      "a timeout": (timeout) => () => new Promise(() => timeout.abort()),
      "an empty answer": () => async () => ({ text: "" }),
      "a reply with no content": () => async () => ({}) as Reply,
      "a host that throws": () => () => Promise.reject(new Error("the socket closed")),
    };
    test.each(Object.keys(silences))("%s never approves, not even a SHOULD", async (silence) => {
      const timeout = new AbortController();
      const scene = newScene({ deploy: "SHOULD" }, { host: silences[silence](timeout), signal: timeout.signal });
      await harness.start(scene, staging);
      expect(scene.runs()).toEqual([]);
      expect(await decisions(scene.journal)).toEqual([]);
      expect(await pending(scene.journal)).toHaveLength(1);
    });

    test("a declined SHOULD is in the skip log, once", async () => {
      const scene = newScene({ deploy: "SHOULD" }, { host: scriptedHost([{ value: false }]) });
      await harness.start(scene, staging);
      expect(scene.runs()).toEqual([]);
      expect(await decisions(scene.journal)).toMatchObject([{ skip: "Tool call: deploy: skipped by user" }]);
    });
  });

  describe(`${name}, with more ways to answer`, () => {
    const toldOfEdit = /The person edited this call to deploy.*production/;

    test("an edit runs in place of the call, and the model is told", async () => {
      const scene = newScene(undefined, { host: scriptedHost([{ value: true, input: production }]) });
      const { told } = await harness.start(scene, staging);
      expect(scene.runs()).toEqual([production]);
      expect(told).toMatch(toldOfEdit);
      expect(told).toContain("deployed to production");
    });

    test("the model is told of an edit whose tool then fails", async () => {
      const scene = newScene(undefined, { host: scriptedHost([{ value: true, input: { target: "nowhere" } }]) });
      const { told } = await harness.start(scene, staging);
      expect(told).toMatch(/The person edited this call to deploy.*nowhere/);
      expect(told).toMatch(/no such target|An error occurred/);
    });

    test("an edit made during a pause runs once", async () => {
      const scene = newScene();
      const { snapshot } = await harness.start(scene, staging);
      await reply(scene, { value: true, input: production });
      expect((await harness.resume(scene, snapshot)).told).toMatch(toldOfEdit);
      await harness.resume(scene, snapshot);
      expect(scene.runs()).toEqual([production]);
    });

    testUnless(harness.schemaless)("an edit that the tool's schema refuses is asked again", async () => {
      const host = scriptedHost([5, "production"].map((target) => ({ value: true, input: { target } })));
      const scene = newScene(undefined, { host });
      await harness.start(scene, staging);
      expect(scene.runs()).toEqual([production]);
    });

    testUnless(harness.schemaless)("such an edit made during a pause runs nothing, and is asked again", async () => {
      const scene = newScene();
      const { snapshot } = await harness.start(scene, staging);
      await reply(scene, { value: true, input: { target: 5 } });
      await harness.resume(scene, snapshot);
      expect(scene.runs()).toEqual([]);
      await reply(scene, { value: true, input: production });
      await harness.resume(scene, snapshot);
      expect(scene.runs()).toEqual([production]);
    });

    test("a grant covers later calls in its own conversation, until it is revoked", async () => {
      const scene = newScene({ deploy: "SHOULD" }, { conversation: "first" });
      await harness.start({ ...scene, host: scriptedHost([{ value: true, grant: "conversation" }]) }, staging);
      await harness.start({ ...scene, callId: "call_2" }, production);
      expect(scene.runs()).toEqual([staging, production]);
      const elsewhere = await harness.start({ ...scene, callId: "call_3", conversation: "second" }, production);
      await revoke(scene.journal, (await grants(scene.journal))[0].id);
      const later = await harness.start({ ...scene, callId: "call_4" }, production);
      expect([elsewhere.paused, later.paused]).toEqual([true, true]);
      expect(scene.runs()).toEqual([staging, production]);
    });

    testUnless(harness.alwaysInConversation)("no grant is offered where no conversation is known", async () => {
      const scene = newScene({ deploy: "SHOULD" });
      await harness.start(scene, staging);
      await expect(reply(scene, { value: true, grant: "1h" })).rejects.toThrow("offers no grant");
    });

    test("the reason for a no reaches the model", async () => {
      const scene = newScene(undefined, { host: scriptedHost([{ value: false, note: "Open a pull request" }]) });
      expect((await harness.start(scene, staging)).told).toContain("Open a pull request");
    });

    test.each(["MUST", "SHOULD"] as const)("a %s that expires in a pause never runs, and says so", async (tier) => {
      const scene = newScene({ deploy: { tier, hold: { deadline: "1s" } } });
      const first = await harness.start(scene, staging);
      await expect.poll(() => pending(scene.journal)).toEqual([]);
      // On a slow machine the deadline passes before the run can pause.
      const { told } = first.paused ? await harness.resume(scene, first.snapshot) : first;
      expect(told).toContain("expired");
      expect(scene.runs()).toEqual([]);
    });
  });

  describe(`${name}, paused and resumed`, () => {
    async function paused(policy?: ToolPolicy) {
      const scene = newScene(policy);
      const turn = await harness.start(scene, staging);
      expect(turn.paused).toBe(true);
      expect(scene.runs()).toEqual([]);
      return { scene, snapshot: turn.snapshot };
    }

    test("the request shows the tool and its arguments", async () => {
      const { scene } = await paused();
      const [request, ...others] = await pending(scene.journal);
      expect(others).toEqual([]);
      expect(render(request.spec, { format: "plain" })).toMatch(
        /Tool:\s+\S*deploy\s+(?:Folder:.*\s+)?Arguments:?\s+target:\s+"staging"/,
      );
    });

    test("yes runs the tool once, however often the snapshot is resubmitted", async () => {
      const { scene, snapshot } = await paused();
      await reply(scene, { value: true });
      const turn = await harness.resume(scene, snapshot);
      expect(turn).toMatchObject({ paused: false, told: expect.stringContaining("deployed to staging") });
      await harness.resume(scene, snapshot);
      expect(scene.runs()).toEqual([staging]);
      expect(await pending(scene.journal)).toEqual([]);
    });

    test("a snapshot resumed twice at once runs the tool once", async () => {
      const { scene, snapshot } = await paused();
      await reply(scene, { value: true });
      const other = openScene(scene.dir, scene.policy);
      await Promise.all([harness.resume(scene, snapshot), harness.resume(other, snapshot)]);
      expect(scene.runs()).toEqual([staging]);
    });

    test.each([{ value: false }, { cancel: true }] as const)("%j reaches the model with its note", async (no) => {
      const { scene, snapshot } = await paused();
      await reply(scene, { ...no, note: "Not before the freeze ends" });
      const turn = await harness.resume(scene, snapshot);
      expect(scene.runs()).toEqual([]);
      expect(turn).toMatchObject({ paused: false, told: expect.stringContaining("Not before the freeze ends") });
    });

    test("the framework's own yes runs nothing", async () => {
      const { scene, snapshot } = await paused();
      await harness.resume(scene, snapshot);
      expect(scene.runs()).toEqual([]);
      expect(await pending(scene.journal)).toHaveLength(1);
    });

    test("edited arguments are asked again", async () => {
      const { scene, snapshot } = await paused();
      await reply(scene, { value: true });
      await harness.resume(scene, snapshot, production);
      expect(scene.runs()).toEqual([]);
      const [request] = await pending(scene.journal);
      expect(render(request.spec)).toContain('"production"');
      await reply(scene, { value: true });
      await harness.resume(scene, snapshot, production);
      expect(scene.runs()).toEqual([production]);
    });

    test("a call goes on if the policy is relaxed while it waits", async () => {
      const { scene, snapshot } = await paused();
      const turn = await harness.resume({ ...scene, policy: { deploy: false } }, snapshot);
      expect(turn).toMatchObject({ paused: false, told: expect.stringContaining("deployed to staging") });
    });

    test("a no stands if the call's tier is lowered before the run resumes", async () => {
      const { scene, snapshot } = await paused();
      await reply(scene, { value: false, note: "Not today" });
      const { told } = await harness.resume({ ...scene, policy: { deploy: "SHOULD" } }, snapshot);
      expect([told, scene.runs(), await pending(scene.journal)]).toEqual([
        expect.stringContaining("Not today"),
        [],
        [],
      ]);
    });

    test("a phrase is not met by a yes", async () => {
      const { scene, snapshot } = await paused({ deploy: { tier: "MUST", phrase: "ship it" } });
      await expect(reply(scene, { value: true })).rejects.toMatchObject({ code: "refused" });
      await harness.resume(scene, snapshot);
      expect(scene.runs()).toEqual([]);
      await reply(scene, { text: "ship it" });
      await harness.resume(scene, snapshot);
      expect(scene.runs()).toEqual([staging]);
    });

    test("a run paused in one process resumes in another", async () => {
      const scene = newScene();
      const script = fileURLToPath(new URL("adapter-process.js", import.meta.url));
      const given = [script, fileURLToPath(file), scene.dir, JSON.stringify(scene.policy), JSON.stringify(staging)];
      const { paused, snapshot } = JSON.parse((await promisify(execFile)(process.execPath, given)).stdout);
      expect(paused).toBe(true);
      await reply(scene, { value: true });
      expect((await harness.resume(scene, snapshot)).told).toContain("deployed to staging");
      expect(scene.runs()).toEqual([staging]);
    });
  });
}
