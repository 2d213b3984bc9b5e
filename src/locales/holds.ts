import type { Wording } from "../common/locale.ts";

const en = {
  deadline: "Deadline",
  after: (duration: string) => `${duration} after it is first asked`,
  approvers: "Approvers",
  except: "May not approve",
  approvals: "Approved by",
  quorum: "Needs",
  people: (count: number) => `a yes from ${count} different people`,
  counted: "Your yes is counted, but this is not approved yet.",
  stillNeeded: (count: number, more: boolean, names: string) =>
    `It still needs a yes from ${count} ${more ? "more " : ""}${count > 1 ? "people" : "person"}${names && `, out of: ${names}`}.`,
  expired: "The deadline has passed, so this can no longer be answered.",
  withdrawn: (by: string | undefined) => `This request was withdrawn${by ? ` by ${by}` : ""}.`,
};

export const holdWording: Wording<typeof en> = {
  en,
  fr: {
    deadline: "Échéance",
    after: (duration) => `${duration} après la première demande`,
    approvers: "Approbateurs",
    except: "Ne peut approuver",
    approvals: "Approuvé par",
    quorum: "Exige",
    people: (count) => `l'accord de ${count} personnes différentes`,
    counted: "Votre oui est compté, mais la demande n'est pas encore approuvée.",
    stillNeeded: (count, more, names) =>
      `Il faut encore l'accord de ${count} personne${count > 1 ? "s" : ""}${more ? " de plus" : ""}${names && `, parmi : ${names}`}.`,
    expired: "L'échéance est passée : il n'est plus possible de répondre.",
    withdrawn: (by) => `Cette demande a été retirée${by ? ` par ${by}` : ""}.`,
  },
};
