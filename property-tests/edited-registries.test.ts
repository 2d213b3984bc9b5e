import * as fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { annotationsIn } from "../src/cli/lint/annotations.ts";
import { lint } from "../src/cli/lint/rules.ts";
import { createHoldpoint, HoldpointError } from "../src/index.ts";
import { idFaults } from "../src/node/registry/ids.ts";
import { rowsOf } from "../src/node/registry/read.ts";
import { expectReached } from "../tests/support/fuzzing.ts";
import { edited, editsOf, expectPrintable, mangled } from "./edits.ts";

const LIST = [
  { id: "ship-tests", tier: "MUST", command: "ship", description: "Tests pass", requires: ["check", "confirm"] },
  { id: "ship-qa", tier: "SHOULD", command: "ship", rationale: "Catches what tests miss" },
];
const REGISTRIES = [LIST, { checkpoints: Object.fromEntries(LIST.map(({ id, ...rest }) => [id, rest])) }];
const TABLE = `| ID | Command | Tier | Requires |
|---|---|---|---|
| \`ship-tests\` | /ship | **MUST** | check + confirm |
| ship-qa | ship | SHOULD | |
`;

const values = fc
  .tuple(fc.constantFrom(...REGISTRIES), editsOf(REGISTRIES))
  .map(([registry, edits]) => edited(registry, edits));

function expectRefusal(error) {
  if (!(error instanceof HoldpointError)) throw error;
  expectPrintable(error.message);
}

test.each([
  ["edited JSON", "r.json", values.map((value) => JSON.stringify(value, null, 1))],
  ["mangled YAML", "r.yaml", mangled(REGISTRIES.map((registry) => stringify(registry)))],
  ["mangled Markdown", "r.md", mangled([TABLE])],
])("a registry in %s is refused with its name, or is one that can be enforced", async (_how, name, texts) => {
  const reached = { read: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      const rows = await rowsOf({ name, text }).catch((error) => {
        expectRefusal(error);
        expect(error.message.startsWith(`${name}:`)).toBe(true);
      });
      reached[rows ? "read" : "refused"]++;
      if (!rows) return;
      for (const { message } of lint(name, rows, []).findings) expectPrintable(message);
      if (idFaults(rows).length === 0) createHoldpoint({ registry: rows.map(({ entry }) => entry) });
    }),
  );
  expectReached(reached);
});

test("an edited registry that is given in code is refused, or lets nothing through unasked", async () => {
  await fc.assert(
    fc.asyncProperty(values, async (value) => {
      const hold = async () =>
        createHoldpoint({ registry: value.checkpoints ?? value }).must({ id: "ship-tests", condition: "x" });
      expectRefusal(await hold().catch((error) => error));
    }),
  );
});

test("in a mangled page, each annotation is on the line that opens it, and each finding is safe to print", async () => {
  const rows = await rowsOf({ name: "r.md", text: TABLE });
  const page =
    "<!-- checkpoint:MUST ship-tests -->\r\nThen <!--checkpoint: may `ship-qa` — why-->\n<!-- checkpoint:TIER [id] -->";
  const reached = { annotations: 0, findings: 0 };
  fc.assert(
    fc.property(mangled([page]), (text) => {
      const annotations = annotationsIn("a.md", text);
      const lines = text.split(/\r\n?|\n/);
      for (const { line } of annotations) expect(lines[line - 1]).toContain("<!--");
      const { findings } = lint("r.md", rows, annotations);
      for (const { message } of findings) expectPrintable(message);
      reached.annotations += annotations.length;
      reached.findings += findings.length;
    }),
  );
  expectReached(reached);
});
