import type { Service } from "./service.ts";

/** Slack reads `<…>` as a ping or a link. */
function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function plain(text: string): object {
  return { type: "plain_text", text: escaped(text), emoji: false };
}

/** An incoming webhook, which can post and cannot delete. */
export function slack(url: string): Service {
  return {
    ifDenied: "Check that the webhook is still installed, and may post to its channel.",
    send: ({ title, paragraphs, link }) => ({
      method: "POST",
      url,
      body: JSON.stringify({
        // What a phone's banner shows.
        text: escaped([title, ...paragraphs].join("\n")),
        mrkdwn: false,
        unfurl_links: false,
        unfurl_media: false,
        blocks: [
          { type: "header", text: plain(title) },
          ...paragraphs.map((paragraph) => ({ type: "section", text: plain(paragraph) })),
          // A link, and not a button: a button reports its press to the Slack app, which has nowhere to receive it.
          { type: "section", text: { type: "mrkdwn", text: `<${escaped(link.url)}|${link.label}>`, verbatim: true } },
        ],
      }),
    }),
  };
}
