import { operations, type VerifiedClaim, type VerifyResult } from "@schema/verify";
import { Notice } from "obsidian";

import { inBatches } from "../../ui/batches";
import { type Action, addButtons } from "../../ui/buttons";
import { PanelPage } from "../../ui/page";
import { renderBanner, renderEmpty } from "../../ui/states";
import { count, nameOf } from "../../ui/text";
import { renderClaim, STATUS_NAMES } from "./claim";

const CLAIMS_AT_ONCE = 30;
const ORDER = ["differs", "unsure", "unchecked", "found"] as const;

/** The claims of one page, or what differs in the whole wiki, beside the evidence. */
export class VerifyPage extends PanelPage {
  /** The path that the result is about, or "" for the whole wiki. */
  private shown: string | null = null;

  begin(): void {
    if (this.shown !== "" && !this.isBusy) void this.verify();
  }

  /** Without a page, the whole wiki. */
  verify(page = ""): Promise<void> {
    // A wiki has tens of thousands of claims, and nobody reads those in a list.
    const params = page ? { pages: [page] } : { statuses: ["differs" as const] };
    return this.call(
      "Verifying…",
      (options) => this.plugin.sidecar.call(operations.kbVerify, params, options),
      (result) => {
        if (page !== this.shown) this.body.empty();
        this.shown = page;
        if (!page) this.plugin.panel.report({ claims: result.counts });
        this.redraw((el) => this.renderResult(el, result, page));
      },
    );
  }

  protected build(): void {
    const text = "Looks up each claim in the sources that its page cites. It changes nothing.";
    this.redraw((el) => renderEmpty(el, { icon: "badge-check", title: "Do the sources say so?", text, actions: this.scopes() }));
  }

  private scopes(): Action[] {
    const verifyOpen = () => {
      const file = this.app.workspace.getActiveFile();
      return file?.extension === "md" ? this.verify(file.path) : new Notice("Open a page first.");
    };
    const whole = this.shown === "" ? [] : [{ text: "Verify the wiki", run: () => this.verify() }];
    return [{ text: "Verify the open page", run: verifyOpen }, ...whole];
  }

  private renderResult(el: HTMLElement, { claims, counts, pages, notices }: VerifyResult, page: string): void {
    const tally = ORDER.filter((status) => counts[status]).map((status) => `${STATUS_NAMES[status]}\u00a0${counts[status].toLocaleString("en")}`);
    this.renderHead(el, page ? nameOf(page) : count(pages, "page"), tally.join(" · "), { text: "Verify again", run: () => this.verify(page) });
    addButtons(el, this.scopes()).addClass("wikiwright-shortcuts");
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
