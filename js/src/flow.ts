import * as engine from "./engine.js";
import { Handle } from "./memory.js";
import { heading, headings, isOne, NONE, ofEach, position, positions } from "./places.js";
import { HEADINGS, pairs } from "./results.js";
import type { Heading, Headings, Optional, Position, PositionLike, Route } from "./types.js";
import { isAbsent, onlyKnown, optionsOf } from "./values.js";

/** A mover's heading, or `null` while it has none. */
type Facing = Heading | null;

/**
 * The best routes from every cell and heading to some goals, from `grid.flow`. It keeps the grid as it was, so
 * later edits do not change it.
 */
export class Flow {
  /** @internal */
  private readonly handle: Handle<engine.Flow>;

  private constructor(native: unknown) {
    if (!(native instanceof engine.Flow)) throw new TypeError("a Flow comes from `grid.flow`");
    this.handle = new Handle("flow", native);
  }

  /** @internal */
  static of(native: engine.Flow): Flow {
    return new Flow(native);
  }

  /** A best route from one position, in time that grows with its length only, or `null` if there is none. */
  route(start: PositionLike, options?: Optional<{ facing: Headings }>): Route | null {
    const { facing } = onlyKnown(optionsOf(options), ["facing"]);
    return this.handle
      .get()
      .route(...position("start", start), isAbsent(facing) ? NONE : headings("facing", facing));
  }

  /**
   * Each mover's cell and heading after the next step of a best route. A mover that passes both back in drives
   * such a route. One that has arrived, is on a blocked cell or has no route keeps its cell and heading.
   */
  next(cell: PositionLike, options?: Optional<{ facing: Heading }>): { cells: Position; facing: Facing };
  next(
    cells: readonly PositionLike[],
    options?: Optional<{ facing: Heading | readonly Facing[] }>,
  ): { cells: Position[]; facing: Facing[] };
  next(cells: unknown, options?: unknown): { cells: unknown; facing: unknown } {
    const from = positions("cells", cells);
    const indices = ofEach(
      "facing",
      onlyKnown(optionsOf(options), ["facing"]).facing,
      from.length / 2,
      heading,
    );
    const moved = pairs(this.handle.get().next(from, indices));
    const facing = Array.from(indices, (index) => HEADINGS[index] ?? null);
    return isOne(cells) ? { cells: moved[0], facing: facing[0] } : { cells: moved, facing };
  }

  /** Gives the flow's memory back at once. Any use after that throws. */
  free(): void {
    this.handle.free();
  }
}
