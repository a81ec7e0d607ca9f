// Opening a link. It may add to a game that is kept here, and never takes anything from one.

/** @import { OpenedLink, Ply } from '../backend/protocol.js' */
/** @import { StoredGame } from '../store/library.js' */
/** @import { State } from '../store/state.js' */
import * as api from '../backend/api.js';
import { recall } from '../store/bookmarks.js';
import { joinParts, nameOf, numbered, prettyResult, tag } from '../store/format.js';
import { Game, gameDataOf } from '../store/game.js';
import * as library from '../store/library.js';
import { notify } from '../board/notice.js';
import { ask } from './dialog.js';

/** The most moves that a notice spells out. */
const LONGEST_NEWS = 24;

/** @typedef {{kept: StoredGame, game: Game, shared: number, standing: Standing}} Match */
/** @typedef {'same' | 'continued' | 'earlier' | 'parted'} Standing The link, against a kept game. */

/** @param {string} text An address, its fragment, or a message that has one. No PGN has this. */
export const isLink = (text) =>
  /(?:^|\/#|\.html#)link=/.test(text.trim()) && !/^\s*\[\w+\s+"/.test(text);

/**
 * A game's moves, and then its result if it has one.
 * @param {Game} game
 */
const steps = ({ end, ending }) => [...end.moves(), ...(ending ? [ending.result] : [])];

/**
 * @param {StoredGame} kept
 * @param {Game} linked
 * @returns {Promise<Match>}
 */
async function compare(kept, linked) {
  const game = new Game(kept.sheet);
  const start = await api.position(game.lineTo(game.root));
  if (start.variant !== linked.variant || start.fen !== linked.fen) {
    return { kept, game, shared: -1, standing: 'parted' };
  }
  const [ours, theirs] = [steps(game), steps(linked)];
  let shared = 0;
  while (shared < ours.length && ours[shared] === theirs[shared]) shared += 1;
  const [hasMore, bringsMore] = [shared < ours.length, shared < theirs.length];
  const standing = hasMore
    ? bringsMore
      ? 'parted'
      : 'earlier'
    : bringsMore
      ? 'continued'
      : 'same';
  return { kept, game, shared, standing };
}

/**
 * Of the games that share the link's id, the one that agrees with it furthest.
 * @param {string} id
 * @param {Game} linked
 */
async function closest(id, linked) {
  const namesakes = (await library.list()).filter((kept) => library.linkId(kept) === id);
  const matches = await Promise.all(namesakes.map((kept) => compare(kept, linked)));
  const parted = (/** @type {Match} */ { standing }) => Number(standing === 'parted');
  return matches.sort((a, b) => parted(a) - parted(b) || b.shared - a.shared)[0];
}

/** @param {Ply[]} plies */
function spelt(plies) {
  const last = plies.slice(-LONGEST_NEWS);
  const words = last.map((ply, index) => numbered(ply, last[index - 1]));
  return `${plies.length > last.length ? '… ' : ''}${words.join(' ')}`;
}

/** @param {Game} game */
const verdict = ({ ending }) => ending && joinParts(prettyResult(ending.result), ending.reason);

/**
 * What was just played: the last turn, and any moves before it that are new here.
 * @param {Game} game
 * @param {number} known How many of its plies were here before.
 */
function news(game, known) {
  const plies = game.end.plies();
  const player = plies.at(-1)?.player;
  const turn = plies.findLastIndex((ply) => ply.player !== player) + 1;
  const fresh = plies.slice(known === Infinity ? turn : known);
  const isOwn = game.opponent && fresh.some((ply) => ply.player !== game.opponent);
  const who = player && known >= turn && !isOwn ? `${nameOf(game.tags, player)} played` : 'New:';
  const sentences = [
    fresh.length > 0 && `${who} ${spelt(fresh)}.`,
    isOwn &&
      known !== Infinity &&
      'Some of these are moves for your side, which were not made here.',
    game.ending && `The game is over: ${verdict(game)}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/**
 * @param {Match} match
 * @param {Game} linked
 */
function parting({ game, shared }, linked) {
  if (shared < 0) return 'This link starts from other rules or another position than your game.';
  const at = (/** @type {Game} */ side) => {
    const ply = side.end.plies()[shared];
    return ply ? numbered(ply) : `the result ${verdict(side)}`;
  };
  const before = game.end.plies()[shared - 1];
  const where = before ? `after ${numbered(before)}` : 'at the start';
  return `This link parts from your game ${where}: you have ${at(game)}, and it has ${at(linked)}.`;
}

/**
 * The first copy of a game has the link's id, so that two tabs that open it make one.
 * @param {OpenedLink & {id: string}} followed
 * @param {Game} linked
 * @param {Game['seats']} [seats] Those of the game that it parts from.
 */
async function keepAnew({ id, from }, linked, seats) {
  const sheet = linked.data();
  sheet.seats = seats ?? (from && { engine: null, remote: from });
  if (sheet.seats) sheet.played ??= { plies: [], ending: null };
  const row = (await library.rows()).get(id);
  const isFree = seats === undefined && row?.sheet !== null;
  return library.put({ ...library.label(sheet), ...(isFree ? { id } : { link: id }) });
}

/**
 * Adds what the link has and the game lacks. The analysis stays, and so does every tag.
 * @param {Match} match
 * @param {Game} linked
 */
function join({ kept, game, shared, standing }, linked) {
  const tags = linked.tags.filter(([name]) => !tag(game.tags, name) && tag(linked.tags, name));
  if (standing !== 'continued' && tags.length === 0) return kept;
  const added = new Set(tags.map(([name]) => name.toLowerCase()));
  game.tags = [...game.tags.filter(([name]) => !added.has(name.toLowerCase())), ...tags];
  if (standing === 'continued') {
    game.lastPlayed = game.end.extend(linked.end.plies().slice(shared));
    game.lastPlayed.makeMainLine();
    game.ending = linked.ending;
  }
  return library.put({ ...kept, changed: Date.now(), sheet: game.data() });
}

/**
 * @param {State} state
 * @param {StoredGame} kept
 */
function show(state, kept) {
  const bottom = recall(kept.id)?.bottom;
  return state.load(kept, bottom ? { mode: 'play', moves: null, bottom } : null);
}

/**
 * @param {State} state
 * @param {OpenedLink & {id: string}} followed
 * @param {Game} linked
 */
async function receive(state, followed, linked) {
  const match = await closest(followed.id, linked);
  if (match && match.standing !== 'parted') {
    await show(state, await join(match, linked));
    if (match.standing === 'continued') return notify(news(state.game, match.shared));
    if (match.standing === 'same') return notify('This link has no move that is not here already.');
    return notify('This link is from earlier in the game, which has gone on since.');
  }
  if (match) {
    await show(state, match.kept);
    const question = `${parting(match, linked)} Your game stays as it is.`;
    if (!(await ask(question, { yes: 'Open the link as another game' }))) return;
  }
  await show(state, await keepAnew(followed, linked, match?.game.seats));
  notify(news(state.game, Infinity));
}

/**
 * @param {State} state
 * @param {string} text A link, or its fragment.
 */
export async function followLink(state, text) {
  const { id, ...followed } = await api.follow(text);
  const sheet = gameDataOf(followed.record, followed.reason);
  if (id === null) return state.load(await library.admit(sheet));
  for (;;) {
    try {
      return await receive(state, { ...followed, id }, new Game(sheet));
    } catch (error) {
      // Another tab has written first, so the link is held against what is there now.
      if (!(error instanceof library.Conflict)) throw error;
    }
  }
}
