// One run of the sidecar: its process and the JSON-RPC connection over its pipes.
import type { ChildProcessWithoutNullStreams } from "node:child_process";

import {
  createMessageConnection,
  type Disposable,
  type MessageConnection,
  ReadableStreamMessageReader,
  WriteableStreamMessageWriter,
} from "vscode-jsonrpc/browser";

import { type Command, launch } from "./find";

const LOG_CHARACTERS = 4000;
const GRACE_MS = 5000;

export class Child {
  readonly connection: MessageConnection;
  /** The end of what it wrote to stderr. */
  log = "";
  private readonly process: ChildProcessWithoutNullStreams;
  private hasEnded = false;

  constructor(
    command: Command,
    root: string,
    private readonly onLost: (reason: string) => void,
  ) {
    const child = (this.process = launch(command, "lsp", "--vault", root));
    const decoder = new TextDecoder();
    child.on("error", (error) => this.lose(`It could not be started: ${error.message}`));
    child.on("exit", (status, signal) =>
      this.lose(signal ? `It was ended by ${signal}.` : `It exited with status ${status}.`),
    );
    child.stdin.on("error", () => undefined); // A broken pipe is followed by `exit`, which says more.
    child.stderr.on("data", (data: Uint8Array) => {
      this.log = (this.log + decoder.decode(data, { stream: true })).slice(-LOG_CHARACTERS);
    });
    this.connection = connect(child);
    this.connection.onError(([error]) => this.lose(`It sent something unreadable: ${error.message}`));
    this.connection.listen();
  }

  /** Closing stdin lets a write that has begun finish, and the index be saved. */
  stop(): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.connection.dispose(); // Rejects the calls that still wait.
    this.process.stdin.end();
    const timer = window.setTimeout(() => this.process.kill("SIGKILL"), GRACE_MS);
    this.process.on("exit", () => window.clearTimeout(timer));
  }

  private lose(reason: string): void {
    if (this.hasEnded) return;
    this.stop();
    this.onLost(reason);
  }
}

/** The process's own events say when it ends, so the streams report nothing but data. */
function connect({ stdin, stdout }: ChildProcessWithoutNullStreams): MessageConnection {
  const unheard = (): Disposable => ({ dispose: () => undefined });
  const silent = { onClose: unheard, onError: unheard, onEnd: unheard };
  const reader = new ReadableStreamMessageReader({
    ...silent,
    onData(listener) {
      stdout.on("data", listener);
      return { dispose: () => void stdout.off("data", listener) };
    },
  });
  const writer = new WriteableStreamMessageWriter({
    ...silent,
    write: (data: Uint8Array | string) => Promise.resolve(void stdin.write(data)),
    end: () => void stdin.end(),
  });
  return createMessageConnection(reader, writer);
}
