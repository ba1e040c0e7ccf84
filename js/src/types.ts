/** The types of arguments, options and answers. `null` or `undefined` leaves any option at its default. */

/** A column from the left and a row from the top, both from 0. */
export type Position = [x: number, y: number];
/** A place in metres, or in a diagram in pixels. */
export type Point = [x: number, y: number];
/** A position as an argument. */
export type PositionLike = ArrayLike<number>;
/** One position, or several. */
export type Positions = PositionLike | readonly PositionLike[];

/** `N` is up. */
export type Heading = "N" | "NE" | "E" | "SE" | "S" | "SW" | "W" | "NW";
export type Side = "N" | "E" | "S" | "W";
/** One heading, or any of several. */
export type Headings = Heading | readonly Heading[];
/** One heading for all of some positions, or an entry for each. */
export type HeadingsOfEach = Heading | readonly (Headings | null | undefined)[];

/** A grid's rows from the top, each with a number or a boolean for each cell. */
export type Rows = readonly ArrayLike<number | boolean>[];

export type Optional<T> = { [Key in keyof T]?: T[Key] | null | undefined };

interface Mover {
  /** The headings that the mover may start with. */
  facing: Headings;
  /** The headings that it may end with. */
  endFacing: Headings;
  /** Allows eight headings. A turn is then 45°. */
  diagonal: boolean;
  /** As `diagonal`, with one free cell beside a diagonal step enough. */
  cutCorners: boolean;
  /** First moves a blocked start, stop or goal to the nearest free cell within this radius. */
  snap: number;
  /** Allows steps backward, for so many times their price; 1 or more. */
  reverseCost: number;
}

interface Objective {
  /** `cost` (the default; then turns), `turns` (then cost) or `length` (then turns, whatever the weights). */
  minimize: "cost" | "turns" | "length";
  /** The price of one turn. It goes with `cost` only. */
  turnCost: number;
  /** The cells driven in a second on weight 1. Routes then have a `time`, and fields and matrices are in seconds. */
  speed: number;
  /** The seconds for turning by 90°, with `speed` and in place of `turnCost`. */
  turnTime: number;
}

interface RunLimits {
  /** The fewest steps in a run. From 1 on, no bend is allowed at either end. */
  minRun: number;
  /** The most steps in a run. */
  maxRun: number;
  /** The sharpest bend: 45, 90, 135 or 180 degrees. */
  maxBend: number;
}

interface Centring {
  /** Among tied routes, takes the one whose jogs lie in the middle of their room. */
  centre: boolean;
  /** The same as `centre`. */
  center: boolean;
}

interface TurnLimit {
  /** The most turns that a route may have. */
  maxTurns: number;
}

interface Closest {
  /** If no goal can be reached, ends as near to one as possible. */
  closest: boolean;
}

interface Stops {
  /** Stops to stand on in turn. */
  via: Positions;
  /** The headings that the mover may have at each stop. */
  viaFacing: HeadingsOfEach;
  /** Visits the stops in the best order. There may be up to 16. */
  anyOrder: boolean;
}

interface Poses {
  /** Adds `poses` to the route. The grid needs a resolution. */
  poses: boolean;
}

interface Within {
  /** Searches only as far as this value. */
  within: number;
}

interface FieldEnds {
  /** Measures from here to each cell. */
  start: Positions;
  /** Measures from each cell to here. With neither, the map's goals are the goals. */
  goal: Positions;
  /** Gives one field for each heading at the cell, clockwise from `N`. */
  perHeading: boolean;
}

interface Stations {
  /** The columns' positions, if they are not the rows'. */
  targets: Positions;
  /** The headings that the mover may have at each point, both on leaving and on arriving. */
  headings: HeadingsOfEach;
  /** Likewise at each target. */
  targetHeadings: HeadingsOfEach;
}

interface Wiring {
  /** The headings that each wire may start with. */
  facing: HeadingsOfEach;
  /** The headings that each wire may end with. */
  endFacing: HeadingsOfEach;
  /** A name for each wire. The default is its index. */
  ids: readonly (string | number)[];
  /** What a wire pays for each crossing. The default is 10. */
  crossingCost: number;
  /** Lets no two wires share a cell. */
  noCrossings: boolean;
}

interface Full {
  /** Spends up to seconds, so that routes and matrices with this objective and turn cost need no search. */
  full: boolean;
}

type Measure = Mover & Objective & RunLimits;

export type TradeoffOptions = Optional<Mover & RunLimits & Centring & TurnLimit>;
export type BatchOptions = Optional<Measure & Centring & TurnLimit & Closest>;
export type RouteOptions = BatchOptions & Optional<Stops & Poses>;
export type ReachableOptions = Optional<Measure & Within>;
export type FieldOptions = ReachableOptions & Optional<FieldEnds>;
export type FlowOptions = Optional<Mover & Objective & Within>;
export type MatrixOptions = Optional<Measure & Stations>;
export type WireOptions = Optional<Wiring & Centring & Pick<Measure, "turnCost" | "minRun" | "snap">>;
export type PrepareOptions = BatchOptions & Optional<Stops & Within & Full>;

export type ReadOptions = Optional<{
  /** The default is told from the content. */
  mapFormat: "text" | "movingai" | "image" | "ros" | "npy" | "tiled" | "asc" | "maze" | "xlsx";
  /** Further characters that are blocked cells. */
  blocked: string;
  /** Further characters that are free cells. */
  free: string;
  /** Characters and their weights, such as `{ "~": 4 }`. */
  weight: Readonly<Record<string, number>>;
  /** What numbers mean. */
  values: "walls" | "weights" | "tiles";
  /** Takes `<`, `>`, `^` and `v` as one-way lanes. */
  arrows: boolean;
  /** What empty cells are. No row or column of them is then dropped. */
  empty: "blocked" | "free";
  /** A number or tile id for blocked cells, or several. */
  blockedValue: number | readonly number[];
  /** The same for free cells. */
  freeValue: number | readonly number[];
  /** Numbers or tile ids and their weights, such as `{ 23: 4 }`. */
  valueWeight: Readonly<Record<number, number>>;
  /** Multiplies the file's weights, before they are rounded to 0.001. */
  weightScale: number;
  /** The layer or group of a Tiled map whose tiles block, or several. */
  layer: string | readonly string[];
  /** The sheet of a workbook. The default is the first with values. */
  sheet: string;
  /** Drops this many lines above the grid. */
  skipLines: number;
  /** Drops this many cells of each row. */
  skipColumns: number;
  /** Pixels darker than this, of 255, are blocked. The default is 128. */
  threshold: number;
  /** Swaps an image's blocked and free pixels. */
  invert: boolean;
  /** What a ROS map's unknown cells are. The default is `blocked`. */
  unknown: "blocked" | "free";
}>;

/** An optimal route, as plain data. */
export interface Route {
  /** `closest` if it ends as near as it can to a goal that cannot be reached. */
  status: "found" | "closest";
  /** Those before the first step and after the last included. */
  turns: number;
  steps: number;
  /** Straight steps, plus √2 for each diagonal step. */
  length: number;
  /** Each step's length times the weight of the cell it enters, plus the turns' cost. */
  cost: number;
  /** The seconds that it takes, if the search was given a `speed`. */
  time: number | null;
  start: Position;
  end: Position;
  startHeading: Heading;
  endHeading: Heading;
  /** Such as `F2 R F1`: `Fn` is a run of n steps and `Bn` one backward, `L` and `R` are one turn each, `P` is a stop. */
  commands: string;
  /** The indices into `via`, in the order of the visits. */
  stops: number[];
  /** The start, then the last cell of each run. */
  waypoints: Position[];
  /** The start, then the cell after each step. */
  cells: Position[];
  /** With the option `poses`: at the start and after each run and each bend, in metres and radians. */
  poses?: [x: number, y: number, yaw: number][];
}

/** A movement range: its cells in reading order, and the value of each. */
export interface Reachable {
  cells: Position[];
  values: Float64Array;
}

/** For each wire a route, whose cost leaves its crossings out, or `null` if it is unrouted. */
export interface Layout extends Array<Route | null> {
  ids: string[];
  /** How often each wire crosses another. Each crossing counts for both. */
  crossings: number[];
  /** The costs of all routes, and the crossing cost once for each crossing. */
  total: number;
}
