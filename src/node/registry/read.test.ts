import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../tests/support/folder.ts";
import { readRegistry } from "./read.ts";

const read = (name, text) => readRegistry(join(folderWith({ [name]: text }), name));

const ENTRIES = [
  { id: "ship-tests", command: "ship", description: "Unit | e2e pass", tier: "MUST", rationale: "Red blocks all" },
  { id: "ship-notes", command: "ship", description: "Notes for <tag>", tier: "MAY", rationale: "Optional" },
];
const HEAD = "| ID | Command | Description | Tier | Rationale |\n|---|---|---|---|---|\n";
const ONE = "| ship-tests | ship | Unit \\| e2e pass | MUST | Red blocks all |\n";
const TWO = "| ship-notes | ship | Notes for <tag> | MAY | Optional |\n";
const OTHER = "| Tier | Meaning |\n|---|---|\n| MUST | Never skipped |\n";

test.each([
  ["plain", HEAD + ONE + TWO],
  ["with a BOM and CRLF", `\ufeff${HEAD}${ONE}${TWO}`.replaceAll("\n", "\r\n")],
  ["among prose and other tables", `---\nname: x\n---\n# Stops\n\n${OTHER}\n${HEAD}${ONE}${TWO}\nText.\n\n${OTHER}`],
  ["with no blank line around it", `${OTHER}Some text.\n${HEAD}${ONE}${TWO}More text.\n${OTHER}`],
  ["right under another table", OTHER + HEAD + ONE + TWO + OTHER],
  ["without leading pipes", HEAD + ONE.slice(2) + TWO.slice(2)],
  ["with gaps and a group's title", `${HEAD}| **Shipping** |\n${ONE}\n<!-- later -->\n| | | | | |\n${TWO}`],
  ["as a table for each command", `${HEAD}${ONE}\n## Later\n\n${HEAD}${TWO}`],
  ["beside a summary", `| ID | Tier |\n|-|-|\n| ship-tests | MUST |\n\n${HEAD}${ONE}${TWO}`],
  ["beside an example", `\`\`\`\n${HEAD}| x-y | x | x | TIER | x |\n\`\`\`\n\n${HEAD}${ONE}${TWO}`],
  ["in a quotation", (HEAD + ONE + TWO).replace(/^\|/gm, "> |")],
  [
    "in another order, dressed up",
    "**TIER** | Owner | checkpoint id | rationale | Command | Description\n:-:|--|--|--|--|--:\n" +
      "**must** | ops | `ship-tests` | Red<br>blocks all | ship | Unit \\| `e2e` pass\n" +
      "_May_ | | [ship-notes](notes.md) | Optional | `ship` | Notes for <tag>\n",
  ],
])("a Markdown table %s", async (_, text) => {
  expect(await read("registry.md", text)).toEqual(ENTRIES);
  expect(await read("REGISTRY", text)).toEqual(ENTRIES);
});

test("JSON and YAML give the same, as a list or a map, bare or wrapped", async () => {
  const byId = Object.fromEntries(ENTRIES.map(({ id, ...rest }) => [id, rest]));
  for (const data of [ENTRIES, byId, { version: 1, checkpoints: ENTRIES }, { checkpoints: byId }]) {
    expect(await read("registry.json", JSON.stringify(data))).toEqual(ENTRIES);
  }
  expect(await read("registry.yaml", "ship-notes: may\nship-tests:\n  Tier: Must\n  requires: [check]")).toEqual([
    { id: "ship-notes", tier: "MAY" },
    { id: "ship-tests", tier: "MUST", requires: ["check"] },
  ]);
});

test("a Requires column fixes what a MUST needs", async () => {
  expect(await read("r.md", "|ID|Tier|Requires|\n|-|-|-|\n|a-b|MUST|`check` and Phrase|\n|a-c|MAY|—|")).toEqual([
    { id: "a-b", tier: "MUST", requires: ["check", "phrase"] },
    { id: "a-c", tier: "MAY" },
  ]);
});

test.each([
  ["r.md", HEAD + ONE + TWO.replace("MAY", "MIGHT"), /r.md:4: "ship-notes" has the tier "MIGHT". Write MUST/],
  ["r.md", HEAD + ONE.replace("\\|", "|"), /r.md:3: this row has 6 cells .* as \\\|/],
  ["r.md", HEAD + ONE.replace("ship-tests", ""), /r.md:3: this checkpoint has no id/],
  ["r.md", HEAD + ONE + TWO + ONE, /r.md:5: "ship-tests" is already registered on line 3/],
  ["r.md", HEAD + ONE.replace("ship-tests", "shipTests"), /r.md:3: .* Write ship-tests\./],
  ["r.md", HEAD + ONE.replace("ship-tests", "tests"), /r.md:3: .* does not start with its command. Write ship-tests\./],
  ["r.md", `${HEAD}${ONE}and so on\n${TWO}`, /r.md:5: this row is cut off/],
  ["r.md", `# Stops\n\n| ID | Tier |\n|---|\n| a-b | MUST |`, /r.md:3: this header starts no table/],
  ["r.md", "\n| ID | Command |\n|-|-|\n| a-b | a |", /r.md:2: this table has no Tier column/],
  ["r.md", "# Nothing here", /r.md: has no table/],
  ["r.yaml", "- id: a-b\n  tier: MUST\n- id: a-c\n", /r.yaml:3: "a-c" has no tier/],
  ["r.yaml", "a-b:\n  tier: MUST\n  require: [check]", /r.yaml:3: .* Did you mean requires/],
  ["r.yaml", "a-b:\n  tier: MUST\n  requires: [tests]", /r.yaml:3: "a-b" requires "tests"/],
  ["r.yaml", "a-b:\n  tier: MAY\n  requires: check", /r.yaml:3: .* only a MUST has requires/],
  ["r.json", '[\n{"id": "a-b", "tier": "MAY"},\n"a-c"\n]', /r.json:3: "a-c" is not a checkpoint/],
])("a broken registry gets its line and cause: case %#", async (name, text, message) => {
  await expect(read(name, text)).rejects.toThrow(message);
});
