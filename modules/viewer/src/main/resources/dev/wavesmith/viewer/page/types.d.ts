// The documents that the server sends. Their fields are described with the Java records of the same names.

/** What the URL's fragment holds. An empty value is an absent one. */
interface State {
  /** The number of a scene. */
  scene: string;
  /** The upper pane's view, and the lower right one's. */
  tab: string;
  pane: string;
  /** The grouping of hotspots, and the kind of flame graph. */
  by: string;
  flame: string;
  /** Times as `from-to`: what the timeline shows, and what the ruler measures. */
  view: string;
  ruler: string;
  /** The selected row of the assembly, and the marked ones as `3-7.12`. */
  row: string;
  rows: string;
  /** Names the row to select by its address in hexadecimal, for a link from another scene. */
  address: string;
  /** The selected wave as `trace.number`, and the time at which it attempted the selected row. */
  wave: string;
  at: string;
  /** The selected source line as `file.line`. */
  line: string;
  /** The name of the selected region, kernel or function. */
  label: string;
  /** Whose costs the assembly shows: `wave`, `iteration`, or by default all waves'. */
  costs: string;
  search: string;
  /** The number of the finding that is spelled out. */
  finding: string;
}

interface Link {
  state: Partial<State>;
}

interface Index {
  subjects: string[];
  scenes: { side: number; name: string; origin: string; bytes: number }[];
  first: number;
  activities: string[];
}

interface Summary {
  kernel: string;
  waves: number;
  cycles: number;
}

interface Overview {
  title: string;
  facts: string[];
  synthetic: boolean;
  warnings: string[];
  reports: Explanation[];
  cycles: number;
  waves: number[];
  documents: string[];
  timeline: Outline;
}

/** `Overview.Report` in Java. */
interface Explanation {
  subject: string;
  findings: Finding[];
  sections: Section[];
}

interface Finding {
  title: string;
  gain: string;
  evidence: string;
  nextStep: string;
  link: Link;
}

interface Section {
  title: string;
  columns: string;
  figures: Figure[];
}

interface Figure {
  name: string;
  value: string;
  share: number;
  color: string;
  link: Link;
}

interface Cost {
  hits: number;
  latency: number;
  stall: number;
  idle: number;
}

interface Assembly {
  rows: Line[];
  stacks: Frame[][];
  files: SourceFile[];
  loops: Loop[];
  waits: Wait[];
}

interface Line {
  text: string;
  address: number;
  activity: number;
  cost: Cost;
  stack: number;
  target: number;
  wave: string;
}

interface Frame {
  file: number;
  line: number;
  function: string;
}

interface SourceFile {
  path: string;
  found: boolean;
  lines: LineCost[];
}

interface LineCost {
  line: number;
  own: Cost;
  total: Cost;
}

interface Loop {
  first: number;
  last: number;
  depth: number;
  summary: string;
}

interface Wait {
  row: number;
  load: number;
  cycles: number;
}

interface Ranking {
  entries: { name: string; cost: Cost; activity: number; link: Link }[];
  more: number;
}

interface FlameFrame {
  name: string;
  cycles: number;
  rows: number[];
  children: FlameFrame[];
}

interface FunctionRow {
  name: string;
  device: number;
  share: number;
  count: number;
  times: string[];
  link: Link;
}

interface Comparison {
  measure: string;
  legend: string;
  rows: Pair[];
}

interface Pair {
  before?: Side;
  after?: Side;
  change: number;
  changeText: string;
  note: string;
}

interface Side {
  text: string;
  place: string;
  activity: number;
  value: number;
  valueText: string;
  link: Link;
}

interface Outline {
  unit: string;
  begin: number;
  end: number;
  topLevel: number;
  groups: GroupOutline[];
}

interface GroupOutline {
  tab: string;
  name: string;
  trace: number;
  labels: string[];
  rows: RowOutline[];
}

interface RowOutline {
  section: string;
  name: string;
  style: "WAVE" | "UNIT" | "STACK" | "SPAN" | "THIN" | "PLOT" | "HEAT";
  peak: number;
  counts: string;
}

interface Tile {
  exact: boolean;
  slices: Slice[];
}

type Slice = Instructions | Shares | Spans | Steps;

interface Instructions {
  type: "instructions";
  time: number[];
  stall: number[];
  duration: number[];
  activity: number[];
  row: number[];
  wave: number[];
}

interface Shares {
  type: "shares";
  activities: number[];
  /** In Base64. */
  shares: string;
  /** The same, once the page has decoded it. */
  bytes?: Uint8Array;
}

interface Spans {
  type: "spans";
  start: number[];
  end: number[];
  label: number[];
  count: number[];
}

interface Steps {
  type: "steps";
  time: number[];
  least: number[];
  most: number[];
}

interface WavePage {
  place: string;
  begin: number;
  end: number;
  pageStarts: number[];
  costs: RowCost[];
  records: Instructions;
}

interface RowCost {
  row: number;
  cost: Cost;
  earlierHits: number;
}

// The page's own types.

/** What every view of a scene is given. */
interface Scene {
  /** Goes before the name of each of its documents. */
  path: string;
  overview: Overview;
  assembly: Assembly;
  selection: import("./selection.js").Selection;
}

/** Part of a tile: its slices' times count from `start`, and it is drawn between `from` and `to`. */
interface Piece {
  tile: Tile;
  start: number;
  columnWidth: number;
  from: number;
  to: number;
}

/** A row of the timeline, or with `index` -1 the heading of a group. */
interface Band {
  group: number;
  index: number;
  top: number;
  height: number;
}
