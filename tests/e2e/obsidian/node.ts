// The few Node modules that the plugin uses, forwarded to the test process.
import type { ChildEvent, Host, Start } from "../harness/contract";

export function host<Method extends keyof Host>(method: Method, ...words: Parameters<Host[Method]>) {
  return window.host(method, ...words) as Promise<ReturnType<Host[Method]>>;
}

type Listener = (...values: unknown[]) => void;

class Emitter {
  private listeners: [string, Listener][] = [];

  on(name: string, listener: Listener): void {
    this.listeners.push([name, listener]);
  }

  off(name: string, listener: Listener): void {
    this.listeners = this.listeners.filter((entry) => entry[0] !== name || entry[1] !== listener);
  }

  emit(name: string, ...values: unknown[]): void {
    for (const [wanted, listener] of [...this.listeners]) if (wanted === name) listener(...values);
  }
}

const children: Child[] = [];

class Child extends Emitter {
  readonly id = children.push(this) - 1;
  readonly stdout = new Emitter();
  readonly stderr = new Emitter();
  readonly stdin = {
    on: () => undefined,
    end: () => void host("send", this.id, null),
    write: (data: string | Uint8Array) => {
      const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
      void host("send", this.id, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
    },
  };

  kill(signal?: string): void {
    void host("kill", this.id, signal);
  }
}

export function receive(event: ChildEvent): void {
  const child = children[event.id];
  if ("data" in event)
    child?.[event.type].emit(
      "data",
      Uint8Array.from(atob(event.data), (byte) => byte.charCodeAt(0)),
    );
  else if ("status" in event) child?.emit(event.type, event.status, event.signal);
  else child?.emit("error", Object.assign(new Error(event.message), { code: event.code }));
}

export function nodeModules({ home }: Start): Record<string, object> {
  const slashed = (path: string) => path.replaceAll("\\", "/");
  return {
    "node:child_process": {
      spawn(program: string, words: string[], options: { cwd?: string }) {
        const child = new Child();
        void host("spawn", child.id, program, words, options.cwd);
        return child;
      },
    },
    "node:fs/promises": { readFile: (path: string) => host("read", path) },
    "node:os": { homedir: () => home },
    "node:path": {
      delimiter: home.startsWith("/") ? ":" : ";",
      join: (...parts: string[]) => parts.join("/"),
      basename: (path: string) => slashed(path).replace(/.*\//, ""),
      dirname: (path: string) => slashed(path).replace(/\/[^/]*$/, "") || "/",
      isAbsolute: (path: string) => /^([a-z]:)?\//i.test(slashed(path)),
    },
    "node:url": {
      pathToFileURL: (path: string) =>
        new URL(`file:///${slashed(path).replace(/^\//, "").replace(/[%#?]/g, encodeURIComponent)}`),
    },
  };
}
