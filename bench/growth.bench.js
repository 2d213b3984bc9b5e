// Time and memory of `render(spec)` at a tenth of the size limit and at the limit, and the time to refuse twice the
// limit. Each figure is the median of three processes of its own, since peak memory never falls.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { render } from "../dist/index.js";

const LIMIT = 4 * 1024 * 1024 - 4096;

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

function measure(shape, bytes) {
  render(specOf(shape, 30_000));
  const spec = specOf(shape, bytes);
  globalThis.gc();
  const before = process.memoryUsage.rss();
  const start = performance.now();
  const usage = process.cpuUsage();
  let refused = false;
  try {
    render(spec).charCodeAt(0);
  } catch (error) {
    if (error.code !== "limit") throw error;
    refused = true;
  }
  const ms = performance.now() - start;
  const { user, system } = process.cpuUsage(usage);
  if (refused !== bytes > LIMIT) throw new Error(`${shape} at ${bytes} bytes was ${refused ? "refused" : "drawn"}.`);
  const peak = process.resourceUsage().maxRSS * 1024;
  return { ms, cpu: (user + system) / 1000, peak: peak / 1e6, added: (peak - before) / 1e6 };
}

function inProcess(shape, bytes) {
  const args = ["--expose-gc", fileURLToPath(import.meta.url), shape, String(Math.floor(bytes))];
  const runs = [1, 2, 3].map(() => JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" })));
  return runs.sort((a, b) => a.cpu - b.cpu)[1];
}

if (process.argv[2]) {
  console.log(JSON.stringify(measure(process.argv[2], Number(process.argv[3]))));
} else {
  const table = {};
  for (const shape of Object.keys(SHAPES)) {
    const [tenth, full, past] = [0.1, 1, 2].map((share) => inProcess(shape, LIMIT * share));
    table[shape] = {
      "0.4 MiB, ms": Math.round(tenth.ms),
      "4 MiB, ms": Math.round(full.ms),
      "4 MiB, CPU ms": Math.round(full.cpu),
      "CPU ×": Number((full.cpu / tenth.cpu).toFixed(1)),
      "0.4 MiB, +MB": Math.round(tenth.added),
      "4 MiB, +MB": Math.round(full.added),
      "peak MB": Math.round(full.peak),
      "refusal, ms": Math.round(past.ms),
    };
  }
  console.table(table);
}
