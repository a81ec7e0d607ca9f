// Vue and its like wrap a game in a proxy, through which no private field can be read. So its handle
// is behind a function, which they leave alone. They watch its revision, which each call reads.

/** @import { Game } from './game.js' */
/** @import { NativeGame } from './native.js' */
import { Handle } from './handle.js';

const HANDLE = Symbol('handle');
const REVISION = Symbol('revision');
/** @typedef {{[HANDLE]: () => Handle, [REVISION]: number}} Hidden */

/**
 * @param {Game} game
 * @param {NativeGame} native
 */
export function adopt(game, native) {
  const handle = new Handle(native);
  Object.defineProperty(game, HANDLE, { value: () => handle });
  Object.defineProperty(game, REVISION, { value: 0, writable: true });
}

/** @param {Game} game */
export function handleOf(game) {
  const hidden = /** @type {Hidden} */ (/** @type {unknown} */ (game));
  void hidden[REVISION];
  return hidden[HANDLE]();
}

/** @param {Game} game */
export const inner = (game) => handleOf(game).get();

let revisions = 0;

/**
 * @template T
 * @param {Game} game
 * @param {(handle: Handle) => T} change
 */
export function changed(game, change) {
  // It does not read the revision, or an effect that changes a game would depend on it.
  const result = change(/** @type {Hidden} */ (/** @type {unknown} */ (game))[HANDLE]());
  Reflect.set(game, REVISION, (revisions += 1));
  return result;
}
