// Fails `tsc` when the double has an export or a member that the official typings lack, or one
// of another shape. Members that start with `_` are the double's own wiring.
import type * as api from "obsidian";

import type * as double from "./index";

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- only `any` fits both ways
type Either = any;

/** The official type, with each of the app's own objects left open: those are compared in their turn. */
type Loose<Type> = [Type] extends [string | number | boolean | null | undefined | void | Node | Event]
  ? Type
  : [Type] extends [Promise<infer Value>]
    ? Promise<Loose<Value>>
    : [Type] extends [(...words: infer Words) => infer Value]
      ? (...words: LooseAll<Words>) => Loose<Value>
      : Either;

type LooseAll<Words extends unknown[]> = { [Index in keyof Words]: Loose<Words[Index]> };

type Strays<Name extends string, Ours, Theirs> = {
  [Key in keyof Ours & string]: Key extends `_${string}`
    ? never
    : Key extends keyof Theirs
      ? Ours[Key] extends Loose<Theirs[Key]>
        ? never
        : `${Name}.${Key} differs`
      : `${Name}.${Key} is not official`;
}[keyof Ours & string];

type Faults = {
  [Name in keyof typeof double]: Name extends keyof typeof api
    ? [(typeof double)[Name], (typeof api)[Name]] extends [{ prototype: infer Ours }, { prototype: infer Theirs }]
      ? 0 extends 1 & Ours
        ? (typeof double)[Name] extends Loose<(typeof api)[Name]>
          ? never
          : `${Name} differs`
        : Strays<Name, Ours, Theirs>
      : never
    : `${Name} is not official`;
}[keyof typeof double];

/** The error on this line names each fault. */
export const faults: Record<Faults, never> = {};
