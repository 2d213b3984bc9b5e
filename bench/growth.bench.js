// Time and memory of `render(spec)` at the size limit, against a tenth of it, and the time to refuse twice the limit.
// The targets: 4 MiB takes under 2 s and 400 MB, and ten times the input costs at most twelve times as much. A miss
// exits with 1. Times are CPU time, which other programs on the machine do not add to.
import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { render } from "../dist/index.js";

const LIMIT = 4 * 1024 * 1024 - 4096;
const TARGETS = { ms: 2000, MB: 400, growth: 12 };
/** A shape that misses is measured again, as far as this. Noise seldom repeats, and a real miss does. */
const ATTEMPTS = 3;
/**
 * A tenth that is quicker than this counts as this. One garbage collection takes as long, so the ratio would be noise.
 * A cost that grows with the square of the input takes seconds at the limit, and is still caught.
 */
const SHORTEST_MS = 15;

const many = (count, make) => Array.from({ length: Math.floor(count) }, (_, index) => make(index));
const serial = (index) => String(index).padStart(7, "0");
const summary = (text) => ({ data: { summary: text } });

/** Each makes the body of a spec whose JSON is about `bytes` long. */
const SHAPES = {
  "one long word": (bytes) => summary("x".repeat(bytes)),
  "one CJK paragraph": (bytes) => summary("部署到生产".repeat(bytes / 15)),
  "endless combining marks": (bytes) => summary(`a${"\u0301".repeat(bytes / 2)}`),
  "emoji sequences": (bytes) => summary("👩‍💻🇯🇵".repeat(bytes / 19)),
  "many list items": (bytes) => ({ data: { files: many(bytes / 15, (index) => `file ${serial(index)}`) } }),
  "many table rows": (bytes) => ({ data: { rows: many(bytes / 32, (index) => ({ id: serial(index), state: "ok" })) } }),
  "many keys": (bytes) => ({ data: Object.fromEntries(many(bytes / 17, (index) => [`k${serial(index)}`, "ok"])) }),
  "1,000 columns": (bytes) => ({
    blocks: [{ block: "table", columns: many(1000, serial), rows: many(bytes / 10_002 - 1, () => many(1000, serial)) }],
  }),
  "deep nesting": (bytes) => ({
    data: many(30, () => "word ".repeat(bytes / 150)).reduce((inner, text) => ({ text, inner }), "bottom"),
  }),
};

const specOf = (shape, bytes) =>
  JSON.parse(JSON.stringify({ type: "info-only", title: shape, ...SHAPES[shape](bytes) }));

function cpuMs(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function measure(shape, bytes) {
  render(specOf(shape, 30_000));
  const spec = specOf(shape, bytes);
  globalThis.gc();
  // Reading a character makes the engine assemble a string that it still holds in pieces.
  const ms = cpuMs(() => render(spec).charCodeAt(0));
  return { ms, MB: (process.resourceUsage().maxRSS * 1024) / 1e6 };
}

function refusalMs(shape) {
  const spec = specOf(shape, LIMIT * 2);
  return cpuMs(() => assert.throws(() => render(spec), { code: "limit" }));
}

/** In a process of its own, since peak memory never falls. */
function inProcess(shape, bytes) {
  const args = ["--expose-gc", fileURLToPath(import.meta.url), shape, String(Math.floor(bytes))];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
}

function judge(shape) {
  let row;
  for (let attempt = 1; attempt <= ATTEMPTS && row?.target !== "met"; attempt++) {
    const [tenth, whole] = [inProcess(shape, LIMIT / 10), inProcess(shape, LIMIT)];
    const growth = whole.ms / Math.max(tenth.ms, SHORTEST_MS);
    const met = whole.ms < TARGETS.ms && whole.MB < TARGETS.MB && growth <= TARGETS.growth;
    row = {
      "a tenth, ms": Math.round(tenth.ms),
      "4 MiB, ms": Math.round(whole.ms),
      growth: Number(growth.toFixed(1)),
      "peak MB": Math.round(whole.MB),
      attempts: attempt,
      target: met ? "met" : "MISSED",
    };
  }
  return { ...row, "refusal, ms": Math.round(refusalMs(shape)) };
}

if (process.argv[2]) {
  console.log(JSON.stringify(measure(process.argv[2], Number(process.argv[3]))));
} else {
  console.log(
    `Targets: under ${TARGETS.ms} ms and ${TARGETS.MB} MB, and at most ${TARGETS.growth}× a tenth (or ${SHORTEST_MS} ms, if that is more).`,
  );
  const table = Object.fromEntries(Object.keys(SHAPES).map((shape) => [shape, judge(shape)]));
  console.table(table);
  if (Object.values(table).some(({ target }) => target !== "met")) process.exitCode = 1;
}
