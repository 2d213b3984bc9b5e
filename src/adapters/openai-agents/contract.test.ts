import { adapterContract } from "../../../tests/support/adapter-contract.ts";

await adapterContract("OpenAI Agents", new URL("../../../tests/support/openai-agents-harness.ts", import.meta.url));
