import { describe, expect, test, vi } from "vitest";
import { guarding } from "../../tests/support/guarded.ts";
import { must } from "../../tests/support/memory-runs.ts";
import { pretendPolicy } from "../../tests/support/pretend-policy.ts";
import { policyFrom } from "../guard/rules/policy.ts";
import { answer, createHoldpoint, decisions, grants, memoryJournal, pending, revoke, withdraw } from "../index.ts";
import { Ledger } from "../journal/ledger.ts";
import { markUsed } from "./settle.ts";

const yes = { value: true };
const raise = (journal, spec = must(), options?) =>
  createHoldpoint({ journal, ...options })
    .stop(spec)
    .catch(({ ref }) => ref);

test("a SHOULD's skip is recorded with its answer, and says whether a person gave it", async () => {
  const journal = memoryJournal();
  const should = (id, more?) => ({ tier: "SHOULD", id, action: "Test", description: "Tests", ...more });
  await answer(journal, await raise(journal, should("taken")), yes);
  await answer(journal, await raise(journal, should("declined")), { value: false });
  await raise(journal, should("unattended", { skipOn: "yes" }), { defaults: true });
  const skips = (await decisions(journal)).map(({ skip }) => skip);
  expect(skips).toEqual([undefined, "Tests: skipped by user", expect.stringMatching(/^Tests: skipped (?!by user)/)]);
});

test("answers are used all or none", async () => {
  const journal = memoryJournal();
  for (const id of ["one", "two"]) await answer(journal, await raise(journal, must({ id })), yes);
  const ledger = await Ledger.open(journal);
  const [one, two] = ledger.history.requests.values();
  const results = [await markUsed(ledger, Date.now, [one]), await markUsed(ledger, Date.now, [one, two])];
  expect([results, two.state]).toEqual([[true, false], "answered"]);
});

test("a withdrawal that loses to an answer says so", async () => {
  const store = memoryJournal();
  const ref = await raise(store);
  const append = (record) => answer(store, ref, yes, { by: "lead" }).then(() => store.append(record));
  await expect(withdraw({ ...store, append }, ref)).rejects.toMatchObject({ code: "closed", by: "lead" });
});

test("a request past its deadline is not listed beside one that has none", async () => {
  const journal = memoryJournal();
  await raise(journal, must({ id: "late", hold: { deadline: "1m" } }), { now: () => 0 });
  await raise(journal);
  expect(await pending(journal)).toMatchObject([{ id: "ship" }]);
});

describe("grants", () => {
  test("do not answer a call whose deadline has passed", async () => {
    const { attempt, reply, clock } = guarding({
      deploy: ({ late }) => ({ tier: "SHOULD", hold: late && { deadline: "1m" } }),
    });
    await attempt({ id: "2", input: { late: true } });
    await attempt();
    await reply({ value: true, grant: "1h" });
    clock.time = 60_000;
    expect(await attempt({ id: "2", input: { late: true } })).toMatchObject({ status: "refused", expired: true });
  });

  test.each([0, 1])(
    "that cover a line between them start it only while each lasts: number %i is revoked",
    async (at) => {
      const { call } = await pretendPolicy({});
      const { guard, attempt, reply, journal, now } = guarding(policyFrom(({ tool, input }) => call(tool, input)));
      const line = (command) => ({ id: command, name: "Bash", input: { command } });
      for (const command of ["make", "git commit"]) {
        await attempt(line(command));
        await reply({ value: true, grant: "conversation" });
      }
      const given = await grants(journal, { now });
      expect(given.map(({ covers }) => covers)).toEqual([
        expect.stringContaining("make"),
        expect.stringContaining("git commit"),
      ]);
      expect((await guard.decide(line("make; git commit"))).status).toBe("approved");
      expect((await decisions(journal)).at(-1)).toMatchObject({ granted: given[0].id, alsoGranted: [given[1].id] });
      await revoke(journal, given[at].id, { now });
      expect((await attempt(line("make; git commit"))).status).toBe("waiting");
    },
  );

  test("cannot be revoked by a wrong id without an error", async () => {
    await expect(revoke(memoryJournal(), "none")).rejects.toMatchObject({ code: "closed" });
  });
});

describe("on a journal that an inbox server keeps, only the server is asked to write", () => {
  /** The server's side is the same store, reached without its `inbox`. */
  function served(store = memoryJournal()) {
    const taken = (writing) =>
      writing.then(
        () => true,
        () => false,
      );
    const inbox = {
      answer: vi.fn((ref, reply) => taken(answer(store, ref, reply, { by: "server" }))),
      withdraw: vi.fn((ref, note) => taken(withdraw(store, ref, { by: "server", note }))),
      revoke: vi.fn((id, note) => revoke(store, id, { by: "server", note })),
      review: vi.fn(async () => false),
    };
    return { store, inbox, journal: { ...store, inbox } };
  }

  test.each([
    [
      "an answer",
      (journal, ref) => answer(journal, ref, { value: false, note: "No." }),
      { type: "answered", value: false },
    ],
    ["a cancel", (journal, ref) => answer(journal, ref, { cancel: true, note: "No." }), { type: "cancelled" }],
    ["a withdrawal", (journal, ref) => withdraw(journal, ref, { note: "No." }), { type: "withdrawn" }],
  ])("%s", async (_, settle, decision) => {
    const { store, journal } = served();
    await settle(journal, await raise(store));
    expect(await decisions(store)).toMatchObject([{ ...decision, by: "server", note: "No." }]);
  });

  test("and an answer that it does not take is an error", async () => {
    const { store, journal, inbox } = served();
    const ref = await raise(store);
    inbox.answer.mockImplementation(() => withdraw(store, ref).then(() => false));
    await expect(answer(journal, ref, yes)).rejects.toMatchObject({ code: "closed" });
  });

  test("an expiry", async () => {
    const { store, journal, inbox } = served();
    const ref = await raise(store, must({ hold: { deadline: "1m" } }), { now: () => 0 });
    await expect(answer(journal, ref, yes)).rejects.toThrow();
    expect(inbox.review.mock.calls).toEqual([[ref]]);
  });

  test("a grant's use, and its revocation", async () => {
    const { store, journal, inbox } = served();
    const { attempt } = guarding({ deploy: "SHOULD" }, { journal });
    const { ref } = await attempt();
    expect(inbox.review).not.toHaveBeenCalled();
    await answer(journal, ref, { value: true, grant: "conversation" });
    const next = await attempt({ id: "2" });
    expect([next.status, inbox.review.mock.calls[0]]).toEqual(["waiting", [next.ref]]);
    await revoke(journal, ref);
    expect((await store.read(0)).at(-1)).toMatchObject({ type: "revoked", by: "server" });
  });
});
