// What a notification says, whichever service carries it.

import { clean } from "../../../renderers/clean.ts";
import { graphemes } from "../../../renderers/graphemes.ts";
import type { Locale } from "../../common/locale.ts";
import { notificationWording } from "../../locales/notifications.ts";

/** What is known of an open request. */
export interface Waiting {
  readonly run: string;
  readonly ref: string;
  readonly sort: string;
  readonly summary: string;
  readonly question: string;
  readonly agent?: string | undefined;
  readonly project?: string | undefined;
}

/** What may leave the server about one request. Each text is one short line, with no control characters. */
export interface Mention {
  readonly url: string;
  readonly sort: string;
  readonly agent?: string | undefined;
  readonly project?: string | undefined;
  readonly firstLine?: string | undefined;
}

export interface Message {
  /** The same on every attempt, from every server. */
  readonly id: string;
  /** When it was first tried, in ISO 8601. */
  readonly at: string;
  /** Holds no user's text, since ntfy treats a title as a header and decodes `=?UTF-8?…?=` in it. */
  readonly title: string;
  /** One for each mention, and then a count of the requests that are left out. */
  readonly paragraphs: readonly string[];
  readonly link: { readonly label: string; readonly url: string };
  readonly count: number;
  readonly mentions: readonly Mention[];
}

export interface MessageOptions {
  /** The inbox's address, as the person's browser reaches it. */
  readonly url: string;
  readonly firstLine?: boolean | undefined;
  readonly locale?: Locale | undefined;
}

// Together these keep a message under ntfy's 4,096 bytes, and an escaped paragraph under Slack's 3,000 characters.
export const MENTIONED = 5;
const NAME_BYTES = 80;
const LINE_BYTES = 300;

export function messageFor(
  { id, at }: Pick<Message, "id" | "at">,
  requests: readonly Waiting[],
  { url, firstLine, locale = "en" }: MessageOptions,
): Message {
  const words = notificationWording[locale];
  const inbox = url.replace(/\/*$/, "/");
  const count = requests.length;
  const mentions = requests.slice(0, MENTIONED).map(
    ({ run, ref, sort, agent, project, ...texts }): Mention => ({
      url: `${inbox}r/${encodeURIComponent(run)}/${encodeURIComponent(ref)}`,
      sort: shortLine(sort, NAME_BYTES),
      agent: agent && shortLine(agent, NAME_BYTES),
      project: project && shortLine(project, NAME_BYTES),
      firstLine: firstLine ? shortLine(linesOf(texts), LINE_BYTES) : undefined,
    }),
  );
  const paragraphs = mentions.map(({ sort, agent, project, firstLine }) => {
    const heading = [sort, agent && words.agent(agent), project && words.project(project)].filter(Boolean).join(" · ");
    return firstLine ? `${heading}\n› ${firstLine}` : heading;
  });
  if (count > MENTIONED) paragraphs.push(words.more(count - MENTIONED));
  const link = { label: words.open(count), url: (count === 1 && mentions[0]?.url) || inbox };
  return { id, at, title: words.title(count), paragraphs, link, count, mentions };
}

/**
 * The summary with its line breaks put back, so that a later line, such as a here-document's, is not sent with the first.
 * A question's summary has spaces for them, and a call's has `\n`.
 */
function linesOf({ summary, question }: Pick<Waiting, "summary" | "question">): string {
  const isQuestion = question
    .trim()
    .replace(/\s+/g, " ")
    .startsWith(summary.replace(/\.{3}$/, ""));
  return (isQuestion ? question : summary).replaceAll("\\n", "\n");
}

/** The first line, made safe to show, in at most this many bytes of UTF-8. An ellipsis says that there is more. */
function shortLine(text: string, bytes: number): string {
  const whole = text.trim();
  const [first = ""] = whole.slice(0, bytes).split(/\r?\n/, 1);
  const encoder = new TextEncoder();
  let room = bytes - encoder.encode("…").length;
  let kept = "";
  for (const grapheme of graphemes(clean(first))) {
    room -= encoder.encode(grapheme).length;
    if (room < 0) break;
    kept += grapheme;
  }
  return room < 0 || first !== whole ? `${kept}…` : kept;
}
