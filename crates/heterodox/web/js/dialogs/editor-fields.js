// The editor's fields: the side to move, the counters, the game's own settings, and the FEN.

/** @import { DraftEdit, DraftView, Setting } from '../backend/protocol.js' */
import { equal } from '../store/game.js';
import { find, html } from '../board/dom.js';

/**
 * Gives a box its value. If the user is typing there, it takes the value when it loses the focus.
 * @param {HTMLInputElement} box
 * @param {string} value
 */
function showValue(box, value) {
  box.defaultValue = value;
  if (document.activeElement !== box) box.value = value;
}

export class EditorFields {
  #edit;
  #side = find('#editor-side', HTMLSelectElement);
  #fen = find('#editor-fen', HTMLInputElement);
  /** @type {Map<string, HTMLInputElement>} By the setting's name. */
  #inputs = new Map();

  /** @param {(edit: DraftEdit) => void} edit */
  constructor(edit) {
    this.#edit = edit;
    this.#side.addEventListener('input', () =>
      edit({ type: 'side', side: this.#side.value === 'black' ? 'black' : 'white' }),
    );
    this.#fen.addEventListener('input', () => edit({ type: 'fen', text: this.#fen.value }));
    this.#fen.addEventListener('blur', () => (this.#fen.value = this.#fen.defaultValue));
  }

  /** @param {DraftView} view */
  show({ side, fen, settings }) {
    this.#side.value = side;
    showValue(this.#fen, fen);
    const names = settings.map(({ name }) => name);
    if (!equal(names, [...this.#inputs.keys()])) this.#build(settings);
    for (const { name, value, isSwitch, isPossible } of settings) {
      const input = this.#inputs.get(name);
      if (!input) continue;
      if (isSwitch) Object.assign(input, { checked: value > 0, disabled: !isPossible });
      else showValue(input, String(value));
    }
  }

  /** @param {Setting[]} settings */
  #build(settings) {
    this.#inputs.clear();
    const [numbers, switches] = [find('#editor-numbers'), find('#editor-switches')];
    numbers.replaceChildren();
    switches.replaceChildren();
    for (const { name, isSwitch } of settings) {
      const input = isSwitch ? this.#switch(name) : this.#number(name);
      this.#inputs.set(name, input);
      if (isSwitch) switches.append(html('label', { class: 'tick' }, input, name));
      else numbers.append(html('label', { class: 'field' }, name, input));
    }
  }

  /** @param {string} name */
  #switch(name) {
    const tick = html('input', { type: 'checkbox' });
    tick.addEventListener('input', () =>
      this.#edit({ type: 'set', name, value: tick.checked ? '1' : '0' }),
    );
    return tick;
  }

  /** @param {string} name */
  #number(name) {
    const box = html('input', { type: 'text', inputmode: 'numeric', autocomplete: 'off' });
    box.addEventListener(
      'input',
      () => box.value && this.#edit({ type: 'set', name, value: box.value }),
    );
    box.addEventListener('blur', () => (box.value = box.defaultValue));
    return box;
  }
}
