import type { Wording } from "../common/locale.ts";

const en = {
  title: (count: number) => (count === 1 ? "A request is waiting for you" : `${count} requests are waiting for you`),
  agent: (name: string) => `from ${name}`,
  project: (name: string) => `in ${name}`,
  more: (count: number) => `and ${count} more`,
  open: (count: number): string => (count === 1 ? "Open the request" : "Open the inbox"),
};

export const notificationWording: Wording<typeof en> = {
  en,
  fr: {
    title: (count) => (count === 1 ? "Une demande vous attend" : `${count} demandes vous attendent`),
    agent: (name) => `de ${name}`,
    project: (name) => `dans ${name}`,
    more: (count) => (count === 1 ? "et 1 autre" : `et ${count} autres`),
    open: (count) => (count === 1 ? "Ouvrir la demande" : "Ouvrir la boîte de réception"),
  },
};
