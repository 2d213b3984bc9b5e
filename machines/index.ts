// The XState machines, for those who would run, draw or test them. Each is made from the chart that holdpoint follows.
import * as breakpoints from "./breakpoints.ts";
import { type Machine, machineOf, type StopMachine, stopMachineOf } from "./machine.ts";
import { mayStop } from "./may.ts";
import { mustStop } from "./must.ts";
import * as questions from "./questions.ts";
import { requestChart } from "./request.ts";
import { requirementsChart } from "./requirements.ts";
import { shouldStop } from "./should.ts";
import type {
  RequestEvent,
  RequestFacts,
  RequestState,
  RequirementState,
  Rules,
  StopEvent,
  ToolCallEvent,
  ToolCallFacts,
  ToolCallState,
} from "./terms.ts";
import { toolCallChart } from "./tool-call.ts";

export type { StopEvent, StopState } from "./terms.ts";

export const analysisMachine: StopMachine = stopMachineOf(breakpoints.analysisStop);
export const decompositionMachine: StopMachine = stopMachineOf(breakpoints.decompositionStop);
export const diagnosticMachine: StopMachine = stopMachineOf(breakpoints.diagnosticStop);
export const emsStatusMachine: StopMachine = stopMachineOf(breakpoints.emsStatusStop);
export const infoOnlyMachine: StopMachine = stopMachineOf(breakpoints.infoOnlyStop);
export const phaseTransitionMachine: StopMachine = stopMachineOf(breakpoints.phaseTransitionStop);
export const planReviewMachine: StopMachine = stopMachineOf(breakpoints.planReviewStop);
export const validationMachine: StopMachine = stopMachineOf(breakpoints.validationStop);

export const mayMachine: StopMachine = stopMachineOf(mayStop);
export const mustMachine: StopMachine = stopMachineOf(mustStop);
export const shouldMachine: StopMachine = stopMachineOf(shouldStop);

export const choiceMachine: StopMachine = stopMachineOf(questions.choiceStop);
export const confirmMachine: StopMachine = stopMachineOf(questions.confirmStop);
export const fileSelectMachine: StopMachine = stopMachineOf(questions.fileSelectStop);
export const freeTextMachine: StopMachine = stopMachineOf(questions.freeTextStop);
export const multiChoiceMachine: StopMachine = stopMachineOf(questions.multiChoiceStop);
export const parameterFormMachine: StopMachine = stopMachineOf(questions.parameterFormStop);

export const requestMachine: Machine<RequestState, RequestEvent, RequestFacts> = machineOf(requestChart);
export const requirementsMachine: Machine<RequirementState, StopEvent, Rules> = machineOf(requirementsChart);
export const toolCallMachine: Machine<ToolCallState, ToolCallEvent, ToolCallFacts> = machineOf(toolCallChart);
