import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { render } from "../src/index.ts";
import { lacksChromium } from "../tests/support/browser.ts";
import { click, example, live, overflowing, useTabs, violations } from "../tests/support/pages.ts";
import { buildPlayground } from "./build.js";
import { serve } from "./serve.js";

const texts = (page, selector) => expect.poll(() => page.locator(selector).allTextContents(), { timeout: 15_000 });
const edit = (page, text) => page.getByRole("textbox", { name: "Spec" }).fill(text);
const command = (input) =>
  spawnSync(process.execPath, ["dist/cli.cjs", "render", "-", "--width", "64"], { input, encoding: "utf8" });

test("the playground is served to this computer only, and nothing else is", async () => {
  const { url, server } = await serve(new Map([["index.html", "hello"]]));
  expect(server.address().address).toBe("127.0.0.1");
  expect([(await fetch(url)).status, (await fetch(`${url}package.json`)).status]).toEqual([200, 404]);
  server.close();
});

describe.skipIf(lacksChromium("the playground"))("the playground", () => {
  const open = useTabs(buildPlayground);

  test("shows every example with its machine", async () => {
    const page = await open();
    for (const name of readdirSync("examples/specs").map((file) => file.replace(".yaml", ""))) {
      const { type, tier, kind } = example(name);
      await page.getByLabel("Example").selectOption(name);
      await page.locator("#state", { hasText: new RegExp(`^${type ?? tier ?? kind}: (await|resolved)`) }).waitFor();
      await page.locator(".hp-card").waitFor();
      expect(await page.locator("#problems").textContent()).toBe("");
    }
  });

  test("draws each format at any width", async () => {
    const page = await open();
    for (const format of ["box", "plain", "markdown", "html"]) {
      await page.locator(`[value=${format}]`).click();
      await page.getByLabel("Width").fill("43");
      await texts(page, "#rendered").toEqual([render(example("plan-review"), { format, width: 43 })]);
    }
  });

  test("draws every example, and figures that only look like numbers, as the command does", async () => {
    const page = await open();
    await page.getByLabel("Box").click();
    await page.getByLabel("Width").fill("64");
    const examples = readdirSync("examples/specs").map((file) => readFileSync(`examples/specs/${file}`, "utf8"));
    for (const text of [...examples, "type: info-only\ntitle: Release\ndata:\n  python: 3.10\n  zip: 01234\n"]) {
      await edit(page, text);
      await texts(page, "#rendered").toEqual([command(text).stdout.trimEnd()]);
    }
    expect(await page.locator("#rendered").textContent()).toMatch(/3\.10 .*01234 /s);
  }, 120_000);

  test.each([
    ["a wrong value under its key", "title: Go\ntype:\n\n  valdation\n", 2],
    ["a repeated key in JSON", '{\n"kind": "confirm",\n"kind": "text"\n}', 3],
    ["an unknown alias", "kind: confirm\n\nquestion: *.ts\n", 3],
  ])("gives the command's line and message for %s", async (_name, text, line) => {
    const page = await open();
    await edit(page, text);
    const { stderr } = command(text);
    expect(stderr).toContain(`stdin:${line}: `);
    await texts(page, "#problems").toEqual([stderr.replace("holdpoint: stdin:", "Line ").trimEnd()]);
  });

  test("keeps a box's right border straight beside emoji and CJK", async () => {
    const page = await open();
    await page.getByLabel("Box").click();
    await edit(page, "kind: confirm\nquestion: 東京へ送りますか 🚀");
    await page.locator(".cell", { hasText: "🚀" }).first().waitFor();
    const drift = await page.locator("#rendered").evaluate((box) => {
      const range = new Range();
      range.selectNodeContents(box);
      const ends = new Map([...range.getClientRects()].map(({ top, right }) => [Math.round(top / 15), right]));
      return Math.max(...ends.values()) - Math.min(...ends.values());
    });
    expect(drift).toBeLessThan(1);
  });

  test("follows a stop on the diagram and in the journal, through a reload", async () => {
    const page = await open();
    await page.getByLabel("Example").selectOption("should");
    await texts(page, "#state").toEqual(["SHOULD: await"]);
    await click(page, "No");
    for (const reload of [false, true]) {
      if (reload) await page.reload();
      await page.locator(".current[data-state=skipped-logged]").waitFor();
      await texts(page, "#journal b").toEqual(["request", "answer", "shown"]);
      await texts(page, "#outcome").toEqual([expect.stringContaining('"value": false')]);
    }
    await page.getByRole("button", { name: "Ask again" }).click();
    await texts(page, "#journal b").toEqual(["request"]);
  });

  test("runs a MUST's check from a checkbox", async () => {
    const page = await open();
    await edit(page, "tier: MUST\nid: merge-tests\ncondition: the tests pass\nrequires: [check]");
    await live(page)
      .getByRole("radio", { name: /^Retry/ })
      .check();
    await page.getByLabel("The check passes").check();
    await click(page, "Continue");
    await texts(page, "#state").toEqual(["MUST: resolved"]);
    expect(await page.locator("#problems").textContent()).toContain("Warning: next");
  });

  test("puts a bad spec's error beside the editor, and takes JSON", async () => {
    const page = await open();
    await edit(page, "title: Hello\ntype: valdation");
    await texts(page, "#problems").toEqual([expect.stringMatching(/^Line 2: .*validation/)]);
    await texts(page, ".faulty").toEqual(["type: valdation"]);
    await edit(page, "kind: confirm\nquestion: a: b");
    await texts(page, "#problems").toEqual([expect.stringMatching(/^Line 2: .*mappings/)]);
    await edit(page, '{ "kind": "confirm", "question": "Go?" }');
    await texts(page, ".hp-live h2").toEqual(["Go?"]);
    await page.getByRole("button", { name: "Convert to YAML" }).click();
    expect(await page.locator("#source").inputValue()).toBe("kind: confirm\nquestion: Go?\n");
  });

  test.each([
    ["light", 1440],
    ["dark", 360],
  ])("passes axe and fits, %s at %i px", async (colorScheme, width) => {
    const page = await open();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await live(page).waitFor();
    expect([await violations(page), await overflowing(page)]).toEqual([[], []]);
    await page.getByLabel("Box").click();
    await edit(page, "type: nothing");
    await page.locator(".error").waitFor();
    expect([await violations(page), await overflowing(page)]).toEqual([[], []]);
  });
});
