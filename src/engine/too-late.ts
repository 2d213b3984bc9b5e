import type { View } from "../../renderers/view.ts";
import type { Json } from "../common/json.ts";
import type { Locale } from "../common/locale.ts";
import { quote } from "../common/messages.ts";
import type { Request } from "../journal/history.ts";
import { menuWording } from "../locales/menu.ts";
import { replyWording } from "../locales/replies.ts";
import { settlingWording } from "../locales/settling.ts";
import { labelOf } from "../replies/label.ts";
import type { Asked } from "../stops/spec/stop.ts";

/** Tells the loser of a race what won. Otherwise they would believe that the run acts on their own reply. */
export function tooLate({ state, reply }: Request, answer: Json | undefined, { control }: Asked, locale: Locale): View {
  const words = replyWording[locale];
  if (reply?.type === "expired" || reply?.type === "withdrawn")
    return { title: settlingWording[locale].late[reply.type], sections: [] };
  const value = answer === undefined ? "***" : answer;
  const by = reply?.by;
  const said =
    typeof value === "boolean" ? menuWording[locale][value ? "yes" : "no"] : (labelOf(control, value) ?? value);
  const first = state === "cancelled" ? words.cancelled : quote(said);
  return { title: words.tooLate(by ? `${first} (${by})` : first), sections: [] };
}
