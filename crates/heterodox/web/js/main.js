// Puts the page together.

import * as api from './backend/api.js';
import { connection } from './backend/connection.js';
import * as definitions from './store/definitions.js';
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
import { PuzzlePanel } from './board/puzzle.js';
import { Board } from './board/render.js';
import { Review } from './board/review.js';
import { showStatus } from './board/status.js';
import { wireTheme } from './board/theme.js';
import { PlayerActions } from './dialogs/actions.js';
import { CommentDialog } from './dialogs/comment.js';
import { DefinitionDialog } from './dialogs/definition.js';
import { DetailsDialog } from './dialogs/details.js';
import { guardDoubleClicks } from './dialogs/dialog.js';
import { Editor } from './dialogs/editor.js';
import { followLink } from './dialogs/follow.js';
import { GamesDialog } from './dialogs/games.js';
import { NewGameDialog } from './dialogs/new-game.js';
import { OpenDialog } from './dialogs/open.js';
import { PuzzlesDialog } from './dialogs/puzzles.js';
import { savePgn } from './dialogs/save.js';
import { ShareDialog } from './dialogs/share.js';
import { fragment, isAtLink, wireAddress } from './address.js';

/** @type {unknown} The first failure in loading, which is reported once the page is ready. */
let firstError = null;
const reportLater = (/** @type {unknown} */ error) => void (firstError ??= error);

/** @param {string | undefined} id */
async function stateOf(id) {
  if (!id) return undefined;
  const { stored, bookmark } = await lookUp(id);
  return State.of(stored, bookmark);
}

connection.addEventListener('change', () => {
  find('#offline').textContent = connection.problem;
  find('#offline').hidden = !connection.problem;
});
wireTheme();
guardDoubleClicks();
const [catalogue] = await Promise.all([
  api.catalogue(),
  loadPieces(),
  release1.migrate().catch(reportLater),
]);
const blank = newGameData({ variant: 'progressive', fen: null, seats: { engine: null } });
const link = isAtLink() ? new Blob([fragment()]) : null;
const state =
  (await stateOf(link ? undefined : fragment()).catch(reportLater)) ??
  (await stateOf((await library.list())[0]?.id).catch(reportLater)) ??
  (await State.of(library.create(blank)));

const board = new Board(state.view);
/** @type {NewGameDialog} */
const newGame = new NewGameDialog(state, catalogue, (source) =>
  definition.open(source).catch(report),
);
const definition = new DefinitionDialog(catalogue, (rules, onStart) =>
  newGame.open(rules, onStart),
);
const openText = new OpenDialog(state, catalogue);
const games = new GamesDialog(state, catalogue);
const editor = new Editor(state, catalogue, (position, onStart) => newGame.open(position, onStart));
const puzzles = new PuzzlesDialog(state, catalogue, new PuzzlePanel(state));
const comment = new CommentDialog(state);
const details = new DetailsDialog(state);
const share = new ShareDialog(state);
const actions = new PlayerActions(state, board);
const opponent = new Opponent(state);
new BoardInput(state, board);
new MoveList(state);
new Analysis(state, board);
new Review(state);
wireAddress(state);

const playOn = () => newGame.open(state.view);
wireControls(state, {
  ...stepping(state),
  ...editing(state),
  new: { run: () => newGame.open() },
  open: { run: () => openText.open() },
  'set-up': { run: () => editor.open() },
  puzzles: { run: () => puzzles.open() },
  games: { run: () => games.open() },
  play: { run: () => (state.game.seats ? state.enter('play') : playOn()) },
  analyse: { run: () => state.enter('analyse') },
  'play-on': { run: playOn, can: () => !state.view.ending },
  'take-back': {
    run: () => state.takeBack(),
    can: () => state.nextTakeBack,
  },
  hint: { run: () => actions.hint(), can: () => !state.whyLocked },
  draw: {
    run: () => actions.draw(),
    can: () =>
      state.inProgress && !state.enginesTurn && (!state.game.hasOffered || state.latest.claim),
  },
  'decline-draw': { run: () => actions.declineDraw() },
  'change-sides': { run: () => actions.changeSides() },
  resign: { run: () => actions.resign(), can: () => state.inProgress },
  retry: { run: () => opponent.restart() },
  comment: { run: () => state.playing || comment.open(), keys: ['c'] },
  details: { run: () => details.open() },
  share: { run: () => share.open() },
  save: { run: () => savePgn(state) },
  'retry-storage': { run: () => library.retry() },
  restore: { run: () => state.restore() },
  rules: { run: () => find('#guide').scrollIntoView() },
  definition: { run: () => definition.open(state.view.variant) },
  key: { run: () => find('#key').scrollIntoView({ block: 'nearest' }) },
});

opponent.addEventListener('change', () => showStatus(state, opponent));
state.watch(() => {
  showStatus(state, opponent);
  showGuide(state, catalogue);
});

function followLibrary() {
  find('#unsaved').hidden = !library.problem();
  find('#unsaved span').textContent = library.problem();
  state.catchUp().catch(report);
}
library.watch(followLibrary);
followLibrary();
addEventListener('beforeunload', (event) => {
  if (library.hasUnsaved() || definitions.hasUnsaved()) event.preventDefault();
});

document.body.classList.add('ready');
if (link) await followLink(state, link).catch(reportLater);
if (firstError) report(firstError);
else if (state.stored.stamp === null && !library.problem()) newGame.open();
