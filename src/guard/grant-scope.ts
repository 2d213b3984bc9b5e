import type { GrantScope } from "../../machines/terms.ts";
import { inFolder, readKnownCall, sortOfTool } from "../stops/calls/known-tools.ts";
import type { Call } from "../stops/spec/call.ts";

import type { Judged } from "./policy.ts";

/** The call passes if a grant covers each of these. Only a policy file reads shell lines, and so can give several. */
export function grantsNeededBy(call: Call, conversation: string | undefined, judged: Judged | undefined): GrantScope[] {
  if (!conversation) return [];
  if (judged) return judged.needs.map((need) => ({ tool: call.tool, conversation, ...need }));
  const scope = grantScopeOf(call, conversation);
  return scope ? [scope] : [];
}

/** The calls that are like this one: the same tool and conversation, and for a write the same folder. */
function grantScopeOf(call: Call, conversation: string): GrantScope | undefined {
  const { tool, cwd } = call;
  if (!sortOfTool(tool)) return { tool, conversation };
  // One shell command is not like another, and a write that cannot be read could be to anywhere.
  const known = readKnownCall(call);
  if (known?.sort !== "files") return undefined;
  const paths = known.changes.flatMap(({ path, movedTo = path }) => [path, movedTo]).map((path) => inFolder(cwd, path));
  // Where `..` leads depends on symbolic links, which cannot be seen from here.
  if (paths.some((path) => /(^|[/\\])\.\.([/\\]|$)/.test(path))) return undefined;
  const [folder, other] = new Set(
    paths.map((path) => path.slice(0, Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1) || "./"),
  );
  return other === undefined ? { tool, conversation, folder } : undefined;
}
