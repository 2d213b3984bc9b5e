export function byId<Found extends HTMLElement = HTMLInputElement>(id: string): Found {
  return document.getElementById(id) as Found;
}
