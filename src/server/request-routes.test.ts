import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { bearer, servedInbox } from "../../tests/support/served.ts";
import { survey } from "../journal/survey.ts";

const confirm = { kind: "confirm", question: "Ship?" };
const call = { tier: "SHOULD", call: { tool: "deploy", input: { target: "staging" } } };

describe("raising", () => {
  test("the same keyed spec is the same request, before and after its answer, and an unkeyed one is new", async () => {
    const inbox = await servedInbox();
    const keyed = { ...confirm, key: "v1" };
    const [route, ...others] = await Promise.all([1, 2, 3].map(() => inbox.raise(keyed)));
    expect(others).toEqual([route, route]);
    await inbox.lead(`${route}/answer`, { text: "no" });
    expect(await inbox.raise(keyed)).toBe(route);
    expect((await inbox.bot(route)).body).toEqual({ state: "answered", value: false, by: "lead" });
    expect(await inbox.raise(confirm)).not.toBe(await inbox.raise(confirm));
  });

  test("a changed spec under the same key does not inherit the yes", async () => {
    const inbox = await servedInbox();
    await inbox.lead(`${await inbox.raise({ ...confirm, key: "v1" })}/answer`, { value: true });
    const changed = await inbox.raise({ ...confirm, question: "Ship to production?", key: "v1" });
    expect((await inbox.bot(changed)).body).toEqual({ state: "open" });
  });

  test.each([
    [{ kind: "confrim", question: "?" }, 422, /kind: .*Did you mean .?"confirm/],
    [{ kind: "free-text", question: "Password?", secret: true }, 422, /secret: cannot be asked/],
    [{ type: "info-only", title: "Done" }, 422, /asks nothing/],
    ["{", 400, /not JSON/],
    ["[]", 422, /must be a JSON object/],
    [{ ...confirm, question: "x".repeat(6 * 2 ** 20) }, 413, /larger than/],
  ])("a wrong spec is refused with the reason (%#)", async (spec, status, message) => {
    const inbox = await servedInbox();
    const refused = await inbox.handler(
      new Request(`${inbox.url}/api/runs/work/requests`, {
        method: "POST",
        headers: bearer(inbox.tokens.bot),
        body: typeof spec === "string" ? spec : JSON.stringify(spec),
      }),
    );
    expect([refused.status, await refused.text()]).toEqual([status, expect.stringMatching(message)]);
    expect((await inbox.lead("/api/requests")).body).toEqual({ requests: [] });
  });

  test("an agent may have only so many open, which does not hold up another", async () => {
    const inbox = await servedInbox({ maxOpen: 2 });
    const burst = await Promise.all([1, 2, 3, 4].map((n) => inbox.bot(`/api/runs/r${n}/requests`, confirm)));
    expect(burst.map(({ status }) => status).sort()).toEqual([201, 201, 429, 429]);
    expect((await inbox.rival("/api/runs/theirs/requests", confirm)).status).toBe(201);
    const [{ run, ref }] = (await inbox.lead("/api/requests")).body.requests;
    await inbox.lead(`/api/runs/${run}/requests/${ref}/answer`, { value: false });
    expect((await inbox.bot("/api/runs/more/requests", confirm)).status).toBe(201);
  });
});

describe("waiting", () => {
  test("ends with the answer, the person and their note", async () => {
    const inbox = await servedInbox();
    const route = await inbox.raise(call);
    const waited = inbox.bot(`${route}?wait=50`);
    await inbox.lead(`${route}/answer`, { value: false, note: "Not on a Friday." });
    expect((await waited).body).toEqual({ state: "answered", value: false, by: "lead", note: "Not on a Friday." });
  });

  test("that runs out is still open", async () => {
    const inbox = await servedInbox();
    expect((await inbox.bot(`${await inbox.raise(call)}?wait=0.05`)).body).toEqual({ state: "open" });
  });

  test("ends at the deadline, after which a yes is too late", async () => {
    const inbox = await servedInbox();
    const route = await inbox.raise({ ...call, hold: { deadline: "1s" } });
    expect((await inbox.bot(`${route}?wait=50`)).body).toEqual({ state: "expired" });
    expect((await inbox.lead(`${route}/answer`, { value: true })).status).toBe(409);
  });

  test("ends when the request is withdrawn", async () => {
    const inbox = await servedInbox();
    const route = await inbox.raise(confirm);
    const waited = inbox.bot(`${route}?wait=50`);
    await inbox.bot(`${route}/withdraw`, { note: "No longer needed." });
    expect((await waited).body).toEqual({ state: "withdrawn", by: "bot", note: "No longer needed." });
  });
});

describe("answering", () => {
  test("a misspelt field is refused, and approves nothing", async () => {
    const inbox = await servedInbox();
    const route = await inbox.raise(call);
    const { status, body } = await inbox.lead(`${route}/answer`, { value: true, inptu: { target: "test" } });
    expect([status, body.error.message]).toEqual([422, expect.stringContaining('Did you mean "input"')]);
    expect((await inbox.bot(route)).body).toEqual({ state: "open" });
  });

  test("a call that was raised as a spec takes no edit, since its caller has no policy to hold one to", async () => {
    const inbox = await servedInbox();
    const route = await inbox.raise(call);
    expect((await inbox.lead(`${route}/answer`, { value: true, input: { target: "test" } })).status).toBe(422);
    expect((await inbox.bot(route)).body).toEqual({ state: "open" });
  });

  test.each([{}, { text: "" }, { text: "maybe" }, { value: "yes" }, { defer: true }])(
    "%j is no answer",
    async (reply) => {
      const inbox = await servedInbox();
      const route = await inbox.raise(call);
      expect((await inbox.lead(`${route}/answer`, reply)).status).toBe(422);
      expect((await inbox.bot(route)).body).toEqual({ state: "open" });
    },
  );

  test("the second to answer is told who was first", async () => {
    const inbox = await servedInbox();
    const route = await inbox.raise(confirm);
    await inbox.lead(`${route}/answer`, { value: false });
    expect(await inbox.oncall(`${route}/answer`, { value: true })).toMatchObject({
      status: 409,
      body: { error: { by: "lead" } },
    });
  });

  test("a grant covers the next call until it is revoked", async () => {
    const inbox = await servedInbox();
    await inbox.lead(`${await inbox.hold()}/answer`, { value: true, grant: "1h" });
    expect(await inbox.hold()).toBe("ran");
    const [{ id }] = (await inbox.lead("/api/grants")).body.grants;
    await inbox.oncall(`/api/runs/work/grants/${id}/revoke`, {});
    expect((await inbox.bot(await inbox.hold())).body).toEqual({ state: "open" });
  });
});

describe("lists", () => {
  test("one damaged journal hides no other", async () => {
    const inbox = await servedInbox();
    writeFileSync(join(inbox.folder, "broken.jsonl"), '{"v":1,"seq":1,"type":"request"}\nnonsense\n{}\n');
    await inbox.raise(confirm);
    expect((await inbox.lead("/api/requests")).body.requests).toMatchObject([
      { run: "work", agent: "bot", question: "Ship?" },
    ]);
    const { status, text } = await inbox.lead("/api/runs/broken/records");
    expect([status, text.includes(inbox.folder)]).toEqual([500, false]);
  });

  test("the history is searched, and exported with formulas disarmed", async () => {
    const inbox = await servedInbox();
    for (const question of ["=SUM(A1)", "Ship?"])
      await inbox.lead(`${await inbox.raise({ ...confirm, question })}/answer`, { value: true });
    expect((await inbox.lead("/api/decisions?q=ship")).body.decisions).toMatchObject([
      { question: "Ship?", by: "lead" },
    ]);
    const { text } = await inbox.lead("/api/decisions?format=csv");
    expect(text.trim().split("\r\n")).toHaveLength(3);
    expect(text).toContain("'=SUM(A1)");
  });

  test("events tell of a request as it opens and closes, and stop when the person is revoked", async () => {
    const inbox = await servedInbox();
    await inbox.lead("/api/requests");
    const { body } = await fetch(`${inbox.url}/api/events`, { headers: bearer(inbox.tokens.intern) });
    let heard = "";
    const ended = (async () => {
      for await (const text of body.pipeThrough(new TextDecoderStream())) heard += text;
    })();
    await inbox.lead(`${await inbox.raise(confirm)}/answer`, { value: true });
    await vi.waitFor(() => expect(heard).toMatch(/event: opened\n.*Ship\?[\s\S]*event: closed\n.*"by":"lead"/), 30_000);
    await inbox.accounts.revoke("intern");
    await inbox.raise({ ...confirm, question: "Private?" });
    await ended;
    expect(heard).not.toContain("Private?");
  });
});

describe("using a yes", () => {
  test("succeeds for one of many, is shown as having run, and leaves the answer to be read again", async () => {
    const inbox = await servedInbox();
    const keyed = { ...call, key: "call-1" };
    const route = await inbox.raise(keyed);
    await inbox.lead(`${route}/answer`, { value: true });
    const ran = async () => (await inbox.lead("/api/decisions")).body.decisions.map(({ ran }) => ran);
    expect(await ran()).toEqual([false]);
    const uses = await Promise.all([1, 2, 3].map(() => inbox.bot(`${route}/use`, {})));
    expect(uses.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
    expect(await ran()).toEqual([true]);
    expect(await inbox.raise(keyed)).toBe(route);
    expect((await inbox.bot(route)).body).toEqual({ state: "answered", value: true, by: "lead" });
    expect((await inbox.bot(`${route}/use`, {})).body.error.message).toMatch(/used before/);
    expect(await survey(inbox.journal())).toMatchObject({ unusedAnswer: false, unfinishedStep: false });
  });

  test.each([
    ["answer", { value: false }],
    ["answer", { cancel: true }],
    ["withdraw", {}],
  ])("is refused after %s %j", async (action, body) => {
    const inbox = await servedInbox();
    const route = await inbox.raise(call);
    await inbox.lead(`${route}/${action}`, body);
    const { status, text } = await inbox.bot(`${route}/use`, {});
    expect([status, text]).toEqual([409, expect.stringContaining("no yes")]);
  });

  test("needs every question of a stop answered, and counts them as one yes", async () => {
    const inbox = await servedInbox();
    const first = await inbox.raise({ ...call, tier: "MUST", phrase: "ship", confirm: true });
    const { following } = (await inbox.lead(`${first}/answer`, { text: "ship" })).body;
    const second = first.replace(/\w+$/, following);
    expect((await inbox.bot(`${first}/use`, {})).status).toBe(409);
    await inbox.lead(`${second}/answer`, { value: true });
    expect((await inbox.bot(`${first}/use`, {})).status).toBe(200);
    expect((await inbox.bot(`${second}/use`, {})).status).toBe(409);
  });

  test("is not for a call that the guard holds, which records its own step", async () => {
    const inbox = await servedInbox();
    const route = await inbox.hold();
    await inbox.lead(`${route}/answer`, { value: true });
    expect((await inbox.bot(`${route}/use`, {})).status).toBe(422);
  });
});
