// Puts the page together.

import * as api from './backend/api.js';
import { connection } from './backend/connection.js';
import { newGameData } from './store/game.js';
import * as library from './store/library.js';
import { lookUp } from './store/lookup.js';
import { Opponent } from './store/opponent.js';
import * as release1 from './store/release1.js';
import { State } from './store/state.js';
import { Analysis } from './board/analysis.js';
import { editing, stepping, wireControls } from './board/controls.js';
import { find } from './board/dom.js';
import { showGuide } from './board/guide.js';
import { BoardInput } from './board/input.js';
import { MoveList } from './board/movelist.js';
import { report } from './board/notice.js';
import { loadPieces } from './board/pieces.js';
import { Board } from './board/render.js';
import { showStatus } from './board/status.js';
import { wireTheme } from './board/theme.js';
import { PlayerActions } from './dialogs/actions.js';
import { CommentDialog } from './dialogs/comment.js';
import { Details } from './dialogs/details.js';
import { wireDialogs } from './dialogs/dialog.js';
import { Editor } from './dialogs/editor.js';
import { followLink, isLink } from './dialogs/follow.js';
import { GamesDialog } from './dialogs/games.js';
import { NewGameDialog } from './dialogs/new-game.js';
import { OpenDialog } from './dialogs/open.js';
import { savePgn } from './dialogs/save.js';
import { Share } from './dialogs/share.js';
import { fragment, wireAddress } from './address.js';

/** @type {unknown} Told once the page is ready. */
let trouble = null;
const putOff = (/** @type {unknown} */ error) => void (trouble ??= error);

/** @param {string | undefined} id */
async function stateOf(id) {
  if (!id) return undefined;
  const { kept, bookmark } = await lookUp(id);
  return State.of(kept, bookmark);
}

connection.addEventListener('change', () => {
  find('#offline').textContent = connection.problem;
  find('#offline').hidden = !connection.problem;
});
wireTheme();
wireDialogs();
const [catalogue] = await Promise.all([
  api.catalogue(),
  loadPieces(),
  release1.keepUp().catch(putOff),
]);
const blank = newGameData({ variant: 'progressive', fen: null, seats: { engine: null } });
const asked = fragment();
const state =
  (await stateOf(isLink(asked) ? undefined : asked).catch(putOff)) ??
  (await stateOf((await library.list())[0]?.id).catch(putOff)) ??
  (await State.of(library.label(blank)));

const board = new Board(state.view);
const setup = new NewGameDialog(state, catalogue);
const opener = new OpenDialog(state, catalogue);
const shelf = new GamesDialog(state, catalogue);
const editor = new Editor(state, catalogue, (position) => setup.open(position));
const annotator = new CommentDialog(state);
const details = new Details(state);
const share = new Share(state);
const conduct = new PlayerActions(state, board);
const opponent = new Opponent(state);
new BoardInput(state, board);
new MoveList(state);
new Analysis(state, board);
wireAddress(state);

const playOn = () => setup.open(state.view);
wireControls(state, {
  ...stepping(state),
  ...editing(state),
  new: { run: () => setup.open() },
  open: { run: () => opener.open() },
  'set-up': { run: () => editor.open() },
  games: { run: () => shelf.open() },
  play: { run: () => (state.game.seats ? state.enter('play') : playOn()) },
  analyse: { run: () => state.enter('analyse') },
  'play-on': { run: playOn, can: () => !state.view.ending },
  'take-back': {
    run: () => state.takeBack(),
    can: () => state.game.lastOwnMove() ?? (state.game.ending && !state.latest.ending),
  },
  hint: { run: () => conduct.hint(), can: () => !state.whyLocked },
  draw: { run: () => conduct.draw(), can: () => state.inProgress && !state.enginesTurn },
  resign: { run: () => conduct.resign(), can: () => state.inProgress },
  retry: { run: () => opponent.restart() },
  comment: { run: () => state.playing || annotator.open(), keys: ['c'] },
  details: { run: () => details.open() },
  share: { run: () => share.open() },
  save: { run: () => savePgn(state) },
  restore: { run: () => state.restore() },
  rules: { run: () => find('#guide').scrollIntoView() },
  key: { run: () => find('#key').scrollIntoView({ block: 'nearest' }) },
});

opponent.addEventListener('change', () => showStatus(state, opponent));
state.watch(() => {
  showStatus(state, opponent);
  showGuide(state, catalogue);
});

function followLibrary() {
  find('#unsaved').hidden = !library.hasUnsaved();
  state.catchUp().catch(report);
}
library.watch(followLibrary);
followLibrary();
addEventListener('beforeunload', (event) => library.hasUnsaved() && event.preventDefault());

document.body.classList.add('ready');
if (isLink(asked)) await followLink(state, asked).catch(putOff);
if (trouble) report(trouble);
else if (state.kept.stamp === null) setup.open();
