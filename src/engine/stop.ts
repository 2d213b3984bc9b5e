import { identify } from "../journal/history.ts";
import type { Ledger } from "../journal/ledger.ts";
import { Driver } from "./driver.ts";
import type { RaisedStop, StopEnding } from "./raised-stop.ts";
import type { Session } from "./session.ts";
import { StopRecords } from "./stop-records.ts";

/** Finds a stop's place in the journal, and drives it to its end. */
export async function holdStop(session: Session, raised: RaisedStop): Promise<StopEnding> {
  const { id, key, digest, stop } = raised;
  const name = identify({ id, key, digest });
  const release = stop.ask && session.claim(name, id);
  const occurrence = session.pass?.occurrence(name);
  let ending: StopEnding | undefined;
  let records: StopRecords | undefined;

  async function drive(): Promise<StopEnding> {
    const ledger = session.pass?.ledger ?? (await session.ledger());
    if (ending) return ending;
    const held = startedInFormat1(ledger, raised, occurrence) ?? raised;
    records = new StopRecords(ledger, { id, key, digest: held.digest, occurrence }, held, session.now);
    for (;;) {
      const ended = await new Driver(session, held, records).drive();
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

/** A stop that format 1 left open or answered goes on as it began, with no hold enforced or shown as if it were. */
function startedInFormat1(
  { history }: Ledger,
  { id, key, inFormat1 }: RaisedStop,
  occurrence?: number,
): RaisedStop | undefined {
  if (!inFormat1 || !history.format1Keys.has(key)) return undefined;
  const requests = history.stops.get(identify({ id, key, digest: inFormat1.digest(), occurrence }))?.latest ?? [];
  const isUnderWay = requests.some(({ record, state }) => record.v === 1 && (state === "open" || state === "answered"));
  return isUnderWay ? inFormat1.parse() : undefined;
}
