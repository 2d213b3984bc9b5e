export {
  analysisMachine,
  decompositionMachine,
  diagnosticMachine,
  emsStatusMachine,
  infoOnlyMachine,
  phaseTransitionMachine,
  planReviewMachine,
  validationMachine,
} from "./breakpoints.ts";
export { mayMachine } from "./may.ts";
export { mustMachine } from "./must.ts";
export {
  choiceMachine,
  confirmMachine,
  fileSelectMachine,
  freeTextMachine,
  multiChoiceMachine,
  parameterFormMachine,
} from "./questions.ts";
export { requestMachine } from "./request.ts";
export { requirementsMachine } from "./requirements.ts";
export { shouldMachine } from "./should.ts";
export type { StopEvent, StopState } from "./terms.ts";
export { toolCallMachine } from "./tool-call.ts";
