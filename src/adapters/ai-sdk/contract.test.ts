import { adapterContract } from "../../../tests/support/adapter-contract.ts";

await adapterContract("the AI SDK", new URL("../../../tests/support/ai-sdk-harness.ts", import.meta.url));
