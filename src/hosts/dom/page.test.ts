// @module-tag chromium
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  ask,
  click,
  example,
  hostFiles,
  live,
  outcome,
  overflowing,
  useTabs,
  violations,
} from "../../../tests/support/pages.ts";

const EXAMPLES = readdirSync("examples/specs").map((name) => example(name.replace(".yaml", "")));

/** Specs with `text` in every place that takes text. */
function everywhere(text) {
  const blocks = [
    { block: "heading", text },
    { block: "paragraph", text },
    { block: "list", items: [{ marker: text, text }] },
    { block: "fields", fields: [{ label: text, value: text }] },
    { block: "table", columns: [text, text, text], rows: [[text, text, text]] },
    { block: "meter", rows: [{ label: text, ratio: 0.5, text }] },
  ];
  const field = { name: "a", label: text, description: text, type: "string", default: text };
  return [
    { type: "validation", title: text, blocks, ask: { question: text, options: [{ label: text, description: text }] } },
    { kind: "freeText", question: text, default: text },
    { kind: "fileSelect", question: text, files: [text], default: text },
    { kind: "parameterForm", question: text, fields: [field, { ...field, name: "b", type: "enum", options: [text] }] },
    { tier: "MUST", id: "a-b", description: text, condition: text, next: text, phrase: text },
  ];
}

/** Gives each spec a host of its own, so that all are on the page at once. */
async function showAll(page, specs) {
  await page.evaluate((specs) => {
    for (const spec of specs) {
      const host = hp.domHost(app.appendChild(document.createElement("div")), { focus: false });
      hp.createHoldpoint({ host })
        .stop(spec)
        .catch((error) => error.code === "invalid" && console.error(error.message));
    }
  }, specs);
  await page
    .locator(".hp-card")
    .nth(specs.length - 1)
    .waitFor();
}

/** Brings up errors, reviews, notes and the history. */
async function pressEveryPrimary(page) {
  await page.evaluate(() => {
    for (const button of document.querySelectorAll(".hp-quiet:first-child, .hp-primary")) button.click();
  });
  await page.waitForFunction(() => !document.querySelector(".hp-sent"));
  await page.evaluate(() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
  });
}

describe("the page", () => {
  const open = useTabs(hostFiles);

  test.each([
    ["light", 900, "rgb(255, 255, 255)"],
    ["dark", 360, "rgb(25, 28, 35)"],
  ])("passes axe and fits, %s at %i px", async (colorScheme, width, surface) => {
    const page = await open();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await showAll(page, EXAMPLES);
    expect(
      await live(page)
        .first()
        .evaluate((card) => getComputedStyle(card).backgroundColor),
    ).toBe(surface);
    expect([await violations(page), await overflowing(page)]).toEqual([[], []]);
    await pressEveryPrimary(page);
    expect([await violations(page), await overflowing(page)]).toEqual([[], []]);
  });

  test("has targets of 44 px on a phone, and a ring around whatever has the focus", async () => {
    const page = await open();
    await page.setViewportSize({ width: 390, height: 800 });
    await showAll(page, EXAMPLES);
    await page.keyboard.press("Tab");
    const faults = await page.evaluate(() =>
      [...document.querySelectorAll("button, input, select, textarea, summary, [tabindex]")]
        .filter((control) => control.checkVisibility())
        .filter((control) => {
          control.focus();
          const target = control.closest(".hp-option") ?? control;
          const { width, height } = target.getBoundingClientRect();
          const { outlineStyle, outlineWidth } = getComputedStyle(target);
          return Math.min(width, height) < 44 || outlineStyle === "none" || outlineWidth !== "2px";
        })
        .map(({ outerHTML }) => outerHTML),
    );
    expect(faults).toEqual([]);
  });

  test("wraps a long path wherever it stands, at 360 px", async () => {
    const page = await open();
    await page.setViewportSize({ width: 360, height: 800 });
    await showAll(page, everywhere("deep_folder_".repeat(25)));
    expect(await overflowing(page)).toEqual([]);
    await pressEveryPrimary(page);
    expect(await overflowing(page)).toEqual([]);
  });

  test("shows markup and hidden characters as text, wherever they stand", async () => {
    const page = await open();
    await showAll(page, everywhere('<img src=x onerror="alert(1)">\u202e\x1b[2J'));
    await pressEveryPrimary(page);
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.locator("h2").first().textContent()).toBe('<img src=x onerror="alert(1)">\\u{202E}\\x1B[2J');
    const html = await page.content();
    expect([html.includes("\u202e"), html.includes("\x1b")]).toEqual([false, false]);
  });

  test("shows what the person typed as text too", async () => {
    const page = await open();
    await ask(page, { kind: "freeText", question: "Name?" });
    await page.keyboard.insertText("<img onerror=alert(1) src=x>");
    await click(page, "Continue");
    expect(await page.locator(".hp-said").textContent()).toBe(await outcome(page));
  });

  test("keeps line breaks and indentation, and says a question once", async () => {
    const page = await open();
    const text = "if (ok) {\n    go();\n}";
    await ask(page, { kind: "confirm", question: "Apply it?", blocks: [{ block: "paragraph", text }] });
    expect(await page.locator(".hp-section p").innerText()).toBe(text);
    expect(await page.getByText("Apply it?").count()).toBe(1);
  });

  test("is really held to the policy, so that a violation fails a test", async () => {
    const page = await open();
    await page.evaluate(() => app.setAttribute("style", "color: red"));
    await expect.poll(() => open.errors.join()).toContain("Content Security Policy");
    open.errors.length = 0;
  });
});
