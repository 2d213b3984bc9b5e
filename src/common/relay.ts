const relays = new WeakSet<object>();

/** Marks a host of an adapter's own, which passes prompts on to its framework and has no person behind it. */
export function asRelay<Host extends object>(host: Host): Host {
  relays.add(host);
  return host;
}

export function isRelay(host: object): boolean {
  return relays.has(host);
}
