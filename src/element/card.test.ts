import { build } from "esbuild";
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { describe, expect, test } from "vitest";
import { click, hostFiles, live, useTabs } from "../../tests/support/pages.ts";
import { defineCard } from "../dom.ts";

// Each mounts one tag. `show(question)` renders it again with a new spec object, and `hide()` unmounts it.
const APPS = {
  React: `
    import { StrictMode } from "react";
    import { flushSync } from "react-dom";
    import { createRoot } from "react-dom/client";
    const root = createRoot(app);
    window.show = (question) => flushSync(() => root.render(
      <StrictMode><holdpoint-card spec={{ kind: "confirm", question }} by="ops" onanswer={record} onhalt={record} /></StrictMode>));
    window.hide = () => root.unmount();`,
  Vue: `
    import { createApp, h, nextTick, ref } from "vue";
    const question = ref();
    const vue = createApp(() => question.value &&
      h("holdpoint-card", { spec: { kind: "confirm", question: question.value.text }, by: "ops", onAnswer: record, onHalt: record }));
    vue.mount(app);
    window.show = (text) => { question.value = { text }; return nextTick(); };
    window.hide = () => vue.unmount();`,
  HTML: `
    const card = document.createElement("holdpoint-card");
    card.setAttribute("by", "ops");
    for (const type of ["answer", "halt"]) card.addEventListener(type, record);
    window.show = (question) => { card.setAttribute("spec", JSON.stringify({ kind: "confirm", question })); app.append(card); };
    window.hide = () => card.remove();`,
};

async function files() {
  const served = hostFiles();
  for (const [name, source] of Object.entries(APPS)) {
    const contents = `window.events = []; const record = ({ detail }) => events.push(detail.code ?? detail); ${source}`;
    const { outputFiles } = await build({
      stdin: { contents, loader: "jsx", resolveDir: "." },
      bundle: true,
      format: "esm",
      jsx: "automatic",
      write: false,
    });
    // Vue names a Trusted Types policy as it loads, which this page's own policy forbids.
    const text = outputFiles[0].text.replace("window.trustedTypes", "undefined");
    served.set(`${name}.js`, text);
  }
  return served;
}

test("a server can import it, call defineCard and render the tag", () => {
  defineCard();
  expect(renderToString(createElement("holdpoint-card", { locale: "fr" }))).toBe(
    '<holdpoint-card locale="fr"></holdpoint-card>',
  );
});

describe("<holdpoint-card>", { tags: ["chromium"] }, () => {
  const open = useTabs(files);
  const events = (page) => expect.poll(() => page.evaluate(() => window.events));

  test.each(Object.keys(APPS))("is one tag in %s", async (name) => {
    const page = await open();
    await page.evaluate(`hp.defineCard(); hp.defineCard(); import("./${name}.js").then(() => show("Deploy?"))`);
    await click(page, "Add a note");
    await page.keyboard.type("Go.");
    await page.evaluate(() => show("Deploy?"));
    await click(page, "Yes");
    const first = expect.objectContaining({ value: true, by: "ops", note: "Go." });
    await events(page).toEqual([first]);

    for (const question of ["Deploy?", "Replaced?", "Roll back?"]) await page.evaluate((text) => show(text), question);
    await live(page).getByText("Roll back?").waitFor();
    await click(page, "Cancel");
    await events(page).toEqual([first, "cancelled"]);
    await page.evaluate(() => hide());
    expect(await page.locator(".hp-card").count()).toBe(0);
  });

  test("takes properties that were set before it was defined, and leaves its request pending when removed", async () => {
    const page = await open();
    await page.evaluate(() => {
      window.journal = hp.memoryJournal();
      window.card = app.appendChild(document.createElement("holdpoint-card"));
      Object.assign(card, { journal, spec: { kind: "confirm", question: "Publier ?" } }).setAttribute("locale", "fr");
      hp.defineCard();
    });
    await page.getByRole("button", { name: "Oui" }).waitFor();
    await page.evaluate(() => card.remove());
    expect(await page.evaluate(async () => (await hp.pending(journal)).length)).toBe(1);
    await page.evaluate(() => app.append(card));
    await page.locator(".hp-ended").waitFor();
    await click(page, "Oui");
    await expect
      .poll(() => page.evaluate(async () => (await hp.decisions(journal)).map(({ via }) => via)))
      .toEqual(["web"]);
  });

  test("is a host for a whole workflow", async () => {
    const page = await open();
    await page.evaluate(() => {
      hp.defineCard();
      const { host } = app.appendChild(document.createElement("holdpoint-card"));
      window.result = hp.run((ctx) => ctx.ask({ kind: "confirm", question: "Go?" }), {
        host,
        journal: hp.memoryJournal(),
      });
    });
    await click(page, "No");
    expect(await page.evaluate(() => window.result)).toMatchObject({ status: "done", value: false });
  });

  test.each([
    ["{kind", "must be JSON"],
    ['{"kind":"confirm"}', "question"],
  ])("shows what is wrong with the spec %s", async (spec, message) => {
    const page = await open();
    await page.evaluate((spec) => {
      hp.defineCard();
      app.appendChild(document.createElement("holdpoint-card")).setAttribute("spec", spec);
    }, spec);
    expect(await page.getByRole("alert").textContent()).toContain(message);
  });
});
