import type Wikiwright from "../main";
import { openEnrollment } from "../views/memory/enroll";
import { MemorySearch } from "../views/memory/search";

const REGISTRY = "_registry.yaml";

export function register(plugin: Wikiwright): void {
  const isMemoryVault = () => plugin.app.vault.getFileByPath(REGISTRY) !== null;
  plugin.addCommand({
    id: "enroll-repository",
    name: "Enroll a repository in memory",
    callback: () => openEnrollment(plugin, isMemoryVault()),
  });
  plugin.addCommand({
    id: "search-memory",
    name: "Search memory",
    checkCallback: (checking) => {
      if (!isMemoryVault()) return false;
      if (!checking) new MemorySearch(plugin).open();
      return true;
    },
  });
}
