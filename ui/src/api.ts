// The server's JSON routes. The shapes mirror adapters/web/shapes.go and fleet.go.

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
  dead?: boolean;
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
}

export interface List {
  entries: Entry[];
  total: number;
}

export interface Detail extends Entry {
  language?: string;
  signature?: string;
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
  skipped: { path: string; reason: string }[];
  indexing?: { stage: string; done: number; total: number };
}

export interface Dependency {
  from: string;
  to: string;
  packages: string[];
}

export interface Routes {
  meta: Meta;
  scene: Scene;
  search: List;
  detail: Detail;
  source: { lines: string[]; total: number };
  dead: List & { unjudged?: string[] };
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

export async function get<R extends keyof Routes>(route: R, parameters: Parameters, signal?: AbortSignal): Promise<Routes[R]> {
  let response: Response;
  try {
    response = await fetch(`api/${route}?${encode(parameters)}`, {
      signal: signal ?? null,
      headers: { Authorization: `Bearer ${token()}` },
    });
  } catch {
    throw new Failure("offline", "The server does not answer.");
  }
  const body: unknown = await response.json();
  if (response.ok) return body as Routes[R];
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
