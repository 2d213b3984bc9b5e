import { readFileSync, statSync } from "node:fs";
import { closedBy } from "../../record.ts";

/** A longer file is left to the reader, which takes it a piece at a time. */
const GLANCE_BYTES = 256 * 1024;

/** Whether a journal may have an open request. It verifies nothing, and so takes a tenth of the time of a read. */
export function mayBeWaiting(path: string): boolean {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > GLANCE_BYTES) return true;
    const open = new Set<string>();
    for (const line of readFileSync(path, "utf8").split("\n")) {
      if (line === "") continue;
      const record = JSON.parse(line);
      if (record.type === "request") open.add(record.ref);
      for (const ref of closedBy(record)) open.delete(ref);
    }
    return open.size > 0;
  } catch {
    // It is listed, so that its fault is reported.
    return true;
  }
}
