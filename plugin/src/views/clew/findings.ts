// Errors, warnings and orphans, each a way into its note, and the chooser for ambiguous links.
import type { ClewAmbiguity, ClewError, ClewPlace, ClewReport, ClewWarning } from "@schema/clew";
import type { App } from "obsidian";

import { addButtons } from "../../ui/buttons";
import { addFileLink } from "../../ui/open";
import { count, nameOf } from "../../ui/text";
import { addDropdown, addFold, addPaged, addSection, type Context } from "./parts";

const AS_OBSIDIAN = "/obsidian";
const FIRST_ERRORS = 5;

/** With no `app` the places are lines of a package, which no editor opens. */
function addPlace(app: App | null, el: HTMLElement, { path, line }: ClewPlace): void {
  if (app && /\.md$/i.test(path)) addFileLink(app, el, { path, line }, line > 1 ? `${nameOf(path)}:${line}` : nameOf(path));
  else el.createSpan({ text: app ? path : `Line ${line}` });
}

export function renderErrors(app: App | null, parent: HTMLElement, errors: ClewError[]): void {
  if (!errors.length) return;
  const list = addSection(parent, "errors", count(errors.length, "error")).createDiv("wikiwright-clew-list");
  const draw = (el: HTMLElement, error: ClewError) => {
    el.addClass("mod-error");
    addPlace(app, el, error);
    el.createDiv({ cls: "wikiwright-muted", text: error.message });
  };
  addPaged(list, errors, draw, app ? FIRST_ERRORS : undefined);
}

export function renderWarnings(app: App | null, parent: HTMLElement, warnings: ClewWarning[]): void {
  if (!warnings.length) return;
  const section = addSection(parent, "warnings", "Warnings");
  for (const { code, message, places } of warnings) {
    addPaged(addFold(section, code, message, places.length.toLocaleString("en")), places, (el, place) => {
      addPlace(app, el, place);
      if (place.target) el.createSpan({ cls: "wikiwright-muted", text: ` ${place.target}` });
    });
  }
}

export function renderOrphans(app: App, parent: HTMLElement, { orphans, settings }: ClewReport): void {
  if (!orphans.length) return;
  const heading = `${count(orphans.length, "orphan")}, ${settings.orphans === "exclude" ? "excluded" : "kept"}`;
  const list = addSection(parent, "orphans", heading).createDiv("wikiwright-clew-list");
  addPaged(list, orphans, (el, path) => addFileLink(app, el, { path }), FIRST_ERRORS);
}

export function renderChooser(parent: HTMLElement, ambiguities: ClewAmbiguity[], { draft, update }: Context): void {
  if (!ambiguities.length) return;
  const section = addSection(parent, "ambiguities", "Which note is meant?");
  section.createDiv({ cls: "wikiwright-muted", text: "A choice holds for this export only. No note is changed." });
  addPaged(section.createDiv("wikiwright-clew-list"), ambiguities, (el, { target, candidates, open_links }) => {
    el.addClass("wikiwright-clew-pick");
    el.createDiv({ text: open_links ? `${target} (${count(open_links, "link")})` : target });
    const options = candidates.map((path): [string, string] => [path, path]);
    options.push([AS_OBSIDIAN, "The one Obsidian opens from each note"]);
    if (open_links) options.unshift(["", "Choose a note…"]);
    addDropdown(el, target, options, open_links ? "" : (draft.picks.get(target) ?? AS_OBSIDIAN), (path) => {
      if (path) draft.picks.set(target, path === AS_OBSIDIAN ? null : path);
      update();
    });
  });
  if (ambiguities.filter((found) => found.open_links).length < 2) return;
  const run = () => {
    draft.followObsidian = true;
    update();
  };
  addButtons(section, [{ text: "Settle the rest as Obsidian does", run }]);
}
