import type { Block } from "../../../renderers/view.ts";
import { checked, slipHint } from "../../common/checked.ts";
import { HoldpointError, messageOf } from "../../common/error.ts";
import type { Json, JsonObject } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { invalid, located, quote } from "../../common/messages.ts";
import { blocksSchema } from "../spec/blocks.ts";
import type { CustomType } from "./spec.ts";

/**
 * Lays out a caller's own type. Data that fails its schema is an error and not a warning, because its `describe` relies
 * on that schema.
 */
export function describeCustom(name: string, type: CustomType, data: Json | undefined, locale: Locale): Block[] {
  const place = ["types", name];
  try {
    const result = type.schema ? type.schema["~standard"].validate(data) : { value: data };
    if ("then" in result) {
      result.then(undefined, () => {});
      throw invalid([...place, "schema"], "is asynchronous. Give a synchronous one.");
    }
    if (result.issues) {
      const [issue] = result.issues;
      const keys = Array.from(issue?.path ?? [], (step) => (typeof step === "object" ? step.key : step));
      const path = keys.map((key) => (typeof key === "number" ? key : String(key)));
      const parent = path.slice(0, -1).reduce((value, key) => (value as JsonObject | undefined)?.[key], data);
      const hint = path.length > 0 ? slipHint(String(path.at(-1)), parent) : "";
      throw invalid(["data", ...path], `does not fit the type ${quote(name)}: ${quote(issue?.message)}.${hint}`);
    }
    return checked(blocksSchema, type.describe(result.value, { locale }), [...place, "describe"]);
  } catch (cause) {
    if (cause instanceof HoldpointError) throw cause;
    throw new HoldpointError("invalid", located(place, `threw ${quote(messageOf(cause))}.`), { path: place, cause });
  }
}
