import type { Wording } from "../common/locale.ts";

const en = {
  deadline: "Deadline",
  after: (duration: string) => `${duration} after it is first asked`,
  approvers: "Approvers",
  except: "May not approve",
  approvals: "Approved by",
  quorum: "Needs",
  people: (count: number) => `a yes from ${count} different people`,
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
  },
};
