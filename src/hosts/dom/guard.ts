/** Keeps a double click or a held key, which began on something else, from acting on what has taken its place. */
export function ignoreStrayInput(form: HTMLElement): void {
  let pressedHere = false;
  let clickedHere = false;
  const onButton = ({ target }: Event): boolean => (target as Element).closest("button") !== null;
  const drop = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  // A repeat never answers: within one form too, one button replaces another.
  const answers = (event: KeyboardEvent): boolean =>
    event.key === "Enter"
      ? !(event.target as Element).matches("textarea:not([enterkeyhint])")
      : event.key === " " && onButton(event);
  form.addEventListener(
    "keydown",
    (event) => {
      if (!event.repeat) pressedHere = true;
      else if (!pressedHere || answers(event)) drop(event);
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
