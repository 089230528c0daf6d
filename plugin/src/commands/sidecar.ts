import { Notice } from "obsidian";

import type Wikiwright from "../main";

export function register(plugin: Wikiwright): void {
  const { sidecar } = plugin;
  let wasAsked = false;
  plugin.addCommand({
    id: "restart-sidecar",
    name: "Restart sidecar",
    callback() {
      wasAsked = true;
      sidecar.start();
    },
  });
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
