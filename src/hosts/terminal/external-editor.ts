import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, open, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Edits text in the person's own editor, which is a shell command as it is for git. Rejects if the editor fails. */
export async function editExternally(editor: string, text: string, signal: AbortSignal): Promise<string> {
  if (/\p{Cs}/u.test(text)) throw new Error("A file cannot hold half of a surrogate pair.");
  // Only its owner can read this folder, and arguments may hold secrets.
  const folder = await mkdtemp(join(tmpdir(), "holdpoint-"));
  const file = join(folder, "edit.txt");
  // Stdin may be another program's, as it is in a git hook.
  const terminal = await open("/dev/tty", "r+").catch(() => undefined);
  try {
    await writeFile(file, text);
    const stdio = Array(3).fill(terminal?.fd ?? "inherit");
    const child =
      process.platform === "win32"
        ? spawn(`${editor} "${file}"`, { shell: true, stdio, signal })
        : spawn("sh", ["-c", `exec ${editor} "$1"`, "sh", file], { stdio, signal });
    const [code, killedBy] = await once(child, "exit");
    if (code !== 0) throw new Error(`${editor}: exit ${code ?? killedBy}.`);
    const saved = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(await readFile(file));
    // Most editors end the last line unasked.
    return text.endsWith("\n") ? saved : saved.replace(/\r?\n$/, "");
  } finally {
    await terminal?.close();
    await rm(folder, { recursive: true, force: true });
  }
}
