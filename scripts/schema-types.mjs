// The TypeScript types of the operations: one file for each area, and one for what areas share.
import { compile } from "json-schema-to-typescript";

const DECLARATION = /(?:^\/\*\*\n(?: \*.*\n)+)?^export (?:interface (\w+) \{(?:\}|\n(?: .*\n)*\})|type (\w+) [^;]*;)\n/gm;

/** Takes the schema of each area by its name, and returns the text of each file by its name. */
export async function typeFiles(schemas) {
  const areas = new Map();
  for (const [area, schema] of schemas) areas.set(area, await declarationsOf(schema));
  const shared = sharedAmong([...areas.values()]);
  const files = new Map([["shared.ts", banner("*") + "\n" + [...shared.values()].join("")]]);
  for (const [area, declarations] of areas) {
    const own = [...declarations].flatMap(([name, text]) => (shared.has(name) ? [] : [text])).join("");
    const imported = [...shared.keys()].filter((name) => mentions(own, name)).join(", ");
    const exported = [...shared.keys()].filter((name) => declarations.has(name)).join(", ");
    const imports = [
      `import type { Table } from "../operation";\n`,
      imported && `import type { ${imported} } from "./shared";\n`,
      exported && `\nexport type { ${exported} } from "./shared";\n`,
    ];
    files.set(`${area}.ts`, `${banner(area)}${imports.join("")}\n${own}\n${tableOf(schemas.get(area))}`);
  }
  return files;
}

async function declarationsOf(schema) {
  const text = await compile(schema, "Operations", { additionalProperties: false, bannerComment: "" });
  if (text.replace(DECLARATION, "").trim()) throw new Error(`Cannot split these declarations:\n${text}`);
  return new Map([...text.matchAll(DECLARATION)].map((found) => [found[1] ?? found[2], found[0]]));
}

/** Two areas may use one name for different types. Those stay apart, with all that refer to them. */
function sharedAmong(areas) {
  const all = new Map(areas.flatMap((area) => [...area]));
  const apart = new Set();
  for (const [name, text] of all) {
    const versions = areas.filter((area) => area.has(name)).map((area) => area.get(name));
    if (versions.length < 2 || versions.some((version) => version !== text)) apart.add(name);
  }
  for (const name of apart) for (const [other, text] of all) if (mentions(text, name)) apart.add(other);
  return new Map([...all].filter(([name]) => !apart.has(name)));
}

function mentions(code, name) {
  return new RegExp(`\\b${name}\\b`).test(code.replace(/^ *\/?\*.*/gm, ""));
}

function tableOf(schema) {
  const rows = Object.entries(schema.properties).map(
    ([name, operation]) => `  ${JSON.stringify(name)}: ${JSON.stringify({ name, effect: operation["x-effect"] })},\n`,
  );
  return `export const operations: Table<Operations> = {\n${rows.join("")}};\n`;
}

function banner(area) {
  return `// Made from operations/${area}.json by npm run schema. Do not edit.\n`;
}
