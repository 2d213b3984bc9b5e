import { type Cases, handles, recordOf, same } from "./journal-conformance-case.ts";

export const leaseCases: Cases = {
  async "the lease has one holder until it is released"(open) {
    const [one, other] = [await open(), await open()];
    const first = await one.lease();
    same(Boolean(first), true, "a free lease is granted");
    same(Boolean(await other.lease()), false, "a held lease is granted to another handle");
    same(Boolean(await one.lease()), false, "a held lease is granted again to its own handle");
    await first?.release();
    const second = await other.lease();
    same(Boolean(second), true, "a released lease is granted");
    await second?.release();
  },

  async "of runners racing for the lease, exactly one wins"(open) {
    const journals = await handles(open, 8);
    for (let round = 0; round < 3; round++) {
      const leases = await Promise.all(journals.map((journal) => journal.lease()));
      for (const lease of leases) await lease?.release();
      same(leases.filter(Boolean).length, 1, "holders of the lease");
    }
  },

  async "releasing twice does not free the next holder's lease"(open) {
    const journal = await open();
    const first = await journal.lease();
    await first?.release();
    const second = await journal.lease();
    await first?.release();
    same(Boolean(await (await open()).lease()), false, "a held lease is granted");
    await second?.release();
  },

  async "anyone can read and append while the lease is held"(open) {
    const [runner, other] = [await open(), await open()];
    const lease = await runner.lease();
    same(await runner.append(recordOf(1)), true, "append by the holder");
    same(await other.append(recordOf(2)), true, "append by another handle");
    same(await other.read(0), [recordOf(1), recordOf(2)], "read(0)");
    await lease?.release();
    same(await runner.append(recordOf(3)), true, "append after the release");
  },

  async "each journal has its own lease"(open, another) {
    const leases = [await (await open()).lease(), await (await (await another())()).lease()];
    for (const lease of leases) await lease?.release();
    same(leases.map(Boolean), [true, true], "leases granted on two journals");
  },
};
