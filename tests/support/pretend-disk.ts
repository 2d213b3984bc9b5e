import { expect } from "vitest";
import type { Disk } from "../../src/guard/shell/action.ts";
import { readLine } from "../../src/guard/shell/line.ts";

/** A disk in memory, with these files and links, for tests of thousands of lines. None of those lines is ever run. */
export function pretendDisk(files: string[] = [], links: Record<string, string> = {}): Disk {
  const all = [...files, ...Object.keys(links)];
  function real(path: string): string {
    let reached = "";
    for (const part of path.split("/").filter((each) => each !== "" && each !== ".")) {
      reached = part === ".." ? reached.replace(/\/[^/]*$/, "") : `${reached}/${part}`;
      reached = links[reached] ?? reached;
    }
    return reached || "/";
  }
  function list(folder: string): string[] {
    const start = real(folder).replace(/\/?$/, "/");
    return all.filter((each) => each.startsWith(start)).map((each) => each.slice(start.length).split("/")[0]);
  }
  return { home: "/home", real, list, isFolder: (path) => list(path).length > 0 };
}

const DISK = pretendDisk(["/app/a/b/file", "/app/b/file", "/far/away/file", "/home/file"], {
  "/app/link": "/far/away",
});

/** The actions of a line that starts in /app, which holds the folders a, a/b and b, and a link to /far/away. */
export const actionsIn = (line: string) => readLine(line, ["/app"], DISK);

export const isUnknown = (line: string) => actionsIn(line).some(({ unknown }) => unknown);

/** Checks what `read` gives for each key of the table. A failure shows every key that is wrong. */
export function expectEach(read: (key: string) => unknown, table: Record<string, unknown>): void {
  expect(Object.fromEntries(Object.keys(table).map((key) => [key, read(key)]))).toEqual(table);
}

/** Checks that `holds` is true for each of the first texts, and false for each of the others. */
export function expectOnly(holds: (text: string) => unknown, these: string[], others: string[] = []): void {
  expect({ missed: these.filter((text) => !holds(text)), wrongly: others.filter((text) => holds(text)) }).toEqual({
    missed: [],
    wrongly: [],
  });
}
