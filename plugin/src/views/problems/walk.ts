// "Next problem" and "Previous problem", through the whole vault.
import type { Problem } from "@schema/check";
import { type App, MarkdownView, Notice } from "obsidian";

import { openAt } from "../../ui/open";
import { noticeError } from "../../ui/states";
import type { ProblemStore } from "./store";

type Spot = Pick<Problem, "path" | "line" | "column">;

export class ProblemWalk {
  /** Stands in for the cursor where there is none: Reading view, a canvas, a file that cannot be opened. */
  private last: { problem: Problem; shownPath: string | undefined } | null = null;
  private notice: Notice | null = null;

  constructor(
    private readonly app: App,
    private readonly store: ProblemStore,
  ) {}

  async go(direction: 1 | -1): Promise<void> {
    const path = this.app.workspace.getActiveFile()?.path;
    await (path ? this.store.checkFiles([path]) : this.store.checkVault());
    if (this.store.error) return noticeError(this.store.error);
    const here = this.here(path);
    const problems = direction > 0 ? this.store.all() : this.store.all().reverse();
    const problem = problems.find((candidate) => direction * compare(candidate, here) > 0) ?? problems[0];
    if (problem) {
      await openAt(this.app, problem);
      this.last = { problem, shownPath: this.app.workspace.getActiveFile()?.path };
    }
    this.notice?.hide();
    this.notice = new Notice(problem?.message ?? (this.store.totals ? "No problems." : "The sidecar is not running."));
  }

  private here(path = ""): Spot {
    const view = this.app.workspace.getMostRecentLeaf()?.view;
    const editor = view instanceof MarkdownView && view.getMode() === "source" ? view.editor : null;
    if (this.last && (this.last.shownPath ?? "") === path && (!editor || this.last.problem.path !== path))
      return this.last.problem;
    if (!editor) return { path, line: 0, column: 0 };
    const { line, ch } = editor.getCursor("from");
    const spot = { path, line: line + 1, column: [...editor.getLine(line).slice(0, ch)].length + 1 };
    // A cursor that merely rests before a problem has not visited it yet.
    const isVisited = editor.somethingSelected() || (this.last && compare(this.last.problem, spot) === 0);
    return isVisited ? spot : { ...spot, column: spot.column - 0.5 };
  }
}

function compare(a: Spot, b: Spot): number {
  const [first, second] = [a.path.normalize(), b.path.normalize()];
  return first === second ? a.line - b.line || a.column - b.column : first < second ? -1 : 1;
}
