// A request as a list shows it, and what the index keeps of one.

import type { Locale } from "../../common/locale.ts";
import { printable } from "../../common/messages.ts";
import type { Request } from "../../journal/history.ts";
import { payloadSize } from "../../journal/payload.ts";
import { summaryOf } from "../../stops/calls/describe.ts";
import type { Decision } from "../decisions.ts";
import { describeRequest, type PendingRequest, stopOf } from "../pending.ts";
import type { Position } from "./position.ts";

export interface ListedRequest extends PendingRequest {
  readonly run: string;
  /** One line that says what it would do. */
  readonly summary: string;
  /** The tool's name, or else the stop's type, tier or kind. */
  readonly sort: string;
  readonly tier?: string;
  /** The last part of the folder that its call would run in. */
  readonly project?: string;
}

/** A request without the parts that may be megabytes long. A long question is cut. */
export type BriefRequest = Omit<ListedRequest, "spec" | "schema" | "call">;

export interface OpenRequest extends Position {
  readonly brief: BriefRequest;
  /** About how large it is when it is listed whole. */
  readonly bytes: number;
  /** The whole `ListedRequest` as JSON, if that is small. */
  readonly json: string | undefined;
}

const KEPT_BYTES = 4096;
const LINE_LENGTH = 200;
const QUESTION_LENGTH = 1000;

export function listedRequest(run: string, request: Request): ListedRequest {
  const { stop, asked } = stopOf(request.record);
  const described = describeRequest(request, asked);
  const { call, spec } = described;
  const project = call?.cwd?.split(/[/\\]/).findLast(Boolean);
  return {
    run,
    ...described,
    summary: summaryLine(described, request.record.locale),
    sort: cut(call?.tool ?? stop.name, LINE_LENGTH),
    ...(typeof spec.tier === "string" && { tier: cut(spec.tier, LINE_LENGTH) }),
    ...(project && { project: cut(project, LINE_LENGTH) }),
  };
}

export function openRequest(position: Position, request: Request): OpenRequest {
  const listed = listedRequest(position.run, request);
  const { spec, schema, call, ...rest } = listed;
  const size = payloadSize(request.record, Infinity);
  const json = size <= KEPT_BYTES ? JSON.stringify(listed) : undefined;
  // Copied, since a slice of a string keeps the whole of it in memory.
  const brief = structuredClone({ ...rest, question: cut(rest.question, QUESTION_LENGTH) });
  return { ...position, brief, json, bytes: json?.length ?? size * (call ? 2 : 1) + rest.question.length };
}

/** A MUST asks only "Do you confirm?", and other questions may lean on their title. So the line starts with that. */
export function summaryLine(
  { call, spec, question }: Pick<Decision, "call" | "spec" | "question">,
  locale: Locale,
): string {
  if (call) return summaryOf(call, locale);
  const names = spec.tier ? [spec.title, spec.description, spec.condition] : [spec.title];
  const subject = names.find((name): name is string => typeof name === "string" && name.trim() !== "") ?? "";
  const [about = "", asked = ""] = [subject, question].map((text) => cut(text.trim(), LINE_LENGTH));
  const isSaid = asked.toLowerCase().includes(about.toLowerCase());
  const line = isSaid ? asked : spec.tier === "MUST" ? about : `${about}: ${asked}`;
  return printable(cut(line, LINE_LENGTH).replace(/\s+/g, " "));
}

function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}...` : text;
}
