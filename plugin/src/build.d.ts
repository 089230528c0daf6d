// What plugin/build.mjs supplies.

/** The git URL or folder that the sidecar is installed from. */
declare const INSTALL_SOURCE: string;

declare module "wikiwright:features" {
  /** The `register` of every file in commands/. */
  const features: ((plugin: import("./main").default) => void)[];
  export default features;
}
