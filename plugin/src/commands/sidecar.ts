import { Notice } from "obsidian";

import type Wikiwright from "../main";
import { addButtons } from "../ui/buttons";

export function register(plugin: Wikiwright): void {
  const { sidecar } = plugin;
  let wasAsked = false;
  let warning: Notice | undefined;
  const restart = () => {
    wasAsked = true;
    sidecar.start();
  };
  plugin.addCommand({ id: "restart-sidecar", name: "Restart sidecar", callback: restart });
  plugin.register(
    sidecar.hangingChanged.subscribe((isHanging) => {
      warning?.hide();
      if (!isHanging) return;
      warning = new Notice("Wikiwright's sidecar is not answering, so underlines and counts may be out of date.", 0);
      addButtons(warning.messageEl, [{ text: "Restart", primary: true, run: restart }]);
    }),
  );
  plugin.register(
    sidecar.statusChanged.subscribe(({ state }) => {
      if (state === "starting" || state === "restarting") return;
      if (state === "running" && wasAsked) new Notice("The sidecar is running.");
      if (state === "missing")
        new Notice("Wikiwright needs its sidecar. Click it in the status bar to see how to install it.", 10_000);
      if (state === "failed")
        new Notice("The Wikiwright sidecar keeps stopping. Click it in the status bar to see why.", 10_000);
      wasAsked = false;
    }),
  );
}
