// Puts the page together.

import { Analysis } from './analysis.js';
import * as api from './api.js';
import { Board } from './board.js';
import { wireControls } from './controls.js';
import { find } from './dom.js';
import { showGuide } from './guide.js';
import * as library from './library.js';
import { analyse, resume } from './modes.js';
import { MoveList } from './movelist.js';
import { Mover } from './mover.js';
import { report } from './notice.js';
import { Opener } from './opener.js';
import { seatOpponent } from './opponent.js';
import { loadPieces } from './pieces.js';
import { Setup } from './setup.js';
import { openShelf } from './shelf.js';
import { showStatus } from './status.js';
import { Table } from './table.js';
import { wireTheme } from './theme.js';

const gameInAddress = () => library.load(location.hash.slice(1));

wireTheme();
const [catalogue] = await Promise.all([api.catalogue(), loadPieces()]);
const kept = gameInAddress() ?? library.list()[0];
const blank = () => Table.of(library.create('play', { variant: 'progressive' }));
/** @type {unknown} */
let unreadable = null;
const table = await (kept ? Table.of(kept) : blank()).catch((error) => {
  unreadable = error;
  return blank();
});
history.replaceState(null, '', `#${table.game.id}`);

const board = new Board(table.view);
const setup = new Setup(table, catalogue);
const opener = new Opener(table, catalogue);
new Mover(table, board);
new MoveList(table);
new Analysis(table, board);
wireControls(table, board);
seatOpponent(table);
table.watch(() => {
  showStatus(table);
  showGuide(table.view);
  find('#mode-play').ariaPressed = String(table.playing);
  find('#mode-analyse').ariaPressed = String(!table.playing);
});

const playFromHere = () => setup.open(table.view);
find('#new-game').addEventListener('click', () => setup.open());
find('#open').addEventListener('click', () => opener.open());
find('#games').addEventListener('click', () => openShelf(table));
find('#mode-play').addEventListener('click', () => resume(table, playFromHere).catch(report));
find('#mode-analyse').addEventListener('click', () => analyse(table).catch(report));
find('#play-from-here').addEventListener('click', playFromHere);
for (const closer of document.querySelectorAll('dialog .close')) {
  closer.addEventListener('click', () => closer.closest('dialog')?.close());
}

function reopen() {
  const game = gameInAddress();
  if (game) table.load(game, { keep: false }).catch(report);
}
addEventListener('popstate', reopen);
// Another tab has the same game. Following it means that neither saves over the other's moves.
addEventListener('storage', ({ key }) => key === library.keyOf(table.game.id) && reopen());

document.body.classList.add('ready');
if (unreadable) report(unreadable);
if (!kept) setup.open();
