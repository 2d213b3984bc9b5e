import { adapterContract } from "../../../test-support/adapter-contract.ts";

await adapterContract("OpenAI Agents", new URL("../../../test-support/openai-agents-harness.ts", import.meta.url));
