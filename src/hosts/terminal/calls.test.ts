import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { fakeTerminal } from "../../../tests/support/fake-terminal.ts";
import { folderWith } from "../../../tests/support/folder.ts";
import { KEYS, pasted, startPty } from "../../../tests/support/pty.ts";
import { Guard } from "../../guard/guard.ts";
import { answer, createHoldpoint, grants, memoryJournal, pending, withdraw } from "../../index.ts";
import { terminalHost } from "./host.ts";

const { enter, tab, escape: esc, backspace, ctrlU } = KEYS;

/** Holds a call at a terminal. `go` presses keys, and waits for the next step to ask. */
async function holding(input, { editing = true, name = "deploy", ...options } = {}) {
  const terminal = fakeTerminal({ columns: 90, rows: 60, ...options });
  const journal = memoryJournal();
  const guard = new Guard({ policy: { [name]: "SHOULD" }, journal, conversation: "chat" });
  const result = guard.run({ id: "1", name, input }, (given) => given, { editing, host: terminal.host });
  await terminal.ready();
  async function go(keys, expected) {
    await terminal.press(...keys);
    const end = options.lineMode ? "\\n>[^\\n]*$" : "\\n└[^\\n]*$";
    return terminal.waitFor(new RegExp(`${expected}[^◇◆]*${end}`));
  }
  return { ...terminal, journal, result, go };
}

describe("an edit", () => {
  const other = { note: "a\r\nb\u202e\\n\ud800", nested: [{ n: 1e21 }] };

  test.each([
    ["CRLF", "one\r\ntwo\r\n", "one\r\ntwo\r\nx\r\ny"],
    ["mixed line ends and hidden characters", "a\r\n\tb\u202e\x1b[0m\\n\n", "a\r\n\tb\u202e\x1b[0m\\n\nx\ny"],
  ])("keeps %s, and every other argument", async (_, command, expected) => {
    const { go, press, result } = await holding({ command, ...other }, { name: "Bash" });
    await go(["e", enter], "Edit command");
    expect(await go([pasted("x\ny"), tab, enter], "Approve this edited call")).toContain("Edited: Run");
    await press("y", enter);
    expect((await result).value).toEqual({ command: expected, ...other });
  });

  test("that the tool refuses comes back as it was typed", async () => {
    const editing = v.object({ target: v.picklist(["staging", "canary"]) });
    const { go, press, result } = await holding({ target: "staging" }, { editing });
    await go(["e", enter], "Edit target");
    await go([ctrlU, "canaryy", enter], "Approve this edited call");
    await go(["y", enter], "canaryy▏\\n.*do not fit the tool");
    await go([backspace, enter], "Approve this edited call");
    await press("y", enter);
    expect((await result).value).toEqual({ target: "canary" });
  });

  test("as JSON says what is wrong, and outlasts going back", async () => {
    const { go, press, result } = await holding({ canary: true });
    await go(["e", enter], "as JSON");
    await go([backspace, ',"dry": true', tab, enter], "not valid JSON");
    await go([esc], "Edit first");
    await go(["e", enter], '"dry": true▏');
    await go(["}", tab, enter], "Approve this edited call");
    await press("y", enter);
    expect((await result).value).toEqual({ canary: true, dry: true });
  });

  test("that changes nothing, or is undone, returns to the question", async () => {
    const { go, journal } = await holding({ target: "staging", region: "eu" });
    await go(["e", enter], "What do you want to edit");
    await go(["region", enter], "Edit region");
    await go(["2", enter], "Approve this edited call");
    await go(["e", enter], "Undo my edits");
    await go(["4", enter], "○ Yes / ○ No[^◆]*Nothing is changed");
    expect(await pending(journal)).toHaveLength(1);
  });

  test.each([
    [0, "Approve this edited call"],
    [1, "The editor failed"],
  ])("can be made in $VISUAL, which exits with %i", async (code, expected) => {
    const folder = folderWith({ "editor.sh": `test -t 0 && printf ' -n\\n' >> "$1"; exit ${code}` });
    const stops = [{ tier: "MUST", id: "tool-bash", call: { tool: "Bash", input: { command: "ls\nls" } } }];
    const program = fileURLToPath(new URL("fixtures/program.js", import.meta.url));
    const env = { VISUAL: `sh ${join(folder, "editor.sh")}` };
    using pty = startPty(process.execPath, [program, JSON.stringify({ stops, offers: { edit: true } })], { env });
    await pty.waitFor("Edit first");
    pty.type("e\r");
    await pty.waitFor("Ctrl-G");
    pty.type("\x07");
    await pty.waitFor(expected);
    pty.type(code === 0 ? "y\r" : "\x04");
    await pty.waitFor(code === 0 ? '{"value":true,"input":{"command":"ls\\nls -n"}}' : '{"defer":true}');
  });
});

describe("in line mode", () => {
  test("a line is edited where it stands, and several are typed again", async () => {
    const { go, press, result } = await holding({ target: "staging", script: "a\nb\n" }, { lineMode: true });
    await go(["e", enter], "What do you want to edit");
    await go(["1", enter], "Edit target");
    await go(["-2", enter], "Approve this edited call");
    await go(["e", enter], "Undo my edits");
    await go(["2", enter], "Type all of the new text");
    await go(["c", enter, ".", enter], 'Edited: .*script: "c');
    await press("y", enter);
    expect((await result).value).toEqual({ target: "staging-2", script: "c\n" });
  });

  test("a grant shows its scope, and takes no yes or empty line for a length", async () => {
    const { go, press, result, journal } = await holding({ target: "staging" }, { lineMode: true });
    await go(["g", enter], "also approves any call to deploy in this conversation");
    await go(["y", enter], "not one of the options");
    expect(await grants(journal)).toEqual([]);
    await press("c", enter);
    await result;
    expect(await grants(journal)).toHaveLength(1);
  });
});

test("a pipe can give a reason on its line, and opens no step", async () => {
  const host = terminalHost({
    input: Readable.from(["g\nh\ne\nno: Open a pull request.\n"]),
    output: new PassThrough(),
  });
  const guard = new Guard({ policy: { deploy: "SHOULD" }, journal: memoryJournal(), conversation: "chat" });
  const result = await guard.run({ id: "1", name: "deploy", input: {} }, () => {}, { editing: true, host });
  expect(JSON.stringify(result)).toContain("Open a pull request.");
  expect(result.status).not.toBe("ran");
});

describe("a hold", () => {
  const gate = (hold) => ({ tier: "MUST", id: "release-gate", condition: "it is signed off", hold });
  const two = gate({ approvers: ["lead", "ops", "qa"], quorum: 2 });

  test("counts a named yes, says that it is no pass, and does not ask that person again", async () => {
    const { host, press, ready, waitFor, text } = fakeTerminal({ by: "lead", columns: 200, width: 200 });
    const journal = memoryJournal();
    const raised = createHoldpoint({ host, journal }).stop(two);
    const code = raised.catch((error) => error.code);
    await ready();
    await press("y", enter);
    await waitFor("not approved yet. It still needs a yes from 1 more person, out of: ops, qa.");
    expect(await code).toBe("suspended");
    expect(await text()).not.toContain("already approved");
    const [{ ref }] = await pending(journal);
    await expect(answer(journal, ref, host)).rejects.toMatchObject({ code: "suspended" });
    await waitFor('"lead" has already approved this');
    await answer(journal, ref, { value: false }, { by: "lead" });
    expect(await pending(journal)).toEqual([]);
  });

  test("says so when it is withdrawn, or expires", async () => {
    const { host, ready, waitFor } = fakeTerminal();
    const journal = memoryJournal();
    const raised = createHoldpoint({ host, journal })
      .stop(gate({ deadline: "1h" }))
      .catch(() => {});
    await ready();
    await withdraw(journal, (await pending(journal))[0].ref, { by: "ops", note: "Wrong branch." });
    await waitFor(/Not answered.*withdrawn by ops. Wrong branch./s);
    await raised;
    let time = 0;
    const late = createHoldpoint({ host, now: () => time }).stop(gate({ deadline: "1s" }));
    await ready();
    time = 2000;
    await expect(late).rejects.toMatchObject({ code: "expired" });
    await waitFor("The deadline has passed");
  });
});
