import { expect, test } from "vitest";
import { addressesOf } from "./server-addresses.ts";

const lo = [{ address: "127.0.0.1", family: "IPv4", internal: true }];
const wifi = [
  { address: "fe80::1", family: "IPv6", internal: false },
  { address: "192.168.1.20", family: "IPv4", internal: false },
];

test.each([
  ["127.0.0.1", { lo, wifi }, "http://127.0.0.1:80", undefined],
  ["::1", { lo, wifi }, "http://[::1]:80", undefined],
  ["0.0.0.0", { lo, wifi }, "http://127.0.0.1:80", "http://192.168.1.20:80"],
  ["::", { lo, wifi }, "http://127.0.0.1:80", "http://192.168.1.20:80"],
  ["0.0.0.0", { lo }, "http://127.0.0.1:80", undefined],
  ["10.0.0.5", { lo, wifi }, "http://10.0.0.5:80", "http://10.0.0.5:80"],
])("a server on %s is offered to other devices only where they can reach it", (address, interfaces, local, network) => {
  const family = address.includes(":") ? "IPv6" : "IPv4";
  expect(addressesOf({ address, family, port: 80 }, interfaces)).toEqual({ local, network });
});
