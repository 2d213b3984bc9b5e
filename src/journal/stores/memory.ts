import type { Journal } from "../journal.ts";

/** A journal that lasts as long as the process. */
export function memoryJournal(): Journal {
  // Kept as text, so that nobody who holds a record can change the past.
  const lines: string[] = [];
  const watchers = new Set<() => void>();
  let holder: object | undefined;
  return {
    async read(after, page) {
      let end = after;
      for (let room = page?.bytes ?? Infinity; room > 0 && end < lines.length; ) room -= lines[end++]?.length ?? 0;
      if (page?.bytes) page.more = end < lines.length;
      return lines.slice(after, end).map((line) => JSON.parse(line));
    },
    async append(record) {
      if (record.seq !== lines.length + 1) return false;
      lines.push(JSON.stringify(record));
      for (const changed of watchers) queueMicrotask(changed);
      return true;
    },
    watch(changed) {
      watchers.add(changed);
      return () => watchers.delete(changed);
    },
    async lease() {
      if (holder) return undefined;
      const lease = {
        async release(): Promise<void> {
          if (holder === lease) holder = undefined;
        },
      };
      holder = lease;
      return lease;
    },
  };
}
