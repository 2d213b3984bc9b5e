import { analysis } from "./analysis.ts";
import { decomposition } from "./decomposition.ts";
import { diagnostic } from "./diagnostic.ts";
import { emsStatus } from "./ems-status.ts";
import { infoOnly } from "./info-only.ts";
import { phaseTransition } from "./phase-transition.ts";
import { planReview } from "./plan-review.ts";
import { validation } from "./validation.ts";

export const TYPES = {
  validation,
  analysis,
  "plan-review": planReview,
  "phase-transition": phaseTransition,
  decomposition,
  diagnostic,
  "ems-status": emsStatus,
  "info-only": infoOnly,
};

export type TypeName = keyof typeof TYPES;
