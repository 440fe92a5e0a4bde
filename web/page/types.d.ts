// What the server sends and takes. The other side is in `web/src`.

type Child = Node | string | number | false | null | undefined | Child[];
type Job = "search" | "why" | "keep";
type Role = "solution" | "reference";

interface Start {
  locale: string;
  messages: Record<string, string>;
  languages: string[];
  built_in: { name: string; title: string }[];
  example: Draft;
}

interface Draft {
  statement: string;
  html: string | null;
  solution: { code: string; language: string | null };
  reference: { code: string; language: string | null };
  spec: string | null;
  options: { problem: string; rules: string[]; seconds: string; tolerance: string; unordered: boolean };
}

interface Saved {
  id: string;
  revision: string;
  folder: string;
  command: string | null;
  recognized: Record<Role, string>;
}

interface Example {
  input: string;
  answer: string | null;
}

interface Opened {
  saved: Saved;
  draft: Draft;
  outcome: Outcome | null;
  cases: Example[];
}

interface Summary {
  id: string;
  title: string;
  cases: number;
}

interface Reading {
  parameters: string[];
  examples: Example[];
  spec: string | null;
  is_guessed: boolean;
  rules: { rule: string; sources: string[] }[];
  unread: string[];
  mistake: { start: number; end: number; message: string; help: string } | null;
  samples: string[];
  has_a_reference: boolean;
}

type Figure =
  | { kind: "array"; name: string; values: string[] }
  | { kind: "grid"; name: string; rows: string[][] }
  | { kind: "graph"; name: string; labels: string[]; edges: [number, number, string | null][]; is_a_tree: boolean };

interface Frame {
  board: string[][];
  marked: [number, number][];
  caption: string;
}

interface Growth {
  measure: string;
  timings: [number, number][];
  failing_size: number;
  time_limit: number;
}

interface Counterexample {
  verdict: string;
  input: string;
  bytes: number;
  is_cut: boolean;
  description: string | null;
  parameters: string[];
  earlier_calls: string[];
  expected: string | null;
  actual: string;
  difference: { line: number; expected: string | null; actual: string | null } | null;
  detail: string | null;
  stderr: string;
  is_intermittent: boolean;
  uncertainty: string | null;
  doubt: string | null;
  example_rule: string | null;
  is_saved: boolean;
  can_be_explained: boolean;
  figures: Figure[];
  frames: Frame[] | null;
  causes: { line: number | null; message: string; growth: Growth | null }[];
}

interface LineEdit {
  line: number;
  before: string;
  after: string;
}

interface Why {
  suspects: number[];
  edits: LineEdit[];
  mending: { stopped: string | null; cases: number };
  rule: string | null;
  nearest_pass: { input: string; output: string } | null;
  values: { line: number; name: string; skipped: number; values: string[] }[];
  divergence: { line: number; name: string; value: string; expected: string } | null;
}

interface Outcome {
  status: "passed" | "failed" | "differs" | "error" | "interrupted";
  /** The solution as it was when it ran. */
  code?: string;
  cases?: number;
  seconds?: number;
  message?: string | null;
  warnings?: string[];
  unjudged?: { cases: number; reason: string }[];
  unread?: string[];
  is_guessed?: boolean;
  references?: string[];
  counterexample?: Counterexample | null;
  why?: Why;
}

interface Progress {
  phase: string;
  done: number;
  planned: number;
}

interface RunEvent {
  progress?: Progress;
  outcome?: Outcome;
  is_last?: boolean;
}
