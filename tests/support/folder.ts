import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, onTestFinished, vi } from "vitest";

/** A folder that holds these files until the test ends. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "holdpoint-")));
  // A process that is still ending may write here while the folder is being removed.
  onTestFinished(() => vi.waitFor(() => rmSync(folder, { recursive: true, force: true }), 30_000));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A folder that lasts for a whole suite. It is outside the checkout, so nothing resolves to our node_modules. */
export function emptyFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "holdpoint-")));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
