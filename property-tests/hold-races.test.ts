// Real processes race, and some are killed. The journal is then judged from its raw records, without our own fold.
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Guard } from "../src/guard/guard.ts";
import { answer, createHoldpoint, decisions } from "../src/index.ts";
import { fileJournal } from "../src/journal/stores/file/journal.ts";
import { postgresJournal } from "../src/postgres.ts";
import { POSTGRES, scratchDatabase } from "../tests/support/database.ts";
import { dist, journalPath, READY, startScript, together } from "../tests/support/journals.ts";

const STORES = {
  async file() {
    const path = journalPath();
    const opening = `const journal = (await import(${dist("node")})).fileJournal(${JSON.stringify(path)});`;
    return { journal: fileJournal(path), opening };
  },
  async Postgres() {
    const { pool, schema } = await scratchDatabase();
    const opening = `const pool = new (await import("pg")).default.Pool({ connectionString: ${JSON.stringify(POSTGRES)} });
      const journal = (await import(${dist("postgres")})).postgresJournal(pool, "run", { schema: "${schema}" });`;
    return { journal: postgresJournal(pool, "run", { schema }), opening };
  },
};

/** Runs each body in a process of its own, all at once. The first is killed once it has printed `killAfter` lines. */
async function race(opening, bodies, killAfter) {
  const scripts = bodies.map((body) =>
    startScript(`import * as hp from ${dist("index")}; ${opening} ${READY} ${body}; process.exit();`),
  );
  await together(scripts);
  const early = [];
  while (early.length < killAfter) early.push(await scripts[0].line());
  await scripts[0].kill();
  const printed = await Promise.all(scripts.map((script) => script.rest()));
  return [...early, ...printed.flat()].filter(Boolean);
}

for (const [store, open] of Object.entries(STORES)) {
  describe(`on ${store}`, { tags: [store === "Postgres" ? "postgres" : "long"] }, () => {
    test("no yes lands after its deadline or short of its quorum, and none that was acknowledged is lost", async () => {
      const { journal, opening } = await open();
      const stops = fc.sample(fc.record({ quorum: fc.integer({ min: 1, max: 3 }), soon: fc.boolean() }), 30);
      stops[0].soon = true;
      const refs = [];
      for (const [key, { quorum, soon }] of stops.entries()) {
        // About half of the deadlines fall before or during the race.
        const deadline = soon ? new Date(Date.now() + (key - 4) * 250).toISOString() : "1h";
        const spec = {
          tier: "MUST",
          condition: "it is safe",
          key: `${key}`,
          hold: { quorum, deadline, except: ["author"] },
        };
        refs.push(
          (
            await createHoldpoint({ journal })
              .stop(spec)
              .catch((error) => error)
          ).ref,
        );
      }
      const voter = (names) => `for (const ref of ${JSON.stringify(refs)}) for (const by of ${JSON.stringify(names)}) {
        await hp.answer(journal, ref, { value: true }, { by }).then(() => console.log(ref + " " + by), ({ code }) => {
          if (!["closed", "refused", "expired"].includes(code)) console.log("failed: " + code);
        });
        await new Promise((resolve) => setTimeout(resolve, 20));
      }`;
      const acknowledged = await race(opening, [["qa"], ["lead", "author"], ["LEAD", "ops"]].map(voter), 4);

      const records = await journal.read(0);
      const yeses = records.filter(({ type }) => type === "answer" || type === "approval");
      expect(yeses.map(({ ref, by }) => `${ref} ${by}`)).toEqual(expect.arrayContaining(acknowledged));
      for (const { ref, hold } of records.filter(({ type }) => type === "request")) {
        const own = yeses.filter((each) => each.ref === ref);
        const people = new Set(own.map(({ by }) => by.toLowerCase()));
        expect(own.filter(({ at, by }) => at >= hold.expires || by === "author")).toEqual([]);
        expect([people.size, own.some(({ type }) => type === "answer")]).toEqual([
          own.length,
          own.length === hold.quorum,
        ]);
      }
      expect(new Set((await decisions(journal)).map(({ type }) => type))).toEqual(
        new Set(["approval", "answered", "expired"]),
      );
    });

    test("no call starts outside a grant's scope, or after its revocation", async () => {
      const { journal, opening } = await open();
      const write = (folder) => ({ file_path: `/shop/${folder}/a.ts`, content: "x" });
      const guard = new Guard({ policy: { Write: "SHOULD" }, journal, conversation: "chat" });
      const { ref } = await guard.decide({ id: "first", name: "Write", input: write("src") });
      await answer(journal, ref, { value: true, grant: "conversation" }, { by: "lead" });

      const inputs = fc.sample(fc.constantFrom("src", "src", "src/deep", "lib"), 24).map(write);
      const agent = (name, conversation) => `const { preToolUse } = await import(${dist("claude")});
        const [hook] = preToolUse({ policy: { Write: "SHOULD" }, journal, conversation: "${conversation}" }).hooks;
        for (const [index, tool_input] of ${JSON.stringify([write("src"), ...inputs])}.entries()) {
          const event = { hook_event_name: "PreToolUse", tool_name: "Write", tool_input, tool_use_id: "${name}" + index };
          const { hookSpecificOutput } = await hook(event, "", { signal: new AbortController().signal });
          console.log(hookSpecificOutput.permissionDecision + " ${conversation} " + tool_input.file_path);
        }`;
      const revoker = `while ((await journal.read(0)).filter(({ type }) => type === "step-done").length < 3);
        await hp.revoke(journal, "${ref}")`;
      const told = await race(opening, [agent("a", "chat"), agent("b", "chat"), agent("c", "other"), revoker], 6);

      expect(new Set(told.filter((line) => line.startsWith("allow")))).toEqual(new Set(["allow chat /shop/src/a.ts"]));
      const types = (await journal.read(0)).map(({ type }) => type);
      expect(types.lastIndexOf("step-started")).toBeLessThan(types.indexOf("revoked"));
    });
  });
}
