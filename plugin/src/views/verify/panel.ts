import { operations, type VerifiedClaim, type VerifyResult } from "@schema/verify";

import { inBatches } from "../../ui/batches";
import { addIconButton } from "../../ui/buttons";
import { Panel } from "../../ui/panel";
import { renderBanner, renderBusy, renderEmpty, renderError } from "../../ui/states";
import { count, nameOf } from "../../ui/text";
import { renderClaim, STATUS_NAMES } from "./claim";

export const VERIFY_VIEW = "wikiwright-verify";
const CLAIMS_AT_ONCE = 30;
const ORDER = ["differs", "unsure", "unchecked", "found"] as const;

/** The claims of one page, or what differs in the whole wiki, beside the evidence. */
export class VerifyPanel extends Panel {
  private working = new AbortController();

  getViewType(): string {
    return VERIFY_VIEW;
  }

  getDisplayText(): string {
    return "Verify against sources";
  }

  getIcon(): string {
    return "badge-check";
  }

  protected build(): void {
    this.register(() => this.working.abort());
    this.register(this.plugin.sidecar.changed.subscribe(() => this.body.findAll(".wikiwright-verify-stale").forEach((el) => el.show())));
    this.showStart();
  }

  /** Without a page, the whole wiki. */
  async verify(page?: string): Promise<void> {
    this.working.abort();
    const working = (this.working = new AbortController());
    const { signal } = working;
    this.body.empty();
    const onProgress = renderBusy(this.body, "Verifying…", () => {
      working.abort();
      this.showStart();
    });
    try {
      // A wiki has tens of thousands of claims, and nobody reads those in a list.
      const params = page ? { pages: [page] } : { statuses: ["differs" as const] };
      const result = await this.plugin.sidecar.call(operations.kbVerify, params, { signal, onProgress });
      if (!signal.aborted) this.showResult(result, page);
    } catch (error) {
      if (signal.aborted) return;
      this.body.empty();
      renderError(this.body, error, [{ text: "Try again", run: () => this.verify(page) }]);
    }
  }

  private showStart(): void {
    this.body.empty();
    renderEmpty(this.body, {
      icon: "badge-check",
      title: "Do the sources say so?",
      text: "Looks up each claim in the sources that its page cites. It changes nothing.",
      actions: [{ text: "Verify the wiki", primary: true, run: () => this.verify() }],
    });
  }

  private showResult({ claims, counts, pages, notices }: VerifyResult, page?: string): void {
    this.body.empty();
    const el = this.body.createDiv("wikiwright-stack");
    const header = el.createDiv("wikiwright-verify-header");
    const titles = header.createDiv();
    titles.createDiv({ cls: "wikiwright-heading", text: page ? nameOf(page) : count(pages, "page") });
    const tally = ORDER.filter((status) => counts[status]).map((status) => `${STATUS_NAMES[status]} ${counts[status].toLocaleString("en")}`);
    titles.createDiv({ cls: "wikiwright-muted", text: tally.join(" · ") });
    titles.createDiv({ cls: ["wikiwright-muted", "wikiwright-verify-stale"], text: "Notes have changed since." }).hide();
    addIconButton(header, "refresh-cw", { text: "Verify again", run: () => this.verify(page) });
    for (const notice of notices) renderBanner(el, "warning", notice);
    if (!claims.length) {
      const isChecked = counts.found + counts.unsure > 0;
      const title = isChecked ? "Nothing differs from its sources" : "Nothing could be checked";
      const text = isChecked ? "Verify a page to see each of its claims." : "It takes a page with claims, and a source that it cites.";
      return void renderEmpty(el, { icon: isChecked ? "circle-check" : "info", title, text });
    }
    inBatches(el, claims.sort(findingsFirst), CLAIMS_AT_ONCE, "claim", (claim) => renderClaim(this.plugin, el, claim, !page));
  }
}

/** Leads come weakest first. The rest keep the page's order. */
function findingsFirst(a: VerifiedClaim, b: VerifiedClaim): number {
  return ORDER.indexOf(a.status) - ORDER.indexOf(b.status) || (a.status === "unsure" ? a.score - b.score : 0);
}
