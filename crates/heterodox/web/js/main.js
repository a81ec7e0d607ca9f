// Puts the page together.

import { fragment, lookUp, wireAddress } from './address.js';
import { Analysis } from './analysis.js';
import { Annotator } from './annotator.js';
import * as api from './api.js';
import { Board } from './board.js';
import { Conduct } from './conduct.js';
import { editing, stepping, wireControls } from './controls.js';
import { Details } from './details.js';
import { wireDialogs } from './dialogs.js';
import { find } from './dom.js';
import { Editor } from './editor.js';
import { newSheet } from './game.js';
import { showGuide } from './guide.js';
import { followLink, isLink } from './links.js';
import { MoveList } from './movelist.js';
import { Mover } from './mover.js';
import { report } from './notice.js';
import { Opener } from './opener.js';
import { Opponent } from './opponent.js';
import { loadPieces } from './pieces.js';
import { savePgn } from './saving.js';
import { Setup } from './setup.js';
import { Share } from './share.js';
import { Shelf } from './shelf.js';
import { showStatus } from './status.js';
import * as library from './library.js';
import * as release1 from './release1.js';
import { Table } from './table.js';
import { wireTheme } from './theme.js';

/** @type {unknown} Told once the page is ready. */
let trouble = null;
const putOff = (/** @type {unknown} */ error) => void (trouble ??= error);

/** @param {string | undefined} id */
async function tableOf(id) {
  if (!id) return undefined;
  const { kept, bookmark } = await lookUp(id);
  return Table.of(kept, bookmark);
}

wireTheme();
wireDialogs();
const [catalogue] = await Promise.all([
  api.catalogue(),
  loadPieces(),
  release1.keepUp().catch(putOff),
]);
const blank = newSheet({ variant: 'progressive', fen: null, seats: { engine: null } });
const asked = fragment();
const table =
  (await tableOf(isLink(asked) ? undefined : asked).catch(putOff)) ??
  (await tableOf((await library.list())[0]?.id).catch(putOff)) ??
  (await Table.of(library.label(blank)));

const board = new Board(table.view);
const setup = new Setup(table, catalogue);
const opener = new Opener(table, catalogue);
const shelf = new Shelf(table, catalogue);
const editor = new Editor(table, catalogue, (position) => setup.open(position));
const annotator = new Annotator(table);
const details = new Details(table);
const share = new Share(table);
const conduct = new Conduct(table, board);
const opponent = new Opponent(table);
new Mover(table, board);
new MoveList(table);
new Analysis(table, board);
wireAddress(table);

const playOn = () => setup.open(table.view);
wireControls(table, {
  ...stepping(table),
  ...editing(table),
  new: { run: () => setup.open() },
  open: { run: () => opener.open() },
  'set-up': { run: () => editor.open() },
  games: { run: () => shelf.open() },
  play: { run: () => (table.game.seats ? table.enter('play') : playOn()) },
  analyse: { run: () => table.enter('analyse') },
  'play-on': { run: playOn, can: () => !table.view.ending },
  'take-back': {
    run: () => table.takeBack(),
    can: () => table.game.lastOwnMove() ?? (table.game.ending && !table.latest.ending),
  },
  hint: { run: () => conduct.hint(), can: () => !table.closed },
  draw: { run: () => conduct.draw(), can: () => table.underWay && !table.enginesTurn },
  resign: { run: () => conduct.resign(), can: () => table.underWay },
  retry: { run: () => opponent.restart() },
  comment: { run: () => table.playing || annotator.open(), keys: ['c'] },
  details: { run: () => details.open() },
  share: { run: () => share.open() },
  save: { run: () => savePgn(table) },
  restore: { run: () => table.restore() },
  rules: { run: () => find('#guide').scrollIntoView() },
  key: { run: () => find('#key').scrollIntoView({ block: 'nearest' }) },
});

opponent.addEventListener('change', () => showStatus(table, opponent));
table.watch(() => {
  showStatus(table, opponent);
  showGuide(table, catalogue);
});

function followLibrary() {
  find('#unsaved').hidden = !library.hasUnsaved();
  table.catchUp().catch(report);
}
library.watch(followLibrary);
followLibrary();
addEventListener('beforeunload', (event) => library.hasUnsaved() && event.preventDefault());

document.body.classList.add('ready');
if (isLink(asked)) await followLink(table, asked).catch(putOff);
if (trouble) report(trouble);
else if (table.kept.stamp === null) setup.open();
