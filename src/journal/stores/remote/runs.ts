import type { Run, Runs } from "../../runs.ts";
import { InboxClient } from "./client.ts";
import { remoteJournal } from "./journal.ts";

/** The runs in an inbox server that a token may read. */
export function remoteRuns(url: string, token: string | undefined): Runs & { readonly client: InboxClient } {
  const client = new InboxClient(url, token);
  const open = (name: string): Run => ({
    name,
    place: client.url,
    label: `run ${name}`,
    journal: remoteJournal(url, name, { token }),
  });
  return {
    client,
    where: client.url,
    many: true,
    open,
    async list({ waiting, ref } = {}) {
      const query = waiting ? "?waiting=1" : ref === undefined ? "" : `?ref=${encodeURIComponent(ref)}`;
      return (await client.call<{ runs: string[] }>("GET", `/api/runs${query}`)).runs.map(open);
    },
  };
}
