// @module-tag chromium
import { describe, expect, test } from "vitest";
import { click, hostFiles, live, outcome, useTabs } from "../../../tests/support/pages.ts";
import { journalConformance } from "../../testing/index.ts";

/** A handle on a journal in the tab. Records cross as JSON text, so that nothing on the way reshapes them. */
async function handleIn(page, name) {
  const journal = await page.evaluateHandle((name) => hp.indexedDbJournal(name), name);
  return {
    read: async (after) => JSON.parse(await journal.evaluate(async (it, n) => JSON.stringify(await it.read(n)), after)),
    append: (record) => journal.evaluate((it, json) => it.append(JSON.parse(json)), JSON.stringify(record)),
    async lease() {
      const lease = await journal.evaluateHandle((it) => it.lease());
      if (await lease.evaluate((it) => it !== undefined))
        return { release: () => lease.evaluate((it) => it.release()) };
    },
  };
}

/** Asks, takes a step that counts its runs, and asks again. */
function startRelease(page, name) {
  return page.evaluate((name) => {
    const release = async (ctx) => {
      const region = await ctx.ask({ kind: "freeText", question: "Region?" });
      const builds = await ctx.step("build", () => {
        localStorage[name] = Number(localStorage[name] ?? 0) + 1;
        return localStorage[name];
      });
      return [region, builds, await ctx.ask({ kind: "confirm", question: "Ship?" })];
    };
    window.outcome = hp.run(release, { host, journal: hp.indexedDbJournal(name) });
  }, name);
}

async function answerRegion(page, region) {
  await live(page).getByRole("textbox", { name: "Region?" }).fill(region);
  await click(page, "Continue");
}

describe("the IndexedDB journal", () => {
  const open = useTabs(hostFiles);

  test("conforms, with its handles shared out between two tabs", async () => {
    const tabs = [await open(), await open()];
    let handles = 0;
    let journals = 0;
    const cases = journalConformance(() => {
      const name = `conformance-${journals++}`;
      const erase = (name) =>
        new Promise((deleted) => {
          indexedDB.deleteDatabase(`holdpoint:${name}`).onsuccess = () => deleted();
        });
      return { open: () => handleIn(tabs[handles++ % 2], name), erase: () => tabs[0].evaluate(erase, name) };
    });
    // An error loses its code on its way out of the tab, so a wait on a deleted database is tested within one, below.
    for (const { name, run } of cases.filter(({ name }) => !name.startsWith("a wait ends"))) {
      await expect.soft(run(), name).resolves.toBeUndefined();
    }
  });

  test("tells a watcher in one tab of an append in another", async () => {
    const [watcher, writer] = [await open(), await open()];
    await watcher.evaluate(() => {
      window.outcome = new Promise((resolve) => hp.indexedDbJournal("watched").watch(() => resolve("told")));
    });
    await (await handleIn(writer, "watched")).append({ v: 1, seq: 1 });
    expect(await outcome(watcher)).toBe("told");
  });

  test("lets a run go on after a reload, with no question or step repeated", async () => {
    const page = await open();
    await startRelease(page, "reload");
    await answerRegion(page, "north");
    await page.getByText("Ship?").waitFor();
    await page.reload();
    await startRelease(page, "reload");
    await click(page, "Yes");
    expect(await outcome(page)).toEqual({ status: "done", value: ["north", "1", true] });
    expect(await page.evaluate(() => [localStorage.reload, replies.length])).toEqual(["1", 1]);
  });

  test("lets one tab run and another answer, and the two agree", async () => {
    const [runner, other] = [await open(), await open()];
    await startRelease(runner, "tabs");
    await live(runner).waitFor();
    await startRelease(other, "tabs");
    expect(await outcome(other)).toEqual({ status: "busy" });

    await other.evaluate(async () => {
      const journal = hp.indexedDbJournal("tabs");
      hp.answer(journal, (await hp.pending(journal))[0].ref, host);
    });
    await answerRegion(other, "south");
    await runner.getByText("Ship?").waitFor();
    expect(await runner.locator(".hp-ending").textContent()).toContain("southAnswered elsewhere");
    await click(runner, "No");
    const result = { status: "done", value: ["south", "1", false] };
    expect(await outcome(runner)).toEqual(result);
    await startRelease(other, "tabs");
    expect(await outcome(other)).toEqual(result);
  });

  test("frees the lease of a tab that is closed", async () => {
    const [kept, closed] = [await open(), await open()];
    const journal = await handleIn(kept, "closed");
    await (await handleIn(closed, "closed")).lease();
    expect(await journal.lease()).toBeUndefined();
    await closed.close();
    await expect.poll(() => journal.lease()).toBeDefined();
  });

  test("stops a run whose database is deleted under it", async () => {
    const page = await open();
    await startRelease(page, "deleted");
    await live(page).waitFor();
    const error = await page.evaluate(() => {
      indexedDB.deleteDatabase("holdpoint:deleted");
      return window.outcome.catch(({ code, message }) => ({ code, message }));
    });
    expect(error).toEqual({ code: "storage", message: expect.stringContaining('the journal "deleted"') });
  });
});
