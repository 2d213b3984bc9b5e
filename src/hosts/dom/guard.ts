/** Keeps a double click or a held key, which began on something else, from acting on what has taken its place. */
export function ignoreStrayInput(form: HTMLElement): void {
  let pressedHere = false;
  let clickedHere = false;
  const onButton = ({ target }: Event): boolean => (target as Element).closest("button") !== null;
  const drop = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  // Buttons never take a repeat: within one form too, one replaces another.
  form.addEventListener(
    "keydown",
    (event) => {
      if (!event.repeat) pressedHere = true;
      else if (!pressedHere || (onButton(event) && event.key !== "Tab")) drop(event);
    },
    true,
  );
  form.addEventListener(
    "click",
    (event) => {
      if (event.detail < 2) clickedHere = true;
      else if (!clickedHere || onButton(event)) drop(event);
    },
    true,
  );
}
