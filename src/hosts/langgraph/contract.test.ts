import { adapterContract } from "../../../test-support/adapter-contract.ts";

await adapterContract("LangGraph", new URL("../../../test-support/langgraph-harness.ts", import.meta.url));
