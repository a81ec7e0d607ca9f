// The editor of definitions. The backend reads the text at each key, and the browser keeps it.

/** @import { Catalogue, DefinitionReading, Preview } from '../backend/protocol.js' */
/** @import { Typed } from '../store/definitions.js' */
import * as api from '../backend/api.js';
import * as definitions from '../store/definitions.js';
import { button, find, html } from '../board/dom.js';
import { keyItems } from '../board/key.js';
import { OWN, entriesOf } from './definition-list.js';
import { FormDialog } from './dialog.js';
import { jumpTo } from './places.js';
import { diagramOf, gameOf, latestReader } from './preview.js';

export class DefinitionDialog {
  #catalogue;
  #play;
  /** @type {FormDialog} */
  #dialog = new FormDialog('#definition', (signal) => this.#submit(signal));
  #box = find('#definition-text', HTMLTextAreaElement);
  #source = find('#definition-source', HTMLSelectElement);
  #read = latestReader(
    (reading) => this.#show(reading),
    (error) => this.#dialog.fail(error),
  );
  /** @type {Typed | null} What the box's text is kept as, once it has been edited. */
  #kept = null;

  /**
   * @param {Catalogue} catalogue
   * @param {(preview: Preview, onStart: () => void) => void} play Offers a game by a definition.
   */
  constructor(catalogue, play) {
    this.#catalogue = catalogue;
    this.#play = play;
    this.#box.addEventListener('input', () => {
      this.#kept = definitions.keep(this.#box.value, this.#kept);
      this.#refresh();
    });
    this.#box.addEventListener('scroll', () => {
      find('#definition-lines').scrollTop = this.#box.scrollTop;
    });
    this.#source.addEventListener('change', () =>
      this.open(this.#source.value).catch((error) => this.#dialog.fail(error)),
    );
  }

  /**
   * @param {string} [source] An entry's name, or a game's variant string. With none, it has what was
   *   typed last, or else the example.
   */
  async open(source = definitions.list()[0]?.key) {
    const kept = definitions.list().find(({ key }) => key === source) ?? null;
    const isShipped = this.#catalogue.definitions.some(({ name }) => name === source);
    const start = !kept && source && (isShipped ? `[my-${source}:${source}]` : source);
    const text = kept?.text ?? (start ? (await gameOf(start)).text : this.#box.defaultValue);
    [this.#kept, this.#box.value] = [kept, text];
    this.#dialog.open();
    this.#refresh();
  }

  #refresh() {
    const text = this.#box.value;
    const numbers = text.split('\n').map((_, index) => index + 1);
    find('#definition-lines').textContent = `${numbers.join('\n')}\n\n\n`;
    find('#definition-unsaved').hidden = !definitions.hasUnsaved();
    this.#listSources();
    this.#read(text);
  }

  #listSources() {
    const entries = entriesOf(this.#catalogue.definitions);
    const options = [...new Set(entries.map(({ group }) => group))].map((label) => {
      const items = entries
        .filter(({ group }) => group === label)
        .map(({ name, title, about }) =>
          html('option', { value: name }, label === OWN ? `${title}, ${about}` : title),
        );
      return html('optgroup', { label }, ...items);
    });
    const prompt = html(
      'option',
      { disabled: true, selected: true },
      'Start from another definition…',
    );
    this.#source.replaceChildren(prompt, ...options);
  }

  /** @param {DefinitionReading} reading After a fault, the last game that was read stays, dimmed. */
  #show(reading) {
    const verdict = find('#definition-verdict');
    const isGame = 'variant' in reading;
    verdict.classList.toggle('fault', !isGame);
    find('#definition-preview').classList.toggle('stale', !isGame);
    this.#box.ariaInvalid = String(!isGame);
    if (isGame) {
      verdict.replaceChildren('It can be played.');
      find('#definition-board').replaceChildren(diagramOf(reading));
      find('#definition-key').replaceChildren(...keyItems(reading, reading.kinds, 'white'));
      find('#definition-words').replaceChildren(...reading.words.map((it) => html('li', {}, it)));
    } else {
      const { line, key, cause } = reading;
      const jump = () => jumpTo(this.#box, { line, column: 1 });
      const link = button({ class: 'link' }, jump, `Line ${line}`);
      verdict.replaceChildren(link, ...(key ? [': ', html('code', {}, key)] : []), `: ${cause}`);
      this.#box.style.setProperty('--fault', String(line));
    }
  }

  /** @param {AbortSignal} signal */
  async #submit(signal) {
    const reading = await api.definition(this.#box.value);
    signal.throwIfAborted();
    this.#show(reading);
    if ('variant' in reading) this.#play(reading, () => this.#dialog.close());
    else jumpTo(this.#box, { line: reading.line, column: 1 });
  }
}
