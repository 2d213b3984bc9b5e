// Runs a workflow on a file journal, and sends itself SIGKILL at its Nth chance: before or after a call that changes the
// disk, half way through a write, or inside a step. It prints what it sees and does as JSON lines.
//   node crashing-run.js JOURNAL N NAME
import fs from "node:fs";
import { open } from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import { run } from "../../dist/index.js";
import { fileJournal } from "../../dist/node.js";

const [path, fatalChance, name] = process.argv.slice(2);
const say = (event) => fs.writeSync(1, `${JSON.stringify(event)}\n`);
let chances = Number(fatalChance);

function chance(lastAct) {
  if (--chances !== 0) return;
  lastAct?.();
  process.kill(process.pid, "SIGKILL");
}

for (const call of ["mkdirSync", "writeFileSync", "unlinkSync", "rmdirSync"]) {
  const real = fs[call];
  fs[call] = (...args) => {
    chance();
    return real(...args);
  };
}
syncBuiltinESMExports();

const handle = await open(process.execPath);
await handle.close();
const methods = Object.getPrototypeOf(handle);
const { appendFile, sync } = methods;
methods.appendFile = function (text) {
  for (const length of [0, text.length >> 1, -1]) chance(() => fs.writeSync(this.fd, text.slice(0, length)));
  return appendFile.call(this, text);
};
methods.sync = function () {
  chance();
  return sync.call(this);
};

async function host({ spec }) {
  say({ asked: spec.id, key: spec.key });
  // Each process gives its own answers, so that one that was lost and given again shows.
  return { value: spec.id === "ship" ? "rerun" : `${spec.key} by ${name}` };
}

async function workflow(ctx) {
  const shipped = [];
  for (const key of ["a", "b", "c"]) {
    const label = await ctx.ask({ kind: "freeText", id: "label", key, question: "Which label?" });
    say({ saw: label, key });
    const ship = () => {
      chance();
      say({ ran: label, key });
      chance();
      return label;
    };
    shipped.push(await ctx.step("ship", ship, { key, input: label }));
    say({ finished: key });
  }
  return shipped;
}

say(await run(workflow, { journal: fileJournal(path), host }));
