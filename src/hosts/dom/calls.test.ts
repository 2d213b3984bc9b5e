// @module-tag chromium
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { click, hostFiles, live, overflowing, useTabs, violations } from "../../../tests/support/pages.ts";
import { Guard } from "../../guard/guard.ts";
import { grants, memoryJournal } from "../../index.ts";

describe("the card", () => {
  const open = useTabs(hostFiles);

  /** Holds a call here, and asks about it in a page the size of a phone. */
  async function holding(name, input, editing = true) {
    const page = await open();
    await page.setViewportSize({ width: 390, height: 844 });
    const journal = memoryJournal();
    const host = (prompt) =>
      page
        .evaluate((json) => host(JSON.parse(json), { signal: new AbortController().signal }), JSON.stringify(prompt))
        .catch(() => ({ defer: true }));
    const guard = new Guard({ policy: { [name]: "SHOULD" }, journal, conversation: "chat" });
    const result = guard.run({ id: "1", name, input }, (given) => given, { editing, host });
    await live(page).waitFor();
    return { page, host, journal, result, field: live(page).getByRole("textbox") };
  }

  test.each([
    ["Bash", { command: "ls -l" }, "Run ls -l", ["ls -l", "ls -l"]],
    ["Bash", { command: "echo `id`" }, "Run `echo `id``", []],
    ["spawn", { line: "echo `id`" }, 'Run spawn (line: "echo `id`")', []],
  ])("draws the summary of %s %j with no backtick of its own lost", async (name, input, title, codes) => {
    const card = live((await holding(name, input)).page);
    expect(await card.locator("h2, .hp-question").allTextContents()).toEqual([title, `${title}?`]);
    expect(await card.locator(":is(h2, .hp-question) code").allTextContents()).toEqual(codes);
  });

  test("a call that comes straight after a reply is not approved by an Enter too many", async () => {
    const { page, host, result } = await holding("build", {});
    await page.keyboard.press("Enter");
    await result;
    await page.evaluate(() => Object.assign(clock, { step: 0 }));
    const guard = new Guard({ policy: { wipe: "SHOULD" }, journal: memoryJournal() });
    const next = guard.run({ id: "2", name: "wipe", input: {} }, () => "ran", { host });
    await live(page).getByText("wipe").first().waitFor();
    await page.evaluate(() => Object.assign(clock, { step: 1000 }));
    await page.keyboard.press("Enter");
    await click(page, "No");
    expect([(await result).value, (await next).status]).toEqual([{}, "refused"]);
  });

  test.each([
    ["CRLF", "one\r\ntwo\r\n", "one\r\ntwo\r\nx\r\ny"],
    ["mixed line ends and hidden characters", "a\r\n\tb\u202e\x1b[0m\\x1B\n", "a\r\n\tb\u202e\x1b[0m\\x1B\nx\ny"],
    ["a line break added to one line", "ls ", "ls x\ny"],
  ])("an edit keeps %s, and every other argument", async (_, command, expected) => {
    const other = { description: "a\r\nb\u202e\\n" };
    const { page, result } = await holding("Bash", { command, ...other });
    await click(page, "Edit first…");
    await page.keyboard.insertText("x\ny");
    await click(page, "Continue");
    expect(await live(page).locator("h2").textContent()).toMatch(/^Edited: Run/);
    await click(page, "Yes");
    expect((await result).value).toEqual({ command: expected, ...other });
  });

  test("an edit that the tool refuses comes back as it was typed", async () => {
    const editing = v.object({ target: v.picklist(["staging", "canary"]) });
    const { page, field, result } = await holding("deploy", { target: "staging" }, editing);
    await click(page, "Edit first…");
    await field.fill("mars");
    await click(page, "Continue");
    await click(page, "Yes");
    await live(page).getByText("do not fit the tool").waitFor();
    expect(await field.inputValue()).toBe("mars");
    await field.fill("canary");
    await click(page, "Continue");
    await click(page, "Yes");
    expect((await result).value).toEqual({ target: "canary" });
  });

  test("a grant shows its scope, and has no length chosen", async () => {
    const { page, journal, result } = await holding("deploy", { target: "staging" });
    await click(page, "Yes, and calls like it…");
    await live(page).getByText("also approves any call to deploy in this conversation").waitFor();
    expect(await live(page).getByRole("button").allInnerTexts()).toEqual(["Approve", "Back", "Add a note"]);
    await click(page, "Approve");
    expect(await grants(journal)).toEqual([]);
    await live(page).getByText("Yes, for an hour").click();
    await click(page, "Approve");
    await result;
    expect(await grants(journal)).toHaveLength(1);
  });

  test.each(["light", "dark"])("code, diffs and each step fit a phone and pass axe in the %s theme", async (theme) => {
    const edit = { file_path: "src/a.ts", old_string: `keep\nold ${"x".repeat(90)}\n`, new_string: "keep\nnew\n" };
    const { page } = await holding("Edit", edit);
    await page.emulateMedia({ colorScheme: theme });
    const check = async () => expect([await violations(page), await overflowing(page)]).toEqual([[], []]);
    await check();
    // One block, in which a line that wraps starts in the same column as the others.
    expect(await page.locator(".hp-lines").count()).toBe(1);
    const starts = await page.locator(".hp-lines code").evaluateAll((lines) => lines.map((line) => line.offsetLeft));
    expect(new Set(starts).size).toBe(1);
    await click(page, "Edit first…");
    await live(page).getByText("All arguments, as JSON").click();
    await click(page, "Continue");
    await check();
    await live(page).getByRole("textbox").fill('{ "file_path": "a.ts", "content": "one\\ntwo" }');
    await click(page, "Continue");
    await check();
    await click(page, "No, because…");
    await check();
  });

  test("shows a counted yes, someone who cannot count, a withdrawal and an expiry for what they are", async () => {
    const page = await open();
    await page.evaluate(() => {
      const journal = hp.memoryJournal();
      const host = hp.domHost(app, { by: "lead" });
      const raise = (id, hold) =>
        hp
          .createHoldpoint({ host, journal, now: () => Date.now() + window.ahead })
          .stop({ tier: "MUST", id, condition: "it is signed off", hold })
          .catch(({ code }) => code);
      Object.assign(window, { journal, raise, ahead: 0 });
      raise("gate-two", { approvers: ["lead", "ops"], quorum: 2 });
    });
    const ending = (text) => page.locator(".hp-ending", { hasText: text }).waitFor();
    await click(page, "Yes");
    await ending(/^Waiting for others.*not approved yet.*1 more person, out of: ops/);
    expect(await page.evaluate(() => raise("gate-ops", { approvers: ["ops"] }))).toBe("suspended");
    await ending(/^Left pending"lead" is not one of its approvers.*out of: ops/);
    expect(await page.locator(".hp-card").count()).toBe(2);
    await page.evaluate(() => void raise("gate-hour", { deadline: "1h" }));
    await live(page).waitFor();
    await page.evaluate(async () => hp.withdraw(journal, (await hp.pending(journal)).at(-1).ref, { by: "ops" }));
    await ending(/^Withdrawn.*by ops/);
    await page.evaluate(() => void raise("gate-late", { deadline: "1h" }));
    await live(page).waitFor();
    await page.evaluate(() => Object.assign(window, { ahead: 7_200_000 }));
    await ending(/^✕ Expired/);
  });

  test("takes no default from an Enter that was meant for a request which someone else answered", async () => {
    const page = await open();
    await page.evaluate(() => {
      const journal = hp.memoryJournal();
      const ctx = hp.createHoldpoint({ host, journal });
      const second = ctx.should({ id: "soak", action: "Soak" }).then(() => ctx.should({ id: "wipe", action: "Wipe" }));
      Object.assign(window, { journal, second });
    });
    await live(page).getByText("Soak?").waitFor();
    await page.evaluate(async () => hp.answer(journal, (await hp.pending(journal))[0].ref, { value: true }));
    await live(page).getByText("Wipe?").waitFor();
    await expect
      .poll(
        async () => {
          await page.keyboard.press("Enter");
          return page.locator(".holdpoint").textContent();
        },
        { timeout: 20_000 },
      )
      .toContain("Type y or n");
    await click(page, "No");
    expect(await page.evaluate(() => second)).toBe(false);
  });
});
