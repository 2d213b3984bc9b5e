export { postgresJournal } from "./postgres-journal.ts";
export { postgresPending } from "./postgres-pending.ts";
export type { PostgresPool } from "./postgres-tables.ts";
