import { adapterContract } from "../../../tests/support/adapter-contract.ts";

await adapterContract("LangGraph", new URL("../../../tests/support/langgraph-harness.ts", import.meta.url));
