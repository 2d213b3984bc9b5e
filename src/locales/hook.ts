import type { Wording } from "../common/locale.ts";

const en = {
  failed: (why: string) => `holdpoint denied this call, because it could not check it: ${why}`,
  late: "The journal did not respond before the agent's timeout.",
  givenUp: "The agent stopped waiting for this call, so it did not run.",
  withdrawn: "The agent stopped waiting.",
  waiting: (ref: string, place: string) => `Request ${ref} is waiting for a person in ${place}.`,
  missed: (command: string) => `holdpoint: nobody answered in time. To be asked, keep this running: ${command} --watch`,
  status: (command: string) => `holdpoint: if this waits, answer in another terminal with: ${command}`,
};

export const hookWording: Wording<typeof en> = {
  en,
  fr: {
    failed: (why) => `holdpoint a refusé cet appel, faute d'avoir pu le vérifier : ${why}`,
    late: "Le journal n'a pas répondu avant la fin du délai de l'agent.",
    givenUp: "L'agent a cessé d'attendre cet appel, qui n'a donc pas été exécuté.",
    withdrawn: "L'agent a cessé d'attendre.",
    waiting: (ref, place) => `La demande ${ref} attend une personne dans ${place}.`,
    missed: (command) => `holdpoint : personne n'a répondu à temps. Pour être consulté, lancez : ${command} --watch`,
    status: (command) => `holdpoint : en cas d'attente, répondez dans un autre terminal avec : ${command}`,
  },
};
