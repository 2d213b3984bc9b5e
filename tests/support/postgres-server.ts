// A Postgres of a test file's own, which it may stop, and the things that can stand between it and a pool.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished, vi } from "vitest";
import { pathOf } from "./programs.js";

/** Postgres and PgBouncer refuse to run as root. */
function account() {
  if (process.getuid() !== 0) return {};
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "nobody"])));
  return { uid, gid };
}

/** It listens only on a socket in a private folder. `settings` are for a `pg` Pool. */
export async function startPostgres() {
  // Not under TMPDIR: a socket's path is limited to about 100 bytes, and the server's user must reach it.
  const folder = mkdtempSync("/tmp/holdpoint-postgres.");
  const as = { ...account(), cwd: folder };
  if (as.uid) chownSync(folder, as.uid, as.gid);
  const command = (name, ...args) =>
    promisify(execFile)(join(dirname(pathOf("Postgres")), name), ["-D", "data", ...args], as);
  const start = () =>
    command("pg_ctl", "start", "-w", "-l", "log", "-o", `-c listen_addresses='' -k ${folder} -p 5432`);
  const stop = (mode = "fast") => command("pg_ctl", "stop", "-m", mode);
  await command("initdb", "-U", "holdpoint", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync");
  await start();
  const settings = { host: folder, port: 5432, user: "holdpoint", database: "postgres" };

  return {
    settings,
    start,
    stop,
    async remove() {
      await stop("immediate").catch(() => {});
      rmSync(folder, { recursive: true, force: true });
    },

    /** PgBouncer in transaction mode, until the test ends. Gives the settings that reach it. */
    async pgbouncer() {
      writeFileSync(join(folder, "users.txt"), '"holdpoint" ""\n');
      writeFileSync(
        join(folder, "pgbouncer.ini"),
        `[databases]\npostgres = host=${folder} port=5432\n[pgbouncer]\nlisten_port = 6432\nunix_socket_dir = ${folder}
auth_type = trust\nauth_file = users.txt\npool_mode = transaction\ndefault_pool_size = 3\nserver_login_retry = 1\n`,
      );
      const child = spawn(pathOf("PgBouncer"), ["pgbouncer.ini"], { ...as, stdio: "ignore" });
      const closed = once(child, "close");
      const socket = join(folder, ".s.PGSQL.6432");
      onTestFinished(async () => {
        child.kill("SIGKILL");
        await closed;
        rmSync(socket, { force: true });
      });
      await vi.waitUntil(() => existsSync(socket), { timeout: 30_000 });
      return { ...settings, port: 6432 };
    },

    /** A TCP proxy on loopback, until the test ends. */
    async proxy() {
      const links = new Set();
      let down = false;
      let doomed: string | undefined;
      const server = createServer((near) => {
        if (down) return void near.destroy();
        const far = connect(join(folder, ".s.PGSQL.5432"));
        const link = {
          silent: false,
          losesReply: false,
          cut: () => [near.destroy(), far.destroy(), links.delete(link)],
        };
        links.add(link);
        for (const side of [near, far]) side.on("error", link.cut).on("close", link.cut);
        near.on("data", (bytes) => {
          if (doomed && bytes.includes(doomed)) [link.losesReply, doomed] = [true, undefined];
          if (!link.silent) far.write(bytes);
        });
        far.on("data", (bytes) => {
          if (!link.silent && !link.losesReply) near.write(bytes);
          // "Ready for query" follows the commit.
          else if (link.losesReply && bytes.includes("Z\0\0\0\x05I")) link.cut();
        });
      });
      await once(server.listen(0, "127.0.0.1"), "listening");
      const cut = () => {
        down = true;
        for (const link of links) link.cut();
      };
      onTestFinished(() => void [cut(), server.close()]);
      return {
        settings: { ...settings, host: "127.0.0.1", port: server.address().port },
        /** Closes every connection, and refuses new ones until `mend`. */
        cut,
        mend() {
          down = false;
        },
        /** The open connections stay open, and carry nothing any more. */
        silence() {
          for (const link of links) link.silent = true;
        },
        /** The next statement with this text is committed, and its connection is cut before the reply. */
        loseReplyTo(text) {
          doomed = text;
        },
        hasLostReply: () => doomed === undefined,
      };
    },
  };
}
