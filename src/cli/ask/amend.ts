// Some flags write into the spec, so that a script never has to paste a name or a commit message into YAML.
import { isObject, type Json, type JsonObject } from "../../common/json.ts";
import { quote } from "../../common/messages.ts";
import { expiryOf, isDeadline } from "../../stops/spec/hold.ts";
import { usage } from "../exit.ts";

interface Amendments {
  readonly key?: string;
  readonly details?: string;
  readonly deadline?: string;
  readonly "not-by"?: readonly string[];
}

/** The spec with the flags written in. They can make its hold stricter, and never laxer. */
export function amended(spec: Json, { key, details, deadline, "not-by": except }: Amendments): Json {
  if (deadline && !isDeadline(deadline))
    throw usage(
      `--deadline takes a span such as 10m (s, m, h or d) or an ISO time with its zone, not ${quote(deadline)}.`,
    );
  if (!isObject(spec)) return spec;
  const worded = { ...spec, ...(key && { key }), ...(details && { details }) };
  if (!deadline && !except) return worded;
  const hold = spec.hold ?? {};
  if (!isObject(hold)) {
    const flag = deadline ? "--deadline" : "--not-by";
    throw usage(`${flag} needs the spec's \`hold\`, which it uses for something else. Rename that.`);
  }
  return { ...worded, hold: withExcept(withDeadline(hold, deadline), except) };
}

function withDeadline(hold: JsonObject, deadline: string | undefined): JsonObject {
  if (!deadline) return hold;
  const own = hold.deadline;
  const isLater =
    typeof own === "string" && isDeadline(own) && expiryOf(own, Date.now()) > expiryOf(deadline, Date.now());
  return own === undefined || isLater ? { ...hold, deadline } : hold;
}

function withExcept(hold: JsonObject, names: readonly string[] | undefined): JsonObject {
  const { except: own = [] } = hold;
  // One that is not a list is kept, so that parsing reports it.
  return names && Array.isArray(own) ? { ...hold, except: [...new Set([...own, ...names])] } : hold;
}
