// Starts a run in a process of its own, and prints the turn. Arguments: harness file, folder, policy, input.
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

const [harnessPath, dir, policy, input] = process.argv.slice(2);
const load = async (path) => (await runnerImport(path, { logLevel: "error" })).module;
const { harness } = await load(harnessPath);
const { openScene } = await load(fileURLToPath(new URL("adapter-scene.ts", import.meta.url)));
console.log(JSON.stringify(await harness.start(openScene(dir, JSON.parse(policy)), JSON.parse(input))));
