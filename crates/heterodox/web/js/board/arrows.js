// Arrows over the board. A move off the Road bends at its Tornado.

/** @import { Path } from '../backend/protocol.js' */
/** @import { Grid, Point } from './grid.js' */
import { svg } from './dom.js';

/** How far from the middle of a square an arrow stops, so as not to hide the unit there. */
const CLEARANCE = 0.3;

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} back How far short of `to`.
 * @param {number} aside How far to the right of the line.
 */
function near(from, to, back, aside = 0) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  return { x: to.x - dx * back - dy * aside, y: to.y - dy * back + dx * aside };
}

/** @param {Point[]} points */
const list = (points) => points.map(({ x, y }) => `${x},${y}`).join(' ');

/**
 * @param {Grid} grid
 * @param {Path} path
 * @param {'advice' | 'trail'} kind
 */
export function arrow(grid, { from, to, tornadoes: [tornado] }, kind) {
  const head = kind === 'advice' ? 0.42 : 0.26;
  const start = grid.centre(from);
  const turn = tornado ? grid.centre(tornado) : start;
  let end = grid.centre(to);
  // The second leg of a round trip is drawn to one side, so that both legs show.
  if (from === to) end = near(turn, end, CLEARANCE, 0.3);
  else if (kind === 'trail') end = near(turn, end, CLEARANCE);
  const tail = near(tornado ? turn : grid.centre(to), start, CLEARANCE);
  const neck = near(turn, end, head);
  const barbs = [-0.62, 0.62].map((aside) => near(turn, end, head, aside * head));
  return svg(
    'g',
    { class: `arrow ${kind}` },
    svg('polyline', { points: list(tornado ? [tail, turn, neck] : [tail, neck]) }),
    svg('polygon', { points: list([end, ...barbs]) }),
    tornado ? svg('circle', { cx: turn.x, cy: turn.y, r: 0.09 }) : null,
  );
}
