import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { render } from "../src/index.ts";
import { click, example, live, overflowing, useTabs, violations } from "../tests/support/pages.ts";
import { buildPlayground } from "./build.js";
import { serve } from "./serve.js";

const texts = (page, selector) => expect.poll(() => page.locator(selector).allTextContents(), { timeout: 15_000 });
const edit = (page, text) => page.getByRole("textbox", { name: "Spec" }).fill(text);
const button = (page, name) => page.getByRole("button", { name, exact: true }).click();
const sourceOf = (page) => page.locator("#source").inputValue();
const MINE = "kind: confirm\nquestion: Go?";

async function answered(page, text = MINE) {
  await edit(page, text);
  await texts(page, ".hp-live h2").toEqual(["Go?"]);
  await click(page, "No");
  await texts(page, "#journal b").toEqual(["request", "answer"]);
}

const command = (input) =>
  spawnSync(process.execPath, ["dist/cli.cjs", "render", "-", "--width", "64"], { input, encoding: "utf8" });

test("the playground is served to this computer only, and nothing else is", async () => {
  const { url, server } = await serve(new Map([["index.html", "hello"]]));
  expect(server.address().address).toBe("127.0.0.1");
  expect([(await fetch(url)).status, (await fetch(`${url}package.json`)).status]).toEqual([200, 404]);
  server.close();
});

describe("the playground", { tags: ["chromium"] }, () => {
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

  test("Undo brings back the spec and the journal that an example replaced, even after a reload", async () => {
    const page = await open();
    await answered(page);
    await page.getByLabel("Example").selectOption("should");
    await texts(page, "#notice").toEqual([expect.stringContaining("Undo")]);
    await texts(page, "#journal b").toEqual(["request"]);
    await page.reload();
    await button(page, "Undo");
    expect(await sourceOf(page)).toBe(MINE);
    await texts(page, "#journal b").toEqual(["request", "answer"]);
    await button(page, "Redo");
    await texts(page, "#state").toEqual(["SHOULD: await"]);
  });

  test("Undo brings back a journal after Ask again and after an edit, and text that was never valid", async () => {
    const page = await open();
    await answered(page);
    for (const change of [() => button(page, "Ask again"), () => edit(page, MINE.replace("Go", "Stay"))]) {
      await change();
      await texts(page, "#journal b").toEqual(["request"]);
      await button(page, "Undo");
      await texts(page, "#journal b").toEqual(["request", "answer"]);
    }
    await edit(page, "kind: [half");
    await page.getByLabel("Example").selectOption("should");
    await button(page, "Undo");
    expect(await sourceOf(page)).toBe("kind: [half");
  });

  test("another language keeps the spec and the journal, and a box that asks nothing stays on show", async () => {
    const page = await open();
    await edit(page, MINE);
    await texts(page, ".hp-live h2").toEqual(["Go?"]);
    const request = await page.locator("#journal pre").textContent();
    await page.getByLabel("Language").selectOption("fr");
    await click(page, "Non");
    await texts(page, "#journal pre").toEqual([request, expect.stringContaining('"answer"')]);
    await page.getByLabel("Language").selectOption("en");
    await page.locator("#replayed").waitFor();
    await texts(page, "#journal b").toEqual(["request", "answer"]);
    expect(await sourceOf(page)).toBe(MINE);
    await edit(page, "type: info-only\ntitle: Built");
    await texts(page, "#journal b").toEqual(["shown"]);
    await page.reload();
    await page.locator(".hp-card", { hasText: "Built" }).waitFor();
  });

  test("Convert keeps the journal, says how many comments it dropped, and can be undone", async () => {
    const page = await open();
    const commented = `# Mine\n${MINE} # why\ndetails: |\n  # a heading\nheader: "#1"\n`;
    await answered(page, commented);
    await button(page, "Convert to JSON");
    expect(JSON.parse(await sourceOf(page))).toMatchObject({ question: "Go?" });
    await texts(page, "#notice").toEqual(["Converting dropped 2 comments. Undo brings them back."]);
    await button(page, "Convert to YAML");
    await texts(page, "#notice").toEqual([""]);
    await button(page, "Undo");
    await button(page, "Undo");
    expect(await sourceOf(page)).toBe(commented);
    await texts(page, "#journal b").toEqual(["request", "answer"]);
  });

  test("a secret is neither printed nor stored", async () => {
    const page = await open();
    await edit(page, "kind: freeText\nquestion: Token?\nsecret: true");
    await live(page).locator("[type=password]").fill("swordfish");
    await click(page, "Continue");
    await texts(page, "#outcome").toEqual([expect.stringContaining("(a secret, not shown)")]);
    expect(await page.evaluate(() => document.body.textContent + JSON.stringify(sessionStorage))).not.toContain(
      "sword",
    );
  });

  test("a box is drawn whole at any screen width, and at its usual 71 columns from 1280 px", async () => {
    const page = await open();
    await page.getByLabel("Box").click();
    for (const width of [1280, 360, 1120, 1920]) {
      await page.setViewportSize({ width, height: 720 });
      await expect.poll(() => page.locator("#rendered").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
      if (width >= 1280) await texts(page, "#rendered").toEqual([render(example("plan-review"))]);
    }
  });

  test("a second tab starts from a copy, and leaves the first alone", async () => {
    const first = await open();
    await edit(first, MINE);
    await texts(first, ".hp-live h2").toEqual(["Go?"]);
    // Like Duplicate Tab, this copies sessionStorage.
    const [second] = await Promise.all([first.waitForEvent("popup"), first.evaluate(() => void window.open("."))]);
    await texts(second, ".hp-live h2").toEqual(["Go?"]);
    await click(second, "Yes");
    await texts(second, "#outcome").toEqual([expect.stringContaining('"value": true')]);
    await second.getByLabel("Example").selectOption("should");
    await texts(second, "#state").toEqual(["SHOULD: await"]);
    await first.bringToFront();
    await click(first, "No");
    await texts(first, "#outcome").toEqual([expect.stringContaining('"value": false')]);
  });

  test("after an error the old preview is marked as stale and cannot be answered, until it is fixed", async () => {
    const page = await open();
    const marks = () => Promise.all([page.locator("#stale").isVisible(), page.locator("#stops[inert]").count()]);
    await edit(page, MINE);
    await texts(page, ".hp-live h2").toEqual(["Go?"]);
    await edit(page, `${MINE}: [`);
    await page.locator(".error").waitFor();
    expect(await marks()).toEqual([true, 1]);
    await page.reload();
    await texts(page, ".hp-live h2").toEqual(["Go?"]);
    await page.getByLabel("Box").click();
    expect(await marks()).toEqual([true, 1]);
    await edit(page, MINE);
    await expect.poll(marks, { timeout: 15_000 }).toEqual([false, 0]);
  });

  test("says so when the work no longer fits in the tab's storage, and goes on", async () => {
    const page = await open();
    await page.evaluate(() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          sessionStorage.setItem(`filler ${size}`, "x".repeat(size));
        } catch {}
      }
    });
    await edit(page, `${MINE}\ndetails: ${"long ".repeat(1000)}`);
    await texts(page, "#kept").toEqual(["Too large to survive a reload"]);
    await texts(page, ".hp-live h2").toEqual(["Go?"]);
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
