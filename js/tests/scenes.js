/** Seeded diagrams of several kinds. */

const SIDES = ["N", "E", "S", "W"];

/** Wires between any boxes, self-loops included. `sides` and `fixed` are the shares of ends with a `side` and an `at`. */
function connect(draw, boxes, count, { sides, fixed }) {
  const end = () => {
    const box = draw.pick(boxes);
    if (!draw.chance(sides)) return { box: box.id };
    const side = draw.pick(SIDES);
    const length = "NS".includes(side) ? box.width : box.height;
    return draw.chance(fixed) ? { box: box.id, side, at: length * draw.fraction() } : { box: box.id, side };
  };
  return Array.from({ length: count }, () => ({ from: end(), to: end() }));
}

/** Each box lies somewhere in a square of its own, and `gap` apart from the others. Sizes are in pitches. */
function spaced(draw, { least, most, gap, wires, sides = draw.pick([0, 0.5, 1]), fixed = 0 }) {
  const pitch = draw.pick([10, 10, 7, 0.3, 12.5]);
  const margin = pitch * draw.pick([0, 0.35, 1, 1, 2.6]);
  const round = draw.chance(0.4) ? Math.ceil : (value) => value;
  const size = (low, high) => pitch * round(low + draw.fraction() * (high - low));
  const stride = pitch * Math.ceil(most + 4 + gap + (2 * margin) / pitch);
  const boxes = Array.from({ length: draw.whole(2, 8) }, (_, id) => ({
    id,
    x: ((id % 3) - 1) * stride + size(0, 4),
    y: (Math.floor(id / 3) - 1) * stride + size(0, 4),
    width: size(least, most),
    height: size(least, most),
  }));
  return { boxes, wires: connect(draw, boxes, draw.whole(1, wires), { sides, fixed }), pitch, margin };
}

/** Scenes with room for every wire. */
export const ROOMY = {
  plain: (draw) => spaced(draw, { least: 4, most: 12, gap: 8, wires: 12 }),
  "fixed ports": (draw) => spaced(draw, { least: 4, most: 12, gap: 8, wires: 10, sides: 0.8, fixed: 0.6 }),
  "tiny boxes": (draw) => spaced(draw, { least: 0.05, most: 1.5, gap: 12, wires: 8, fixed: 0.2 }),
  "crowded sides": (draw) => spaced(draw, { least: 2, most: 4, gap: 20, wires: 24 }),
  "far boxes": (draw) => spaced(draw, { least: 4, most: 12, gap: 1e6, wires: 5, fixed: 0.2 }),
};

/** Scenes where some wires may have none. */
export const TIGHT = {
  "near boxes": (draw) => spaced(draw, { least: 6, most: 7, gap: -3, wires: 8, fixed: 0.3 }),
  "no crossings": (draw) => ({ ...ROOMY.plain(draw), noCrossings: true }),
  "touching and overlapping boxes": (draw) => {
    const unit = draw.pick([10, 5, 3.3]);
    const boxes = Array.from({ length: draw.whole(2, 6) }, (_, id) => {
      const [x, y, width, height] = [-8, -8, 1, 1].map((least) => unit * draw.whole(least, 8));
      return { id, x, y, width, height };
    });
    const wires = connect(draw, boxes, draw.whole(1, 6), { sides: 0.5, fixed: 0.3 });
    return { boxes, wires, margin: draw.pick([0, 4, 10, 25]) };
  },
};
