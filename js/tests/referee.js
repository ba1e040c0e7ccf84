/** Judges the wires of a diagram by their geometry alone. It shares no code with the package. */

import assert from "node:assert/strict";

const spans = (box) => [
  [box.x, box.x + box.width],
  [box.y, box.y + box.height],
];

/** Each segment as the spans that it covers, with the axis that it runs along. */
function segments(points) {
  return points.slice(1).map((b, i) => {
    const a = points[i];
    assert.ok((a[0] === b[0]) !== (a[1] === b[1]), `${a} to ${b} is neither horizontal nor vertical`);
    const covered = [0, 1].map((axis) => [Math.min(a[axis], b[axis]), Math.max(a[axis], b[axis])]);
    return Object.assign(covered, { axis: a[0] === b[0] ? 1 : 0 });
  });
}

/** The larger of the gaps between two rectangles on the two axes. It is negative if they overlap. */
function gap(a, b) {
  return Math.max(...[0, 1].flatMap((axis) => [a[axis][0] - b[axis][1], b[axis][0] - a[axis][1]]));
}

/** The side that a wire leaves at a right angle, if it goes from `port` to `next`. */
function sideOf(port, next) {
  if (port[0] === next[0]) return next[1] < port[1] ? "N" : "S";
  return next[0] < port[0] ? "W" : "E";
}

function checkEnd(end, box, [port, next], slack) {
  const side = sideOf(port, next);
  const [along, out] = "NS".includes(side) ? [0, 1] : [1, 0];
  const [low, high] = spans(box)[along];
  assert.equal(side, end.side ?? side, "it leaves by another side");
  assert.equal(port[out], spans(box)[out]["NW".includes(side) ? 0 : 1], "an end is off the border");
  if (end.at === undefined) assert.ok(low < port[along] && port[along] < high, "an end is off the side");
  else assert.ok(Math.abs(port[along] - low - end.at) <= slack, "an end is not where `at` puts it");
}

/** Whether two segments cross at a right angle. They may meet in no other way. */
function cross(a, b, slack) {
  if (gap(a, b) > slack) return false;
  const passes = (one, other) =>
    one[one.axis][0] < other[one.axis][0] && other[one.axis][0] < one[one.axis][1];
  assert.ok(a.axis !== b.axis && passes(a, b) && passes(b, a), `${a} touches ${b}`);
  return true;
}

function judge({ boxes, wires, pitch = 10, margin = pitch, noCrossings }, routed) {
  const slack = 2e-6 * pitch;
  const boxOf = (end) => boxes.find((box) => box.id === end.box);
  assert.equal(routed.length, wires.length);
  const paths = routed.map(({ points }) => segments(points ?? []));
  for (const [index, { points, crossings }] of routed.entries()) {
    const [{ from, to }, path] = [wires[index], paths[index]];
    if (points) {
      checkEnd(from, boxOf(from), points, slack);
      checkEnd(to, boxOf(to), points.toReversed(), slack);
    }
    let found = 0;
    for (const [i, segment] of path.entries()) {
      assert.notEqual(segment.axis, path[i - 1]?.axis, `wire ${index} has a point that is no bend`);
      const own = [i === 0 && boxOf(from), i === path.length - 1 && boxOf(to)];
      for (const box of boxes.filter((box) => !own.includes(box))) {
        const room = gap(segment, spans(box));
        assert.ok(room > 0 && room >= margin - slack, `wire ${index} is ${room} from box ${box.id}`);
      }
      for (const later of path.slice(i + 2)) cross(segment, later, slack / 10);
      for (const other of paths.filter((other) => other !== path).flat())
        found += cross(segment, other, slack / 10);
    }
    assert.equal(crossings, found, `the crossings of wire ${index}`);
    assert.ok(!noCrossings || found === 0, `wire ${index} crosses another`);
  }
}

/** Throws, with the diagram in the message, unless the `routed` wires are legal. */
export function referee(diagram, routed) {
  try {
    judge(diagram, routed);
  } catch (cause) {
    throw new Error(`${cause.message}\nin ${JSON.stringify(diagram)}`, { cause });
  }
}
