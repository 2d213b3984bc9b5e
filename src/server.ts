import { invalid } from "./common/messages.ts";
import { folderRuns } from "./journal/stores/file/runs.ts";
import { postgresRuns } from "./journal/stores/postgres/runs.ts";
import type { PostgresPool, TableOptions } from "./journal/stores/postgres/tables.ts";
import { handlerFor, type InboxHandler, type InboxOptions } from "./server/handler.ts";

/** The inbox, to mount in an application. Its journals are in a `folder`, or in the database of a `pool`. */
export function inboxHandler(
  options: InboxOptions & ({ readonly folder: string } | ({ readonly pool: PostgresPool } & TableOptions)),
): InboxHandler {
  if (typeof Object(options).folder === "string") return handlerFor(folderRuns(Object(options).folder), options);
  if (!("pool" in Object(options)))
    throw invalid(["folder"], "is missing. Say where the journals are, as a `folder` or a pg `pool`.");
  const { pool, table, schema } = options as { pool: PostgresPool } & TableOptions;
  return handlerFor(postgresRuns(pool, "The database", { table, schema }), options);
}
