// @module-tag chromium
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { launchChromium } from "../../tests/support/browser.ts";
import { inboxForPage, openPhone, signIn } from "../../tests/support/inbox-page.ts";
import { signInAtProvider, startProvider } from "../../tests/support/oidc.ts";
import { overflowing, violations } from "../../tests/support/pages.ts";
import { grants } from "../index.ts";
import { startDemo } from "./demo.ts";

const shell = (command, more = {}) => ({
  tier: "SHOULD",
  id: "shell",
  call: { tool: "Bash", input: { command }, cwd: "/srv/shop" },
  ...more,
});
const NAME = { kind: "freeText", question: "What should the branch be called?" };

const tap = (page, name, role = "button") => page.getByRole(role, { name, exact: true }).click();
const row = (page, hasText) => page.locator(".row:visible", { hasText });
const told = (page, text) => page.locator(".result").getByText(text).waitFor();
const boxes = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));

describe("the inbox's page, on a phone", () => {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function start(options?) {
    return { inbox: await inboxForPage(), page: await openPhone(browser, options) };
  }

  async function startWithDemo(options?) {
    const { inbox, page } = await start(options);
    const ending = new AbortController();
    const playing = startDemo((run) => inbox.runs.open(run).journal, ending.signal);
    onTestFinished(() => {
      ending.abort();
      return playing;
    });
    await signIn(page, inbox);
    await page.locator(".row").nth(4).waitFor();
    return { inbox, page };
  }

  test("says how to connect an agent, lists a request as it arrives, and approves it", async () => {
    const { inbox, page } = await start();
    await signIn(page, inbox);
    for (const text of ["holdpoint init claude-code", "holdpoint token add NAME --agent", "HOLDPOINT_TOKEN"])
      await page.getByText(text).waitFor();
    const request = await inbox.raise(shell("echo `id` <b>hi</b>", { hold: { deadline: "30m" } }));
    expect(await row(page, "echo").textContent()).toMatch(/Run `echo `id` <b>hi<\/b>`bot · shop.*\d+ min left/);
    expect(await page.title()).toBe("(1) Waiting · holdpoint");
    await row(page, "echo").click();
    expect(page.url()).toBe(request.url);
    await tap(page, "Yes");
    await told(page, "Approved by you");
    expect(await request.status()).toEqual({ state: "answered", value: true, by: "lead" });
    await page.locator(".result a").click();
    await page.getByText("Nothing is waiting").waitFor();
  });

  test("says how long is left to the next unit", async () => {
    const { inbox, page } = await start();
    for (const deadline of ["4h", "2d"]) await inbox.raise(shell(`sleep ${deadline}`, { hold: { deadline } }));
    await signIn(page, inbox);
    expect(await row(page, "4h").locator(".left").textContent()).toMatch(/^(3 hr 5\d min|4 hr) left$/);
    expect(await row(page, "2d").locator(".left").textContent()).toMatch(/^(1 day 23 hr|2 days) left$/);
  });

  test("moves no row when one arrives or is settled, and says who settled it", async () => {
    const { inbox, page } = await start();
    const [first, second] = [await inbox.raise(shell("ls one")), await inbox.raise(shell("ls two"))];
    await inbox.raise(shell("ls three"));
    await signIn(page, inbox);
    await row(page, "three").waitFor();
    const before = await boxes(page, ".row");
    await inbox.raise(shell("ls four"));
    await first.answer("oncall", { value: false });
    await second.withdraw();
    for (const text of ["four", "Declined by oncall", "Withdrawn by bot"]) await row(page, text).waitFor();
    expect((await boxes(page, ".row")).slice(0, 3)).toEqual(before);
    await tap(page, "Clear settled");
    expect(await page.locator(".summary").allTextContents()).toEqual(["Run ls three", "Run ls four"]);
  });

  test("leaves the card that is being read in place, when another arrives and when it is answered elsewhere", async () => {
    const { inbox, page } = await start();
    const request = await inbox.raise(NAME);
    await signIn(page, inbox, request.url);
    await page.getByRole("textbox").fill("fix/half-typed");
    const before = await boxes(page, ".hp-card");
    await inbox.raise(shell("ls"));
    await page.getByText("New request: Run `ls`").waitFor({ state: "attached" });
    await request.answer("oncall", { value: "fix/theirs" });
    await told(page, "Answered by oncall");
    await told(page, "fix/theirs");
    expect(await boxes(page, ".hp-card")).toEqual(before);
    expect([page.url(), await page.getByRole("textbox").inputValue()]).toEqual([request.url, "fix/half-typed"]);
    expect(await page.getByRole("button", { name: "Continue" }).isDisabled()).toBe(true);
    await page.getByRole("textbox").press("Enter");
    expect(await page.locator(".hp-live:not(.hp-sent)").count()).toBe(1);
  });

  test("says that a request has expired", async () => {
    const { inbox, page } = await start();
    await signIn(page, inbox);
    await page.goto((await inbox.raise(shell("ls", { hold: { deadline: "2s" } }))).url);
    await told(page, "Expired");
  });

  test("shows a lost connection, keeps what was typed, sends nothing by itself, and catches up", async () => {
    const { inbox, page } = await start();
    const [request, other] = [await inbox.raise(NAME), await inbox.raise(shell("ls old"))];
    await signIn(page, inbox, request.url);
    await page.getByRole("textbox").fill("fix/tunnel");
    inbox.setReachable(false);
    await page.getByText("Offline").waitFor();
    await tap(page, "Continue");
    await page.getByText("did not confirm your answer").waitFor();
    await other.answer("oncall", { value: true });
    await inbox.raise(shell("ls new"));
    inbox.setReachable(true);
    for (const hasText of ["ls new", "Approved by oncall"])
      await page.locator(".row", { hasText }).waitFor({ state: "attached" });
    expect((await request.status()).state).toBe("open");
    await tap(page, "Continue");
    await told(page, "Answered by you");
    expect((await request.status()).value).toBe("fix/tunnel");
  });

  test("comes back to a reason that could not be sent, and not to the Yes button", async () => {
    const { inbox, page } = await start();
    const request = await inbox.raise(shell("git push"));
    await signIn(page, inbox, request.url);
    await page.getByRole("button", { name: "No, because" }).click();
    await page.getByRole("textbox").fill("Open a pull request.");
    inbox.setReachable(false);
    await tap(page, "Decline");
    await page.getByText("did not confirm your answer").waitFor();
    inbox.setReachable(true);
    await page.keyboard.press("Enter");
    await told(page, "Declined by you");
    expect(await request.status()).toMatchObject({ value: false, note: "Open a pull request." });
  });

  test("keeps what was typed through a visit to the list, and through a sign-in that ends", async () => {
    const { inbox, page } = await start();
    const request = await inbox.raise(NAME);
    await signIn(page, inbox, request.url);
    await page.getByRole("textbox").fill("fix/kept");
    await tap(page, "Back to the list", "link");
    await row(page, "branch").click();
    await page.getByRole("textbox").waitFor();
    await page.context().clearCookies();
    inbox.setReachable(false);
    inbox.setReachable(true);
    await page.getByLabel("Your token").fill(inbox.tokens.lead);
    await tap(page, "Sign in");
    await tap(page, "Continue");
    await told(page, "Answered by you");
    expect((await request.status()).value).toBe("fix/kept");
  });

  test("takes no tap that comes just as a request appears", async () => {
    const { inbox, page } = await start();
    const request = await inbox.raise(NAME);
    const wait = () => page.evaluate("clock.now += 1000");
    await signIn(page, inbox, request.url);
    await page.getByRole("textbox").fill("early");
    await page.evaluate("clock.step = 0");
    await wait();
    await tap(page, "Back to the list", "link");
    await row(page, "branch").click();
    await tap(page, "Continue");
    await page.getByRole("textbox").fill("meant");
    await wait();
    await tap(page, "Continue");
    await told(page, "Answered by you");
    expect((await request.status()).value).toBe("meant");
  });

  test("counts a yes towards a quorum, and says why another request is not theirs", async () => {
    const { inbox, page } = await start();
    const request = await inbox.raise(shell("deploy", { tier: "MUST", hold: { quorum: 2 } }));
    const theirs = await inbox.raise(shell("drop", { hold: { approvers: ["oncall"] } }));
    await signIn(page, inbox, request.url);
    await tap(page, "Yes");
    await told(page, "Your yes is counted");
    await request.answer("oncall", { value: true });
    await told(page, "Approved by oncall");
    await page.goto(theirs.url);
    await told(page, "You cannot answer this here");
    expect(await page.locator(".card button").count()).toBe(0);
    await page.goto(`${inbox.url}/r/run-1/0123456789abcdef`);
    await page.getByText("There is no such request").waitFor();
  });

  test("goes on to a stop's next question", async () => {
    const { inbox, page } = await start();
    const request = await inbox.raise(parse(readFileSync("examples/specs/decomposition.yaml", "utf8")));
    await signIn(page, inbox, request.url);
    await page.locator(".hp-option").nth(1).click();
    await tap(page, "Continue");
    await page.waitForURL((url) => url.href !== request.url);
    await page.locator(".hp-option").first().click();
    await tap(page, "Continue");
    await told(page, "Answered by you");
    expect((await request.status()).state).toBe("answered");
  });

  test("can be used with the keyboard alone", async () => {
    const { inbox, page } = await start({ viewport: { width: 1280, height: 800 }, hasTouch: false });
    const request = await inbox.raise(shell("ls"));
    await signIn(page, inbox);
    async function press(target) {
      await target.waitFor();
      for (let tabs = 0; tabs < 15 && !(await target.evaluate((each) => each.matches(":focus"))); tabs++)
        await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
    }
    await press(row(page, "ls"));
    await press(page.getByRole("button", { name: "No", exact: true }));
    await page.locator(".result:focus").waitFor();
    expect((await request.status()).value).toBe(false);
  });

  describe("signing in", () => {
    test("refuses a wrong token and an agent's, and signs out", async () => {
      const { inbox, page } = await start();
      await page.goto(inbox.url);
      await page.getByLabel("Your token").fill(inbox.tokens.bot);
      await tap(page, "Sign in");
      await page.getByText("That is not a person's token").waitFor();
      await signIn(page, inbox);
      await tap(page, "Signed in as lead");
      await tap(page, "Sign out");
      await page.getByLabel("Your token").waitFor();
      expect(await page.context().cookies()).toEqual([]);
    });

    test("by a link drops its secret before any call, leads to the wanted request, and works once", async () => {
      const { inbox, page } = await start();
      const request = await inbox.raise(NAME);
      const link = `${inbox.url}/#sign-in=${await inbox.accounts.addLink("lead")}`;
      await page.goto(request.url);
      await page.getByLabel("Your token").waitFor();
      const hashes: string[] = [];
      await page.route("**/api/sign-in", async (route) => {
        hashes.push(await page.evaluate("location.hash"));
        await route.continue();
      });
      await page.goto(link);
      await page.getByRole("heading", { name: NAME.question }).waitFor();
      expect([hashes, page.url()]).toEqual([[""], request.url]);
      const other = await openPhone(browser);
      await other.goto(link);
      await other.getByText("That sign-in link has expired").waitFor();
    });

    test("by OIDC comes back to the request", async () => {
      const allow = ["lead=lead@example.com"];
      const inbox = await inboxForPage(async (url) => ({ oidc: { ...(await startProvider(url)), allow } }));
      const request = await inbox.raise(shell("ls"));
      const page = await openPhone(browser);
      await page.goto(request.url);
      await signInAtProvider(page, "lead@example.com", () => tap(page, "Continue with single sign-on", "link"));
      await tap(page, "Yes");
      await told(page, "Approved by you");
      expect([page.url(), (await request.status()).by]).toEqual([request.url, "lead"]);
    });
  });

  test("searches the history, exports what matches, and opens a past request", async () => {
    const { inbox, page } = await start();
    await (await inbox.raise(shell("git push"))).answer("oncall", { value: false, note: "Open a pull request." });
    await (await inbox.raise(shell("npm test"))).answer("lead", { value: true });
    await signIn(page, inbox, `${inbox.url}/history`);
    await row(page, "npm test").waitFor();
    await page.getByRole("searchbox").fill("push");
    await row(page, "npm test").waitFor({ state: "detached" });
    const [download] = await Promise.all([page.waitForEvent("download"), tap(page, "Export CSV", "link")]);
    const lines = readFileSync(await download.path(), "utf8")
      .trim()
      .split("\r\n");
    expect(lines.slice(1)).toEqual([expect.stringContaining("git push")]);
    await row(page, "Open a pull request.").click();
    await told(page, "Declined by oncall");
    await page.goBack();
    expect(await page.getByRole("searchbox").inputValue()).toBe("push");
  });

  test("gives a grant to the demo's agent, which uses it, and revokes it", async () => {
    const { inbox, page } = await startWithDemo();
    await row(page, "window.js").click();
    await page.getByRole("button", { name: "Yes, and calls like it" }).click();
    await page.getByText("Yes, for an hour").click();
    await tap(page, "Approve");
    await told(page, "Approved by you");
    await tap(page, "Back to the list", "link");
    await row(page, "load-test").waitFor();
    await tap(page, "Grants", "link");
    expect(await row(page, "Given by lead").textContent()).toContain("src/limits");
    expect(await violations(page)).toEqual([]);
    await tap(page, "Revoke");
    await page.getByRole("button", { name: "Revoked" }).waitFor();
    expect(await grants(inbox.runs.open("api-gateway").journal)).toEqual([]);
  });

  test("passes an edit and a reason to the demo's agent, which takes them up", async () => {
    const { page } = await startWithDemo();
    const next = async (text) => {
      await page.locator(".row", { hasText: text }).waitFor({ state: "attached" });
      await tap(page, "Next request", "link");
    };
    await row(page, "git push").click();
    await page.getByRole("button", { name: "Edit first" }).click();
    await page.getByRole("textbox").fill("git push origin fix");
    await tap(page, "Continue");
    await tap(page, "Yes");
    await next("gh pr create");
    await page.getByText("I ran your version: git push origin fix").waitFor();
    await page.goBack();
    await told(page, "With edited arguments");
    expect(await page.locator(".edited").textContent()).toContain("git push origin fix");
    await tap(page, "Back to the list", "link");
    await row(page, "window.js").click();
    await page.getByRole("button", { name: "No, because" }).click();
    await page.getByRole("textbox").fill("Keep it synchronous.");
    await tap(page, "Decline");
    await next("rather fix");
    await page.getByText("You said no: “Keep it synchronous.”").waitFor();
  });

  test.each([
    ["light", "en-GB", 390, "Waiting", "rgb(245, 245, 242)"],
    ["dark", "fr-FR", 320, "En attente", "rgb(14, 15, 19)"],
    ["dark", "en-US", 1280, "Waiting", "rgb(14, 15, 19)"],
  ])("passes axe and fits, %s, in %s, at %i px", async (colorScheme, locale, width, heading, ground) => {
    const viewport = { width, height: 800 };
    const { inbox, page } = await startWithDemo({ colorScheme, locale, viewport, reducedMotion: "reduce" });
    async function check(selector) {
      await page.locator(selector).first().waitFor();
      expect([await violations(page), await overflowing(page)], selector).toEqual([[], []]);
    }
    expect(await page.getByRole("heading", { level: 1 }).textContent()).toBe(heading);
    expect(await page.evaluate("getComputedStyle(document.body).backgroundColor")).toBe(ground);
    await check(".row");
    await row(page, "window.js").click();
    await check(".hp-live");
    await page.locator(".hp-confirm button").first().click();
    await page.locator(".result h2").waitFor();
    await check(".hp-ended");
    await page.goto(`${inbox.url}/history`);
    await check(".past");
    await page.locator(".avatar").click();
    await check("#account");
    await page.context().clearCookies();
    await page.reload();
    await check(".door form");
  });

  test("remembers a chosen theme and language", async () => {
    const { inbox, page } = await start({ colorScheme: "light", locale: "en" });
    await signIn(page, inbox);
    await tap(page, "Signed in as lead");
    await tap(page, "Dark", "radio");
    await tap(page, "Français", "radio");
    await page.getByText("Rien n'est en attente").waitFor();
    const seen = await page.evaluate(
      "[document.documentElement.lang, getComputedStyle(document.body).backgroundColor]",
    );
    expect([seen, await violations(page)]).toEqual([["fr", "rgb(14, 15, 19)"], []]);
  });
});
