// What the server sends and takes. The Go types of the same names are the definition.

interface Point { x: number; y: number }
interface Rect { x0: number; y0: number; x1: number; y1: number }
type Line = Point[];

type Kind = "solid" | "one_way" | "hazard" | "ladder" | "target" | "item" | "door" | "zone";
interface Effect { jump_speed?: number; run_speed?: number; air_jumps?: number; gravity_scale?: number }
interface Shape {
  id: string;
  kind: Kind;
  points: Point[];
  look?: string;
  origin?: string;
  ceiling?: boolean;
  harmful?: boolean;
  required?: boolean;
  effect?: Effect;
  key?: string;
  motion?: { period: number; phase?: number; path: (Point & { t: number })[] };
  roams?: { left: number; right: number; speed: number; waits?: number };
  damage?: number;
  heals?: number;
  restores?: boolean;
}
interface Fighter { x: number; health: number; speed: number; damage: number; range: number }
interface Rally { width: number; height: number; paddle_reach: number; returns: number }
interface Duel { stack: number[]; margin: number }
interface Skirmish { length: number; red_line: number; hero: Fighter; enemies: Fighter[]; packs: { x: number; heal: number }[] }
interface Encounter { id: string; kind: "rally" | "duel" | "skirmish"; room: Rect; rally?: Rally; duel?: Duel; skirmish?: Skirmish }
interface Level {
  name: string;
  seed: string;
  width: number;
  height: number;
  start: Point;
  goals: Rect[];
  shapes: Shape[];
  unmodelled: (Point & { what: string; fills?: Rect[] })[];
  doubts?: unknown[];
  alternatives?: { shapes?: Shape[] }[];
  tile_size?: number;
  source: { format?: string; tile_width?: number; tile_height?: number };
  encounters?: Encounter[];
  time_limit?: number;
  health?: { points: number; immunity: number };
  fatigue?: { every: number; loses: number; steps: number };
}
interface Player { tick_rate: number; width: number; height: number; run_speed: number; jump_speed: number; gravity: number }

type Value = string | number | boolean | (string | number)[];
interface Catalogue { run: string; file: string; path: string; presets: string[]; players: string[]; help: Record<string, string> }
interface Thing { kind: string; name?: string; x: number; width?: number; height?: number; boosts?: string }
interface Design {
  goal: Thing;
  things: Thing[];
  blueprint: {
    start?: Rect;
    zones: (Rect & { thing: string })[];
    rewards: { thing: string; gives: string }[];
    needs: { thing: string; needs: string; gate: boolean }[];
    conflicts: { kind: string; message: string; place: Rect }[];
    mends: { message: string }[];
  };
}
interface Work { slack: number; margin: number; config: string; seed: string; kept: boolean; edited: boolean; basis: string }
interface Restoration { work: Work; player: Player; level: Level; as_read?: Level }
interface Outline {
  revision: number;
  level?: Level;
  as_read?: Level;
  guesses?: Pick<Level, "doubts" | "alternatives">;
  player: Player;
  settings: Record<string, Value>;
  design?: Design;
  has_plan: boolean;
  notes: string[];
  undo: string;
  redo: string;
  work: Work;
  answers_edit: boolean;
  unsaved_level: boolean;
  unsaved_config: boolean;
}
interface Notice { text: string; hint?: string; failed?: boolean; stays?: boolean }

type Verdict = "proven" | "tight" | "refuted" | "unknown" | "error" | "conflict";
interface Leg {
  kind: "move" | "avoid" | "attack" | "encounter";
  name: string;
  steps: string[];
  bounds: Rect;
  flights: Line[][];
  window: Line;
  window_ticks: number;
  certified: boolean;
  buffer: Line[];
  ticks: number;
  safety: { clearance: number; headroom?: number };
}
interface Finding extends Point { kind: string; message: string; rule?: string; repairs?: string[]; arc: Line }
interface Skip extends Point { id?: string; answer: "needed" | "bypassed" | "undecided"; message: string; way: Line[] }
type Reach = "reachable" | "unreachable" | "softlocked" | "undecided";
interface ProofReport {
  revision: number;
  verdict: Verdict;
  fault?: Notice;
  provisional: boolean;
  settled: boolean;
  slack: number;
  margin: number;
  ticks: number;
  claims: string[];
  assumes: string[];
  alone: boolean;
  milliseconds: number;
  legs: Leg[];
  envelope: Line[];
  ground: { reach: Reach; points: Line }[];
  findings: Finding[];
  skips: Skip[];
  limits: { gap: number; ledge: number; spikes: number };
}
interface Card { level: Level; challenges: number; narrowest: number }
interface Outcome { Won: boolean; Lost: boolean }
interface RallyState extends Outcome { X: number; Y: number; Paddle: number; Returns: number }
interface DuelState extends Outcome { Next: number; Player: number; Opponent: number; OpponentsTurn: boolean }
interface SkirmishState extends Outcome { Hero: { X: number; Health: number }; Enemies: { X: number; Health: number }[]; Taken: boolean[] }
interface GameFrame { id: string; ready: number; held: string; rally?: RallyState; duel?: DuelState; skirmish?: SkirmishState }
interface Frame {
  number: number;
  at: Point;
  held: string;
  clock: number;
  taken: number[];
  moved: { shape: number; by: Point }[];
  health: number;
  immune: boolean;
  weariness: number;
  segment: number;
  game?: GameFrame;
  outcome: "" | "won" | "died" | "done";
}
interface Messages {
  catalogue: Catalogue;
  document: Outline;
  report: ProofReport;
  held: Ask;
  notice: Notice;
  card: Card;
  spot: { gesture: string; verdict: Verdict };
  frame: Frame;
}

interface Edit { label?: string; gesture?: string; frame?: Level; put?: Shape[]; remove?: string[] }
type Timing = "" | "early" | "late" | "random";
interface Ask {
  edit?: Edit;
  tune?: { key: string; value: Value; gesture?: string };
  plan?: { label: string; begin?: boolean; mend?: boolean; table?: string; set?: Partial<Thing>; gesture?: string };
  repair?: { revision: number; finding: number; repair: number };
  travel?: number;
  restore?: Restoration;
  edits?: "save" | "drop";
  save?: "work" | "level" | "config";
  gallery?: string;
  probe?: Edit;
  play?: { number: number; timing: Timing; segment?: number };
  keys?: string;
  stop?: boolean;
}

// What only the page knows.

type Pen = CanvasRenderingContext2D;
/** A thing in the level that can be pointed at. A shape's point or side is numbered by its first corner. */
type Picked =
  | { type: "shape"; id: string; point?: number; side?: number }
  | { type: "goal"; index: number }
  | { type: "start" }
  | { type: "pin"; table: string }
  | { type: "leg"; index: number };
interface Run {
  number: number;
  timing: Timing;
  segment?: number;
  frame?: Frame;
  taken: Set<string>;
  moved: Map<string, Point>;
  trail: Line;
  facing: number;
  fallen: number;
}
interface Spots { anchor: Point; step: Point; found: { by: Point; verdict: Verdict }[] }
