import type { GrantScope } from "../../machines/terms.ts";
import { inFolder, readKnownCall, sortOfTool } from "../stops/calls/known-tools.ts";
import type { Call } from "../stops/spec/call.ts";

/** The calls that are like this one: the same tool and conversation, and for a write the same folder. */
export function grantScopeOf(call: Call, conversation: string | undefined): GrantScope | undefined {
  const { tool, cwd } = call;
  if (!conversation) return undefined;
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
