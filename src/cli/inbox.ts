import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Journal } from "../journal/journal.ts";
import { fileJournal } from "../journal/stores/file/journal.ts";
import { unreadable } from "../node/document/source.ts";
import { tellError } from "./output.ts";

export interface Filed {
  readonly file: string;
  readonly journal: Journal;
}

export interface Inbox {
  readonly isFolder: boolean;
  readonly journals: readonly Filed[];
}

/** One journal, or each `.jsonl` file in a folder. A path that is not there is a slip, and must not read as "all clear". */
export function openInbox(path: string): Inbox {
  try {
    const isFolder = statSync(path).isDirectory();
    const files = isFolder
      ? readdirSync(path)
          .filter((name) => /\.jsonl$/i.test(name))
          .sort()
          .map((name) => join(path, name))
      : [path];
    return { isFolder, journals: files.map((file) => ({ file, journal: fileJournal(file) })) };
  } catch (error) {
    throw unreadable(path, error);
  }
}

export interface Gathered<Item> {
  /** Oldest first. */
  readonly items: (Filed & { readonly item: Item })[];
  /** False if a journal could not be read, which has been told on stderr. */
  readonly complete: boolean;
}

/** Reads from every journal. In a folder, one that is damaged does not hide the others. */
export async function gather<Item>(
  { isFolder, journals }: Inbox,
  read: (journal: Journal) => Promise<Item[]>,
  timeOf: (item: Item) => string,
): Promise<Gathered<Item>> {
  const items: Gathered<Item>["items"] = [];
  let complete = true;
  for (const filed of journals) {
    try {
      for (const item of await read(filed.journal)) items.push({ ...filed, item });
    } catch (error) {
      if (!isFolder) throw error;
      tellError(error);
      complete = false;
    }
  }
  // Within one journal, the order of the records is the truth, whatever the clocks said.
  if (journals.length > 1) items.sort((a, b) => Date.parse(timeOf(a.item)) - Date.parse(timeOf(b.item)));
  return { items, complete };
}
