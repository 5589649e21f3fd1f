// The files of this folder each run as a function of `host`, which the program makes, and which scripts never see.

/** What a project's own script hands over. It may be anything, and is turned into a fixed shape before it leaves. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Given = any;

interface Target {
  database?: string;
  schema?: string;
  name?: string;
}

interface DataformAction {
  file: string;
  stack?: string;
  settings: Record<string, Given>;
  texts: Given[];
  contextablePreOps: Given[];
  contextablePostOps: Given[];
  wanted: Given[];
  readonly written: Target;
  readonly target: Target;
  config(config: Given): DataformAction;
  /** These three are only for SQLX. */
  isBroken?: boolean;
  require?: (name: Given) => Given;
  body?: (...given: Given[]) => (() => string)[];
}

declare const host: {
  // From the program.
  evaluate(code: string, path: string): Given;
  source(path: string): string | undefined;
  projectConfig: Record<string, Given>;
  packages: string[];
  holes: Record<"missing" | "failed" | "unresolved" | "unsupported", string>;

  // Of the request that is being answered.
  request: object;
  file: string;
  call: number;
  metUnknown: boolean;

  actions: DataformAction[];
  byName: Map<string | undefined, DataformAction[]>;
  missing: Map<string, string | undefined>;
  session: Record<string, Given>;
  list(value: Given): Given[];
  add(type: string, name: Given, second?: Given): DataformAction;
  outline(action: DataformAction): object;
  compile(action: DataformAction): object;
  unknown(hole: string): Given;
  requireFrom(from: string): (name: Given) => Given;
  load(path: string): Given;
  enter(request: string): string;
};
