// Builds main.js, manifest.json and styles.css into the Python package, or into the folder given.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const root = resolve(fileURLToPath(new URL("..", import.meta.url)));
const out = resolve(process.argv[2] ?? join(root, "sidecar", "wikiwright", "setup", "plugin"));
const commands = join(root, "plugin", "src", "commands");
const styles = join(root, "plugin", "styles");

const filesIn = (folder, extension) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(extension))
    .sort();

/** What `uv tool install` is told to install. Never a bare name, which a stranger could register. */
function installSource() {
  const { repository } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const remote = spawnSync("git", ["remote", "get-url", "origin"], { cwd: root, encoding: "utf8" });
  const url = (repository?.url ?? repository ?? remote.stdout ?? "").trim().replace(/^git\+/, "");
  // A remote may hold a login, which must not end up in a file that is handed out.
  if (/^https:\/\//.test(url)) return `git+${url.replace(/\/\/[^/]*@/, "//")}`;
  if (/^git@[^:/]+:/.test(url)) return `git+ssh://${url.replace(":", "/")}`;
  return root;
}

const features = {
  name: "features",
  setup(builder) {
    builder.onResolve({ filter: /^wikiwright:features$/ }, ({ path }) => ({ path, namespace: "features" }));
    builder.onLoad({ filter: /./, namespace: "features" }, () => {
      const names = filesIn(commands, ".ts");
      const imports = names.map((name, i) => `import { register as feature${i} } from "./${name}";\n`);
      const list = names.map((_, i) => `feature${i}`).join(", ");
      return { contents: `${imports.join("")}export default [${list}];`, resolveDir: commands };
    });
  },
};

mkdirSync(out, { recursive: true });
await build({
  entryPoints: [join(root, "plugin", "src", "main.ts")],
  outfile: join(out, "main.js"),
  absWorkingDir: root,
  bundle: true,
  format: "cjs",
  target: "es2022",
  minify: true,
  logLevel: "warning",
  external: ["obsidian", "electron", "@codemirror/*", "@lezer/*", "node:*"],
  define: { INSTALL_SOURCE: JSON.stringify(installSource()) },
  plugins: [features],
});
// The shared rules come first, so that a feature's own can override them.
const sheets = filesIn(styles, ".css").sort((a, b) => b.startsWith("base") - a.startsWith("base"));
writeFileSync(join(out, "styles.css"), sheets.map((name) => readFileSync(join(styles, name), "utf8")).join("\n"));
copyFileSync(join(root, "manifest.json"), join(out, "manifest.json"));
