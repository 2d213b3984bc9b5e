export function isAbsolute(path: string): boolean {
  return /^(?:[a-z]:)?\//i.test(path);
}

/** A path as it is reached from a folder, with any `..` left in. Undefined if it needs a folder that is not known. */
export function from(folder: string | undefined, path: string): string | undefined {
  return isAbsolute(path) ? path : folder === undefined ? undefined : `${folder}/${path}`;
}

/** Puts the home folder in place of a leading `~`. */
export function withHome(path: string, home: string): string {
  return path.replace(/^~(?=\/|$)/, () => home);
}

/** Removes `.` and `..` from an absolute path as text, without following links. */
export function tidy(path: string): string {
  const [root, ...parts] = path.split("/");
  const kept: string[] = [];
  for (const part of parts) {
    if (part === "..") kept.pop();
    else if (part !== "" && part !== ".") kept.push(part);
  }
  return `${root}/${kept.join("/")}`;
}

export function lastPart(path: string): string {
  return path.split("/").findLast((part) => part !== "") ?? "";
}

/** Whether a path is that folder or is below it. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}
