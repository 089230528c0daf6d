/** One request `wikiwright/<name>`, with the types of what it takes and returns. */
export interface Operation<Params, Result> {
  readonly name: string;
  /** `plan` returns questions or a plan and writes nothing; `write` changes files. */
  readonly effect: "read" | "plan" | "write";
  /** Never set: it only carries the types. */
  readonly signature?: (params: Params) => Result;
}

export type Table<Area> = {
  readonly [Name in keyof Area]: Area[Name] extends { params: infer Params; result: infer Result }
    ? Operation<Params, Result>
    : never;
};
