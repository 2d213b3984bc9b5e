import type { Wording } from "../common/locale.ts";

const en = {
  refused: (tool: string) => `The person refused this call to ${tool}, so it did not run.`,
  withdrawn: (tool: string) => `The request for this call to ${tool} was withdrawn unanswered, so it did not run.`,
  denied: (tool: string) => `The policy denies this call to ${tool}, so it did not run.`,
  editDenied: (tool: string) => `The person edited this call to ${tool}, and the policy denies the edit. Nothing ran.`,
  unattended: (tool: string) => `This call to ${tool} did not run: it needs a person's yes, and nobody is here.`,
  waiting: (tool: string) => `This call to ${tool} did not run: it is waiting for a person's decision.`,
  rerunWaiting: (tool: string) =>
    `This call to ${tool} was started before, and may have done its work. Do not repeat it: a person must decide.`,
  rerunRefused: (tool: string) =>
    `This call to ${tool} was started before, and may have done its work. The person chose not to run it again.`,
  unrecorded: (tool: string) => `This call to ${tool} was already made, and its result is not on record.`,
  expired: "Nobody answered before the deadline, so this expired and did not run.",
  edited: (tool: string, input: string) =>
    `The person edited this call to ${tool}. It ran with these arguments: ${input}`,
  policyChanged: (tool: string) =>
    `This call to ${tool} did not run: the policy changed while it waited. Make it again.`,
  dismissed: "The person chose not to answer.",
  unanswered: "The person has not answered yet.",
  defaulted: "Nobody is here to answer, so this is the question's own default.",
  note: (note: string) => `Their note: ${note}`,
};

export const toolWording: Wording<typeof en> = {
  en,
  fr: {
    refused: (tool) => `La personne a refusé cet appel à ${tool}, qui n'a donc pas été exécuté.`,
    withdrawn: (tool) => `La demande pour cet appel à ${tool} a été retirée sans réponse. Rien n'a été exécuté.`,
    denied: (tool) => `La politique interdit cet appel à ${tool}, qui n'a donc pas été exécuté.`,
    editDenied: (tool) =>
      `La personne a modifié cet appel à ${tool}, et la politique l'interdit. Rien n'a été exécuté.`,
    unattended: (tool) => `Cet appel à ${tool} n'a pas été exécuté : il faut l'accord d'une personne, et nul n'est là.`,
    waiting: (tool) => `Cet appel à ${tool} n'a pas été exécuté : il attend la décision d'une personne.`,
    rerunWaiting: (tool) =>
      `Cet appel à ${tool} a déjà été lancé, et a pu agir. Ne le refaites pas : une personne doit en décider.`,
    rerunRefused: (tool) =>
      `Cet appel à ${tool} a déjà été lancé, et a pu agir. La personne a choisi de ne pas le relancer.`,
    unrecorded: (tool) => `Cet appel à ${tool} a déjà eu lieu, et son résultat n'a pas été conservé.`,
    expired: "Personne n'a répondu avant l'échéance : la demande a expiré, et rien n'a été exécuté.",
    edited: (tool, input) =>
      `La personne a modifié cet appel à ${tool}. Il a été exécuté avec ces arguments : ${input}`,
    policyChanged: (tool) =>
      `Cet appel à ${tool} n'a pas été exécuté : la politique a changé pendant l'attente. Refaites-le.`,
    dismissed: "La personne a choisi de ne pas répondre.",
    unanswered: "La personne n'a pas encore répondu.",
    defaulted: "Personne n'est là pour répondre : ceci est la valeur par défaut de la question.",
    note: (note) => `Sa note : ${note}`,
  },
};
