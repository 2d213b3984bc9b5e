// @module-tag chromium
import { describe, expect, test } from "vitest";
import {
  ask,
  click,
  example,
  hostFiles,
  live,
  outcome,
  press,
  replies,
  useTabs,
} from "../../../tests/support/pages.ts";

const title = (page) => live(page).getByRole("heading", { level: 2 }).textContent();

/** Each question comes up exactly where the one before it was. */
async function askTwiceInPlace(page, spec) {
  await page.evaluate(async (spec) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".hp-live { position: fixed; inset: 0 0 auto; z-index: 1 }");
    document.adoptedStyleSheets.push(sheet);
    const ctx = hp.createHoldpoint({ host });
    for (const question of ["First?", "Second?"]) ctx.ask({ ...spec, question });
  }, spec);
  await live(page).waitFor();
}

describe("the host", () => {
  const open = useTabs(hostFiles);

  test("can be called with only a prompt, which has crossed as JSON", async () => {
    const page = await open();
    await page.evaluate(() => {
      const mounted = hp.domHost(app);
      const host = (prompt) => mounted(JSON.parse(JSON.stringify(prompt)));
      window.ask({ kind: "confirm", question: "Ship?" }, { host });
    });
    await click(page, "Yes");
    expect(await outcome(page)).toBe(true);
  });

  test("does not submit on the Enter that ends a composition", async () => {
    const page = await open();
    await ask(page, { kind: "freeText", question: "City?" });
    const input = await page.context().newCDPSession(page);
    await input.send("Input.imeSetComposition", { text: "とうきょう", selectionStart: 5, selectionEnd: 5 });
    await press(page, "Enter");
    await input.send("Input.insertText", { text: "東京" });
    // As Safari sends it, after the composition has ended.
    await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
    expect(await replies(page)).toEqual([]);
    await press(page, "Enter");
    expect(await outcome(page)).toBe("東京");
  });

  test.each(["quick", "slow"])("takes a %s double click as one answer", async (pace) => {
    const page = await open();
    await askTwiceInPlace(page, { kind: "confirm" });
    await click(page, "Yes");
    if (pace === "slow") await page.getByText("Second?").waitFor();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    expect(await title(page)).toBe("Second?");
    expect(await replies(page)).toHaveLength(1);
    await page.mouse.down();
    await page.mouse.up();
    expect(await replies(page)).toEqual(Array(2).fill({ value: true, via: "web" }));
  });

  test.each([
    { kind: "confirm", default: true },
    { kind: "freeText", default: "yes" },
    { kind: "choice", options: ["a", "b"], default: "a" },
  ])("takes a held Enter as one answer to %o", async (spec) => {
    const page = await open();
    await askTwiceInPlace(page, spec);
    await page.keyboard.down("Enter");
    await page.getByText("Second?").waitFor();
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    expect(await replies(page)).toHaveLength(1);
    await press(page, "Enter");
    expect(await replies(page)).toHaveLength(2);
  });

  test("does not let a double click or a held Enter pass a form's review", async () => {
    const page = await open();
    await ask(page, { kind: "parameterForm", question: "Size?", fields: [{ name: "n", type: "integer", default: 1 }] });
    await page.keyboard.down("Enter");
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await click(page, "Back");
    await page.getByRole("button", { name: "Review" }).click();
    await page.getByRole("button", { name: "Continue" }).hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    expect(await replies(page)).toEqual([]);
  });

  test("ignores a click or a tap on any button until the stop has settled", async () => {
    const page = await open();
    await page.evaluate(() => Object.assign(clock, { step: 0 }));
    await ask(page, example("must"));
    await page.keyboard.type("discard");
    for (const name of ["Continue", "Decline", "Cancel"]) await click(page, name);
    expect(await replies(page)).toEqual([]);
    expect(await live(page).getByRole("alert").textContent()).toContain("too soon");
    await page.evaluate(() => Object.assign(clock, { now: clock.now + 400 }));
    await click(page, "Continue");
    expect(await outcome(page)).toBe(true);
  });

  test.each(["page", "panel"])(
    "scrolls a %s to a control that is out of view, and only then answers",
    async (scroller) => {
      const page = await open();
      if (scroller === "panel")
        await page.evaluate(() => void Object.assign(app.style, { height: "300px", overflow: "auto" }));
      await ask(page, { ...example("should"), blocks: [{ block: "paragraph", text: "line\n".repeat(100) }] });
      await press(page, "ArrowDown", "ArrowUp", "Space");
      const bottom = await page.evaluate(() => Math.min(innerHeight, app.getBoundingClientRect().bottom));
      let presses = 0;
      for (; (await page.getByRole("button", { name: "Yes" }).boundingBox()).y >= bottom; presses++)
        await press(page, "Enter");
      expect([presses > 1, await replies(page)]).toEqual([true, []]);
      await press(page, "Enter");
      expect(await replies(page)).toEqual([{ default: true, via: "web" }]);
    },
  );

  test("keeps every letter that is typed at a control out of view", async () => {
    const page = await open();
    await ask(page, { ...example("confirm"), blocks: [{ block: "paragraph", text: "line\n".repeat(100) }] });
    await press(page, "m", "y", "Enter");
    expect([await live(page).getByRole("status").textContent(), await replies(page)]).toEqual(["Typed: my", []]);
  });

  test("shows a second menu in view, with a way back to the first", async () => {
    const page = await open();
    await page.setViewportSize({ width: 390, height: 700 });
    await ask(page, example("decomposition"));
    await live(page).locator("label").nth(1).click();
    await click(page, "Continue");
    const back = await live(page).getByRole("button", { name: "Back" }).boundingBox();
    const question = await live(page).getByText("What would you like to change?").boundingBox();
    expect([question.y >= 0, back.y + back.height <= 700]).toEqual([true, true]);
    await click(page, "Back");
    await live(page).waitFor();
    await press(page, "a", "Enter");
    expect(await outcome(page)).not.toHaveProperty("modification");
    await expect
      .poll(() => page.locator(".hp-status").allTextContents())
      .toEqual(["Answered", "Went back", "Answered"]);
  });

  describe("shows how a stop ended", () => {
    const ending = (page) => expect.poll(() => page.locator(".hp-ending > *").allInnerTexts());

    test("when a MUST is refused, with the note", async () => {
      const page = await open();
      await ask(page, example("must"));
      await click(page, "Add a note");
      await page.keyboard.type("Not before Monday.");
      await click(page, "Decline");
      await ending(page).toEqual(["✕ Declined", "Note: Not before Monday."]);
    });

    test("when a reply is refused for the tenth time", async () => {
      const page = await open();
      await page.evaluate(() => {
        const validate = () => ({ issues: [{ message: "Taken." }] });
        window.ask({ kind: "freeText", question: "Name?", default: "api", validate: { "~standard": { validate } } });
      });
      for (let count = 0; count < 10; count++) await click(page, "Continue");
      expect(await outcome(page)).toBe("suspended");
      await ending(page).toEqual(["✕ Not accepted", "api", expect.stringMatching(/^Taken\. .* left pending/)]);
    });

    test("when it is answered elsewhere", async () => {
      const page = await open();
      await page.evaluate((spec) => {
        window.journal = hp.memoryJournal();
        window.ask(spec, { journal });
      }, example("should-menu"));
      await live(page).waitFor();
      await page.evaluate(async () => {
        const [{ ref }] = await hp.pending(journal);
        await hp.answer(journal, ref, { value: "commit" }, { by: "ops", note: "All reviewed." });
      });
      await ending(page).toEqual(["Answered", "Commit them", "Answered elsewhere, by ops.", "Note: All reviewed."]);
    });
  });

  test("queues prompts, and retires those that are aborted", async () => {
    const page = await open();
    await page.evaluate(() => {
      window.stops = ["A?", "B?", "C?", "D?"].map((question) => {
        const controller = new AbortController();
        const asked = hp.createHoldpoint({ host, signal: controller.signal }).ask({ kind: "confirm", question });
        return { controller, ending: asked.catch(({ code }) => code) };
      });
    });
    expect(await title(page)).toBe("A?");
    await page.evaluate(() => [stops[1].controller.abort(), stops[0].controller.abort()]);
    await click(page, "No");
    await click(page, "Yes");
    const endings = await page.evaluate(() => Promise.all(stops.map(({ ending }) => ending)));
    expect(endings).toEqual(["suspended", "suspended", false, true]);
    await page.locator(".hp-live").waitFor({ state: "detached" });
    expect(await page.locator("summary").allTextContents()).toEqual([
      "?A?Left pending",
      "?C?✕ DeclinedNo",
      "?D?✓ ConfirmedYes",
    ]);
  });

  test("keeps a history that can be opened, with a line for a skip", async () => {
    const page = await open();
    await page.evaluate((spec) => window.ask(spec), example("info-only"));
    await ask(page, example("should"));
    expect(await page.getByRole("table").isVisible()).toBe(true);
    await click(page, "No");
    await outcome(page);
    expect(await page.locator(".hp-notice").textContent()).toBe("QA verification: skipped by user");
    expect(await page.locator("details[open]").count()).toBe(0);
    await press(page, "Enter");
    expect(await page.getByText(example("should").risk).isVisible()).toBe(true);
  });

  test("leaves the focus with someone who is typing elsewhere", async () => {
    const page = await open();
    await page.evaluate(() => document.body.appendChild(document.createElement("textarea")).focus());
    await ask(page, example("should"));
    await press(page, "Enter");
    expect(await replies(page)).toEqual([]);
    expect(await page.locator("body > textarea").inputValue()).toBe("\n");
  });

  test("with focus off, keeps the focus once the person has come to it", async () => {
    const page = await open();
    await page.evaluate(async (spec) => {
      const ctx = hp.createHoldpoint({ host: hp.domHost(app, { focus: false }) });
      window.outcome = ctx.ask(spec).then(() => ctx.ask({ kind: "confirm", question: "Go?", default: true }));
    }, example("free-text"));
    await live(page).waitFor();
    expect(await page.locator(":focus").count()).toBe(0);
    await page.getByRole("textbox").fill("v1.2.");
    await press(page, "Enter");
    await page.locator("[aria-invalid=true]").waitFor();
    await press(page, "3", "Enter");
    await page.getByText("Go?").waitFor();
    await press(page, "Enter");
    expect(await outcome(page)).toBe(true);
  });

  test("works in a shadow root, themed from outside, and says who answered", async () => {
    const page = await open();
    await page.evaluate((spec) => {
      const element = document.body.appendChild(document.createElement("div"));
      element.style.setProperty("--holdpoint-accent", "rgb(1, 2, 3)");
      const host = hp.domHost(element.attachShadow({ mode: "open" }), { by: "ops" });
      window.outcome = hp.createHoldpoint({ host }).stop(spec);
    }, example("should"));
    const yes = page.getByRole("button", { name: "Yes" });
    expect(await yes.evaluate((button) => getComputedStyle(button).backgroundColor)).toBe("rgb(1, 2, 3)");
    expect(await page.evaluate(() => document.adoptedStyleSheets.length)).toBe(0);
    await press(page, "Enter");
    expect(await outcome(page)).toMatchObject({ value: true, by: "ops" });
  });

  test("says so when it is given no element", async () => {
    const page = await open();
    await expect(page.evaluate(() => hp.domHost(null))).rejects.toThrow("domHost needs an element");
  });
});
