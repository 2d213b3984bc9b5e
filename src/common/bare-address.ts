const WITH_PORT = /^(?:localhost|\d+(?:\.\d+){3}|\[[\da-f:]+\]|(?:[\w-]+\.)+[a-z]+):\d+(?:\/|$)/i;
/** Three names or more, as in inbox.example.com, unless the last is the ending of a file. */
const DOMAIN = /^(?:[\w-]+\.){2,}(?!(?:jsonl?|ndjson|journal|log|txt|tmp|bak|old)(?:\/|$))[a-z]{2,}(?:\/|$)/i;

export const BARE_ADDRESS = "looks like an inbox's address. Put http:// or https:// before it, or ./ if it is a path.";

/**
 * Whether this is an inbox's address that lacks its scheme. Taken for a path, it would become a local folder, whose
 * requests the asking side could answer.
 */
export function isBareAddress(text: string): boolean {
  return WITH_PORT.test(text) || DOMAIN.test(text);
}
