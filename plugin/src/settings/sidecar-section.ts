import type { Sidecar } from "../sidecar/sidecar";
import { renderSidecarStatus } from "../ui/sidecar-status";
import type { Section } from "./device";

export const SIDECAR_PATH = "sidecarPath";

export function sidecarSection({ sidecar }: { sidecar: Sidecar }): Section {
  return {
    heading: "Sidecar",
    fields: [
      {
        kind: "custom",
        name: "Status",
        render(setting) {
          const show = () => {
            setting.descEl.empty();
            renderSidecarStatus(setting.descEl, sidecar.status);
          };
          show();
          setting.addButton((button) => button.setButtonText("Restart").onClick(() => sidecar.start()));
          return sidecar.statusChanged.subscribe(show);
        },
      },
      {
        kind: "text",
        key: SIDECAR_PATH,
        name: "Path",
        description: "The full path of the wikiwright program on this device. Restart the sidecar after changing it.",
        placeholder: "Found automatically",
      },
    ],
  };
}
