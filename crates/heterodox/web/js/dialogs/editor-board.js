// The board and the palette on which a position is set up, by clicks, drags, taps and keys.

/** @import { Colour, Kind, Square } from '../backend/protocol.js' */
/** @import { Draft, Figure } from './draft.js' */
import { capitalise } from '../store/format.js';
import { button, find, html, icon } from '../board/dom.js';
import { Grid } from '../board/grid.js';
import { ARROW_KEYS } from '../board/input.js';
import { piece } from '../board/pieces.js';

/** @typedef {Figure | 'move' | 'erase' | 'road'} Tool */

/** @param {Figure} figure */
const nameOf = ({ side, name }) => `${capitalise(side)} ${name}`;

export class EditorBoard {
  #board = find('#editor-board');
  #joining = find('#editor-crowds', HTMLInputElement);
  #changed;
  /** @type {Draft | null} */
  #draft = null;
  #grid = new Grid(0, 'white');
  /** @type {Map<Square, HTMLElement>} */
  #cells = new Map();
  /** @type {Map<Tool, HTMLElement>} */
  #tools = new Map();
  /** @type {Tool} */
  #tool = 'move';
  /** @type {Square | null} The square whose units are to be moved. */
  #picked = null;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    this.#board.addEventListener('keydown', (event) => this.#onKey(event));
  }

  /**
   * @param {Draft} draft
   * @param {Kind[]} kinds
   * @param {Colour} bottom
   */
  show(draft, kinds, bottom) {
    this.#draft = draft;
    this.#grid = new Grid(draft.size, bottom);
    const squares = this.#grid.rows().flat();
    this.#cells = new Map(
      squares.map((square, index) => [square, this.#cell(square, index === 0)]),
    );
    this.#board.style.setProperty('--size', String(draft.size));
    this.#board.replaceChildren(...this.#cells.values());
    this.#tools.clear();
    for (const side of /** @type {const} */ (['white', 'black'])) {
      const figures = kinds.map((kind) => ({ side, ...kind }));
      const tools = figures.map((figure) =>
        this.#toolButton(figure, nameOf(figure), piece(side, figure.letter)),
      );
      find(`#palette-${side}`).replaceChildren(...tools);
    }
    find('#palette-tools').replaceChildren(
      this.#toolButton('move', 'Move', icon('move'), 'Move'),
      this.#toolButton('erase', 'Remove', icon('delete'), 'Remove'),
      ...(draft.road
        ? [this.#toolButton('road', 'Road', html('span', { class: 'brick' }), 'Road')]
        : []),
    );
    this.#take('move');
  }

  draw() {
    for (const [square, cell] of this.#cells) {
      const figures = this.#draft?.on(square) ?? [];
      const road = this.#draft?.road?.has(square) ?? false;
      cell.classList.toggle('road', road);
      cell.classList.toggle('picked', square === this.#picked);
      cell.ariaLabel = [square, ...figures.map(nameOf), ...(road ? ['Road'] : [])].join(', ');
      const crowd = html(
        'span',
        { class: 'figures' },
        ...figures.map(({ side, letter }) => piece(side, letter)),
      );
      crowd.style.setProperty('--across', String(Math.ceil(Math.sqrt(figures.length)) || 1));
      cell.lastChild?.replaceWith(crowd);
    }
  }

  /**
   * @param {Square} square
   * @param {boolean} isTabStop
   */
  #cell(square, isTabStop) {
    const { x, y } = this.#grid.corner(square);
    const shade = Grid.isDark(square) ? 'dark' : 'light';
    const cell = button(
      { class: `square ${shade}`, 'data-place': square, tabindex: isTabStop ? 0 : -1 },
      () => this.#apply(square),
      y === this.#grid.size - 1 && html('span', { class: 'file' }, square.charAt(0)),
      x === 0 && html('span', { class: 'rank' }, square.slice(1)),
      html('span'),
    );
    cell.addEventListener('pointerdown', (event) => {
      this.#drag(event, cell.lastElementChild, (to) => this.#move(square, to));
    });
    cell.addEventListener('contextmenu', (event) => {
      event.preventDefault();
      this.#edit((draft) => draft.set(square, draft.on(square).slice(0, -1)));
    });
    return cell;
  }

  /**
   * @param {Tool} tool
   * @param {string} name
   * @param {(Node | string)[]} face
   */
  #toolButton(tool, name, ...face) {
    const attributes = {
      class: typeof tool === 'string' ? 'button' : 'kind',
      title: name,
      'aria-label': name,
    };
    const control = button(attributes, () => this.#take(tool), ...face);
    if (typeof tool !== 'string') {
      control.addEventListener('pointerdown', (event) => {
        const drop = (/** @type {Square | null} */ to) =>
          to && this.#edit((draft) => draft.put(to, [tool], this.#joining.checked));
        this.#drag(event, control.firstElementChild, drop);
      });
    }
    this.#tools.set(tool, control);
    return control;
  }

  /** @param {Tool} tool */
  #take(tool) {
    this.#tool = tool;
    this.#picked = null;
    for (const [other, control] of this.#tools) control.ariaPressed = String(other === tool);
    this.draw();
  }

  /**
   * Carries a picture with the pointer. A press that ends on the element where it began is a click.
   * @param {PointerEvent} press
   * @param {Element | null} picture
   * @param {(square: Square | null) => unknown} drop
   */
  #drag(press, picture, drop) {
    const { currentTarget: source } = press;
    if (press.button !== 0 || !(source instanceof Element)) return;
    if (!(picture instanceof HTMLElement || picture instanceof SVGElement)) return;
    const done = new AbortController();
    const { signal } = done;
    signal.onabort = () => {
      picture.style.translate = '';
      picture.classList.remove('held');
    };
    const carry = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      picture.classList.add('held');
      picture.style.translate = `${clientX - press.clientX}px ${clientY - press.clientY}px`;
    };
    const release = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      done.abort();
      const under = document.elementFromPoint(clientX, clientY);
      if (!source.contains(under))
        drop(under?.closest('[data-place]')?.getAttribute('data-place') ?? null);
    };
    addEventListener('pointermove', carry, { signal });
    addEventListener('pointerup', release, { signal });
    addEventListener('pointercancel', () => done.abort(), { signal });
  }

  /** @param {Square} square */
  #apply(square) {
    const tool = this.#tool;
    if (tool === 'move' && this.#picked) return this.#move(this.#picked, square);
    this.#edit((draft) => {
      const there = draft.on(square);
      if (tool === 'move') this.#picked = there.length > 0 ? square : null;
      else if (tool === 'erase') draft.set(square, there.slice(0, -1));
      else if (tool === 'road') draft.road?.[draft.road.has(square) ? 'delete' : 'add'](square);
      else if (!this.#joining.checked && there.map(nameOf).join() === nameOf(tool))
        draft.set(square, []);
      else draft.put(square, [tool], this.#joining.checked);
    });
  }

  /**
   * Moves a square's units, or its piece of the Road if it has none.
   * @param {Square} from
   * @param {Square | null} to None for off the board.
   */
  #move(from, to) {
    this.#picked = null;
    this.#edit((draft) => {
      const figures = draft.on(from);
      if (from === to) return;
      if (figures.length > 0) {
        draft.set(from, []);
        if (to) draft.put(to, figures, this.#joining.checked);
      } else if (to && !draft.road?.has(to) && draft.road?.delete(from)) {
        draft.road.add(to);
      }
    });
  }

  /** @param {(draft: Draft) => unknown} change */
  #edit(change) {
    if (this.#draft) change(this.#draft);
    this.draw();
    this.#changed();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const cell = event.target;
    const step = ARROW_KEYS[event.key];
    if (!step || !(cell instanceof HTMLElement) || !cell.dataset.place) return;
    const { x, y } = this.#grid.corner(cell.dataset.place);
    const next =
      this.#cells.get(this.#grid.squareAt({ x: x + step.x, y: y + step.y }) ?? '') ?? cell;
    cell.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
    event.preventDefault();
  }
}
