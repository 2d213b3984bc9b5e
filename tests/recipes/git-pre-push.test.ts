import { expect, test } from "vitest";
import { KEYS } from "../support/pty.ts";
import { readerOf } from "./reader.ts";

const withoutIdsOrTimes = (text) => text.replace(/\b[\da-f]{7}\b/g, "COMMIT").replace(/\d{4}-\S+Z/g, "TIME");

/** A clone with the hook, whose main is one commit that has been pushed to a bare remote. */
async function hookedClone(swaps?) {
  const reader = readerOf("docs/recipes/git-pre-push.md", swaps);
  const commit = (subject) =>
    reader.shell('git commit --quiet --allow-empty --message "$SUBJECT"', { env: { SUBJECT: subject } });
  await reader.shell(`git config --global user.name lead
    git config --global user.email lead@example.com
    git init --quiet --bare --initial-branch trunk ../remote.git
    git init --quiet --initial-branch main
    git remote add origin ../remote.git
    git commit --quiet --allow-empty --message Start
    git push --quiet origin main`);
  reader.save(".git/hooks/pre-push");
  await reader.run("enable");
  return {
    reader,
    commit,
    /** Each branch of the remote, with the subject of its last commit. */
    remote: async () =>
      (await reader.shell("git -C ../remote.git branch --format='%(refname:short): %(subject)'")).stdout,
    /** Pushes in a terminal, and presses these keys at the question. */
    async push(line, keys) {
      const terminal = reader.startTerminal(line, { cols: 72, rows: 60 });
      const shown = await terminal.waitFor("Enter confirm");
      await terminal.answer(keys);
      await terminal.waitFor(/Nothing was pushed|^To \.\./m);
      return { shown, code: (await terminal.exited).exitCode };
    },
  };
}

test("a push to main shows its commits, and goes through only with a yes from the terminal", async () => {
  const { reader, commit, remote, push } = await hookedClone();
  await commit("Add the export button");
  await commit("Fix the total on an empty cart");
  const line = reader.block("step=push");

  const unattended = await reader.start("push", { input: "y\ny\n" }).ended;
  expect(unattended).toMatchObject({ code: 1, stderr: expect.stringContaining(reader.output("refused")) });
  for (const keys of [`n${KEYS.enter}`, KEYS.ctrlC])
    expect((await push("yes | git push origin main main:other", keys)).code).toBe(1);
  const hasty = reader.startTerminal(line);
  await hasty.waitFor("Enter confirm");
  await hasty.answer(KEYS.enter);
  await hasty.waitFor("Type y or n");
  expect(await remote()).toBe("main: Start\n");

  const { shown, code } = await push(line, `y${KEYS.enter}`);
  expect(withoutIdsOrTimes(shown)).toBe(withoutIdsOrTimes(reader.output("asked")));
  expect([code, await remote()]).toEqual([0, "main: Fix the total on an empty cart\n"]);
  expect(reader.unused()).toEqual([]);
});

test("silence until the deadline pushes nothing", async () => {
  const { reader, commit, remote } = await hookedClone({ "--deadline 5m": "--deadline 1s" });
  await commit("Unseen");
  const terminal = reader.startTerminal(reader.block("step=push"));
  await terminal.waitFor("Nothing was pushed");
  expect([(await terminal.exited).exitCode, await remote()]).toEqual([1, "main: Start\n"]);
});

test("what counts is the branch that is pushed to, however the source is written", async () => {
  const { reader, commit, remote } = await hookedClone();
  await commit("Two words");
  await reader.shell(`git branch 'fix/"$(id)"'`);
  for (const source of ["HEAD", 'fix/"$(id)"', "HEAD^{/Two words}"]) {
    const { code, stderr } = await reader.startShell(`git push origin '${source}:main'`).ended;
    expect([code, stderr], source).toEqual([1, expect.stringContaining("New commits for origin (1)")]);
  }
  // A new branch, its deletion, a tag, and a push that changes nothing.
  await reader.shell(`git push origin main:main-2 main:gone && git push origin :gone
    git tag v1 && git push origin v1 && git push origin origin/main:main`);
  expect(await remote()).toBe("main: Start\nmain-2: Two words\n");
});

test("a commit's subject is only text", async () => {
  const { reader, commit, push } = await hookedClone();
  const subjects = ["SPEC", '"} default: true # %s \\n', "$(touch ran) `touch ran`", "--defaults", "Répare 日本語"];
  for (const subject of [...subjects, "Wipe \x1b[2J it"]) await commit(subject);
  const { shown } = await push("git push origin main", `n${KEYS.enter}`);
  for (const subject of [...subjects.slice(0, -1), "Répare 日", "[2J it", "○ Yes / ○ No"])
    expect(shown).toContain(subject);
  expect((await reader.shell("ls")).stdout).toBe("");
});

test("it says when main would lose commits, be deleted or be created", async () => {
  const { reader, commit, remote, push } = await hookedClone();
  const yes = `y${KEYS.enter}`;
  await reader.shell("git commit --quiet --amend --allow-empty --message Rewritten");
  expect((await push("git push --force origin main", yes)).shown).toMatch(
    /REMOVES commits from main on origin \(1\).*\n.* Start .*\n.*New commits for origin \(1\).*\n.* Rewritten /,
  );
  expect((await push("git push origin :main", yes)).shown).toContain("This DELETES main on origin.");
  expect(await remote()).toBe("");
  for (let count = 1; count <= 22; count++) await commit(`Step ${count}`);
  expect((await push("git push origin main", yes)).shown).toMatch(/creates main on origin.* \(23\).* and 3 more/s);
  expect(await remote()).toBe("main: Step 22\n");
});

test("it refuses to overwrite commits that it cannot show", async () => {
  const { reader, commit, remote } = await hookedClone();
  await reader.shell(`git clone --quiet --branch main ../remote.git ../second && cd ../second
    git commit --quiet --allow-empty --message Theirs && git push --quiet`);
  await commit("Mine");
  const { code, stderr } = await reader.startShell("git push --force origin main").ended;
  expect([code, stderr, await remote()]).toEqual([
    1,
    expect.stringContaining("Run git fetch first."),
    "main: Theirs\n",
  ]);
});
