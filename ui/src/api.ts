// The server's JSON routes. The shapes mirror adapters/web/shapes.go, application.go and repositories.go.

import { token } from "./token";

export interface Freshness {
  freshness: "fresh" | "stale" | "unknown" | "";
  pendingFiles: number;
  commit?: string;
  generation: number;
  generatedAt?: string;
}

export interface Meta extends Freshness {
  repo: string;
  root: string;
  files: number;
  sourceFiles: number;
  /** Why the index is behind the working tree, if indexing has failed. */
  failure?: string;
  recovery?: string;
}

export interface SceneNode {
  id: string;
  name: string;
  kind: string;
  /** Its place among the nodes, which is before this one's; -1 for the root. */
  parent: number;
  dependents: number;
  children?: number;
  files?: number;
  lines?: number;
  folder?: number;
  open?: boolean;
  test?: boolean;
  matches?: number;
  findings?: number;
  doubts?: number;
  broken?: number;
  changed?: number;
  affected?: number;
  dead?: boolean;
  doubtful?: boolean;
}

/** The uses that one part of a folder makes of another. */
export interface Arrow {
  from: number;
  to: number;
  uses: number;
  /** Stronger arrows lead back, so this one closes a cycle. */
  closes?: boolean;
  /** Other arrows lead there as well. */
  implied?: boolean;
}

/** The types of edge, in the order of a row's counts. */
export const relations = ["imports", "calls", "inherits", "references", "tests"] as const;
export type Relation = (typeof relations)[number];
export type EdgeRow = [from: number, to: number, ...counts: number[]];

export interface Scene {
  meta: Meta;
  symbols: number;
  nodes: SceneNode[];
  edges: EdgeRow[];
  edgeTotal: number;
  selected: number;
  focus: EdgeRow[];
  arrows: Arrow[];
  /** The open folders that have too many parts to be ordered. */
  crowded?: number[];
}

export interface Entry {
  id?: string;
  name: string;
  kind: string;
  path: string;
  line?: number;
  count?: number;
  confidence?: string;
  via?: string;
  /** What is at the path and the line, where that could be mistaken. */
  place?: string;
  note?: string;
}

export interface List {
  entries: Entry[];
  total: number;
}

export interface Detail extends Entry {
  language?: string;
  signature?: string;
  overloads?: string[];
  summary?: string;
  summaryByModel?: boolean;
  firstLine?: number;
  lastLine?: number;
  files?: number;
  lines: number;
  verdict?: string;
  notes?: string[];
  lists: Record<string, List | undefined>;
}

export interface Status extends Freshness {
  repo: string;
  root: string;
  status: string;
  notes?: string[];
  files: number;
  bytes: number;
  languages: { name: string; files: number; lines: number; parseErrors: number; scipFiles: number }[];
  indexers: { indexer: string; project?: string; files: number; problem?: string; recovery?: string; missing?: boolean }[];
  /** A skip has a remedy if the index is partial for it. */
  skipped: { path: string; reason: string; remedy?: string }[];
  indexing?: { stage: string; done: number; total: number };
}

export interface Dependency {
  from: string;
  to: string;
  packages: string[];
}

export interface DeadCode extends List {
  doubtful: List;
  testOnly: List;
  unjudged?: string[];
  unjudgedLanguages?: string[];
  notes?: string[];
}

export interface Tally {
  sure: number;
  possible: number;
}

export interface Route {
  id: string;
  method: string;
  path: string;
  possible?: boolean;
  handler: Entry;
  clients: Tally;
  tests: Tally;
}

export interface Step extends Entry {
  /** The id of the call or the effect that leads to it. Without one, the handler does. */
  after?: string;
}

export interface Flow {
  route: Entry;
  clients: Entry[];
  tests: Entry[];
  middleware: Entry[];
  handler: Entry;
  calls: Entry[];
  effects: Step[];
  listeners: Step[];
  notes?: string[];
}

export interface Review {
  meta: Meta;
  commit: string;
  files: number;
  lists: Record<"broken" | "changed" | "mentions" | "dead" | "routes" | "affected" | "tests", List>;
  commands?: string[];
  notes?: string[];
}

export interface Answers {
  meta: Meta;
  scene: Scene;
  search: List;
  detail: Detail;
  source: { lines: string[]; total: number };
  dead: DeadCode;
  routes: { meta: Meta; routes: Route[]; notes?: string[] };
  flow: Flow;
  changes: Review;
  status: Status;
  repos: { repos: Status[] };
  dependencies: { edges: Dependency[]; notes?: string[] };
}

/** A request that the server refused, or with the code "offline" one that did not reach it. */
export class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export type Parameters = Record<string, string | number | boolean | readonly string[]>;

/** Encodes parameters. An empty or false one is left out, and a list repeats its name. */
export function encode(parameters: Parameters): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    for (const one of [value].flat()) {
      if (one !== "" && one !== false) query.append(name, one === true ? "1" : String(one));
    }
  }
  return query.toString().replaceAll("%2F", "/").replaceAll("%2C", ",").replaceAll("%3A", ":");
}

export async function get<R extends keyof Answers>(route: R, parameters: Parameters, signal?: AbortSignal): Promise<Answers[R]> {
  let response: Response;
  try {
    response = await fetch(`api/${route}?${encode(parameters)}`, {
      signal: signal ?? null,
      headers: { Authorization: `Bearer ${token()}` },
    });
  } catch {
    throw new Failure("offline", "The server does not answer.");
  }
  const body: unknown = await response.json().catch(() => {
    throw new Failure("internal", `The server's answer to /api/${route} cannot be read (status ${response.status}).`);
  });
  if (response.ok) return body as Answers[R];
  const { code, error } = body as { code: string; error: string };
  throw new Failure(code, error);
}

export function asFailure(error: unknown): Failure {
  return error instanceof Failure ? error : new Failure("internal", String(error));
}

/** Runs one task at a time: a new one aborts the last, whose failure is then of no interest. */
export class Latest {
  private controller = new AbortController();

  cancel(): void {
    this.controller.abort();
  }

  async run(task: (signal: AbortSignal) => Promise<void>, failed: (failure: Failure) => void): Promise<void> {
    this.cancel();
    const { signal } = (this.controller = new AbortController());
    try {
      await task(signal);
    } catch (error) {
      if (!signal.aborted) failed(asFailure(error));
    }
  }
}

/** Tells one snapshot of one repository from any other. */
export function edition(of: Freshness & { repo: string }): string {
  return `${of.repo} ${of.generation} ${of.generatedAt}`;
}
