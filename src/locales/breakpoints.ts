import type { Wording } from "../common/locale.ts";

const en = {
  titles: {
    validation: "Validation",
    analysis: "Analysis",
    "plan-review": "Plan review",
    "phase-transition": "Phase transition",
    decomposition: "Decomposition",
    diagnostic: "Diagnostic",
    "ems-status": "EMS status",
    "info-only": "Information",
  },
  question: "How would you like to proceed?",
  defaults: ["Validate", "Modify", "Cancel"],
  free: "Other response...",
  /** The `selectedLabel` of that free response. Callers compare with it, so its spelling never changes. */
  freeSelected: "Other response...",
  whichSolution: "Which solution should be implemented?",
  whichChange: "What would you like to change?",
  changes: ["Merge specs", "Split a spec", "Rename", "Change dependencies"],
  suggestions: "PROACTIVE SUGGESTIONS",
  more: (count: number): string => `+${count} more`,
};

export type Words = typeof en;

export const breakpointWording: Wording<Words> = {
  en,
  fr: {
    titles: {
      validation: "Validation",
      analysis: "Analyse",
      "plan-review": "Revue du plan",
      "phase-transition": "Transition de phase",
      decomposition: "Découpage",
      diagnostic: "Diagnostic",
      "ems-status": "Statut EMS",
      "info-only": "Information",
    },
    question: "Comment souhaitez-vous procéder ?",
    defaults: ["Valider", "Modifier", "Annuler"],
    free: "Autre réponse...",
    freeSelected: "Autre reponse...",
    whichSolution: "Quelle solution implémenter ?",
    whichChange: "Que souhaitez-vous modifier ?",
    changes: ["Fusionner specs", "Découper spec", "Renommer", "Changer dépendances"],
    suggestions: "SUGGESTIONS PROACTIVES",
    more: (count) => `+${count} de plus`,
  },
};
