// Two terminal emulators, as judges that owe nothing to any library's own measuring.
import { spawnSync } from "node:child_process";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import xterm from "@xterm/headless";

// The addon reads its tables from the start of a Buffer's memory, so it gets noise if that Buffer is from Node's pool.
Buffer.poolSize = 0;
const { UnicodeGraphemesAddon } = await import("@xterm/addon-unicode-graphemes");

const COLUMNS = 120;

/** Each row's text, and the column after its last character. */
export async function xtermRows(text, measuring) {
  const terminal = new xterm.Terminal({ cols: COLUMNS, rows: 60, convertEol: true, allowProposedApi: true });
  terminal.loadAddon(measuring === "graphemes" ? new UnicodeGraphemesAddon() : new Unicode11Addon());
  if (measuring !== "graphemes") terminal.unicode.activeVersion = "11";
  await new Promise((resolve) => terminal.write(text, resolve));
  const buffer = terminal.buffer.active;
  return Array.from({ length: buffer.cursorY + 1 }, (_, index) => {
    const line = buffer.getLine(index);
    let width = COLUMNS;
    while (width > 0 && !line.getCell(width - 1).getChars()) width--;
    return { text: line.translateToString(true), width };
  });
}

export const hasTmux = spawnSync("tmux", ["-V"]).status === 0;

/** tmux gives text and not cells, so each line is followed by a mark in the last column, and the gap is counted. */
export function tmuxWidths(text) {
  const server = ["-u", "-f", "/dev/null", "-L", `holdpoint-bench-${process.pid}-${performance.now()}`];
  const marked = text.replace(/$/gm, (_, at) => (text[at] === "\r" ? "" : `\x1b[${COLUMNS}G@`));
  const show = ["sh", "-c", 'printf "%s\\n" "$0"; tmux wait-for -S shown; sleep 10', marked];
  const commands = [
    ["new-session", "-d", "-x", String(COLUMNS + 1), "-y", "60", ...show],
    ["wait-for", "shown"],
    ["run-shell", "sleep 0.1"],
    ["capture-pane", "-p"],
    ["kill-server"],
  ];
  const { stdout, stderr } = spawnSync("tmux", [...server, ...commands.flatMap((command) => [...command, ";"])], {
    encoding: "utf8",
    env: { ...process.env, LC_ALL: "C.UTF-8" },
  });
  if (!stdout.includes("@")) throw new Error(`tmux showed nothing. ${stderr}`);
  return stdout
    .trimEnd()
    .split("\n")
    .map((line) => COLUMNS - (/ *@$/.exec(line)?.[0].length ?? 0));
}
