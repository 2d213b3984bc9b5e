// Says when journal files change. Each folder has one watcher, and one slow poll for what the system fails to report, as
// it does on some network and container mounts.

import { existsSync, type FSWatcher, readdirSync, statSync, watch } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setImmediate as yieldTurn } from "node:timers/promises";

const POLL_MS = 250;
/** Files take turns, so that a poll costs the same however many are watched. */
const FILES_PER_POLL = 10;
/** Without a watcher the poll is all there is, and speed matters more. */
const FILES_PER_BLIND_POLL = 100;
/** The pause after a sweep of every file is this many times as long as the sweep. Without a watcher it is the second. */
const SWEEP_RATIO = 100;
const BLIND_SWEEP_RATIO = 10;
/** A pass over a whole folder lets other work go on after this many files. */
export const FILES_PER_TURN = 200;

interface Watched {
  readonly callbacks: Set<() => void>;
  version: string;
}

class Folder {
  /** By name, with the file that is next to be polled first. */
  readonly files = new Map<string, Watched>();
  /** These are told of every entry of the folder that may be new. */
  readonly finders = new Set<(name: string) => void>();
  readonly #path: string;
  readonly #timer = setInterval(() => this.#poll(), POLL_MS).unref();
  #watcher: FSWatcher | undefined;
  /** The system has failed to report the latest change. */
  #blind = false;
  /** The system has reported something since the last poll. */
  #heard = false;
  /** The folder's own version, at the last poll and at the last sweep. */
  #polled: string;
  #swept: string;
  #lastSweep = { end: 0, ms: 0 };

  constructor(path: string) {
    this.#path = path;
    this.#polled = this.#swept = versionOf(path);
    this.#listen();
  }

  closeIfUnused(): void {
    if (this.files.size > 0 || this.finders.size > 0) return;
    folders.delete(this.#path);
    clearInterval(this.#timer);
    this.#watcher?.close();
  }

  #listen(): void {
    this.#watcher?.close();
    try {
      this.#watcher = watch(this.#path, { persistent: false }, (_, name) => {
        this.#blind = false;
        this.#heard = true;
        for (const each of name ? [name] : [...this.files.keys()]) this.#report(each);
      }).on("error", () => {
        this.#blind = true;
      });
    } catch {
      // The folder is missing, or the system has no watchers left.
      this.#blind = true;
    }
  }

  #poll(): void {
    if (this.finders.size > 0) this.#pollFolder();
    const due: [string, Watched][] = [];
    for (const entry of this.files) {
      if (due.push(entry) === (this.#blind ? FILES_PER_BLIND_POLL : FILES_PER_POLL)) break;
    }
    for (const [name, file] of due) {
      this.files.delete(name);
      this.files.set(name, file);
    }
    const missed = due.filter(([name, { version }]) => versionOf(join(this.#path, name)) !== version);
    if (missed.length === 0) return;
    this.#blind = true;
    // The folder may have been replaced, which leaves its watcher on the old one.
    this.#listen();
    for (const [name] of missed) this.#report(name);
  }

  /** Every append makes and removes a lock in the folder. So while the folder is unchanged, no sweep is needed. */
  #pollFolder(): void {
    const version = versionOf(this.#path);
    if (version !== this.#polled && !this.#heard) this.#blind = true;
    this.#polled = version;
    this.#heard = false;
    const { end, ms } = this.#lastSweep;
    if (version === this.#swept || performance.now() < end + ms * (this.#blind ? BLIND_SWEEP_RATIO : SWEEP_RATIO))
      return;
    this.#swept = version;
    if (this.#blind) this.#listen();
    void this.#sweep();
  }

  async #sweep(): Promise<void> {
    const start = performance.now();
    this.#lastSweep.end = Infinity;
    let count = 0;
    for (const name of new Set([...entriesOf(this.#path), ...this.files.keys()])) {
      if (++count % FILES_PER_TURN === 0) await yieldTurn();
      if (this.finders.size === 0) break;
      if (versionOf(join(this.#path, name)) !== this.files.get(name)?.version) this.#report(name);
    }
    this.#lastSweep = { end: performance.now(), ms: performance.now() - start };
  }

  #report(name: string): void {
    const file = this.files.get(name);
    if (file) file.version = versionOf(join(this.#path, name));
    for (const changed of file?.callbacks ?? []) changed();
    for (const found of this.finders) found(name);
  }
}

const folders = new Map<string, Folder>();

function folderAt(path: string): Folder {
  const folder = folders.get(path) ?? new Folder(path);
  folders.set(path, folder);
  return folder;
}

/** Calls back when the file at this real path may have changed. Gives the function that stops it. */
export function watchFile(path: string, changed: () => void): () => void {
  const [folder, name] = [folderAt(dirname(path)), basename(path)];
  const file = folder.files.get(name) ?? { callbacks: new Set(), version: versionOf(path) };
  folder.files.set(name, file);
  file.callbacks.add(changed);
  return () => {
    if (!file.callbacks.delete(changed) || file.callbacks.size > 0) return;
    folder.files.delete(name);
    folder.closeIfUnused();
  };
}

/** The same for each file of the folder at this real path whose name matches, those to come too. */
export function watchFolder(path: string, pattern: RegExp, changed: (name: string) => void): () => void {
  const folder = folderAt(path);
  const stops = new Map<string, () => void>();
  function follow(name: string): void {
    const file = join(path, name);
    const stop = watchFile(file, () => {
      if (!existsSync(file) && stops.delete(name)) stop();
      changed(name);
    });
    stops.set(name, stop);
  }
  function found(name: string): void {
    if (!pattern.test(name) || stops.has(name) || !existsSync(join(path, name))) return;
    follow(name);
    changed(name);
  }
  folder.finders.add(found);
  for (const name of entriesOf(path)) if (pattern.test(name)) follow(name);
  return () => {
    for (const stop of stops.values()) stop();
    if (folder.finders.delete(found)) folder.closeIfUnused();
  };
}

/** None if the folder cannot be read. Whoever lists its runs reports that. */
function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function versionOf(path: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(path);
    return `${ino} ${size} ${ctimeMs}`;
  } catch {
    return "unreadable";
  }
}
