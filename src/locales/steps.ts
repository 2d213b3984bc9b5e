import type { Wording } from "../common/locale.ts";

const en = {
  title: (step: string) => `Step ${step}`,
  question: "Run this step again?",
  started: "It was started and never finished. It may have done all of its work, some, or none.",
  failed: (error: string) => `It failed, and may have done some of its work: ${error}`,
  changed: "It has already run, with another input.",
  rerun: { label: "Run it again", description: "Anything that it did may happen twice" },
  skip: { label: "Go on without it", description: "Its result is the earlier one, if it has one" },
  stop: { label: "Stop", description: "Ask again the next time" },
};

export const stepWording: Wording<typeof en> = {
  en,
  fr: {
    title: (step) => `Étape ${step}`,
    question: "Relancer cette étape ?",
    started: "Elle a démarré sans se terminer. Elle a pu faire tout son travail, une partie, ou rien.",
    failed: (error) => `Elle a échoué, et a pu faire une partie de son travail : ${error}`,
    changed: "Elle a déjà été exécutée, avec une autre entrée.",
    rerun: { label: "La relancer", description: "Ce qu'elle a fait peut se produire deux fois" },
    skip: { label: "Continuer sans elle", description: "Son résultat est le précédent, s'il existe" },
    stop: { label: "Arrêter", description: "Redemander la prochaine fois" },
  },
};
