// What has been sent to one target. All servers share it through a notebook, which holds no URL and no request's text.

export type RequestName = readonly [run: string, ref: string];

/** Times are in milliseconds, on the store's clock. */
export type Note =
  /** A server is about to send or withdraw this notification. With `requests`, it is a new one. */
  | { readonly step: "claim"; readonly id: string; readonly time: number; readonly requests?: readonly RequestName[] }
  | { readonly step: "sent"; readonly id: string; readonly time: number }
  /** `until` is our own back-off, and `asked` is the service's Retry-After. */
  | { readonly step: "failed"; readonly id: string; readonly until: number; readonly asked?: number }
  /** Its requests are all settled, and nothing more is to be done. */
  | { readonly step: "done"; readonly id: string };

export interface Notification {
  readonly id: string;
  readonly time: number;
  readonly requests: readonly RequestName[];
  sent: boolean;
  /** Failed attempts at its present step, which is to be sent or to be withdrawn. */
  failures: number;
}

/** The state that the notes add up to. It keeps only the notifications that are not done. */
export class Outbox {
  readonly notifications = new Map<string, Notification>();
  /** One server at a time speaks to a target. */
  claim: { readonly id: string; readonly time: number } | undefined;
  failed: Extract<Note, { step: "failed" }> | undefined;
  lastSent = 0;
  /** Counts the notes, to tell whether another server has written since a decision was made. */
  version = 0;

  apply(note: Note): void {
    this.version++;
    const { id } = note;
    const notification = this.notifications.get(id);
    if (note.step === "claim") {
      const { time, requests } = note;
      this.claim = { id, time };
      this.failed = undefined;
      if (requests) this.notifications.set(id, { id, time, requests, sent: false, failures: 0 });
      return;
    }
    if (this.claim?.id === id) this.claim = undefined;
    if (!notification) return;
    if (note.step === "sent") {
      Object.assign(notification, { sent: true, failures: 0 });
      this.lastSent = note.time;
    } else if (note.step === "failed") {
      notification.failures++;
      this.failed = note;
    } else {
      this.notifications.delete(id);
    }
  }
}
