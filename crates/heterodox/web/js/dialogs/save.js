// Saves the game on the board as a PGN file.

/** @import { State } from '../store/state.js' */
import * as api from '../backend/api.js';
import { dateOf, nameOf, pgnDate, tag } from '../store/format.js';
import { recordOf } from '../store/records.js';
import { definedName } from '../store/variants.js';
import { html } from '../board/dom.js';
import { ask } from './dialog.js';

/** The most characters that a player, an event or the rules may take of a file's name. */
const LONGEST_PART = 28;

/**
 * As `Ann-vs-Bob_Club-night_2026-03-14_zero-relay.pgn`. A game with no players and no event
 * gets the time of its last change instead.
 * @param {State} state
 */
function fileName({ game: { tags, variant }, stored: { changed } }) {
  const safe = (/** @type {string} */ text) =>
    [...(text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-')].slice(0, LONGEST_PART).join('');
  const [white, black, event] = ['White', 'Black', 'Event'].map((name) => tag(tags, name));
  const players = `${safe(nameOf(tags, 'white'))}-vs-${safe(nameOf(tags, 'black'))}`;
  const named = (white && black) || event;
  const parts = [
    (white || black) && players,
    safe(event ?? ''),
    safe(dateOf(tags) || (named ? '' : pgnDate(changed))),
    !named && safe(new Date(changed).toLocaleTimeString('sv', { timeStyle: 'short' })),
    safe(definedName(variant) ?? variant.split('+')[0] ?? ''),
  ];
  return `${parts.filter(Boolean).join('_')}.pgn`;
}

/** @param {State} state */
async function chooseForm({ playing, game }) {
  if (playing) return 'played';
  if (!game.isOffMainLine) return 'annotated';
  return ask(
    'The main line is not the game that was played. Which should the file have as its game?',
    {
      analysis: 'The main line',
      annotated: 'The game played',
    },
  );
}

/** @param {State} state */
export async function savePgn(state) {
  const { game } = state;
  const download = fileName(state);
  const form = await chooseForm(state);
  if (!form) return;
  const file = new Blob([await api.pgn(recordOf(game, form))], { type: 'application/x-chess-pgn' });
  const link = html('a', { href: URL.createObjectURL(file), download });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
