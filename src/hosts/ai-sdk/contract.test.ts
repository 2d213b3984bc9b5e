import { adapterContract } from "../../../test-support/adapter-contract.ts";

await adapterContract("the AI SDK", new URL("../../../test-support/ai-sdk-harness.ts", import.meta.url));
