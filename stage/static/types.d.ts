// What Python sends to the stage, and what the stage needs from its host.

/** One thing that the user did. stage/messages/ has a class for each type. */
export type Message = { type: string; [field: string]: unknown };
export type Words = Record<string, string>;

/** A part of the page. stage/page/fields.py makes them. */
export interface Field {
  kind: string;
  id: string;
  name?: string;
  label?: string;
  value?: string | string[] | number[];
  send?: Message;
  fields?: Field[];
  style?: string;
  role?: string;
  title?: string;
  help?: string;
  fault?: string;
  /** About a value that is used, and may be a slip. */
  doubt?: string;
  /** Clears text that was refused. */
  untype?: Message;
  placeholder?: string;
  options?: [string, string][];
  header?: string[];
  /** A slider's last good value, on a `range` of low, high and step, or among `stops`. */
  at?: string;
  range?: [number, number, number];
  stops?: string[];
  /** A slider that is too costly to follow during a drag. */
  settles?: boolean;
  /** Text that makes sense half-typed, so it is sent at every pause. */
  prose?: boolean;
  /** Text that is read while it is typed. */
  live?: boolean;
  /** Of a new case. One with `levels` is a menu, and `unknown` labels a value that is none of them. */
  columns?: { name: string; value: string; levels: string[] | null; unknown?: string }[];
  all?: string;
  on?: boolean;
  disabled?: boolean;
  repeats?: boolean;
  confirm?: string;
  download?: string;
  /** The name of a file that takes a while to make. */
  makes?: string;
  purpose?: string;
  /** A button that prints the solution that it stands in. */
  prints?: boolean;
  solution?: Solution;
  marked?: Marked | null;
  /** An address within the app, such as "/svm?lab=dual". */
  link?: string;
  /** The kind of thing that a search's result leads to. */
  hit?: string;
  /** Of a heading. */
  level?: number;
  guide?: Guide;
}

/** stage/page/questions.py makes it. */
export interface Guide {
  language: string;
  words: Words;
  /** The page's own address. */
  link: string;
  modes: Field[];
  topics: { id: string; heading: Field; link: Field; questions: Asked[] }[];
  books: { id: string; heading: Field; link: Field; chapters: Field[] }[];
}

export interface Asked {
  id: string;
  asks: Field;
  answer: Field[];
}

/** stage/page/search.py makes it. */
export interface Found {
  hits: Field[];
  status: string;
}

/** stage/solving.py makes it. The answer is the last chapter. */
export interface Solution {
  token: string;
  title: string;
  chapters: Chapter[];
}

export interface Chapter {
  title: string;
  parts: Part[];
}

/** One of these, in a chapter or in a table's cell. A line is opened by its place `at` in the chapter. */
export interface Part {
  text?: string;
  math?: string;
  line?: Line;
  at?: number;
  blank?: Blank;
  table?: Tabulated;
  picture?: Panel;
}

/** A question, or a number that is given. */
export interface BlankCell {
  id?: string;
  label?: string;
  text?: string;
}

/** A line with its result left out. stage/blanks.py makes it. */
export interface Blank {
  label: string;
  name: string;
  unit: string;
  rows: BlankCell[][];
}

export interface Mark {
  label: string;
  text?: string;
  kind?: "right" | "carried" | "wrong" | "unread" | "revealed";
  message?: string;
  operands?: BlankCell[];
  hint?: Line & { level: number };
}

/** stage/attempts.py makes it. */
export interface Marked {
  paper: string;
  marks: Record<string, Mark>;
  first: string | null;
  summary: string;
}

export interface Tabulated {
  title: string;
  header: Part[];
  rows: Part[][];
  /** The "row,column" of each entry that won. */
  chosen: string[];
}

export interface Line {
  label: string;
  name: string;
  formula: string[];
  numbers: string[];
  exact: string;
  result: string;
  unit: string;
}

/** Where one panel shows some marks: boxes of left, right, bottom and top, or a table's rows. */
export interface Light {
  boxes?: number[][];
  rows?: number[];
}

/** What a number opens to: the line that made it, or else its origin. lab/trail.py makes it. */
export interface Opened {
  lights: Light[];
  line?: Line;
  text?: string;
  rows?: { header: string[]; rows: string[][]; column: number | null };
  control?: string;
  view?: string;
  step?: number | null;
}

export interface PanelView {
  node: HTMLElement;
  panel: Panel;
  graph?: HTMLElement;
}

export interface Pick {
  prompt: string;
  options: string[];
}

/** What a page with no server knows of one question. Intervals are low and high. */
export interface Keyed {
  label: string;
  accepted: number[][];
  slips: { says: string; within: number[][] }[];
  hints: NonNullable<Mark["hint"]>[];
}

/** A step as a question. stage/quiz.py makes it. */
export interface Asking<P = Panel, B = Blank> {
  paper: string;
  layout: string;
  panels: P[];
  /** The panels until the choice is made. */
  choosing: P[];
  worked: B[];
  /** The blanks that finish the step, and the sentence that asks for them. */
  asked: string[];
  task: string;
  pick: Pick | null;
  notes: string[];
  key?: { questions: Record<string, Keyed>; right: number[] };
}

export interface Handle {
  x: number;
  y: number;
  control?: string;
  value?: string;
  sets?: Record<string, string>;
  radius?: number;
  label?: string;
  color?: string;
}

export interface Editable {
  rows: number[];
  x: number[];
  y: number[];
  /** Each point's own values, where it is drawn jittered. */
  exact?: number[][];
  yIs: string;
}

export interface Panel {
  kind: string;
  key: string;
  handles?: Handle[];
  editable?: Editable;
  hasRows?: boolean;
  [part: string]: unknown;
}

/** A function's source. stage/listing.py makes it. A token is its text and its style. */
export interface Listing {
  name: string;
  file: string;
  /** The docstring. */
  about: string;
  lines: { number: number; indent: number; tokens: [string, string][]; comment: string }[];
}

/** `now` is in pieces: plain, then an entry that changed, and so on by turns. */
export interface NamedValue {
  name: string;
  /** The name in the code that it belongs to. */
  owner: string;
  changed: boolean;
  was: string | null;
  now: string[];
}

export interface CodePanel extends Panel {
  listing: Listing;
  /** The numbers of the lines that this step ran. */
  lit: number[];
  values: NamedValue[];
  note: string;
}

/** As sent: panels and lines are keys into the parts of this frame or an earlier one. */
export interface PackedFrame {
  step: number;
  layout: string;
  caption: string;
  panels: string[];
  worked: string[];
  quiz?: Asking<string, string>;
  code?: string;
  /** By path, on a page that has no server. */
  opened?: Record<string, Opened>;
  parts: Record<string, unknown>;
}

export interface Frame extends Omit<PackedFrame, "panels" | "worked" | "code" | "quiz" | "parts"> {
  code?: CodePanel;
  panels: Panel[];
  worked: (Line | Blank)[];
  workedKey: string;
  quiz?: Asking;
  /** In place of the scene's. */
  notes?: string[];
}

export interface Sweep {
  control: string;
  label: string;
  symbol: string;
  values: Record<number, string>;
  words: Record<number, string>;
  holding: Record<string, string>;
}

export interface Scene {
  token: string;
  lab: string;
  steps: number[];
  opening: number;
  /** What the player says of each step. */
  places?: string[];
  step: number;
  frames: PackedFrame[];
  sweep?: Sweep | null;
  worksRows?: boolean;
  notes: string[];
  actions: string[];
  brushes: { name: string; color: string; symbol: string }[];
  settings: Record<string, string>;
  words: Words;
  /** While this stays the same, playing goes on and the zoom holds. */
  view?: string;
  zoom?: number;
  edited?: boolean;
  undoable?: boolean;
  private?: boolean;
  pinned?: Scene | null;
  quiz?: boolean;
  /** Whether the view can show its code, and whether these frames carry it. */
  hasCode?: boolean;
  code?: boolean;
  firstQuestion?: number | null;
  /** The marks of this step's paper, and the papers that have any. */
  marked?: Marked;
  tried?: string[];
}

/** stage/offline.py makes it. Only a lesson has a title. */
export interface Slides {
  title: string;
  slides: Slide[];
  /** A parcel's name. */
  plotly: string;
  /** Addresses with their labels. */
  links: [string, string][];
  words: Words;
}

/** stage/slides.py makes it. */
export interface Slide {
  title: string;
  question: string;
  notes: string;
  data: string;
  contains: string[];
  settings: string;
  leftOut: string;
  refusal: string;
  /** The name of its scene's parcel, if it has a picture. */
  parcel: string;
}

export interface Page {
  heard: number;
  path: string;
  stamp: string;
  language: string;
  words: Words;
  holdings: string[];
  drafts: Record<string, { stamp: string; numbers: number[] }>;
  mostBytes: number;
  lesson?: { at: number; pages: number } | null;
  lab?: string;
  address?: string;
  projector?: boolean;
  /** In a notebook, where there is this lab and no other page. */
  inCell?: boolean;
  /** The Python that opens this lab as it stands. */
  cell?: { source: string; remark: string } | null;
  /** Whether more than the stage shows a swept value. */
  followsSteps?: boolean;
  regions?: Record<string, Field[]>;
  scene?: Omit<Scene, "words"> | null;
}

export interface Host {
  /** The latest that has come. */
  page?: Page | null;
  outbox: import("./outbox.js").Outbox;
  frames(token: string, steps: number[], signal: AbortSignal): Promise<Response>;
  open(token: string, step: number, path: number[]): Promise<Opened>;
  /** Resolves when Plotly has loaded. */
  plotly(): Promise<unknown>;
  download(kind: string): Promise<void>;
  /** One of an assignment's files, with its progress shown. A page of HTML is printed, and not saved. */
  make(name: string): Promise<void>;
  upload(file: File, purpose: string): Promise<void>;
  /** The address of the page with this query. */
  linkTo(query: string): string;
  /** What the browser calls an address within the app. */
  hrefOf(link: string): string;
  /** Follow it. The Back button then leads to `back`, if that is given. */
  go(link: string, back?: string | null): void;
  search(text: string, signal: AbortSignal): Promise<Found>;
  /** The line to the home page's example, which has a visit of its own. */
  example(show: (page: Page) => void): Host;
}

export interface Theme {
  key: string;
  zoom: number;
  color(name: string): string;
}

/** What notebook.py sends: an answer to the request with that `id`, or word that Python has `changed` the visit. */
export interface KernelAnswer {
  id?: string;
  changed?: boolean;
  refusal?: string;
  names?: string[];
  name?: string;
  gone?: boolean;
  more?: boolean;
}

export type Kernel = (action: string, body: unknown) => Promise<KernelAnswer & { buffers: BlobPart[] }>;

/** The part of anywidget's model that every notebook has. */
export interface WidgetModel {
  get(name: "still"): string;
  send(content: object): void;
  on(event: "msg:custom", listener: (answer: KernelAnswer, buffers: BlobPart[]) => void): void;
}
