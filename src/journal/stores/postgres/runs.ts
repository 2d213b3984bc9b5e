import { HoldpointError } from "../../../common/error.ts";
import { lazyRun, type Run, type Runs } from "../../runs.ts";
import { checkRunId, IS_TOMBSTONE, postgresJournal } from "./journal.ts";
import { watchTable } from "./table-watch.ts";
import { type PostgresPool, type TableOptions, tablesOf } from "./tables.ts";

/** The runs in a table. `where` names the database in messages. */
export function postgresRuns(pool: PostgresPool, where: string, options: TableOptions): Runs {
  const tables = tablesOf(pool, options);
  const tombstone = `select from ${tables.records} where run_id = listed.run_id and ${IS_TOMBSTONE}`;
  const runOf = (name: string): Run =>
    lazyRun({ name, place: where, label: `run ${name}` }, () => postgresJournal(pool, name, options));

  async function runsWith(condition: string, ...values: string[]): Promise<Run[]> {
    const query = `select distinct run_id from ${tables.records} as listed where ${condition} order by run_id`;
    return (await tables.read<{ run_id: string }>(query, values)).map((row) => runOf(row.run_id));
  }

  async function assertTable(): Promise<void> {
    const found = await tables.read("select where to_regclass($1) is not null", [tables.records]);
    if (found.length > 0) return;
    const fix = "Check the URL. For another table, add the parameters table=NAME and schema=NAME to it.";
    throw new HoldpointError("invalid", `${where}: has no journal table ${tables.records}.\n${fix}`);
  }

  return {
    where,
    many: true,
    open(name) {
      checkRunId(name);
      return runOf(name);
    },
    watch: ({ changed, failing }) => watchTable(tables, (name) => changed(runOf(name)), failing),
    notebook: (name) =>
      postgresJournal(pool, name, { ...options, table: `${options.table ?? "holdpoint_journal"}_inbox` }),
    async list({ waiting, ref, pruned, orNone } = {}) {
      if (!orNone) await assertTable();
      if (waiting) return runsWith("open_ref is not null");
      if (ref === undefined) return runsWith(pruned ? "true" : `not exists (${tombstone})`);
      // An open request is in the index. A closed one takes a scan, which is only made to say why it is closed.
      const holders = await runsWith("open_ref = $1", ref);
      return holders.length > 0 ? holders : runsWith("strpos(record, $1) > 0", `"ref":${JSON.stringify(ref)}`);
    },
  };
}
