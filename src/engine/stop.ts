import { identify } from "../journal/history.ts";
import { Driver } from "./driver.ts";
import type { RaisedStop, StopEnding } from "./raised-stop.ts";
import type { Session } from "./session.ts";
import { StopRecords } from "./stop-records.ts";

/** Finds a stop's place in the journal, and drives it to its end. */
export async function holdStop(session: Session, raised: RaisedStop): Promise<StopEnding> {
  const { id, key, digest, stop } = raised;
  const name = identify({ id, key, digest });
  const release = stop.ask && session.claim(name, id);
  const identity = { id, key, digest, occurrence: session.pass?.occurrence(name) };
  let ending: StopEnding | undefined;
  let records: StopRecords | undefined;

  async function drive(): Promise<StopEnding> {
    const ledger = await session.ledger();
    if (ending) return ending;
    records = new StopRecords(ledger, identity, raised, session.now);
    for (;;) {
      const ended = await new Driver(session, raised, records).drive();
      if (ended) return ended;
    }
  }

  try {
    ending = (await session.unlessStuck(drive, raised.signal)) ?? { status: "suspended", id, ref: records?.abandon() };
    return ending;
  } finally {
    // A request that a run has left pending is open until the pass ends.
    if (!session.pass || ending?.status !== "suspended") release?.();
  }
}
