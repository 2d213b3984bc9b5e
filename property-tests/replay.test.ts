import * as fc from "fast-check";
import { expect, test } from "vitest";
import { answer, memoryJournal, pending, run } from "../src/index.ts";

/** What a workflow can do. Names repeat, so the same stop is often met twice. */
const ACTIONS = {
  ask: (ctx, id, key) => ctx.ask({ kind: "freeText", id, key, question: "Name?" }),
  should: (ctx, id, key) => ctx.should({ id, key, action: "Verify" }),
  must: (ctx, id, key) => ctx.must({ id, key, condition: "x", phrase: "go", confirm: true, check: () => true }),
  split: async (ctx, id, key) =>
    (await ctx.breakpoint({ type: "decomposition", id, key, title: "Split", data: {} })).modification,
  show: (ctx, id, key) => ctx.breakpoint({ type: "info-only", id, key, title: "Note", data: {} }),
};
const action = fc.record({
  does: fc.constantFrom(...Object.keys(ACTIONS), "step", "step"),
  id: fc.constantFrom("a", "b"),
});
const branches = fc.array(fc.array(action, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 3 });

function workflowOf(plan, ran) {
  async function branch(ctx, actions, key) {
    const values = [];
    for (const [index, { does, id }] of actions.entries()) {
      const work = () => {
        ran.push(`${key}.${index}`);
        return values.length + JSON.stringify(values).length;
      };
      values.push(await (does === "step" ? ctx.step(id, work, { key, input: values }) : ACTIONS[does](ctx, id, key)));
    }
    return values;
  }
  return async (ctx) => [
    await Promise.all(plan.map((actions, index) => branch(ctx, actions, `branch-${index}`))),
    ctx.skips().length,
  ];
}

/** A person whose answer depends on the request alone, and differs between its occurrences. */
function person(journal) {
  const reruns = [];
  async function replyTo(ref) {
    const request = (await journal.read(0)).find((record) => record.ref === ref);
    const { id, key, occurrence, part, spec } = request;
    if (spec.kind === "choice") {
      reruns.push(ref);
      return { value: "rerun" };
    }
    if (spec.kind) return { value: `${id} ${key} ${occurrence}` };
    if (spec.type) return { value: part === "answer" ? "B" : "ABCD"[occurrence % 4] };
    return { value: part === "phrase" ? "go" : spec.tier === "MUST" || occurrence % 2 === 0 };
  }
  return { replyTo, reruns, host: async ({ ref, expects }) => (expects === "none" ? {} : replyTo(ref)) };
}

/** A process that dies at one of its appends, just before the record is durable or just after. */
function dying(journal, { after, written }) {
  let left = after;
  return {
    ...journal,
    async append(record) {
      if (left-- > 0) return journal.append(record);
      if (left === -1 && written) await journal.append(record);
      throw new Error("killed");
    },
  };
}

const event = fc.oneof(
  fc.record({ is: fc.constant("run"), live: fc.boolean() }),
  fc.record({ is: fc.constant("crash"), live: fc.boolean(), after: fc.nat(6), written: fc.boolean() }),
  fc.record({ is: fc.constant("answer"), which: fc.nat() }),
);

test("any interleaving of runs, crashes and answers gives the result of an uninterrupted run", async () => {
  await fc.assert(
    fc.asyncProperty(branches, fc.array(event, { maxLength: 12, size: "max" }), async (plan, events) => {
      const once = [];
      const clean = memoryJournal();
      const expected = await run(workflowOf(plan, once), { journal: clean, host: person(clean).host });
      expect(expected.status).toBe("done");

      const ran = [];
      const journal = memoryJournal();
      const { host, replyTo, reruns } = person(journal);
      const workflow = workflowOf(plan, ran);
      for (const each of events) {
        if (each.is === "answer") {
          const open = await pending(journal);
          const ref = open[each.which % open.length]?.ref;
          if (ref) await answer(journal, ref, await replyTo(ref));
          continue;
        }
        const options = {
          journal: each.is === "crash" ? dying(journal, each) : journal,
          host: each.live ? host : undefined,
        };
        await run(workflow, options).catch((error) => expect(error.message).toContain("killed"));
      }

      expect(await run(workflow, { journal, host })).toEqual(expected);
      expect(await run(workflow, { journal })).toEqual(expected);
      expect(await pending(journal)).toEqual([]);
      expect(new Set(ran)).toEqual(new Set(once));
      expect(ran.length - once.length).toBeLessThanOrEqual(new Set(reruns).size);
      const answers = (records) => records.filter(({ type, value }) => type === "answer" && value !== "rerun").length;
      expect(answers(await journal.read(0)), "nothing is answered twice").toBe(answers(await clean.read(0)));
    }),
  );
});
