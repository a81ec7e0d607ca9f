// Opening a link, and saying what it brought.

/** @import { OpenedLink, Ply } from '../backend/protocol.js' */
/** @import { Game } from '../store/game.js' */
/** @import { Match } from '../store/links.js' */
/** @import { State } from '../store/state.js' */
/** @import { Bookmark } from '../store/tab.js' */
import * as api from '../backend/api.js';
import { capitalise, joinParts, nameOf, numbered, prettyResult } from '../store/format.js';
import { equal, other } from '../store/game.js';
import * as library from '../store/library.js';
import { closestMatch, joinLink, newGameFrom } from '../store/links.js';
import { findOrCreate } from '../store/records.js';
import { recall } from '../store/tab.js';
import { notify } from '../board/notice.js';
import { ask } from './dialog.js';

/** The most moves that a notice spells out. */
const LONGEST_NEWS = 24;

/** @param {Ply[]} plies */
function movetext(plies) {
  const last = plies.slice(-LONGEST_NEWS);
  const words = last.map((ply, index) => numbered(ply, last[index - 1]));
  return `${plies.length > last.length ? '… ' : ''}${words.join(' ')}`;
}

/** @param {Game} game */
const resultOf = ({ ending }) => ending && joinParts(prettyResult(ending.result), ending.reason);

/** @param {(string | false | null | undefined)[]} parts */
const sentences = (...parts) => parts.filter(Boolean).join(' ');

/**
 * @param {Game} game
 * @param {Ply[]} plies
 */
function describeMoves({ tags }, plies) {
  const player = plies[0]?.player;
  if (!player) return '';
  const isOneTurn = plies.every((ply) => ply.player === player);
  return `${isOneTurn ? `${nameOf(tags, player)} played` : 'New:'} ${movetext(plies)}.`;
}

/** @param {Game} game One that is new to this browser. */
function introduce(game) {
  const plies = game.end.plies();
  const lastTurn = plies.findLastIndex(({ player }) => player !== plies.at(-1)?.player) + 1;
  const remote = game.seats?.remote;
  return sentences(
    describeMoves(game, plies.slice(lastTurn)),
    game.ending && `The game is over: ${resultOf(game)}.`,
    remote && `You play ${capitalise(other(remote))}. If the link is your own, press Change sides.`,
  );
}

/**
 * @param {Match} match
 * @param {Game} joined
 */
function describeNews({ game, shared, relation }, joined) {
  const plies = relation === 'earlier' ? [] : joined.end.plies().slice(game.end.path().length);
  const hasOwnMoves = game.opponent && plies.some(({ player }) => player !== game.opponent);
  const hasCrossed = joined.ending && (game.ending ? plies : game.end.path().slice(shared))[0];
  const news = sentences(
    describeMoves(joined, plies),
    hasOwnMoves && 'Some of these are moves for your side, which were not made here.',
    game.hasOffered && !joined.offerer && !joined.ending && 'Your offer of a draw is declined.',
    relation === 'later' && joined.ending && `The game is over: ${resultOf(joined)}.`,
    relation === 'later' && hasCrossed && 'That crossed the last move in the post.',
  );
  if (news || !equal([game.drawOffer, game.ending], [joined.drawOffer, joined.ending])) return news;
  return relation === 'same'
    ? 'This link has no move that is not here already.'
    : 'This link is from earlier in the game, which has gone on since.';
}

/** @param {Match} match */
function describeDivergence({ game, linked, shared }) {
  if (shared < 0) return 'This link starts from other rules or another position than your game.';
  const next = (/** @type {Game} */ side) => {
    const ply = side.end.plies()[shared];
    return ply ? numbered(ply) : `the result ${resultOf(side)}`;
  };
  const before = game.end.plies()[shared - 1];
  const where = before ? `after ${numbered(before)}` : 'at the start';
  return `This link parts from your game ${where}: you have ${next(game)}, and it has ${next(linked)}.`;
}

/**
 * @param {State} state
 * @param {OpenedLink & {id: string}} link
 * @param {AbortSignal} [signal]
 */
async function receive(state, link, signal) {
  const match = await closestMatch(link, signal);
  if (match) {
    const { stored, game, relation } = match;
    const joined = relation === 'diverged' ? game : joinLink(match);
    const write = !equal(joined.data(), game.data());
    const changes = write && { changed: Date.now(), sheet: joined.data() };
    /** @type {Partial<Bookmark>} */
    const bookmark = { mode: 'play', bottom: recall(`bookmark.${stored.id}`)?.bottom };
    await state.load({ ...stored, ...changes }, { bookmark, write, signal });
    if (relation !== 'diverged') return notify(describeNews(match, joined));
    const question = `${describeDivergence(match)} Your game stays as it is.`;
    if (!(await ask(question, { yes: 'Open the link as another game' }))) return;
  }
  await state.load(await newGameFrom(link, match), { signal });
  notify(introduce(state.game));
}

/**
 * @param {State} state
 * @param {Blob} message A link's fragment, or any text that may have a link in it.
 * @param {AbortSignal} [signal]
 * @returns {Promise<boolean>} Whether it has one.
 */
export async function followLink(state, message, signal) {
  const link = await api.follow(message, signal);
  if (!link) return false;
  const { id, record } = link;
  for (;;) {
    try {
      if (id === null) await state.load(await findOrCreate(record, signal), { signal });
      else await receive(state, { ...link, id }, signal);
      return true;
    } catch (error) {
      // Another tab has written first, so the link is compared with what is stored now.
      if (!(error instanceof library.Conflict)) throw error;
    }
  }
}
