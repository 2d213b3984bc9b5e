// Says when journal files change. Each folder has one watcher, and one slow poll for what the system fails to report, as
// it does on some network and container mounts.

import { type FSWatcher, statSync, watch } from "node:fs";
import { basename, dirname, join } from "node:path";

const POLL_MS = 250;
/** Files take turns, so that a poll costs the same however many are watched. */
const FILES_PER_POLL = 10;
/** Without a watcher the poll is all there is, and speed matters more. */
const FILES_PER_BLIND_POLL = 100;

interface Watched {
  readonly callbacks: Set<() => void>;
  version: string;
}

class Folder {
  /** By name, with the file that is next to be polled first. */
  readonly files = new Map<string, Watched>();
  readonly #path: string;
  readonly #timer = setInterval(() => this.#poll(), POLL_MS).unref();
  #watcher: FSWatcher | undefined;
  /** The system has failed to report the latest change. */
  #blind = false;

  constructor(path: string) {
    this.#path = path;
    this.#listen();
  }

  close(): void {
    clearInterval(this.#timer);
    this.#watcher?.close();
  }

  #listen(): void {
    this.#watcher?.close();
    try {
      this.#watcher = watch(this.#path, { persistent: false }, (_, name) => {
        this.#blind = false;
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

  #report(name: string): void {
    const file = this.files.get(name);
    if (!file) return;
    file.version = versionOf(join(this.#path, name));
    for (const changed of file.callbacks) changed();
  }
}

const folders = new Map<string, Folder>();

/** Calls back when the file at this real path may have changed. Gives the function that stops it. */
export function watchFile(path: string, changed: () => void): () => void {
  const [parent, name] = [dirname(path), basename(path)];
  const folder = folders.get(parent) ?? new Folder(parent);
  folders.set(parent, folder);
  const file = folder.files.get(name) ?? { callbacks: new Set(), version: versionOf(path) };
  folder.files.set(name, file);
  file.callbacks.add(changed);
  return () => {
    if (!file.callbacks.delete(changed) || file.callbacks.size > 0) return;
    folder.files.delete(name);
    if (folder.files.size > 0) return;
    folders.delete(parent);
    folder.close();
  };
}

function versionOf(path: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(path);
    return `${ino} ${size} ${ctimeMs}`;
  } catch {
    return "unreadable";
  }
}
