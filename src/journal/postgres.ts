export { type PostgresOptions, postgresJournal } from "./postgres-journal.ts";
export type { PostgresPool } from "./postgres-tables.ts";
