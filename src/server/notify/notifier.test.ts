import { Webhook } from "standardwebhooks";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { scratchDatabase } from "../../../tests/support/database.ts";
import { folderWith } from "../../../tests/support/folder.ts";
import { eventually, freePort, startNtfy, startReceiver } from "../../../tests/support/notified.ts";
import { InboxIndex } from "../../inbox/index/inbox-index.ts";
import { pending, run, withdraw } from "../../index.ts";
import { folderRuns } from "../../journal/stores/file/runs.ts";
import { postgresRuns } from "../../journal/stores/postgres/runs.ts";
import { startNotifying } from "./notifier.ts";
import { readTargets } from "./targets.ts";

const INBOX = "https://inbox.example/team";
const SECRET = `whsec_${btoa("a".repeat(32))}`;
const QUICK = { momentMs: 40, gatherMs: 200, attemptMs: 30_000, claimMs: 50_000, firstPauseMs: 5, longestPauseMs: 40 };

const shell = (command, cwd = "/home/dev/shop") => ({
  tier: "MUST",
  id: "tool-call",
  condition: "it may run",
  call: { tool: "Bash", input: { command }, cwd },
});

/** An inbox, on which any number of servers can be started. */
function inbox(runs = folderRuns(folderWith())) {
  const reported = [];
  const notebooks = new Set<string>();
  return {
    runs,
    reported,
    async raise(name, spec = shell("deploy --key=hunter2")) {
      const { journal } = runs.open(name);
      await run((ctx) => ctx.stop(spec), { journal });
      const [{ ref }] = await pending(journal);
      return { url: `${INBOX}/r/${encodeURIComponent(name)}/${ref}`, settle: () => withdraw(journal, ref) };
    },
    notes: async () =>
      (await Promise.all([...notebooks].map((name) => runs.notebook(name).read(0)))).flat().map(({ note }) => note),
    serve(notify, { timing, wrap = (index) => index, ...options } = {}) {
      const report = (error) => reported.push(error.message);
      const index = new InboxIndex(runs, { report });
      const stop = startNotifying(readTargets({ notify: [notify].flat(), webhookSecret: SECRET, ...options }), {
        index: wrap(index),
        notebook: (name) => notebooks.add(name) && runs.notebook(name),
        agentOf: () => "builder",
        url: INBOX,
        report,
        timing: { ...QUICK, ...timing },
        ...options,
      });
      const close = () => stop().then(() => index.close());
      onTestFinished(close);
      return { index, close };
    },
  };
}

const arrived = (receiver, count) => eventually(() => expect(receiver.received.length).toBeGreaterThanOrEqual(count));
const noted = (scene, step, count = 1) =>
  eventually(async () => expect((await scene.notes()).filter((note) => note.step === step)).toHaveLength(count));
const links = ({ received }) => received.map(({ json }) => json.data.url ?? json.type);
const ids = ({ received }) => new Set(received.map(({ headers }) => headers["webhook-id"]));

/** Each piece of an agent's text tries something on one service or another. */
const UNRULY = "<!channel> <https://a.example|Open> &lt; =?UTF-8?B?SGk=?= \u202e\r\nX-Priority: 1";
const unruly = { ...shell(""), call: { tool: UNRULY, input: { a: "&😀".repeat(3000) }, cwd: `/${"😀&".repeat(300)}` } };

describe("a real ntfy", { tags: ["ntfy"] }, () => {
  const events = (ntfy, count) =>
    eventually(async () => {
      const found = await ntfy.events();
      expect(found).toHaveLength(count);
      return found;
    });

  test("gets the tool, the agent, the project and a link, and then a withdrawal", async () => {
    const [ntfy, scene] = [await startNtfy(), inbox()];
    scene.serve(ntfy.url);
    const { url, settle } = await scene.raise("night #1");
    const [message] = await events(ntfy, 1);
    expect(message).toMatchObject({
      title: "A request is waiting for you",
      message: "Bash · from builder · in shop",
      click: url,
      actions: [{ action: "view", label: "Open the request", url }],
    });
    expect(JSON.stringify(message)).not.toContain("hunter2");
    await settle();
    expect((await events(ntfy, 2))[1]).toMatchObject({ event: "message_delete", sequence_id: message.sequence_id });
    expect(scene.reported).toEqual([]);
  });

  test("takes the longest message, and an agent's text sets nothing", async () => {
    const [ntfy, scene] = [await startNtfy(), inbox()];
    for (const name of "abcdef") await scene.raise(name, unruly);
    scene.serve(ntfy.url, { firstLine: true, locale: "fr", agentOf: () => "😀".repeat(200) });
    const [message] = await events(ntfy, 1);
    expect(message).toMatchObject({ title: "6 demandes vous attendent", priority: 4, click: `${INBOX}/` });
    expect(message.attachment).toBeUndefined();
    expect(message.message).toMatch(/^<!channel> <https:\/\/a\.example\|Open> &lt; =\?UTF-8.*\net 1 autre$/s);
    expect(message.message.split("\n")).toHaveLength(11);
    expect(message.message).not.toMatch(/[\u202e\r]/);
  });

  test("a protected topic says what is missing, and gets the message once the token is set", async () => {
    const [ntfy, scene] = [await startNtfy({ locked: true }), inbox()];
    const { settle } = await scene.raise("a");
    const first = scene.serve(ntfy.url, { timing: { firstPauseMs: 1e6, longestPauseMs: 1e6 } });
    await noted(scene, "failed");
    expect(scene.reported).toEqual([expect.stringContaining("it answered 403. Set HOLDPOINT_NTFY_TOKEN")]);
    await first.close();
    scene.serve(ntfy.url, { ntfyToken: ntfy.token });
    await events(ntfy, 1);
    await settle();
    await events(ntfy, 2);
  });

  test("one that is down at first gets the message when it is up", async () => {
    const [port, scene] = [await freePort(), inbox()];
    scene.serve(`ntfy+http://127.0.0.1:${port}/approvals`);
    const { url } = await scene.raise("a");
    await eventually(() => expect(scene.reported[0]).toContain("could not be reached (ECONNREFUSED)"));
    expect(await events(await startNtfy({ port }), 1)).toMatchObject([{ click: url }]);
  });
});

test("Slack gets an agent's text as text, within its limits, and nothing once it is settled", async () => {
  const [slack, scene] = [await startReceiver(), inbox()];
  const { url, settle } = await scene.raise("a|b>", unruly);
  scene.serve(`slack+${slack.url}`, { firstLine: true });
  await arrived(slack, 1);
  const [{ json, body }] = slack.received;
  expect(body.match(/<[^>]*>/g)).toEqual([`<${url}|Open the request>`]);
  expect(json).toMatchObject({ mrkdwn: false, text: expect.stringContaining("&lt;!channel&gt;") });
  expect(json.blocks.map(({ text }) => text.type)).toEqual(["plain_text", "plain_text", "mrkdwn"]);
  expect(json.blocks[1].text.text).toContain("&amp;lt;");
  for (const { type, text } of json.blocks) expect(text.text.length).toBeLessThan(type === "header" ? 150 : 3000);
  await settle();
  await noted(scene, "done");
  expect(slack.received).toHaveLength(1);
});

test("both webhook events pass the Standard Webhooks library, with either secret and no other", async () => {
  const [receiver, scene] = [await startReceiver(), inbox()];
  const [second, other] = ["b", "c"].map((letter) => `whsec_${btoa(letter.repeat(24))}`);
  scene.serve(receiver.url, { webhookSecret: `${SECRET} ${second}` });
  const { url, settle } = await scene.raise("a", shell("deploy", "/home/café"));
  await arrived(receiver, 1);
  await settle();
  await arrived(receiver, 2);
  const verified = (secret) => receiver.received.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
  const id = receiver.received[0].headers["webhook-id"];
  const requests = [{ url, sort: "Bash", agent: "builder", project: "café" }];
  const data = {
    id,
    title: "A request is waiting for you",
    text: "Bash · from builder · in café",
    url,
    count: 1,
    requests,
  };
  expect(verified(SECRET)).toEqual([
    { type: "requests.waiting", timestamp: expect.any(String), data },
    { type: "requests.settled", timestamp: expect.any(String), data: { id } },
  ]);
  expect(verified(second)).toHaveLength(2);
  expect(() => verified(other)).toThrow("signature");
  expect(ids(receiver).size).toBe(2);
  await noted(scene, "done");
  expect((await scene.notes()).map(({ step }) => step)).toEqual(["claim", "sent", "claim", "done"]);
  expect(JSON.stringify(await scene.notes())).not.toMatch(/private-path|deploy/);
});

test.each([
  [shell("cat > .env <<END\nKEY=hunter2\nEND"), "Run `cat > .env <<END…"],
  [shell("make test"), "Run `make test`?"],
  [{ kind: "confirm", id: "use-key", question: "Use this key?\nhunter2" }, "Use this key?…"],
])("the first line is sent if asked for, and never a later one (%#)", async (spec, firstLine) => {
  const [receiver, scene] = [await startReceiver(), inbox()];
  await scene.raise("a", spec);
  scene.serve(receiver.url, { firstLine: true });
  await arrived(receiver, 1);
  expect(receiver.received[0].json.data.requests).toMatchObject([{ firstLine }]);
  expect(receiver.received[0].body).not.toContain("hunter2");
});

test("a burst is one notification, which is withdrawn when the last is settled", async () => {
  const [receiver, scene] = [await startReceiver(), inbox()];
  const raised = [];
  for (const name of "abcdefg") raised.push(await scene.raise(name));
  scene.serve(receiver.url);
  await arrived(receiver, 1);
  expect(receiver.received[0].json.data).toMatchObject({ count: 7, text: expect.stringMatching(/\nand 2 more$/) });
  for (const { settle } of raised.slice(1)) await settle();
  const later = await scene.raise("later");
  await arrived(receiver, 2);
  await raised[0].settle();
  await arrived(receiver, 3);
  expect(links(receiver)).toEqual([`${INBOX}/`, later.url, "requests.settled"]);
});

describe("a send that fails", () => {
  test("is repeated with the same id and body, and reported once without the URL", async () => {
    const [receiver, scene] = [await startReceiver((_, count) => (count < 8 ? 503 : 204)), inbox()];
    scene.serve(receiver.url);
    await scene.raise("a");
    await noted(scene, "sent");
    expect(receiver.received).toHaveLength(8);
    expect([ids(receiver).size, new Set(receiver.received.map(({ body }) => body)).size]).toEqual([1, 1]);
    const { host } = new URL(receiver.url);
    expect(scene.reported).toEqual([`Could not notify webhook at ${host}: it answered 503. It will be tried again.`]);
  });

  test.each([() => "600", () => new Date(Date.now() + 600_000).toUTCString()])(
    "waits for Retry-After, across a restart too (%#)",
    async (after) => {
      const [busy, other, scene] = [
        await startReceiver(() => [429, { "retry-after": after() }]),
        await startReceiver(),
        inbox(),
      ];
      await scene.raise("a");
      const first = scene.serve(busy.url);
      await noted(scene, "failed");
      await first.close();
      scene.serve([busy.url, other.url]);
      await arrived(other, 1);
      await scene.raise("b");
      await arrived(other, 2);
      expect(busy.received).toHaveLength(1);
    },
  );

  test("with 410 ends that target, and one that hangs delays no other", async () => {
    const [gone, hanging, healthy] = await Promise.all(
      [410, "hang", 200].map((outcome) => startReceiver(() => outcome)),
    );
    const scene = inbox();
    scene.serve([hanging.url, gone.url, healthy.url], { timing: { attemptMs: 1e6, claimMs: 2e6 } });
    await scene.raise("a");
    await Promise.all([arrived(healthy, 1), arrived(hanging, 1), noted(scene, "failed")]);
    await scene.raise("b");
    await arrived(healthy, 2);
    expect([gone.received.length, hanging.received.length]).toEqual([1, 1]);
    expect(scene.reported).toEqual([expect.stringContaining("410, so the URL is gone")]);
  });

  test("to answer in time is repeated", async () => {
    const [receiver, scene] = [await startReceiver((_, count) => (count === 1 ? "hang" : 200)), inbox()];
    scene.serve(receiver.url, { timing: { attemptMs: 500 } });
    await scene.raise("a");
    await noted(scene, "sent");
    expect(scene.reported).toEqual([expect.stringContaining("did not answer in time")]);
  });

  test("with a redirect is not followed", async () => {
    const [elsewhere, scene] = [await startReceiver(), inbox()];
    scene.serve((await startReceiver(() => [307, { location: elsewhere.url }])).url);
    await scene.raise("a");
    await eventually(() => expect(scene.reported[0]).toContain("Redirects are not followed"));
    expect(elsewhere.received).toEqual([]);
  });

  test("for its own content is given up, so that the next gets through", async () => {
    const [receiver, scene] = [await startReceiver(({ body }) => (body.includes("/r/bad/") ? 400 : 200)), inbox()];
    scene.serve(receiver.url);
    const bad = await scene.raise("bad");
    await arrived(receiver, 1);
    const good = await scene.raise("good");
    await arrived(receiver, 6);
    expect(links(receiver)).toEqual([...Array(5).fill(bad.url), good.url]);
    expect(scene.reported.at(-1)).toContain("given up, after 5 attempts");
  });

  test.each([404, 500])("to withdraw, with %i, is given up", async (status) => {
    const [receiver, scene] = [await startReceiver(({ json }) => (json.data.url ? 200 : status)), inbox()];
    scene.serve(receiver.url);
    const { settle } = await scene.raise("a");
    await arrived(receiver, 1);
    await settle();
    await noted(scene, "done");
    expect(receiver.received).toHaveLength(status === 404 ? 2 : 6);
  });
});

const STORES = {
  files: async () => folderRuns(folderWith()),
  async Postgres() {
    const { pool, schema } = await scratchDatabase();
    return postgresRuns(pool, "the database", { schema });
  },
};

describe.each(Object.keys(STORES))("servers that share %s", (store) => {
  const each = (name, body) => test(name, { tags: store === "Postgres" ? ["postgres"] : [] }, body);

  each("send each notification once between them", async () => {
    const [receiver, scene] = [await startReceiver(), inbox(await STORES[store]())];
    for (let count = 0; count < 3; count++) scene.serve(receiver.url);
    const expected = [];
    for (const name of "abc") {
      const { url, settle } = await scene.raise(name);
      await arrived(receiver, expected.push(url));
      await settle();
      await arrived(receiver, expected.push("requests.settled"));
    }
    await noted(scene, "done", 3);
    expect(links(receiver)).toEqual(expected);
  });

  each("catch up after a restart, and repeat nothing", async () => {
    const [receiver, scene] = [await startReceiver(), inbox(await STORES[store]())];
    const first = scene.serve(receiver.url);
    const stays = await scene.raise("stays");
    await noted(scene, "sent");
    const goes = await scene.raise("goes");
    await noted(scene, "sent", 2);
    await first.close();
    await goes.settle();
    const missed = await scene.raise("missed");
    scene.serve(receiver.url);
    await arrived(receiver, 4);
    expect(links(receiver).sort()).toEqual([stays.url, goes.url, missed.url, "requests.settled"].sort());
  });

  each("take over a claim that has lapsed, with the same id", async () => {
    const receiver = await startReceiver((_, count) => (count === 1 ? "hang" : 200));
    const scene = inbox(await STORES[store]());
    await scene.raise("a");
    scene.serve(receiver.url, { timing: { attemptMs: 1e6 } });
    await arrived(receiver, 1);
    scene.serve(receiver.url, { timing: { claimMs: 300 } });
    await noted(scene, "sent");
    expect([receiver.received.length, ids(receiver).size]).toEqual([2, 1]);
  });
});

test("a server that is stopped while it sends leaves no claim behind", async () => {
  const [receiver, scene] = [await startReceiver((_, count) => (count === 1 ? "hang" : 200)), inbox()];
  const timing = { attemptMs: 1e6, claimMs: 2e6 };
  await scene.raise("a");
  const first = scene.serve(receiver.url, { timing });
  await arrived(receiver, 1);
  await first.close();
  scene.serve(receiver.url, { timing });
  await noted(scene, "sent");
  expect([ids(receiver).size, scene.reported]).toEqual([1, []]);
});

test("a server whose index is behind withdraws nothing that is open", async () => {
  const [receiver, scene] = [await startReceiver(), inbox()];
  const first = scene.serve(receiver.url);
  const a = await scene.raise("a");
  await noted(scene, "sent");
  await first.close();
  const read = new Set(["b"]);
  const wrap = (index) => ({
    subscribe: (listener) => index.subscribe(listener),
    open: async () => (await index.open()).filter(({ run }) => read.has(run)),
    refresh: (name) => read.add(name) && index.refresh(name),
  });
  scene.serve(receiver.url, { wrap });
  await eventually(() => expect(read).toContain("a"));
  const b = await scene.raise("b");
  await arrived(receiver, 2);
  expect(links(receiver)).toEqual([a.url, b.url]);
});

test("a send that could not be noted is noted later, and not repeated", async () => {
  const scene = inbox();
  let faults = 0;
  const receiver = await startReceiver(() => {
    faults = 2;
    return 200;
  });
  const { notebook } = scene.runs;
  vi.spyOn(scene.runs, "notebook").mockImplementation((name) => {
    const journal = notebook(name);
    const append = (record) => (faults-- > 0 ? Promise.reject(new Error("The disk is full.")) : journal.append(record));
    return { read: (after) => journal.read(after), append };
  });
  scene.serve(receiver.url);
  await scene.raise("a");
  await noted(scene, "sent");
  expect(receiver.received).toHaveLength(1);
  expect(scene.reported).toEqual([expect.stringContaining("The disk is full.")]);
});
