import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import type { Delivery, Service } from "./service.ts";

/** The key in a Standard Webhooks secret, or undefined if this is not one. */
export function signingKey(secret: string): Uint8Array | undefined {
  try {
    const key = Uint8Array.from(atob(secret.replace(/^whsec_/, "")), (character) => character.charCodeAt(0));
    return secret.startsWith("whsec_") && key.length >= 24 && key.length <= 64 ? key : undefined;
  } catch {
    return undefined;
  }
}

/** Any URL. Events are signed as Standard Webhooks, once with each key, so that a key can be replaced without a gap. */
export function webhook(url: string, keys: readonly Uint8Array[]): Service {
  function signed(id: string, event: object): Delivery {
    const body = JSON.stringify(event);
    const timestamp = String(Math.floor(Date.now() / 1000));
    const content = utf8ToBytes(`${id}.${timestamp}.${body}`);
    const signatures = keys.map((key) => `v1,${btoa(String.fromCharCode(...hmac(sha256, key, content)))}`);
    const headers = { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": signatures.join(" ") };
    return { method: "POST", url, headers, body };
  }

  return {
    ifDenied: "Check that the receiver has the same secret as HOLDPOINT_WEBHOOK_SECRET.",
    send: ({ id, at, title, paragraphs, link, count, mentions }) =>
      signed(id, {
        type: "requests.waiting",
        timestamp: at,
        data: { id, title, text: paragraphs.join("\n"), url: link.url, count, requests: mentions },
      }),
    withdraw: (id) =>
      signed(`${id}_settled`, { type: "requests.settled", timestamp: new Date().toISOString(), data: { id } }),
  };
}
