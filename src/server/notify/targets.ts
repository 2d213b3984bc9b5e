// Reads the URLs that notifications go to. A URL is often a secret, so no error here repeats more than its host.

import { HoldpointError } from "../../common/error.ts";
import { digestOf } from "../../journal/digest.ts";
import { ntfy } from "./ntfy.ts";
import type { Service } from "./service.ts";
import { slack } from "./slack.ts";
import { signingKey, webhook } from "./webhook.ts";

export interface Target extends Service {
  /** Fit to be printed: the service and its host. */
  readonly name: string;
  /** The same for the same URL on every server, and fit to be stored. */
  readonly key: string;
}

export interface TargetOptions {
  /** Where to say that a request is waiting: ntfy topics, Slack incoming webhooks, or any URLs. */
  readonly notify?: readonly string[] | undefined;
  /** An access token, for an ntfy topic that needs one. */
  readonly ntfyToken?: string | undefined;
  /** `whsec_…`, which signs what is sent to a URL that is neither ntfy nor Slack. Several are separated by spaces. */
  readonly webhookSecret?: string | undefined;
}

type Kind = "ntfy" | "slack" | "webhook";

const FORMS =
  "Write https://ntfy.sh/TOPIC, ntfy+https://HOST/TOPIC, a Slack incoming webhook's URL, or any https:// URL.";
const MAKE_SECRET = 'Make one with: echo "whsec_$(openssl rand -base64 32)"';

function wrong(message: string): HoldpointError {
  return new HoldpointError("invalid", message, { path: ["notify"] });
}

export function readTargets({ notify = [], ntfyToken, webhookSecret }: TargetOptions): Target[] {
  if (!Array.isArray(notify)) throw wrong("notify must be a list of URLs. Put [ ] around a single one.");
  const addresses = notify.map((text, index) => readAddress(String(text), index + 1));
  const token = ntfyToken?.trim();
  const ntfyServers = new Set(addresses.filter(({ kind }) => kind === "ntfy").map(({ url }) => url.origin));
  if (token && ntfyServers.size > 1) {
    throw wrong(
      "The ntfy token belongs to one server, and would be sent to several. Notify topics of one ntfy server.",
    );
  }
  const targets = addresses.map(({ kind, url }): Target => {
    const service =
      kind === "ntfy" ? ntfyAt(url, token) : kind === "slack" ? slackAt(url) : webhookAt(url, webhookSecret);
    const name = `${kind === "slack" ? "Slack" : kind} at ${url.host}`;
    return { ...service, name, key: digestOf([kind, url.href]).slice(0, 16) };
  });
  return [...new Map(targets.map((target) => [target.key, target])).values()];
}

function readAddress(text: string, position: number): { kind: Kind; url: URL } {
  const [, prefix, rest = ""] = /^(?:(ntfy|slack|webhook)\+)?(https?:\/\/\S+)$/i.exec(text.trim()) ?? [];
  if (!URL.canParse(rest)) throw wrong(`Notification URL ${position} cannot be read. ${FORMS}`);
  const url = new URL(rest);
  url.hash = "";
  const kind = (prefix?.toLowerCase() as Kind | undefined) ?? kindOf(url);
  if (url.username || url.password) {
    const fix = kind === "ntfy" ? ", and set HOLDPOINT_NTFY_TOKEN to an access token" : "";
    throw wrong(`The notification URL for ${url.host} holds a user name or a password. Leave them out${fix}.`);
  }
  if (kind === "ntfy") url.pathname = url.pathname.replace(/\/$/, "");
  return { kind, url };
}

function kindOf({ hostname }: URL): Kind {
  if (hostname.startsWith("ntfy.")) return "ntfy";
  return /(^|\.)slack(-gov)?\.com$/.test(hostname) ? "slack" : "webhook";
}

function ntfyAt(url: URL, token: string | undefined): Service {
  const [, folder, topic] = /^(.*\/)([\w-]{1,64})$/.exec(url.pathname) ?? [];
  if (!topic || url.search) {
    throw wrong(`The ntfy URL for ${url.host} must end with a topic: /TOPIC, of up to 64 letters, digits, - and _.`);
  }
  if (token && !/^[!-~]+$/.test(token)) {
    throw wrong("The ntfy token is not one word. Set HOLDPOINT_NTFY_TOKEN to the token alone, which starts with tk_.");
  }
  return ntfy(url.origin + folder, topic, token);
}

function slackAt(url: URL): Service {
  const isIncoming = /^https:\/\/hooks\.[^/]+\/services(\/[^/]+){3}/.test(url.href);
  if (kindOf(url) === "slack" && !isIncoming) {
    throw wrong(`The URL for ${url.host} is not an incoming webhook. Copy all of https://hooks.slack.com/services/…`);
  }
  return slack(url.href);
}

function webhookAt(url: URL, secrets: string | undefined): Service {
  if (!secrets?.trim()) {
    throw wrong(
      `Notifications to ${url.host} are signed, and need a secret in HOLDPOINT_WEBHOOK_SECRET (or webhookSecret). ${MAKE_SECRET}. If that is an ntfy server, write ntfy+${url.origin}/TOPIC instead.`,
    );
  }
  const keys = secrets.trim().split(/\s+/).map(signingKey);
  if (keys.every((key) => key !== undefined)) return webhook(url.href, keys);
  throw wrong(`The webhook secret must be whsec_ and then 24 to 64 bytes in base64. ${MAKE_SECRET}`);
}
