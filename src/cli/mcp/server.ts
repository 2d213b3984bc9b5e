import { type CallToolResult, McpServer, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { version } from "../../../package.json" with { type: "json" };
import { mcpHoldpoint } from "../../adapters/mcp/hold.ts";
import { toPrint } from "../../adapters/mcp/results.ts";
import { HoldpointError } from "../../common/error.ts";
import type { JsonObject } from "../../common/json.ts";
import type { Locale } from "../../common/locale.ts";
import { createHoldpoint } from "../../engine/holdpoint.ts";
import type { Journal } from "../../journal/journal.ts";
import { mcpWording } from "../../locales/mcp.ts";
import type { RegistryEntry } from "../../stops/checkpoints/registry.ts";
import { parseSpec } from "../../stops/parse.ts";
import type { Host } from "../../stops/spec/prompt.ts";
import { tellError } from "../output.ts";
import { Display } from "./display.ts";
import { modelSpec } from "./spec.ts";
import { INSTRUCTIONS, type Tool, toolsFor } from "./tools.ts";

interface Settings {
  readonly journal: Journal;
  readonly registry: readonly RegistryEntry[] | undefined;
  readonly locale: Locale | undefined;
  readonly strict: boolean | undefined;
}

export function serverFactory(settings: Settings): () => McpServer {
  const holdpoint = mcpHoldpoint({ journal: settings.journal, locale: settings.locale });
  return () => {
    const server = new McpServer({ name: "holdpoint", version }, { instructions: INSTRUCTIONS });
    for (const tool of toolsFor(settings.registry)) {
      const { name, title, description } = tool;
      const annotations = { destructiveHint: false, openWorldHint: false };
      server.registerTool(
        name,
        { title, description, annotations, inputSchema: unchecked(tool) },
        holdpoint.withHost(server, name, (host, input, _extra) => hold(tool, input, host, settings)),
      );
    }
    return server;
  };
}

/** Raises the stop for one tool call. Its spec has no key, so each recorded answer is delivered only once. */
async function hold({ family }: Tool, input: unknown, host: Host, settings: Settings): Promise<CallToolResult> {
  const display = new Display(host);
  try {
    const written = modelSpec(family, input, settings.registry);
    const { drawOnly, ...rest } = written;
    const spec = family === "type" ? rest : written;
    if (family === "type" && String(drawOnly) === "true") return drawn(spec, settings);
    const { value, by, note } = await createHoldpoint({ ...settings, host: display.host }).stop(spec);
    if (family === "type") await display.addAsked({ menu: false });
    const outcome = value === null ? { status: "shown" } : { status: "answered", value, by, note };
    // Some clients give their model only the structured content.
    const structuredContent = { ...outcome, display: display.text };
    return { content: [{ type: "text", text: JSON.stringify(outcome) }], structuredContent };
  } catch (error) {
    if (error instanceof HoldpointError && error.code === "suspended") await display.addAsked({ menu: true });
    if (!(error instanceof HoldpointError) || (error.code !== "storage" && error.code !== "damaged")) throw error;
    // Print the error for the person and keep it from the model, since it says where the journal is and how to edit it.
    tellError(error);
    throw new HoldpointError(error.code, "The journal cannot be used, so nothing is approved. Tell the user.");
  }
}

/** The box of a breakpoint, for the person to read before a dialog that shows little of it. Nothing is recorded. */
function drawn(spec: JsonObject, { locale = "en", strict }: Settings): CallToolResult {
  const display = toPrint(parseSpec(spec, { locale, strict }).stop.view, mcpWording[locale]);
  const outcome = { status: "drawn" };
  const content = [display, JSON.stringify(outcome)].map((text) => ({ type: "text" as const, text }));
  return { content, structuredContent: { ...outcome, display } };
}

function unchecked({ schema }: Tool): StandardSchemaWithJSON {
  const json = (): Record<string, unknown> => schema;
  const validate = (value: unknown): { value: unknown } => ({ value });
  return { "~standard": { version: 1, vendor: "holdpoint", validate, jsonSchema: { input: json, output: json } } };
}
