import type { MessageConnection } from "vscode-jsonrpc/browser";

const PAUSE_MS = 2000;
const PATIENCE_MS = 4000;

/** Tells a sidecar that hangs from one that works: its long operations leave it free to answer. */
export function startHeartbeat(connection: MessageConnection, report: (isAnswering: boolean) => void): () => void {
  let timer = 0;
  let isStopped = false;
  const ask = async () => {
    timer = window.setTimeout(() => report(false), PATIENCE_MS);
    await connection.sendRequest("wikiwright/ping", {}).catch(() => undefined);
    window.clearTimeout(timer);
    if (isStopped) return;
    report(true);
    timer = window.setTimeout(() => void ask(), PAUSE_MS);
  };
  timer = window.setTimeout(() => void ask(), PAUSE_MS);
  return () => {
    isStopped = true;
    window.clearTimeout(timer);
  };
}
