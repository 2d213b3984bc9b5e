// @module-tag chromium
import { describe, expect, test } from "vitest";
import { ask, click, example, hostFiles, live, outcome, press, useTabs } from "../../../tests/support/pages.ts";

const selected = (letter) => expect.objectContaining({ selected: letter });
const FORM = { ticket: "OPS-7", replicas: 5, share: 0.1, strategy: "blue-green", notify: false };

// Each row: the example, the keys that answer it, the clicks that do, and its outcome. An array is text to type.
const STOPS = [
  ["validation", ["b", "Enter"], [1, "Continue"], selected("B")],
  ["analysis", ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"], [2, "Continue"], selected("C")],
  ["plan-review", ["Space", "Tab", "Enter"], [0, "Continue"], selected("A")],
  ["phase-transition", ["A", "Enter"], [0, "Continue"], selected("A")],
  [
    "diagnostic",
    ["?", ["Use NTP"], "Enter"],
    [3, ["Use NTP"], "Continue"],
    expect.objectContaining({ selected: "free", freeText: "Use NTP" }),
  ],
  [
    "decomposition",
    ["b", "Enter", "c", "Enter"],
    [1, "Continue", 2, "Continue"],
    expect.objectContaining({ selected: "B", modification: expect.anything() }),
  ],
  ["must", [["discard"], "Enter"], [["discard"], "Continue"], true],
  ["must", ["Tab", "Tab", "Enter"], ["Decline"], "blocked"],
  ["should", ["Enter"], ["Yes"], true],
  ["should", ["n", "Enter"], ["No"], false],
  ["should-menu", ["b", "Enter"], [1, "Continue"], "commit"],
  ["may", ["Enter"], ["No"], false],
  ["may", ["ArrowLeft", "Space"], ["Yes"], true],
  ["choice", ["b", "Enter"], [1, "Continue"], "production"],
  ["choice", ["Tab", "Tab", "Tab", "Enter"], ["Cancel"], "cancelled"],
  [
    "multi-choice",
    ["ArrowDown", "Space", "d", "Space", "Enter"],
    [1, 3, "Continue"],
    ["Portland, Oregon", "São Paulo"],
  ],
  ["free-text", [["v1.2.3"], "Enter"], [["v1.2.3"], "Continue"], "v1.2.3"],
  ["confirm", ["Tab", "Enter"], ["Yes"], true],
  ["file-select", [["store"], "ArrowDown", "Space", "Enter"], [2, "Continue"], ["src/limits/store.ts"]],
];

describe("each kind of stop", () => {
  const open = useTabs(hostFiles);

  async function answerEach(step, column) {
    const page = await open();
    await page.setViewportSize({ width: 1280, height: 1600 });
    for (const row of STOPS) {
      await ask(page, example(row[0]));
      for (const action of row[column]) await step(page, action);
      expect.soft(await outcome(page), row[0]).toEqual(row[3]);
    }
  }

  test("is answered by keyboard alone", () =>
    answerEach(async (page, key) => {
      await live(page).waitFor();
      await (Array.isArray(key) ? page.keyboard.type(key[0]) : press(page, key));
    }, 1));

  test("is answered by mouse", () =>
    answerEach(async (page, target) => {
      if (typeof target === "number") await live(page).locator("label").nth(target).click();
      else if (typeof target === "string") await click(page, target);
      else await live(page).getByRole("textbox").fill(target[0]);
    }, 2));

  test("a form is answered by keyboard alone", async () => {
    const page = await open();
    await ask(page, example("parameter-form"));
    await page.keyboard.type("OPS-7");
    await press(page, "Tab", "5", "Tab", "Tab", "ArrowDown", "Tab", "ArrowDown", "Tab", "Enter", "Enter");
    expect(await outcome(page)).toEqual(FORM);
  });

  test("a form is answered by mouse, with a way back from its review", async () => {
    const page = await open();
    await ask(page, example("parameter-form"));
    await page.getByLabel("Change ticket").fill("OPS-7");
    await page.getByLabel("Strategy").selectOption("blue-green");
    await page.getByLabel("Notify").selectOption("No");
    await click(page, "Review");
    const review = page.getByRole("group", { name: "Check your answers" }).locator("dd");
    expect(await review.allTextContents()).toEqual(["OPS-7", "3", "0.1", "blue-green", "No"]);
    await click(page, "Back");
    await page.getByLabel("Replicas").fill("5");
    await click(page, "Review");
    await click(page, "Continue");
    expect(await outcome(page)).toEqual(FORM);
  });

  test("a MUST holds while its check fails, and can be retried", async () => {
    const page = await open();
    await page.evaluate(() => {
      const check = () => window.fixed === true;
      const must = hp.createHoldpoint({ host }).must({ id: "merge-tests", condition: "tests pass", check });
      window.outcome = must.then(() => replies.length);
    });
    await live(page).waitFor();
    await press(page, "r", "Enter");
    await live(page).waitFor();
    await page.evaluate(() => Object.assign(window, { fixed: true }).fixed);
    await press(page, "r", "Enter");
    expect(await outcome(page)).toBe(2);
  });

  test.each(["ems-status", "info-only"])("%s is shown and never waits", async (name) => {
    const page = await open();
    await page.evaluate((spec) => window.ask(spec), example(name));
    expect(await outcome(page)).toBeNull();
    expect(await page.getByRole("heading", { level: 2 }).textContent()).toBe(example(name).title);
    expect(
      await page
        .getByRole(name === "ems-status" ? "meter" : "table")
        .first()
        .isVisible(),
    ).toBe(true);
    expect(await page.locator("form").count()).toBe(0);
  });
});
