/** The page and its assets. `path` is relative to `base`, the path that the inbox is mounted under. */
export async function pageResponse(_path: string, _base: string): Promise<Response | undefined> {
  return undefined;
}
