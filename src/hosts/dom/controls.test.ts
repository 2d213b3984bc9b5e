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

const TEXT = { kind: "freeText", question: "Name?" };
const FILES = Array.from({ length: 10_000 }, (_, index) => `src/file-${index}.ts`);
const error = (page) => live(page).getByRole("alert").textContent();
const focused = (page) => page.evaluate(() => document.activeElement.closest("label")?.textContent.trim());

describe("a control", () => {
  const open = useTabs(hostFiles);

  test.each([
    ["plan-review", [], "Nothing is"],
    ["plan-review", ["?", "Space"], "Nothing is typed"],
    ["confirm", [], "Type y or n"],
    ["must", ["Space"], "Nothing is typed"],
  ])("sends nothing for Enter alone on %s, and says why", async (name, keys, message) => {
    const page = await open();
    await page.setViewportSize({ width: 1280, height: 1600 });
    await ask(page, example(name));
    await press(page, ...keys, "Enter");
    expect(await error(page)).toContain(message);
    expect(await replies(page)).toEqual([]);
  });

  test("sends an untouched default as such, and anything else as a value", async () => {
    const page = await open();
    const choice = { kind: "choice", question: "Size?", options: ["S", "L"], default: "L" };
    const many = { ...choice, kind: "multiChoice", default: ["L"] };
    for (const [spec, keys, reply, value] of [
      [choice, [], { default: true }, "L"],
      [choice, ["ArrowUp"], { value: "S" }, "S"],
      [many, [], { default: true }, ["L"]],
      [many, ["ArrowDown", "Space"], { value: [] }, []],
      [{ ...TEXT, default: "a\tb" }, [], { default: true }, "a\tb"],
      [{ ...TEXT, minLength: 0 }, [], { value: "" }, ""],
      [{ kind: "confirm", question: "Go?", default: false }, [], { default: true }, false],
    ]) {
      await ask(page, spec);
      await press(page, ...keys, "Enter");
      expect([await outcome(page), (await replies(page)).at(-1)]).toEqual([value, { ...reply, via: "web" }]);
    }
  });

  test("keeps what was entered, and the note, when the reply is refused", async () => {
    const page = await open();
    await page.evaluate(() => {
      const validate = (value) => (value === "v1.2" ? { issues: [{ message: "That one exists." }] } : { value });
      window.ask({
        kind: "freeText",
        question: "What is the release called?",
        validate: { "~standard": { validate } },
      });
    });
    await click(page, "Add a note");
    await page.keyboard.type("for ops\nonly");
    const field = page.getByRole("textbox", { name: "What is the release called?" });
    await field.fill("v1.2");
    await press(page, "Enter");
    await page.locator("[aria-invalid=true]").waitFor();
    expect(await error(page)).toBe("That one exists.");
    await page.keyboard.type(".3");
    await press(page, "Enter");
    expect(await outcome(page)).toBe("v1.2.3");
    expect((await replies(page)).at(-1)).toEqual({ value: "v1.2.3", note: "for ops\nonly", via: "web" });
    await page.locator(".hp-said").waitFor();
    expect(await page.locator(".hp-card .hp-said").allTextContents()).toEqual(["v1.2.3"]);
  });

  test("Enter in a note never answers", async () => {
    const page = await open();
    await ask(page, example("should"));
    await click(page, "Add a note");
    await press(page, "n", "Enter", "Control+Enter");
    expect(await replies(page)).toEqual([]);
  });

  test("takes several lines, and Ctrl+Enter", async () => {
    const page = await open();
    await ask(page, { ...TEXT, multiline: true });
    await press(page, "a", "Enter", "b", "Control+Enter");
    expect(await outcome(page)).toBe("a\nb");
  });

  test("leaves no trace of a secret", async () => {
    const page = await open();
    await ask(page, { ...TEXT, secret: true });
    await page.locator("input[type=password]").fill("s3cret-token");
    await press(page, "Enter");
    expect(await outcome(page)).toBe("s3cret-token");
    await page.locator(".hp-ended").waitFor();
    expect(await page.content()).not.toContain("s3cret");
  });

  test("selects by a key of several letters", async () => {
    const page = await open();
    const options = ["S", "K", "SK"].map((key) => ({ key, label: `Option ${key}` }));
    await ask(page, { kind: "choice", question: "Which?", options });
    await press(page, "s", "k", "Enter");
    expect(await outcome(page)).toBe("Option SK");
  });

  test("puts a form's errors beside their fields, and takes any name for one", async () => {
    const page = await open();
    const fields = [
      { name: "constructor", type: "string", required: true },
      { name: "__proto__", type: "number", max: 2 },
    ];
    await ask(page, { kind: "parameterForm", question: "Réglages ?", fields }, { locale: "fr" });
    await press(page, "Tab", "3", "Enter");
    const errors = () => page.locator(".hp-field:has([aria-invalid=true]) .hp-error").allTextContents();
    expect(await errors()).toEqual([expect.stringMatching(/\w/), expect.stringContaining("3")]);
    await press(page, "x", "Tab", "1", ",", "5");
    expect(await errors()).toEqual([]);
    await click(page, "Vérifier");
    await click(page, "Continuer");
    expect(await page.evaluate(async () => JSON.stringify(await window.outcome))).toBe(
      '{"constructor":"x","__proto__":1.5}',
    );
  });

  test("goes back to a form's fields when a refusal comes late", async () => {
    const page = await open();
    await page.evaluate((spec) => {
      const refusal = { message: "No.", fields: [{ name: "ticket", message: "That ticket is closed." }] };
      const strict = async (prompt, options) => {
        await host(prompt, options);
        await new Promise((resolve) => Object.assign(window, { refuse: resolve }));
        return host({ ...prompt, refusal }, options);
      };
      window.ask(spec, { host: strict });
    }, example("parameter-form"));
    await page.getByLabel("Change ticket").fill("OPS-7");
    await press(page, "Enter", "Enter");
    await page.locator(".hp-ended").waitFor();
    await page.evaluate(() => refuse());
    expect(
      await page.locator(".hp-field", { hasText: "That ticket is closed." }).locator("input:focus").inputValue(),
    ).toBe("OPS-7");
    expect(await page.locator(".hp-card").count()).toBe(1);
  });

  test("draws few of 10,000 options, yet scrolls to the last", async () => {
    const page = await open();
    await ask(page, { kind: "fileSelect", question: "File?", files: FILES });
    await page.getByRole("radiogroup").evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await page.getByText("src/file-9999.ts").click();
    expect(await page.getByRole("radio").count()).toBeLessThan(300);
    await click(page, "Continue");
    expect(await outcome(page)).toBe("src/file-9999.ts");
  });

  test("shows a default that is far down a long list, and arrows on from it", async () => {
    const page = await open();
    await ask(page, { kind: "fileSelect", question: "File?", files: FILES, default: FILES[5049] });
    await page.waitForFunction(() => document.querySelector("[role=radiogroup]").scrollTop > 0);
    const [list, row] = [
      await page.getByRole("radiogroup").boundingBox(),
      await page.locator(":checked").boundingBox(),
    ];
    expect(row.y > list.y && row.y < list.y + list.height).toBe(true);
    await press(page, "ArrowDown", "ArrowDown");
    expect(await focused(page)).toBe(FILES[5051]);
  });

  test("keeps ticks while filtering, but drops a single choice that the filter hides", async () => {
    const page = await open();
    for (const multiple of [true, false]) {
      await ask(page, { kind: "fileSelect", question: "Files?", files: [...FILES.slice(1), "Été.md"], multiple });
      await live(page).getByRole("searchbox").fill("7777 FILE");
      await press(page, "ArrowDown", "Space");
      await live(page).getByRole("searchbox").fill("ete");
      expect(await live(page).getByRole("status").textContent()).toContain("1 of 10000 shown");
      await press(page, ...(multiple ? ["ArrowDown", "Space", "Enter"] : ["Enter"]));
    }
    expect(await error(page)).toContain("only narrows");
    expect(await replies(page)).toEqual([{ value: ["src/file-7777.ts", "Été.md"], via: "web" }]);
  });

  test("keeps a pick past row 50 that was clicked", async () => {
    const page = await open();
    await ask(page, { kind: "fileSelect", question: "File?", files: FILES.slice(0, 120) });
    await page.getByText(FILES[0]).click();
    await page.getByRole("radiogroup").evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await page.getByText(FILES[119]).click();
    await press(page, "Enter");
    expect(await outcome(page)).toBe(FILES[119]);
  });

  test("ticks the checkbox, and presses the button, that Tab has reached", async () => {
    const page = await open();
    await ask(page, { kind: "multiChoice", question: "Which?", options: ["unit", "lint", "docs"] });
    await press(page, "Tab", "Space", "ArrowDown", "Space", "Enter");
    expect(await outcome(page)).toEqual(["lint", "docs"]);
    await ask(page, example("should"));
    await press(page, "Tab", "Space");
    expect(await outcome(page)).toBe(false);
  });

  test("shows what was typed over it, and that it will go as a free response", async () => {
    const page = await open();
    await ask(page, example("confirm"));
    await page.keyboard.type("nay");
    expect(await live(page).getByRole("status").textContent()).toBe("Typed: nay");
    await click(page, "No");
    await ask(page, { type: "validation", title: "Release" });
    await page.keyboard.type("yes");
    expect(await live(page).getByRole("textbox").inputValue()).toBe("yes");
    expect(await live(page).getByRole("status").textContent()).toContain("free response");
  });

  test("never declines a phrase by its Continue button", async () => {
    const page = await open();
    await ask(page, example("must"));
    await page.keyboard.type("discard");
    await press(page, "Escape");
    await click(page, "Continue");
    expect(await outcome(page)).toBe(true);
  });

  test("shows a default's hidden characters as escapes, and saves the characters", async () => {
    const page = await open();
    const preset = "a\u202eb";
    await ask(page, { ...TEXT, default: preset });
    expect(await page.getByRole("textbox").inputValue()).toBe("a\\u{202E}b");
    await press(page, "c", "Enter");
    expect(await outcome(page)).toBe(`${preset}c`);
    await ask(page, {
      kind: "parameterForm",
      question: "Q?",
      fields: [{ name: "n", type: "string", default: preset }],
    });
    await press(page, "c", "Enter", "Enter");
    expect(await outcome(page)).toEqual({ n: `${preset}c` });
  });

  test("keeps a secret's line breaks, typed or pasted, and masks it", async () => {
    const page = await open();
    const masking = () => page.locator(":focus").evaluate((field) => getComputedStyle(field).webkitTextSecurity);
    await ask(page, { ...TEXT, secret: true, multiline: true });
    expect(await masking()).toBe("disc");
    await press(page, "a", "Enter", "b", "Control+Enter");
    expect(await outcome(page)).toBe("a\nb");

    await page.context().grantPermissions(["clipboard-write"]);
    await page.evaluate(() => navigator.clipboard.writeText("BEGIN\nkey\nEND\n"));
    await ask(page, { ...TEXT, secret: true });
    await press(page, "ControlOrMeta+v");
    expect(await masking()).toBe("disc");
    await click(page, "Continue");
    expect(await outcome(page)).toBe("BEGIN\nkey\nEND\n");
  });

  test("shows a text's limits, and says which one it breaks", async () => {
    const page = await open();
    await ask(page, { ...TEXT, maxLength: 5, pattern: "^v\\d+$" });
    await page.keyboard.type("x1");
    expect(await page.locator(".hp-hint").textContent()).toBe(
      "2 / 5 · at most 5 characters · Format: “v”, then 1 or more digits",
    );
    await press(page, "Enter");
    expect(await error(page)).toBe("This is not in the expected format: “v”, then 1 or more digits.");
    await page.getByRole("textbox").fill("v12345");
    await press(page, "Enter");
    expect(await error(page)).toBe("This must be at most 5 characters. It has 6.");
    expect(await replies(page)).toEqual([]);
  });

  test("asks a phone for a keypad only where it can type every answer", async () => {
    const page = await open();
    const fields = [
      { type: "integer", min: 0 },
      { type: "number", min: 0 },
      { type: "integer" },
      { type: "string", pattern: "^\\d{6}$" },
      { type: "string" },
    ].map((field, at) => ({ ...field, name: `f${at}` }));
    await ask(page, { kind: "parameterForm", question: "Q?", fields });
    const modes = await page.locator("input").evaluateAll((inputs) => inputs.map(({ inputMode }) => inputMode));
    expect(modes).toEqual(["numeric", "decimal", "", "numeric", ""]);
  });
});
