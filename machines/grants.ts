import type { GrantFacts, GrantScope } from "./terms.ts";

/** Whether a grant can be used at this time, in milliseconds. */
export function isLive({ expires, revoked }: GrantFacts, time: number): boolean {
  return !revoked && (expires === undefined || time < Date.parse(expires));
}

/** Whether a grant's scope takes in a call that has the scope `wanted`. */
export function covers({ scope }: GrantFacts, wanted: GrantScope): boolean {
  return (
    scope.tool === wanted.tool &&
    scope.conversation === wanted.conversation &&
    scope.folder === wanted.folder &&
    scope.command === wanted.command
  );
}

/** A live grant for each thing that a call needs, or none at all if one is lacking. */
export function grantsFor<Grant extends GrantFacts>(
  needs: readonly GrantScope[],
  givenIn: (conversation: string) => readonly Grant[],
  time: number,
): Grant[] {
  const found = needs.flatMap(
    (need) => givenIn(need.conversation).findLast((each) => covers(each, need) && isLive(each, time)) ?? [],
  );
  return found.length === needs.length ? found : [];
}
