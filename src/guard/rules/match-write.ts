import type { Disk, Write } from "../shell/action.ts";
import { from, isAbsolute, tidy } from "../shell/paths.ts";
import type { Match, Rule } from "./rules.ts";
import { fitsPath, withoutBraces } from "./wildcard.ts";

/** One file that a write may land on: its path as it was reached, and with links followed. */
export interface Target {
  readonly reached: string;
  readonly real: string;
}

/** Where these lead depends on the process that opens them. */
const PER_PROCESS = /^\/(?:proc\/|dev\/(?:fd\/|std))/;

/** One for each folder that the write may happen in. Undefined stands for a file that cannot be known. */
export function targetsOf({ path, folders }: Write, disk: Disk): (Target | undefined)[] {
  return folders.flatMap((folder) => {
    const whole = from(folder, path.value);
    if (whole === undefined) return [undefined];
    const [reached, real] = [tidy(whole), disk.real(whole)];
    const isKnown = path.kind === "literal" && !PER_PROCESS.test(reached) && !PER_PROCESS.test(real);
    return isKnown ? [{ reached, real }] : [{ reached, real }, undefined];
  });
}

export function matchWrite({ tier, write: globs = [] }: Rule, target: Target, folder: string, disk: Disk): Match {
  const matches = tier === "free" ? freesWrite : holdsWrite;
  const sure = globs.find((glob) => matches(glob, target.real, folder, disk));
  if (sure !== undefined || tier === "free") return { pattern: sure };
  // A holding rule also reaches a file by the name of a link to it.
  return { pattern: globs.find((glob) => holdsWrite(glob, target.reached, folder, disk)), doubtful: true };
}

/** Only where the file really is counts, so a link cannot carry a free write out of its folder. */
function freesWrite(glob: string, real: string, folder: string, disk: Disk): boolean {
  return withoutBraces(glob).some((each) =>
    fitsPath(isAbsolute(each) ? resolved(each, disk) : anchored(each, folder, disk), real),
  );
}

/** Any letter case counts, since some file systems ignore it. */
function holdsWrite(glob: string, path: string, folder: string, disk: Disk): boolean {
  return withoutBraces(glob)
    .map((each) => anchored(each, folder, disk))
    .flatMap((each) => [each, resolved(each, disk)])
    .some((each) => fitsPath(each.toLowerCase(), path.toLowerCase()));
}

function anchored(glob: string, folder: string, disk: Disk): string {
  return tidy(glob.startsWith("~/") ? disk.real(disk.home) + glob.slice(1) : (from(disk.real(folder), glob) as string));
}

/** Follows the links in the parts before the first wildcard. */
function resolved(glob: string, disk: Disk): string {
  const wildcard = glob.search(/[*?]/);
  const end = wildcard < 0 ? glob.length : glob.lastIndexOf("/", wildcard);
  return tidy(disk.real(glob.slice(0, end) || "/") + glob.slice(end));
}
