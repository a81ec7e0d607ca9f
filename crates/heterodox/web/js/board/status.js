// Who the players are, whose turn it is, and how far a series has got.

/** @import { Color, Ending } from '../backend/protocol.js' */
/** @import { Opponent } from '../store/opponent.js' */
/** @import { State } from '../store/state.js' */
import {
  capitalise,
  joinParts,
  nameOf,
  numbered,
  plural,
  prettyResult,
  tag,
} from '../store/format.js';
import { other } from '../store/game.js';
import { find, html } from './dom.js';
import { drawing } from './pieces.js';

/** A longer series gets no bar. */
const MOST_STEPS = 24;

/** @type {Record<string, string>} */
const VERDICTS = { '1-0': 'White wins', '0-1': 'Black wins', '1/2-1/2': 'Draw' };

/**
 * @param {State} state
 * @param {Ending} ending
 */
function ended({ game, cursor, end }, { result, reason }) {
  const verdict = VERDICTS[result] ?? 'Game over';
  if (!game.isUnplayed && cursor !== end) return [`${verdict} in this line`, capitalise(reason)];
  return [`${verdict}, ${prettyResult(result)}`, capitalise(reason)];
}

/** @param {State} state */
function inProgress({ view, game, enginesTurn, playing }) {
  const yours = playing && game.opponent && view.player !== game.opponent;
  const check = view.check ? `${capitalise(view.side)} is in check` : '';
  if (view.series) {
    const left = `${plural(view.series.pliesLeft, 'move')} left`;
    const next = view.alternating ? `${capitalise(view.side)} piece next, ${left}` : left;
    const whose = yours ? 'Your' : `${capitalise(view.player)}’s`;
    return [`${whose} series of ${view.series.number}`, check ? `${next}. Check!` : next];
  }
  const waiting = enginesTurn ? 'The engine is thinking' : '';
  return [yours ? 'Your turn' : `${capitalise(view.side)} to move`, check || waiting];
}

/**
 * @param {State} state
 * @param {Opponent} opponent
 */
function words(state, { failure }) {
  const { ply } = state.cursor;
  if (state.isBehind) return ['An earlier position', ply ? `After ${numbered(ply)}` : 'The start'];
  if (state.ending) return ended(state, state.ending);
  return failure === null ? inProgress(state) : ['The engine could not move', capitalise(failure)];
}

/**
 * A bar with a step for each move of the series.
 * @param {State} state
 */
function steps({ view: { series }, ending, isBehind }) {
  if (!series || series.number > MOST_STEPS || ending || isBehind) return [];
  const made = series.number - series.pliesLeft;
  return Array.from({ length: series.number }, (_, step) =>
    html('span', { class: step < made ? 'made' : step === made && 'next' }),
  );
}

/**
 * @param {State} state
 * @param {Opponent} opponent
 * @param {HTMLElement} seat
 * @param {Color} player
 */
function showSeat({ game, view, ending, enginesTurn }, { failure }, seat, player) {
  const thinking = enginesTurn && failure === null && game.seats?.engine?.player === player;
  const rating = tag(game.tags, `${player}Elo`);
  const checks = view.checks?.[player === 'white' ? 0 : 1];
  seat.classList.toggle('active', !ending && view.player === player);
  seat.replaceChildren(
    html('span', { class: `pip ${player}`, title: capitalise(player) }),
    html('span', { class: 'name' }, nameOf(game.tags, player)),
    ...(rating ? [html('small', {}, rating)] : []),
    ...(checks ? [html('small', { class: 'checks' }, `${plural(checks, 'check')} to give`)] : []),
    ...(thinking ? [html('span', { class: 'spinner', title: 'Thinking' })] : []),
  );
}

/**
 * What a game by link asks of the player here: to answer an offer, or to send the link.
 * @param {State} state
 */
function showLinkPlay({ game, playing, inProgress, remotesTurn, isBehind }) {
  const { offerer, hasOffered, isOffered, seats, ending, tags } = game;
  const remote = playing && seats?.remote;
  const offer = hasOffered
    ? 'Your offer of a draw goes with the next link that you send.'
    : offerer && `${nameOf(tags, offerer)} offers a draw.`;
  find('#offer').hidden = !inProgress || !offer;
  find('#offer span').textContent = offer ?? '';
  find('#offer div').hidden = !isOffered;
  const hasNews = ending || hasOffered || (remotesTurn && !isOffered);
  find('#send').hidden = !remote || !hasNews || isBehind;
  find('#change-sides').hidden = !remote;
}

/**
 * @param {State} state
 * @param {Opponent} opponent
 */
export function showStatus(state, opponent) {
  const { view, ending, game, playing } = state;
  const [headline = '', detail = ''] = words(state, opponent);
  find('#headline').textContent = headline;
  find('#detail').textContent = detail;
  find('#spoken').textContent =
    `${view.last?.san ?? ''} ${headline}. ${detail} ${view.explanation ?? ''}`;
  const winner = ending?.result === '0-1' ? 'black' : 'white';
  find('#emblem').replaceChildren(drawing(ending ? winner : view.player, { drawing: 'K' }));
  find('#series').replaceChildren(...steps(state));
  find('#return').hidden = !state.isBehind;
  find('#explanation').textContent = view.explanation ?? '';
  showLinkPlay(state);
  find('#retry').hidden = opponent.failure === null || state.isBehind;
  find('#gone').hidden = !state.isDeleted;
  showSeat(state, opponent, find('#seat-bottom'), state.bottom);
  showSeat(state, opponent, find('#seat-top'), other(state.bottom));
  find('#fen', HTMLInputElement).value = view.fen;
  find('#actions [data-command="draw"] span').textContent = state.latest.claim
    ? 'Claim draw'
    : 'Draw';
  find('#mode-play').ariaPressed = String(playing);
  find('#mode-analyse').ariaPressed = String(!playing);
  document.body.dataset.mode = playing ? 'play' : 'analyse';
  const players = `${nameOf(game.tags, 'white')} – ${nameOf(game.tags, 'black')}`;
  const named = tag(game.tags, 'White') || tag(game.tags, 'Black');
  document.title = joinParts(named && players, view.title, 'Heterodox');
}
