// Who the players are, whose turn it is, and how far a series has got.

/** @import { Colour, Ending, View } from './protocol.js' */
/** @import { Table } from './table.js' */
import { capital, find, html } from './dom.js';
import { nameOf } from './library.js';
import { piece } from './pieces.js';
import { other } from './table.js';

/** A longer series is told in words alone. */
const MOST_PIPS = 24;

/** @type {Record<string, string>} */
const VERDICTS = { '1-0': 'White wins', '0-1': 'Black wins', '1/2-1/2': 'Draw' };

/** @param {string} result */
export const prettyResult = (result) => result.replaceAll('1/2', '½').replace('-', '–');

/** @param {number} count */
export const plies = (count) => `${count} ${count === 1 ? 'ply' : 'plies'}`;

/** @param {Ending} ending */
function ended({ result, reason }) {
  return [`${VERDICTS[result] ?? 'Game over'}, ${prettyResult(result)}`, capital(reason)];
}

/** @param {Table} table */
function underWay({ view, game, open, enginesTurn, playing }) {
  const yours = playing && game.engine && view.player !== game.engine.player;
  const check = view.check ? `${capital(view.side)} is in check` : '';
  if (view.series) {
    const next = `${capital(view.side)} piece next, ${plies(view.series.pliesLeft)} left`;
    const whose = yours ? 'Your' : `${capital(view.player)}’s`;
    return [`${whose} series of ${view.series.number}`, check ? `${next}. Check!` : next];
  }
  const waiting = enginesTurn ? 'The engine is thinking' : '';
  return [yours && open ? 'Your turn' : `${capital(view.side)} to move`, check || waiting];
}

/**
 * A pip for each ply of the series, in the colour that it moves.
 * @param {View} view
 */
function pips({ series, side }) {
  if (!series || series.number > MOST_PIPS) return [];
  const played = series.number - series.pliesLeft;
  return Array.from({ length: series.number }, (_, ply) => {
    const colour = (ply - played) % 2 === 0 ? side : other(side);
    const stage = ply < played ? 'played' : ply === played ? 'next' : '';
    return html('span', { class: `pip ${colour} ${stage}` });
  });
}

/**
 * @param {Table} table
 * @param {HTMLElement} seat
 * @param {Colour} player
 */
function showSeat({ game, view, ending, enginesTurn }, seat, player) {
  const name = nameOf(game.record, player);
  const thinking = enginesTurn && game.engine?.player === player;
  seat.classList.toggle('active', !ending && view.player === player);
  seat.replaceChildren(
    html('span', { class: `pip ${player}`, title: capital(player) }),
    html('span', { class: 'name' }, name),
    ...(thinking ? [html('span', { class: 'spinner', title: 'Thinking' })] : []),
  );
}

/** @param {Table} table */
export function showStatus(table) {
  const { view, ending, game } = table;
  const [headline = '', detail = ''] = ending ? ended(ending) : underWay(table);
  find('#headline').textContent = headline;
  find('#detail').textContent = detail;
  find('#spoken').textContent = `${view.last?.san ?? ''} ${headline}. ${detail}`;
  const winner = ending?.result === '0-1' ? 'black' : 'white';
  find('#emblem').replaceChildren(piece(ending ? winner : view.player, 'K'));
  find('#series').replaceChildren(...(ending ? [] : pips(view)));
  showSeat(table, find('#seat-bottom'), game.bottom);
  showSeat(table, find('#seat-top'), other(game.bottom));
  find('#fen', HTMLInputElement).value = view.fen;
  document.body.dataset.mode = game.mode;
  document.title = `${view.title} · Heterodox`;
}
