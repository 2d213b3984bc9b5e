/** In em. A table says which of these it needs, and in a narrower card becomes one record after another. */
export const TABLE_WIDTHS = [20, 26, 32, 38, 44, 50];

const THEME = `
--hp-text: var(--holdpoint-text, light-dark(#1a1d24, #e9ebf0));
--hp-muted: var(--holdpoint-muted, light-dark(#5b6372, #a0a8b8));
--hp-surface: var(--holdpoint-surface, light-dark(#fff, #191c23));
--hp-border: var(--holdpoint-border, light-dark(#dfe2e8, #313642));
--hp-accent: var(--holdpoint-accent, light-dark(#2f54d0, #93acff));
--hp-bad: var(--holdpoint-bad, light-dark(#b92525, #ff9a94));
--hp-warn: var(--holdpoint-warn, light-dark(#8f5400, #f2bd5e));
--hp-radius: var(--holdpoint-radius, 8px);
--hp-wash: color-mix(in srgb, var(--hp-text) 3%, var(--hp-surface));
--hp-mono: var(--holdpoint-mono, ui-monospace, Menlo, Consolas, monospace);
color-scheme: var(--holdpoint-scheme, light dark);
color: var(--hp-text);
font: var(--holdpoint-size, 0.9375rem) / 1.5 var(--holdpoint-font, system-ui, sans-serif);
[data-tone=good] { --hp-tone: var(--holdpoint-good, light-dark(#146c3c, #6fd79b)) }
[data-tone=warn], [data-icon=SHOULD] { --hp-tone: var(--hp-warn) }
[data-tone=bad], [data-icon=MUST] { --hp-tone: var(--hp-bad) }
[data-tone=muted] { --hp-tone: var(--hp-muted) }
[data-tone] { color: var(--hp-tone) }
[data-tone=strong] { font-weight: 600 }`;

const CARD = `
.hp-card { background: var(--hp-surface); border: 1px solid var(--hp-border); border-radius: calc(var(--hp-radius) * 1.5); scroll-margin: 1em }
.hp-card + .hp-card { margin-top: .6em }
.hp-live { box-shadow: 0 6px 24px -8px #0003 }
.hp-sent form { opacity: .6 }
.hp-title, .hp-section, form, .hp-notice { padding: .9em clamp(.9em, 4cqi, 1.4em) }
.hp-title { display: flex; gap: .65em; align-items: baseline }
h2 { font-size: 1.13em; font-weight: 600; flex: 1 }
.hp-brief { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden }
summary.hp-title, .hp-notice { padding-block: .7em }
summary { min-height: 44px; cursor: pointer; border-radius: inherit }
summary h2 { font-size: 1em; font-weight: 500 }
summary::after { content: ""; flex: none; align-self: center; padding: .18em; border: solid var(--hp-muted); border-width: 0 2px 2px 0; rotate: -45deg }
[open] > summary::after { rotate: 45deg }
.hp-icon { translate: 0 -.1em }
.hp-ended > summary { display: grid; grid-template-columns: auto 1fr auto; row-gap: .25em }
.hp-ended > summary > h2:first-child { grid-column: span 2 }
.hp-ended > summary::after { grid-area: 1 / 3 }
.hp-ended .hp-icon { --hp-tone: var(--hp-muted) }
.hp-ending { grid-column: 1 / -1; display: flex; flex-wrap: wrap; gap: .15em .6em; align-items: baseline }
.hp-ending small { flex-basis: 100% }
.hp-status { max-width: none !important }
.hp-said { flex: 1; white-space: pre-wrap }
:not([open]) > summary .hp-said { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
.hp-ended:has([data-icon=MUST]):has(.hp-status[data-tone=bad]) { border-color: var(--hp-bad) }
.hp-notice { color: var(--hp-muted); border-style: dashed }
.hp-icon, .hp-badge { flex: none; min-width: 1.9em; max-width: 12em; padding: .15em .55em; text-align: center; border-radius: calc(var(--hp-radius) * .75); font-size: .78em; font-weight: 600; color: var(--hp-tone, var(--hp-accent)); background: color-mix(in srgb, currentColor 12%, var(--hp-surface)) }`;

const BLOCKS = `
.hp-section { overflow-x: auto; border-top: 1px solid var(--hp-border) }
:is(.hp-section, .hp-panel, form, .hp-fields) > * + * { margin-top: .7em }
h3, th, .hp-header { font-size: .87em; font-weight: 600; color: var(--hp-muted) }
.hp-section > * + h3 { margin-top: 1.4em }
.hp-section > h3 + * { margin-top: .3em }
.hp-lines { font: .87em / 1.55 var(--hp-mono); padding: .4em 0; border-radius: 6px; background: #8881; direction: ltr }
.hp-lines > * { display: flex; padding: 0 .6em; text-decoration: none; white-space: pre }
.hp-lines > [data-line]:not(:only-child)::before { content: attr(data-line); flex: none; min-width: 3.5ch; opacity: .7 }
.hp-lines b { flex: none }
.hp-lines code { font: inherit; padding-left: 2ch; text-indent: -2ch; white-space: break-spaces; overflow-wrap: anywhere }
.hp-lines ins { background: #2da44e30 }
.hp-lines del { background: #f8514930 }
.hp-code, .hp-brief code, .hp-question code { font: .87em / 1.55 var(--hp-mono) }
.hp-panel { padding: .8em 1em; background: var(--hp-wash); border: 1px solid var(--hp-border); border-radius: var(--hp-radius) }
ul, ol { padding-left: 1.4em }
ol:has(> :nth-child(10)) { padding-left: 2.4em }
li + li { margin-top: .3em }
.hp-marked { display: flex; gap: .6em; align-items: baseline; margin-left: -1.4em }
.hp-marked > div { flex: 1 }
dl { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: .3em 1.4em }
dt { color: var(--hp-muted) }
.hp-nested { grid-column: 1 / -1; padding-left: 1em; border-left: 2px solid var(--hp-border) }
.hp-meters { grid-template-columns: fit-content(40%) 1fr fit-content(40%); max-width: 34em; column-gap: .9em }
.hp-meters dd { display: contents }
.hp-meters dd > :only-child { grid-column: span 2 }
meter { width: 100%; height: .5em; margin-top: .5em; appearance: none; border-radius: 1em; overflow: hidden; background: var(--hp-border) }
::-webkit-meter-bar { height: 1em; margin-top: -.25em; border: 0; background: none }
::-webkit-meter-optimum-value { background: var(--hp-tone, var(--hp-accent)) }
::-moz-meter-bar { background: var(--hp-tone, var(--hp-accent)) }
table { width: 100%; border-collapse: collapse }
th, td { padding: .4em 1em .4em 0; text-align: left; vertical-align: baseline }
tbody tr { border-top: 1px solid var(--hp-border) }
th, td { overflow-wrap: break-word }
.hp-short { white-space: pre }
.hp-unbroken { overflow-wrap: anywhere }`;

const RECORDS = `{
thead { position: absolute; clip-path: inset(50%); width: 1px; height: 1px; overflow: hidden }
tr { display: block; padding: .4em 0 }
tr:first-child { border: 0 }
td { display: grid; grid-template-columns: 36% 1fr; gap: 1em; padding: .1em 0; white-space: pre-wrap; overflow-wrap: anywhere }
td::before { content: attr(data-label); color: var(--hp-muted) }
}`;

const CONTROLS = `
form { border-top: 1px solid var(--hp-border); background: var(--hp-wash); border-radius: 0 0 calc(var(--hp-radius) * 1.5) calc(var(--hp-radius) * 1.5); padding-block: 1.1em }
form > .hp-panel { background: var(--hp-surface) }
form > [hidden]:first-child + *, form > p:empty:first-child + p { margin: 0 }
.hp-question { font-weight: 600 }
.hp-header + .hp-question { margin: 0 }
small, .hp-hint { display: block; font-size: .87em; font-weight: 400; color: var(--hp-muted) }
.hp-error { color: var(--hp-bad); font-weight: 500 }
:is(.hp-error, .hp-hint):empty { margin: 0 }
.hp-field { display: grid; gap: .25em; font-weight: 500 }
.hp-field small:is(label *) { display: inline }
input, textarea, select, button { font: inherit; color: var(--hp-text); accent-color: var(--hp-accent) }
input:not(.hp-option *), textarea, select, button, .hp-option { min-height: 44px; padding: .6em .8em; background: var(--hp-surface); border: 1px solid color-mix(in srgb, var(--hp-muted) 70%, var(--hp-surface)); border-radius: var(--hp-radius) }
input:not(.hp-option *), textarea, select { display: block; width: 100%; font-size: max(1em, 16px); font-weight: 400; scroll-margin: 1em }
.hp-field:has([aria-invalid=true]) .hp-limits { display: none }
.hp-secret { -webkit-text-security: disc }
textarea { min-height: 4.2em; field-sizing: content; resize: vertical }
::placeholder { color: var(--hp-muted) }
[aria-invalid=true] { border-color: var(--hp-bad) !important }
.hp-option { display: flex; gap: .7em; align-items: start; border-color: var(--hp-border); cursor: pointer }
.hp-option + .hp-option { margin-top: .4em }
.hp-option:hover { border-color: var(--hp-muted) }
.hp-option:has(:checked) { border-color: var(--hp-accent); background: color-mix(in srgb, var(--hp-accent) 7%, var(--hp-surface)) }
.hp-option:has(:focus-visible), :focus + .hp-long .hp-current { outline: 2px solid var(--hp-accent); outline-offset: 2px }
.hp-long .hp-option { outline-offset: -2px !important }
.hp-option input { outline: 0; flex: none; width: 1.2em; height: 1.5em; scroll-margin: 1em }
.hp-option > span { flex: 1 }
.hp-option .hp-badge { display: inline-block; margin-left: .2em; padding-block: 0 }
kbd { flex: none; padding: 0 .45em; margin-top: .15em; border: 1px solid var(--hp-border); border-radius: 4px; font: .8em / 1.5 var(--hp-mono); color: var(--hp-muted); background: none }
.hp-long { position: relative; max-height: 19em; overflow-y: auto; border: 1px solid var(--hp-border); border-radius: var(--hp-radius); background: var(--hp-surface) }
.hp-long .hp-option { margin: 0; border: 0; border-radius: 0 }
.hp-page:empty { height: 2200px }
button { min-width: 44px; touch-action: manipulation; padding-inline: 1.2em; font-weight: 500; cursor: pointer }
button:hover { background: var(--hp-wash) }
.hp-primary, .hp-primary:hover { color: var(--hp-surface); background: var(--hp-accent); border-color: transparent }
.hp-primary:hover { opacity: .9 }
.hp-quiet { padding-inline: .6em; color: var(--hp-muted); background: none; border-color: transparent }
.hp-quiet:hover { color: var(--hp-text) }
.hp-ways { flex-basis: 100% !important }
.hp-ways button { padding-inline: .8em; font-weight: 400 }
.hp-ways kbd { margin-left: .6em; color: inherit }
textarea.hp-source { max-height: 70vh; font-family: var(--hp-mono); tab-size: 4; direction: ltr }
.hp-actions, .hp-confirm, .hp-ways { display: flex; flex-wrap: wrap; gap: .5em }
form > .hp-actions { margin-top: 1em }
form > p:first-child:empty + .hp-error:empty + [hidden] + .hp-actions { margin: 0 }
.hp-confirm { border-radius: var(--hp-radius) }
.hp-confirm button { min-width: 5em }
.hp-actions > div:last-child { margin: 0 -.6em 0 auto }
@container (width < 28em) {
.hp-actions > *, .hp-confirm > *, .hp-ways > * { flex: 1 1 40% }
.hp-actions > div:last-child { flex: 0 0 calc(100% + 1.2em); display: flex; justify-content: space-between; margin: 0 -.6em -.6em }
}
@media (hover: none) and (pointer: coarse) { kbd, .hp-keys { display: none } }`;

export const CSS = `.holdpoint {
container-type: inline-size; width: 100%; text-align: start; overflow-wrap: anywhere; font-variant-numeric: tabular-nums;
${THEME}
* { box-sizing: border-box; margin: 0; min-width: 0 }
p, h2, h3, dt, dd, td, bdi, small { white-space: pre-wrap; tab-size: 4 }
:focus-visible { outline: 2px solid var(--hp-accent); outline-offset: 2px }
[hidden] { display: none !important }
${CARD}${BLOCKS}${CONTROLS}
[data-needs=all] ${RECORDS}
${TABLE_WIDTHS.map((width) => `@container (width < ${width}em) { [data-needs="${width}"] ${RECORDS} }`).join("")}
}`;
