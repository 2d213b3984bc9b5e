import type { Wording } from "../common/locale.ts";

const en = {
  checkpoint: "Checkpoint",
  questionMark: "?",
  rationalization: "Rationalization",
  reality: "Reality",
  until: (condition: string) => `Cannot proceed until ${condition}.`,
  stopBefore: (next: string) => `Stop. Don't proceed to ${next}.`,
  conditions: { check: "the check passes", phrase: "the phrase is typed", confirm: "you confirm" },
  and: " and ",
  typePhrase: (phrase: string) => `Type "${phrase}" to proceed.`,
  confirm: "Do you confirm?",
  risk: "Risk of skipping",
  skippedByUser: (what: string) => `${what}: skipped by user`,
  skippedByDefault: (what: string) => `${what}: skipped by default`,
  checkFailed: "The check failed.",
  retry: { label: "Retry", description: "Run the check again" },
  stop: { label: "Stop", description: "Go no further" },
};

export const checkpointWording: Wording<typeof en> = {
  en,
  fr: {
    checkpoint: "Point de contrôle",
    questionMark: " ?",
    rationalization: "Prétexte",
    reality: "Réalité",
    until: (condition) => `Impossible de continuer sans cette condition : ${condition}.`,
    stopBefore: (next) => `Arrêtez-vous. Ne passez pas à : ${next}.`,
    conditions: { check: "la vérification réussit", phrase: "la phrase est saisie", confirm: "vous confirmez" },
    and: " et ",
    typePhrase: (phrase) => `Tapez "${phrase}" pour continuer.`,
    confirm: "Confirmez-vous ?",
    risk: "Risque si ignoré",
    skippedByUser: (what) => `${what} : ignoré par l'utilisateur`,
    skippedByDefault: (what) => `${what} : ignoré par défaut`,
    checkFailed: "La vérification a échoué.",
    retry: { label: "Réessayer", description: "Relancer la vérification" },
    stop: { label: "Arrêter", description: "Ne pas aller plus loin" },
  },
};
