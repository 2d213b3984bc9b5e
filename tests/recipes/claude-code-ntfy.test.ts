import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { AGENTS } from "../agents/agents.ts";
import { until } from "../agents/scene.ts";
import { launchChromium } from "../support/browser.ts";
import { freePort, startNtfy } from "../support/notified.ts";
import { claudeCodeFor } from "./claude-code.ts";
import { readerOf } from "./reader.ts";

test("Claude Code waits, ntfy tells the phone, and only a yes from there lets the push go", async () => {
  const [ntfy, port] = [await startNtfy(), await freePort()];
  const publicUrl = `http://inbox.localhost:${port}`;
  const reader = readerOf("docs/recipes/claude-code-ntfy.md", {
    "https://ntfy.sh/": new URL(".", ntfy.url).href,
    "https://inbox.example.com": publicUrl,
    "holdpoint serve": `holdpoint serve --port ${port}`,
    "in shop": "in project",
  });
  await reader.shell(`git init --quiet --bare ../remote.git && git init --quiet && git remote add origin ../remote.git
    git -c user.name=lead -c user.email=lead@example.com commit --quiet --allow-empty --message Start`);
  const pushed = async () => (await reader.shell("git -C ../remote.git branch --format='%(refname:short)'")).stdout;

  await reader.run("init");
  const topic = (await reader.run("topic")).stdout.trim();
  async function serve(step) {
    expect(reader.block(`step=${step}`)).not.toContain("ntfy.sh");
    const server = reader.start(step);
    const [signInLink] = await server.prints(/\S+#sign-in=\S+(?=\n)/);
    return { ...server, signInLink };
  }
  const server = await serve("serve");

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const newPhone = () => browser.newPage({ viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true });
  const phone = await newPhone();
  await phone.goto(server.signInLink);
  await phone.getByText("Nothing is waiting").waitFor();

  const policy = join(reader.folder, "holdpoint.yaml");
  const hurry = () => writeFileSync(policy, readFileSync(policy, "utf8").replace("deadline: 30m", "deadline: 2s"));
  let afar: { signInLink: string };
  const { shell } = AGENTS["claude-code"];
  const { model, start } = await claudeCodeFor(reader, [
    shell("git status"),
    shell("git push --force origin HEAD:forced"),
    shell("git push origin HEAD:approved"),
    shell("git push origin HEAD:refused"),
    { ...shell("git push origin HEAD:from-afar"), first: () => until(() => expect(afar).toBeDefined()) },
    { ...shell("git push origin HEAD:unanswered"), first: hurry },
  ]);
  const claude = start(reader.block("step=start"));
  const notification = (index) =>
    until(async () => {
      const found = (await ntfy.events(topic)).filter(({ event }) => event === "message")[index];
      expect(found, await claude.screen()).toBeDefined();
      return found;
    });
  // The page ignores a tap that comes just after the card has appeared, so it is repeated until it is taken.
  const tap = (page, name, then = page.locator(".result h2")) =>
    until(async () => {
      if (await then.isHidden()) await page.getByRole("button", { name, exact: true }).tap({ timeout: 5000 });
      expect(await then.isVisible()).toBe(true);
    });

  const first = await notification(0);
  expect(`${first.title}\n${first.message}`).toBe(reader.output("notification"));
  expect(JSON.stringify(first)).not.toMatch(/git push|sign-in/);
  const otherBrowser = await newPhone();
  await otherBrowser.goto(first.click);
  await otherBrowser.getByLabel("Your token").fill((await reader.run("token")).stdout.trim());
  await otherBrowser.getByRole("button", { name: "Sign in" }).tap();
  await otherBrowser.locator(".card").getByText("git push origin HEAD:approved").first().waitFor();
  expect(await pushed()).toBe("");
  await tap(otherBrowser, "Yes");

  await phone.goto((await notification(1)).click);
  await phone.locator(".card").getByText("git push origin HEAD:refused").first().waitFor();
  await tap(phone, "No, because…", phone.getByRole("textbox"));
  await phone.getByRole("textbox").fill("Open a pull request.");
  await tap(phone, "Decline");

  await server.stop("SIGTERM");
  afar = await serve("tunnel");
  await phone.goto(afar.signInLink);
  await phone.getByText("HEAD:from-afar").first().waitFor();
  const third = await notification(2);
  expect(third.click).toContain(`${publicUrl}/r/`);
  await phone.goto(third.click);
  await tap(phone, "Yes");

  await claude.waitFor("Finished.");
  expect(await pushed()).toBe("approved\nfrom-afar\n");
  expect(model.results[1]).toContain("Do not rewrite shared history");
  expect(model.results[3]).toContain("Open a pull request.");
  expect(model.results[5]).toMatch(/nobody answered/i);
  expect(reader.unused()).toEqual([]);
});
