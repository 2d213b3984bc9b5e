import { expect, test } from "vitest";
import { messageFor } from "./message.ts";
import { readTargets } from "./targets.ts";

// Nothing here is sent: a target only describes the HTTP request that it would make.
const webhookSecret = `whsec_${btoa("k".repeat(32))}`;
const request = { run: "a", ref: "b", sort: "Bash", summary: "Run ls", question: "Run it?" };
const message = messageFor({ id: "msg_1", at: "" }, [request], { url: "https://inbox.example" });

test.each([
  ["https://ntfy.sh/topic", "ntfy at ntfy.sh", "https://ntfy.sh/"],
  ["https://ntfy.home.example/topic/", "ntfy at ntfy.home.example", "https://ntfy.home.example/"],
  ["ntfy+http://nas.example:8080/push/topic", "ntfy at nas.example:8080", "http://nas.example:8080/push/"],
  ["https://hooks.slack.com/services/T/B/x", "Slack at hooks.slack.com", "https://hooks.slack.com/services/T/B/x"],
  ["slack+https://proxy.example/x", "Slack at proxy.example", "https://proxy.example/x"],
  ["https://notslack.com/in?key=1", "webhook at notslack.com", "https://notslack.com/in?key=1"],
  ["webhook+https://ntfy.example/in", "webhook at ntfy.example", "https://ntfy.example/in"],
])("%s is %s", (url, name, postedTo) => {
  const [target] = readTargets({ notify: [url], webhookSecret });
  expect([target.name, target.send(message).url]).toEqual([name, postedTo]);
});

test("a URL that is given twice is one target", () => {
  expect(readTargets({ notify: ["https://ntfy.sh/a", "ntfy+https://ntfy.sh/a/", "https://ntfy.sh/b"] })).toHaveLength(
    2,
  );
});

test.each([
  [{ notify: "https://ntfy.sh/PRIVATE" }, "must be a list"],
  [{ notify: ["https://ntfy.sh/a", "ntfy.sh/PRIVATE"] }, "URL 2 cannot be read. Write https://ntfy.sh/TOPIC"],
  [{ notify: ["mail+https://a.example/PRIVATE"] }, "cannot be read"],
  [{ notify: ["https://ntfy.sh"] }, "must end with a topic"],
  [{ notify: ["https://ntfy.sh/PRIVATE.x"] }, "must end with a topic"],
  [{ notify: ["https://ntfy.sh/a?auth=PRIVATE"] }, "must end with a topic"],
  [{ notify: ["https://me:PRIVATE@ntfy.sh/a"] }, "set HOLDPOINT_NTFY_TOKEN"],
  [{ notify: ["https://ntfy.sh/a"], ntfyToken: "Bearer PRIVATE" }, "the token alone"],
  [{ notify: ["https://ntfy.sh/a", "https://ntfy.example/a"], ntfyToken: "PRIVATE" }, "one ntfy server"],
  [{ notify: ["https://app.slack.com/client/PRIVATE"] }, "not an incoming webhook"],
  [{ notify: ["https://hooks.slack.com/services/PRIVATE"] }, "not an incoming webhook"],
  [{ notify: ["https://a.example/PRIVATE"] }, "write ntfy+https://a.example/TOPIC"],
  [{ notify: ["https://a.example"], webhookSecret: "PRIVATE" }, "openssl rand"],
  [{ notify: ["https://a.example"], webhookSecret: "whsec_PRIVATE0" }, "24 to 64 bytes"],
])("%j is refused with the fix, and without its secret", (options, fix) => {
  expect(() => readTargets(options)).toThrow(fix);
  expect(() => readTargets(options)).not.toThrow("PRIVATE");
});

test("the ntfy token goes to ntfy alone", () => {
  const notify = ["https://ntfy.sh/a", "slack+https://a.example", "https://b.example"];
  const targets = readTargets({ notify, ntfyToken: "tk_1", webhookSecret });
  expect(targets.map((target) => JSON.stringify(target.send(message)).includes("tk_1"))).toEqual([true, false, false]);
});
