// Why a well-formed reply is not taken. The machine of a request decides, and this puts it into words.
import { standsAlone, whyIneligible, whyUncounted } from "../../machines/people.ts";
import { messageOf } from "../common/error.ts";
import { isObject, type Json } from "../common/json.ts";
import type { Locale } from "../common/locale.ts";
import { located } from "../common/messages.ts";
import { digestOf } from "../journal/digest.ts";
import { factsOf, type Request } from "../journal/history.ts";
import { settlingWording } from "../locales/settling.ts";
import { faultText } from "../replies/people.ts";
import { type Reading, refused } from "../replies/reading.ts";
import type { FinalReply } from "../replies/reply.ts";
import type { Validator } from "../stops/questions/spec.ts";
import type { Stop } from "../stops/spec/stop.ts";

/** Undefined if this person may give this reply to the request as it now stands. */
export function whyRefused(request: Request, stop: Stop, reply: FinalReply, locale: Locale): string | undefined {
  const words = settlingWording[locale];
  const { hold, offers } = request.record;
  const needsOthers = reply.is === "answer" && !standsAlone({ value: reply.value, input: editIn(reply, stop) }, hold);
  const fault = whyIneligible(reply, hold) ?? (needsOthers ? whyUncounted(reply, factsOf(request)) : undefined);
  if (fault) return faultText(fault, reply, hold, locale);
  if (reply.is === "cancel" || (reply.input === undefined && !reply.grant)) return undefined;
  if (reply.value === false) return words.onlyYes;
  if (reply.input === undefined) return offers?.grant ? undefined : words.noGrant;
  if (reply.grant) return words.editOrGrant;
  if (!offers?.edit) return words.noEdit;
  return isObject(stop.call?.input) && !isObject(reply.input) ? words.notArguments : undefined;
}

/** The reply's arguments, if they differ from the call's. Arguments that were opened and left alone are a plain yes. */
export function editIn({ input }: { readonly input?: Json | undefined }, { call }: Stop): Json | undefined {
  return input !== undefined && digestOf(input) !== digestOf(call?.input) ? input : undefined;
}

/** How the asking side takes an edit: through the tool's schema, as it is (`true`), or not at all. */
export type Editing = Validator | true | undefined;

/** The arguments that the tool would get from an edit. */
export async function readEdit(input: Json, editing: Editing, locale: Locale): Promise<Reading<unknown>> {
  const words = settlingWording[locale];
  if (!editing) return refused(words.noEdit);
  if (editing === true) return { value: structuredClone(input) };
  try {
    const result = await editing["~standard"].validate(structuredClone(input));
    if (!result.issues) return { value: result.value };
    const issues = result.issues.slice(0, 5).map((issue) => {
      const path: unknown[] = Reflect.get(issue, "path") ?? [];
      return located(
        path.map((step) => String(Object(step).key ?? step)),
        issue.message,
      );
    });
    return refused(words.badEdit(issues.join("; ").slice(0, 2000)));
  } catch (error) {
    return refused(words.badEdit(messageOf(error).slice(0, 2000)));
  }
}
