import type { Service } from "./service.ts";

/** High: the phone vibrates and shows it over other apps, since an agent has stopped for it. */
const PRIORITY = 4;

/** `server` ends with a slash. Messages go as JSON, so that no user's text is ever in a header. */
export function ntfy(server: string, topic: string, token: string | undefined): Service {
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  return {
    ifDenied: "Set HOLDPOINT_NTFY_TOKEN to an access token that may write to the topic.",
    send: ({ id, title, paragraphs, link }) => ({
      method: "POST",
      url: server,
      headers,
      // A message with a sequence id that the phone already shows replaces it, so a repeat does not show twice.
      body: JSON.stringify({
        topic,
        sequence_id: id,
        title,
        message: paragraphs.join("\n"),
        priority: PRIORITY,
        click: link.url,
        actions: [{ action: "view", ...link }],
      }),
    }),
    withdraw: (id) => ({ method: "DELETE", url: `${server}${topic}/${id}`, headers }),
  };
}
