import type { AddressInfo } from "node:net";
import type { NetworkInterfaceInfo } from "node:os";

/** Where a listening server is reached. `network` is for other devices, and is undefined if they cannot reach it. */
export interface ServerAddresses {
  readonly local: string;
  readonly network: string | undefined;
}

/** A server that listens on every address is offered to other devices at this machine's first IPv4 address. */
export function addressesOf(
  { address, family, port }: AddressInfo,
  interfaces: NodeJS.Dict<readonly NetworkInterfaceInfo[]>,
): ServerAddresses {
  const at = (host: string): string => `http://${host}:${port}`;
  if (address === "0.0.0.0" || address === "::") {
    const outward = Object.values(interfaces)
      .flat()
      .find((each) => each?.family === "IPv4" && !each.internal);
    return { local: at("127.0.0.1"), network: outward && at(outward.address) };
  }
  const local = at(family === "IPv6" ? `[${address}]` : address);
  return { local, network: address === "::1" || address.startsWith("127.") ? undefined : local };
}
