// Keeps the user's place in a view that is drawn again: the scroll, the open groups and the focus.
export const MORE = "wikiwright-clew-more";
const CONTROLS = ":is(input, textarea, select, button):enabled, summary, [role=link]";

/** On its first control, or on the element itself if it has none. */
export function focusIn(el: HTMLElement): void {
  const control = el.findAll(CONTROLS)[0];
  if (!control) el.setAttr("tabindex", -1);
  (control ?? el).focus({ preventScroll: true });
}

function groupOf(el: HTMLElement): string {
  const { question, key, section } = el.closest<HTMLElement>("[data-question], [data-key], [data-section]")?.dataset ?? {};
  return question ?? key ?? section ?? "";
}

function nameOf(control: HTMLElement): string {
  return `${groupOf(control)} ${control.getAttr("aria-label") ?? control.getAttr("value") ?? control.textContent}`;
}

export function keepingPlace(body: HTMLElement, draw: () => void): void {
  const { scrollTop } = body;
  const opened = body.findAll("details[open]").map((el) => el.dataset.key);
  const lengths = new Map(body.findAll(".wikiwright-clew-list").map((list) => [groupOf(list), list.childElementCount]));
  const focused = body.findAll(":focus")[0];
  const name = focused && nameOf(focused);
  const sections = body.findAll("[data-section]");
  const fromFocus = sections.slice(Math.max(sections.findIndex((el) => focused && el.contains(focused)), 0));
  body.empty();
  draw();
  for (const el of body.findAll("details")) if (opened.includes(el.dataset.key)) el.setAttr("open", true);
  for (const list of body.findAll(".wikiwright-clew-list")) {
    const length = lengths.get(groupOf(list)) ?? 0;
    for (let more; list.childElementCount < length && (more = list.findAll(`.${MORE}`)[0]); ) more.click();
  }
  if (focused) {
    // Where the control is gone, its section takes the focus, or the next that is still there.
    const same = body.findAll(CONTROLS).find((control) => nameOf(control) === name);
    const near = fromFocus.flatMap(({ dataset }) => body.findAll(`[data-section="${dataset.section}"]`))[0];
    if (same) same.focus({ preventScroll: true });
    else focusIn(near ?? body);
  }
  body.scrollTop = scrollTop;
}
