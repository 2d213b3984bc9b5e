import { createHash, randomUUID } from "node:crypto";
import { createReadStream, lstatSync } from "node:fs";
import { type FileHandle, link, open, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Journal, Page } from "../../journal.ts";
import type { Run } from "../../runs.ts";
import { makeFolder, realPathOf, syncFolder } from "./disk.ts";
import { errno } from "./errno.ts";
import { nextLine, START, scan } from "./lines.ts";

const PAGE_BYTES = 1024 * 1024;
const NAME_BYTES = 200;

/**
 * Copies a run from any store to a journal file in a folder, and gives its path once that is durable. Gives undefined,
 * and leaves nothing, if the run no longer has this many records.
 */
export async function archiveRun(run: Run, records: number, folder: string): Promise<string | undefined> {
  const real = realPathOf(resolve(folder));
  await makeFolder(real);
  // The copy gets a journal's name only when it is whole.
  const draft = join(real, `${randomUUID()}.partial`);
  const file = await open(draft, "wx", 0o600);
  try {
    if ((await copy(run.journal, file)) !== records) return undefined;
    await file.sync();
    const path = await publish(draft, join(real, fileNameOf(run.name)), realPathOf(resolve(run.place)));
    await syncFolder(real);
    return path;
  } finally {
    await file.close();
    await rm(draft, { force: true });
  }
}

/** Gives the number of records. */
async function copy(journal: Journal, file: FileHandle): Promise<number> {
  let written = scan(Buffer.alloc(0), START, "");
  for (let more = true; more; ) {
    const page: Page = { bytes: PAGE_BYTES };
    let lines = "";
    for (const record of await journal.read(written.last.seq, page)) {
      const { text, mark } = nextLine(record, written);
      lines += text;
      written = { ...written, last: mark };
    }
    await file.appendFile(lines);
    more = page.more === true && lines !== "";
  }
  return written.last.seq;
}

/** Names the draft `STEM.jsonl`, or `STEM.2.jsonl` and so on if that is taken. Unlike a rename, a link never overwrites. */
async function publish(draft: string, stem: string, original: string): Promise<string> {
  for (let number = 1; ; number++) {
    const path = number === 1 ? `${stem}.jsonl` : `${stem}.${number}.jsonl`;
    try {
      await link(draft, path);
      return path;
    } catch (thrown) {
      if (errno(thrown) !== "EEXIST") throw thrown;
    }
    // A prune that was cut short may have left this very copy. The run's own file, or a link to it, is no copy.
    if (path === original || !lstatSync(path).isFile() || (await hashOf(path)) !== (await hashOf(draft))) continue;
    const earlier = await open(path, "r+");
    await earlier.sync().finally(() => earlier.close());
    return path;
  }
}

async function hashOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

/** A run id may be any text. What a file system could refuse or misread is percent-encoded, and a long name is cut. */
function fileNameOf(name: string): string {
  const encoded = name.replace(/[/\\:*?"<>|%\p{Cc}]/gu, (each) => (each === "*" ? "%2A" : encodeURIComponent(each)));
  const safe = encoded.replace(/^\./, "%2E") || "run";
  if (Buffer.byteLength(safe) <= NAME_BYTES) return safe;
  return `${[...safe].slice(0, 40).join("")}-${createHash("sha256").update(name).digest("hex").slice(0, 16)}`;
}
