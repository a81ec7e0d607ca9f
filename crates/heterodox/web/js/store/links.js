// Joining a link to the stored game that it belongs to. A link may add to a game, and never takes a
// move or a result from it.

/** @import { Ending, OpenedLink, Ply } from '../backend/protocol.js' */
/** @import { StoredGame } from './library.js' */
import * as api from '../backend/api.js';
import { tag, withTag } from './format.js';
import { AGREED_DRAW, Game, gameDataOf, other, winFor } from './game.js';
import * as library from './library.js';

/**
 * How a link stands to a stored game.
 * @typedef {'same' | 'later' | 'earlier' | 'diverged'} Relation
 */

/**
 * @typedef {object} Match
 * @property {StoredGame} stored
 * @property {Game} game
 * @property {Game} linked The game in the link.
 * @property {number} shared How many plies they have in common, or -1 if they start differently.
 * @property {Relation} relation
 */

/** @param {OpenedLink} link */
export function gameIn({ record, reason, from, draw }) {
  const game = new Game(gameDataOf(record, reason));
  if (from && draw) {
    const declined = draw === 'declined';
    game.drawOffer = { by: declined ? other(from) : from, declined };
  }
  return game;
}

/**
 * Whether an ending and some later moves crossed in the post. Then the moves are all by one
 * player, who is not the one that resigned.
 * @param {Ending} ending
 * @param {Ply[]} plies
 */
function crossed({ result }, plies) {
  const movers = [...new Set(plies.map(({ player }) => player))];
  return movers.length === 1 && movers.every((mover) => result !== winFor(other(mover)));
}

/**
 * @param {Game} game
 * @param {Game} linked
 * @param {number} shared
 * @returns {Relation}
 */
function relate(game, linked, shared) {
  const [ours, theirs] = [game.end.plies().slice(shared), linked.end.plies().slice(shared)];
  const [ourEnding, theirEnding] = [game.ending, linked.ending];
  const mayCross = (/** @type {Ending | null} */ ending, /** @type {Ply[]} */ plies) =>
    !ending || plies.length === 0 || (game.seats && !game.seats.engine && crossed(ending, plies));
  if (ours.length > 0 && theirs.length > 0) return 'diverged';
  if (ourEnding && theirEnding && ourEnding.result !== theirEnding.result) return 'diverged';
  if (!mayCross(theirEnding, ours) || !mayCross(ourEnding, theirs)) return 'diverged';
  if (theirs.length > 0 || (theirEnding && !ourEnding)) return 'later';
  return ours.length > 0 || (ourEnding && !theirEnding) ? 'earlier' : 'same';
}

/**
 * @param {StoredGame} stored
 * @param {OpenedLink} link
 * @param {AbortSignal} [signal]
 * @returns {Promise<Match>}
 */
async function compare(stored, link, signal) {
  const [game, linked] = [new Game(stored.sheet), gameIn(link)];
  const start = await api.position(game.lineTo(game.root), signal);
  if (start.variant !== linked.variant || start.fen !== linked.fen) {
    return { stored, game, linked, shared: -1, relation: 'diverged' };
  }
  const friend = link.from === game.seats?.remote && link.from;
  if (friend && linked.ending?.result === AGREED_DRAW.result && !game.hasOffered && !game.ending) {
    // A draw that was not offered from here, and that no rule allows, is only an offer.
    const { ending, claim } = await api.position(linked.lineTo(linked.end), signal);
    if (!ending && !claim) {
      linked.ending = null;
      linked.drawOffer = { by: friend, declined: false };
    }
  }
  const [ours, theirs] = [game.end.moves(), linked.end.moves()];
  let shared = 0;
  while (shared < ours.length && ours[shared] === theirs[shared]) shared += 1;
  return { stored, game, linked, shared, relation: relate(game, linked, shared) };
}

/**
 * Of the stored games that have the link's id, the one that agrees with it furthest.
 * @param {OpenedLink} link
 * @param {AbortSignal} [signal]
 */
export async function closestMatch(link, signal) {
  const games = (await library.list()).filter((stored) => library.linkId(stored) === link.id);
  const matches = await Promise.all(games.map((stored) => compare(stored, link, signal)));
  const diverged = (/** @type {Match} */ { relation }) => Number(relation === 'diverged');
  return matches.sort((a, b) => diverged(a) - diverged(b) || b.shared - a.shared)[0];
}

/**
 * The stored game, with what the link adds to it. The analysis stays, and so does every tag.
 * @param {Match} match One that has not diverged.
 */
export function joinLink({ game: original, linked, shared, relation }) {
  const game = original.copy();
  const tags = linked.tags.filter(([name]) => !tag(game.tags, name) && tag(linked.tags, name));
  for (const [name, value] of tags) game.tags = withTag(game.tags, name, value);
  if (relation === 'later') {
    game.play(linked.end.plies().slice(shared));
    if (linked.ending) game.setEnding(linked.ending);
  }
  if (relation !== 'earlier' && linked.drawOffer && !game.ending) {
    const haveBothOffered = game.offerer && linked.offerer && game.offerer !== linked.offerer;
    if (haveBothOffered) game.setEnding(AGREED_DRAW);
    else game.drawOffer = linked.drawOffer;
  }
  return game;
}

/**
 * A new game, yet to be stored. The first copy takes the link's id as its own, so that two tabs
 * that open one link make one game.
 * @param {OpenedLink & {id: string}} link
 * @param {Match} [diverged] The game that it differs from, whose seats it takes.
 */
export async function newGameFrom(link, diverged) {
  const { id, from } = link;
  const game = gameIn(link);
  game.seats = diverged?.game.seats ?? (from && { engine: null, remote: from });
  if (game.seats) game.lastPlayed ??= game.root;
  const isIdFree = !diverged && (await library.rows()).get(id)?.sheet !== null;
  return { ...library.create(game.data()), ...(isIdFree ? { id } : { link: id }) };
}
