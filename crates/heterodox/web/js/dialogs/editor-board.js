// The editor's board and palette. They turn clicks, drags, taps and keys into edits of the draft.

/** @import { Color, DraftEdit, DraftView, Square } from '../backend/protocol.js' */
import { capitalise } from '../store/format.js';
import { equal } from '../store/game.js';
import { button, find, html, icon } from '../board/dom.js';
import { Grid } from '../board/grid.js';
import { flag, piece } from '../board/pieces.js';

/** @typedef {{type: 'move' | 'remove' | 'terrain'} | {type: 'put', letter: string} | {type: 'mark', name: string}} Tool */

/** @param {{side: Color, name: string}} unit */
const describe = ({ side, name }) => `${capitalise(side)} ${name}`;

/**
 * Carries pictures with the pointer. A press that ends on the element where it began is a click.
 * @param {PointerEvent} press
 * @param {(square: Square | null) => unknown} drop
 */
function drag(press, drop) {
  const { currentTarget: source } = press;
  if (press.button !== 0 || !(source instanceof HTMLElement)) return;
  const done = new AbortController();
  const { signal } = done;
  signal.onabort = () => source.classList.remove('dragged');
  const carry = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    source.classList.add('dragged');
    source.style.setProperty('--by', `${clientX - press.clientX}px ${clientY - press.clientY}px`);
  };
  const release = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    const under = document.elementFromPoint(clientX, clientY);
    done.abort();
    if (source.contains(under)) return;
    drop(under?.closest('[data-place]')?.getAttribute('data-place') ?? null);
  };
  addEventListener('pointermove', carry, { signal });
  addEventListener('pointerup', release, { signal });
  addEventListener('pointercancel', () => done.abort(), { signal });
}

export class EditorBoard {
  #element = find('#editor-board');
  #joins = find('#editor-crowds', HTMLInputElement);
  #edit;
  /** @type {DraftView | null} */
  #view = null;
  #grid = new Grid({ files: 0, ranks: 0 }, 'white');
  /** @type {Map<Square, HTMLElement>} */
  #cells = new Map();
  /** @type {Map<Tool, HTMLElement>} */
  #tools = new Map();
  /** @type {Tool} */
  #tool = { type: 'move' };
  /** @type {Square | null} The square that a move starts from. */
  #selected = null;

  /** @param {(edit: DraftEdit) => void} edit */
  constructor(edit) {
    this.#edit = edit;
    this.#element.addEventListener('keydown', (event) => this.#onKey(event));
  }

  /**
   * @param {DraftView} view
   * @param {Color} bottom
   */
  show(view, bottom) {
    const hasOtherRules = view.draft.variant !== this.#view?.draft.variant;
    const grid = new Grid(view, bottom);
    this.#view = view;
    if (!equal(grid, this.#grid)) this.#buildBoard(grid);
    this.#element.classList.toggle('emerald', view.terrain.length > 0);
    if (hasOtherRules) this.#buildPalette(view);
    this.#draw();
  }

  /** @param {Grid} grid */
  #buildBoard(grid) {
    this.#grid = grid;
    const squares = grid.rows().flat();
    this.#cells = new Map(
      squares.map((square, index) => [square, this.#cell(square, index === 0)]),
    );
    grid.shape(this.#element);
    this.#element.replaceChildren(...this.#cells.values());
  }

  /** @param {DraftView} view */
  #buildPalette(view) {
    const { kinds, crowds, movesTerrain, markNames } = view;
    this.#tools.clear();
    for (const side of /** @type {const} */ (['white', 'black'])) {
      const buttons = kinds.map((kind) => {
        const { name, letter, promoted } = kind;
        const own = side === 'white' ? letter : letter.toLowerCase();
        return this.#toolButton(
          { type: 'put', letter: promoted ? `+${own}` : own },
          describe({ side, name }),
          piece(view, side, kind),
        );
      });
      find(`#palette-${side}`).replaceChildren(...buttons);
    }
    /** @type {Tool} */
    const move = { type: 'move' };
    const brick = html('span', { class: 'brick' });
    find('#palette-tools').replaceChildren(
      this.#toolButton(move, 'Move', icon('move'), 'Move'),
      this.#toolButton({ type: 'remove' }, 'Remove', icon('delete'), 'Remove'),
      ...(movesTerrain ? [this.#toolButton({ type: 'terrain' }, 'Road', brick, 'Road')] : []),
      ...markNames.map((name) => this.#toolButton({ type: 'mark', name }, name, name)),
    );
    find('#editor-joining').hidden = !crowds;
    this.#joins.checked = crowds;
    this.#take(move);
  }

  #draw() {
    const view = this.#view;
    if (!view) return;
    const { units, terrain, marks, flags } = view;
    for (const [square, cell] of this.#cells) {
      const here = units.filter((unit) => unit.square === square);
      const own = marks.filter((mark) => mark.square === square);
      const isRoad = terrain.includes(square);
      cell.classList.toggle('road', isRoad);
      cell.classList.toggle('picked', square === this.#selected);
      const words = [
        square,
        ...here.map(describe),
        isRoad && 'Road',
        ...own.map(({ label }) => label),
      ];
      cell.ariaLabel = words.filter(Boolean).join(', ');
      const pieces = here.map((unit) => {
        const [picture, { slot }] = [piece(view, unit.side, unit), unit];
        const [left, top, width] = [slot.x, slot.y, slot.size].map((part) => `${100 * part}%`);
        Object.assign(picture.style, { left, top, width });
        return picture;
      });
      const badges = own.map(({ badge, label }) => html('span', { title: label }, badge));
      const marked = flags.includes(square) ? [flag()] : [];
      cell.querySelector('.contents')?.replaceChildren(...marked, ...pieces);
      cell.querySelector('.badges')?.replaceChildren(...badges);
    }
  }

  /**
   * @param {Square} square
   * @param {boolean} isTabStop
   */
  #cell(square, isTabStop) {
    const shade = Grid.isDark(square) ? 'dark' : 'light';
    const cell = button(
      { class: `square ${shade}`, 'data-place': square, tabindex: isTabStop ? 0 : -1 },
      () => this.#click(square),
      ...this.#grid.coordinates(square),
      html('span', { class: 'contents' }),
      html('span', { class: 'badges' }),
    );
    cell.addEventListener('pointerdown', (event) => drag(event, (to) => this.#move(square, to)));
    cell.addEventListener('contextmenu', (event) => {
      event.preventDefault();
      this.#edit({ type: 'remove', square });
    });
    return cell;
  }

  /**
   * @param {Tool} tool
   * @param {string} name
   * @param {(Node | string)[]} face
   */
  #toolButton(tool, name, ...face) {
    const look = tool.type === 'put' ? 'kind' : 'button';
    const control = button(
      { class: look, title: name, 'aria-label': name },
      () => this.#take(tool),
      ...face,
    );
    if (tool.type === 'put') {
      const drop = (/** @type {Square | null} */ square) =>
        square && this.#edit({ ...tool, square, joins: this.#joins.checked, toggles: false });
      control.addEventListener('pointerdown', (event) => drag(event, drop));
    }
    this.#tools.set(tool, control);
    return control;
  }

  /** @param {Tool} tool */
  #take(tool) {
    this.#tool = tool;
    for (const [other, control] of this.#tools) control.ariaPressed = String(other === tool);
    this.#select(null);
  }

  /** @param {Square | null} square */
  #select(square) {
    this.#selected = square;
    for (const [other, cell] of this.#cells) cell.classList.toggle('picked', other === square);
  }

  /** @param {Square} square */
  #click(square) {
    const [tool, joins] = [this.#tool, this.#joins.checked];
    if (tool.type === 'put') this.#edit({ ...tool, square, joins, toggles: !joins });
    else if (tool.type === 'mark') this.#edit({ ...tool, square });
    else if (tool.type === 'remove') this.#edit({ type: 'remove', square });
    else if (this.#selected && (this.#holds(this.#selected) || !this.#holds(square)))
      this.#move(this.#selected, square);
    else this.#select(square);
  }

  /** @param {Square} square Whether it has anything to move. */
  #holds(square) {
    const { units = [], terrain = [] } = this.#view ?? {};
    return terrain.includes(square) || units.some((unit) => unit.square === square);
  }

  /**
   * @param {Square} from
   * @param {Square | null} to None for off the board.
   */
  #move(from, to) {
    this.#select(null);
    if (from === to) return;
    if (this.#tool.type !== 'terrain')
      this.#edit({ type: 'move', from, to, joins: this.#joins.checked });
    else if (to) this.#edit({ type: 'terrain', from, to });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const cell = event.target;
    if (!(cell instanceof HTMLElement) || !cell.dataset.place) return;
    const next = this.#cells.get(this.#grid.step(cell.dataset.place, event.key) ?? '');
    if (!next) return;
    cell.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
    event.preventDefault();
  }
}
