// The dialog that sets up a position. The backend makes every change to the draft, and judges it.

/** @import { Catalogue, Draft, DraftEdit, DraftView, GameRecord } from '../backend/protocol.js' */
/** @import { State } from '../store/state.js' */
import * as api from '../backend/api.js';
import { isAbort, reason } from '../backend/errors.js';
import { findOrCreate } from '../store/records.js';
import { recall, remember } from '../store/tab.js';
import { titlesOf } from '../store/variants.js';
import { find } from '../board/dom.js';
import { sentence } from '../board/notice.js';
import { FormDialog } from './dialog.js';
import { EditorBoard } from './editor-board.js';
import { EditorFields } from './editor-fields.js';
import { EditorSolver } from './editor-solver.js';
import { RulesField } from './rules-field.js';

/** @param {DraftView} view */
const sizeOf = ({ files, ranks }) => `${files}x${ranks}`;

export class Editor {
  #state;
  #catalogue;
  #rules;
  #dialog = new FormDialog('#editor', (signal) => this.#analyse(signal));
  #board = new EditorBoard((edit) => this.#edit(edit));
  #fields = new EditorFields((edit) => this.#edit(edit));
  #solver = new EditorSolver(
    this.#dialog,
    () => this.#diagram(),
    (study, signal) => this.#study(study, signal),
  );
  /** @type {Draft} */
  #draft = { variant: '', fen: '' };
  /** @type {DraftView | null} */
  #view = null;
  /** @type {Draft | null} The draft, from its first edit until it is used or cancelled. */
  #unfinished = recall('draft');
  /** @type {Map<string, Draft>} The last draft on each size of board, for a return to that size. */
  #bySize = new Map();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  /** Esc keeps the draft, so only Cancel drops the edits that are on their way. */
  #untilFinished = new AbortController();

  /**
   * @param {State} state
   * @param {Catalogue} catalogue
   * @param {(position: Draft, onStart: () => void) => void} play Offers a game from a position.
   */
  constructor(state, catalogue, play) {
    this.#state = state;
    this.#catalogue = catalogue;
    this.#rules = new RulesField(find('#editor .rules'), catalogue);
    find('#editor .rules').addEventListener('input', () => this.#changeRules(this.#rules.variant));
    find('#editor-play').addEventListener('click', () =>
      this.#dialog.attempt(async () => {
        const position = await this.#position();
        if (position) play(position, () => this.#finish());
      }),
    );
    find('#editor .close').addEventListener('click', () => this.#finish());
    find('#editor-start').addEventListener('click', () => this.#edit({ type: 'start' }));
    find('#editor-clear').addEventListener('click', () => this.#edit({ type: 'clear' }));
    find('#editor-current').addEventListener('click', () => this.#begin(false));
  }

  open() {
    this.#dialog.open();
    this.#begin(true);
  }

  /** @param {boolean} resumes Whether an unfinished draft comes before the position on the board. */
  #begin(resumes) {
    this.#request(async (signal) => {
      if (!resumes) this.#setUnfinished(null);
      const { variant, fen } = this.#unfinished ?? this.#state.view;
      this.#rules.variant = variant;
      return api.draft({ variant, fen }, null, signal);
    });
  }

  /** @param {Draft | null} draft */
  #setUnfinished(draft) {
    this.#unfinished = draft;
    remember('draft', draft);
  }

  #finish() {
    this.#untilFinished.abort();
    this.#untilFinished = new AbortController();
    this.#setUnfinished(null);
    this.#bySize.clear();
    this.#dialog.close();
  }

  /** @param {DraftEdit} edit */
  #edit(edit) {
    this.#request(async (signal) => {
      const view = await api.draft(this.#draft, edit, signal);
      this.#setUnfinished(view.draft);
      return view;
    });
  }

  /** @param {string} variant */
  #changeRules(variant) {
    /** @type {DraftEdit} */
    const edit = { type: 'rules', variant };
    this.#request(async (signal) => {
      const size = this.#view && sizeOf(this.#view);
      if (size) this.#bySize.set(size, this.#draft);
      let view = await api.draft(this.#draft, edit, signal);
      const earlier = sizeOf(view) !== size && this.#bySize.get(sizeOf(view));
      if (earlier) view = await api.draft(earlier, edit, signal);
      if (this.#unfinished) this.#setUnfinished(view.draft);
      return view;
    });
  }

  /**
   * Requests go one at a time, since each starts from the draft that the one before has made.
   * @param {(signal: AbortSignal) => Promise<DraftView>} request
   */
  #request(request) {
    const { signal } = this.#untilFinished;
    const run = async () => {
      let refusal = '';
      try {
        signal.throwIfAborted();
        this.#view = await request(signal);
        this.#draft = this.#view.draft;
      } catch (error) {
        if (!isAbort(error)) refusal = reason(error);
      }
      // Showing an earlier answer would undo what has been typed or ticked since.
      this.#waiting -= 1;
      if (this.#view && this.#waiting === 0) this.#show(this.#view, refusal);
    };
    this.#solver.clear();
    this.#waiting += 1;
    this.#queue = this.#queue.then(run);
  }

  /**
   * @param {DraftView} view
   * @param {string} refusal Why the last edit was not made, if it was not.
   */
  #show(view, refusal) {
    const { draft, status, isValid } = view;
    find('#editor-rules').textContent = titlesOf(this.#catalogue, draft.variant).join(', ');
    this.#board.show(view, this.#state.bottom);
    this.#fields.show(view);
    const verdict = find('#editor-verdict');
    verdict.textContent = refusal ? `Not done: ${refusal}.` : sentence(status);
    verdict.classList.toggle('fault', !isValid || refusal !== '');
  }

  /** @returns {Promise<Draft | null>} None if it is not valid. The reason is on show already. */
  async #position() {
    const { signal } = this.#dialog;
    await this.#queue;
    signal.throwIfAborted();
    if (this.#view?.isValid) return { variant: this.#draft.variant, fen: this.#view.fen };
    find('#editor-verdict').focus();
    return null;
  }

  /** @param {AbortSignal} signal */
  async #analyse(signal) {
    const position = await this.#position();
    if (!position) return;
    await this.#study({ ...position, tags: [], comment: '', entries: [], result: '*' }, signal);
  }

  /** A stipulation may give the move to the other side, so a diagram need not be valid as it stands. */
  async #diagram() {
    await this.#queue;
    return { ...this.#draft, fen: this.#view?.fen ?? this.#draft.fen };
  }

  /**
   * @param {GameRecord} record
   * @param {AbortSignal} signal
   */
  async #study(record, signal) {
    const stored = await findOrCreate(record, signal);
    await this.#state.load(stored, { bookmark: { mode: 'analyse', moves: [] }, signal });
    this.#finish();
  }
}
