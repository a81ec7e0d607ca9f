// Who the players are, whose turn it is, and how far a series has got.

/** @import { Opponent } from './opponent.js' */
/** @import { Colour, Ending } from './protocol.js' */
/** @import { Table } from './table.js' */
import { capital, find, html } from './dom.js';
import { other } from './game.js';
import { piece } from './pieces.js';
import { counted, dotted, nameOf, numbered, prettyResult, tag } from './words.js';

/** A longer series is told in words alone. */
const MOST_STEPS = 24;

/** @type {Record<string, string>} */
const VERDICTS = { '1-0': 'White wins', '0-1': 'Black wins', '1/2-1/2': 'Draw' };

/**
 * @param {Table} table
 * @param {Ending} ending
 */
function ended({ game, cursor }, { result, reason }) {
  const verdict = VERDICTS[result] ?? 'Game over';
  if (game.lastPlayed && cursor !== game.lastPlayed)
    return [`${verdict} in this line`, capital(reason)];
  return [`${verdict}, ${prettyResult(result)}`, capital(reason)];
}

/** @param {Table} table */
function underWay({ view, game, enginesTurn, playing }) {
  const yours = playing && game.opponent && view.player !== game.opponent;
  const check = view.check ? `${capital(view.side)} is in check` : '';
  if (view.series) {
    const left = `${counted(view.series.pliesLeft, 'move')} left`;
    const next = view.alternating ? `${capital(view.side)} piece next, ${left}` : left;
    const whose = yours ? 'Your' : `${capital(view.player)}’s`;
    return [`${whose} series of ${view.series.number}`, check ? `${next}. Check!` : next];
  }
  const waiting = enginesTurn ? 'The engine is thinking' : '';
  return [yours ? 'Your turn' : `${capital(view.side)} to move`, check || waiting];
}

/**
 * @param {Table} table
 * @param {Opponent} opponent
 */
function words(table, { failure }) {
  const { ply } = table.cursor;
  if (table.behind) return ['An earlier position', ply ? `After ${numbered(ply)}` : 'The start'];
  if (table.ending) return ended(table, table.ending);
  return failure === null ? underWay(table) : ['The engine could not move', capital(failure)];
}

/**
 * A bar with a step for each move of the series.
 * @param {Table} table
 */
function steps({ view: { series }, ending, behind }) {
  if (!series || series.number > MOST_STEPS || ending || behind) return [];
  const made = series.number - series.pliesLeft;
  return Array.from({ length: series.number }, (_, step) =>
    html('span', { class: step < made ? 'made' : step === made && 'next' }),
  );
}

/**
 * @param {Table} table
 * @param {Opponent} opponent
 * @param {HTMLElement} seat
 * @param {Colour} player
 */
function showSeat({ game, view, ending, enginesTurn }, { failure }, seat, player) {
  const thinking = enginesTurn && failure === null && game.seats?.engine?.player === player;
  const rating = tag(game.tags, `${player}Elo`);
  seat.classList.toggle('active', !ending && view.player === player);
  seat.replaceChildren(
    html('span', { class: `pip ${player}`, title: capital(player) }),
    html('span', { class: 'name' }, nameOf(game.tags, player)),
    ...(rating ? [html('small', {}, rating)] : []),
    ...(thinking ? [html('span', { class: 'spinner', title: 'Thinking' })] : []),
  );
}

/**
 * @param {Table} table
 * @param {Opponent} opponent
 */
export function showStatus(table, opponent) {
  const { view, ending, game, playing } = table;
  const [headline = '', detail = ''] = words(table, opponent);
  find('#headline').textContent = headline;
  find('#detail').textContent = detail;
  find('#spoken').textContent = `${view.last?.san ?? ''} ${headline}. ${detail}`;
  const winner = ending?.result === '0-1' ? 'black' : 'white';
  find('#emblem').replaceChildren(piece(ending ? winner : view.player, 'K'));
  find('#series').replaceChildren(...steps(table));
  find('#return').hidden = !table.behind;
  const isToSend = playing && game.seats?.remote && (table.remotesTurn || game.ending);
  find('#send').hidden = !isToSend || table.behind;
  find('#retry').hidden = opponent.failure === null || table.behind;
  find('#gone').hidden = !table.gone;
  showSeat(table, opponent, find('#seat-bottom'), table.bottom);
  showSeat(table, opponent, find('#seat-top'), other(table.bottom));
  find('#fen', HTMLInputElement).value = view.fen;
  find('[data-command="draw"] span').textContent = table.latest.claim ? 'Claim draw' : 'Draw';
  find('#mode-play').ariaPressed = String(playing);
  find('#mode-analyse').ariaPressed = String(!playing);
  document.body.dataset.mode = playing ? 'play' : 'analyse';
  const players = `${nameOf(game.tags, 'white')} – ${nameOf(game.tags, 'black')}`;
  const named = tag(game.tags, 'White') || tag(game.tags, 'Black');
  document.title = dotted(named && players, view.title, 'Heterodox');
}
