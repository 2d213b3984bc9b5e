import { HoldpointError } from "../common/error.ts";
import { run } from "../engine/run.ts";
import { answer } from "../inbox/answer.ts";
import { pending } from "../inbox/pending.ts";
import { type Cases, handles, same } from "./journal-conformance-case.ts";

const question = { kind: "choice", id: "env", question: "Deploy where?", options: ["staging", "production"] } as const;

export const runCases: Cases = {
  async "a run suspends, is answered from elsewhere and goes on, with each step run once"(open) {
    const steps: string[] = [];
    const pass = async (): Promise<unknown> =>
      run(
        async (ctx) => {
          const built = await ctx.step("build", () => steps.push("build"));
          const place = await ctx.ask(question);
          await ctx.step("deploy", () => steps.push(place));
          return { built, place };
        },
        { journal: await open() },
      ).then((result) => (result.status === "done" ? result.value : result.status));

    same(await pass(), "suspended", "the first pass");
    same(await pass(), "suspended", "a pass before the answer");
    const requests = await pending(await open());
    same(
      requests.map(({ id }) => id),
      ["env"],
      "the pending requests",
    );
    for (const { ref } of requests) await answer(await open(), ref, { value: "staging" }, { by: "ops" });
    same(await pass(), { built: 1, place: "staging" }, "the pass after the answer");
    same(await pass(), { built: 1, place: "staging" }, "a replay");
    same(steps, ["build", "staging"], "the steps that ran");
    same(await pending(await open()), [], "the pending requests at the end");
  },

  async "of people answering at once, one wins and the others are told who"(open) {
    await run((ctx) => ctx.ask(question), { journal: await open() });
    const [{ ref } = { ref: "" }] = await pending(await open());
    const told = await Promise.all(
      (await handles(open, 6)).map((journal, index) =>
        answer(journal, ref, { value: "staging" }, { by: `team-${index}` }).then(
          () => "won",
          (thrown) => (thrown instanceof HoldpointError && thrown.code === "closed" ? thrown.by : String(thrown)),
        ),
      ),
    );
    const winner = told.indexOf("won");
    same(
      told,
      told.map((_, index) => (index === winner ? "won" : `team-${winner}`)),
      "what each was told",
    );
  },

  async "a second runner is told that the journal is busy"(open) {
    const second = async (): Promise<string> => (await run(async () => {}, { journal: await open() })).status;
    const first = await run(second, { journal: await open() });
    same(first.status === "done" && first.value, "busy", "the status during another run");
    same(await second(), "done", "the status after it");
  },
};
