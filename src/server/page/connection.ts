import { base } from "./settings.ts";

export interface Listener {
  /** Events flow from now on. Any before this were missed. */
  connected(): void;
  lost(): void;
  event(type: (typeof EVENTS)[number], data: unknown): void;
}

const EVENTS = ["opened", "changed", "closed"] as const;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 5000;

/** Keeps the stream of events open. Gives a function that opens it afresh. */
export function stayConnected(listener: Listener): () => void {
  let stream: EventSource | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let delay = FIRST_RETRY_MS;
  let background: AbortController | undefined;

  function close(): void {
    clearTimeout(retry);
    stream?.close();
  }

  function open(): void {
    close();
    stream = new EventSource(`${base}/api/events`);
    stream.onopen = () => {
      delay = FIRST_RETRY_MS;
      listener.connected();
    };
    stream.onerror = lose;
    for (const type of EVENTS) stream.addEventListener(type, ({ data }) => listener.event(type, JSON.parse(data)));
  }

  // The browser's own retries stop for good at an error status, such as a proxy gives while the server restarts.
  function lose(): void {
    close();
    listener.lost();
    retry = setTimeout(open, delay);
    delay = Math.min(delay * 2, LAST_RETRY_MS);
  }

  // A browser allows six connections to a host, and each notification opens a tab. So of the hidden tabs only the one
  // with the lock listens. A tab that is shown again starts afresh, since a sleeping phone drops streams silently.
  function restart(): void {
    background?.abort();
    if (document.hidden) listenInBackground();
    else open();
  }

  function listenInBackground(): void {
    close();
    background = new AbortController();
    const { signal } = background;
    const listen = (): Promise<unknown> => {
      open();
      return new Promise((release) => (signal.aborted ? release(0) : signal.addEventListener("abort", release)));
    };
    navigator.locks?.request(`holdpoint${base}`, { signal }, listen).catch(() => {});
  }

  document.addEventListener("visibilitychange", restart);
  addEventListener("online", restart);
  addEventListener("offline", lose);
  restart();
  return restart;
}
