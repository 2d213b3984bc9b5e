import type { Wording } from "../common/locale.ts";

const en = {
  heldFor: "Held for",
  because: "Because of",
  more: (count: number) => `and ${count} more`,
  rule: (pattern: string, line: number | undefined) => `the rule "${pattern}"${line ? ` on line ${line}` : ""}`,
  otherwise: '"otherwise", since no rule matches',
  unknown: "what cannot be known before it runs",
  "protected-file": "a protected file: the policy, a journal or an agent's settings",
  "holdpoint-command": "a holdpoint command that can answer requests or change the guard",
  conflict: "Its parts need different approvers. Make a separate call for each.",
};

export const policyWording: Wording<typeof en> = {
  en,
  fr: {
    heldFor: "Retenu pour",
    because: "En raison de",
    more: (count) => `et ${count} de plus`,
    rule: (pattern, line) => `la règle « ${pattern} »${line ? `, ligne ${line}` : ""}`,
    otherwise: "« otherwise », car aucune règle ne s'applique",
    unknown: "ce qu'on ne peut pas savoir avant l'exécution",
    "protected-file": "un fichier protégé : la politique, un journal ou les réglages d'un agent",
    "holdpoint-command": "une commande holdpoint qui peut répondre aux demandes ou modifier la garde",
    conflict: "Ses parties relèvent d'approbateurs différents. Faites un appel distinct pour chacune.",
  },
};
