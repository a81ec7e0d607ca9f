// The fields that choose a rule set, with its armies and switches.

/** @import { Catalogue, Color, FamilyInfo } from '../backend/protocol.js' */
import { capitalise } from '../store/format.js';
import { definedName, termsOf, titlesOf } from '../store/variants.js';
import { html } from '../board/dom.js';

/** @type {Color[]} */
const COLOURS = ['white', 'black'];

export class RulesField {
  #catalogue;
  #ruleSet = html('select', { name: 'rule-set' });
  #chooser = html('label', { class: 'field' }, 'Rule set', this.#ruleSet);
  #about = html('p', { class: 'fine' });
  #armies = html('div', { class: 'pair' });
  #switches = html('div', { class: 'switches' });
  /** The definitions that have been offered, each under its whole text. */
  #offered = html('optgroup', { label: 'Definitions of your games' });
  /** @type {FamilyInfo | undefined} */
  #info;
  /** @type {string[]} Terms of the variant string that have no field. They last until the rule set is changed. */
  #others = [];

  /**
   * @param {HTMLElement} element
   * @param {Catalogue} catalogue
   * @param {HTMLOptionElement} [first] An option before the rule sets, which is chosen at first.
   */
  constructor(element, catalogue, first) {
    this.#catalogue = catalogue;
    element.append(html('div', {}, this.#chooser, this.#about), this.#armies, this.#switches);
    this.#ruleSet.addEventListener('input', () => {
      this.#others = [];
      this.#refresh();
    });
    const ruleSets = catalogue.definitions.filter(({ isCompiled }) => !isCompiled);
    this.list([...catalogue.games, { title: 'More games', ruleSets }]);
    if (first) {
      this.#ruleSet.prepend(first);
      this.variant = first.value;
    }
  }

  /** @param {Pick<FamilyInfo, 'title' | 'ruleSets'>[]} games Those whose rule sets are to be chosen from. */
  list(games) {
    const groups = games.map(({ title, ruleSets }) => {
      const options = ruleSets.map((choice) =>
        html('option', { value: choice.name }, choice.title),
      );
      return games.length > 1 ? [html('optgroup', { label: title }, ...options)] : options;
    });
    this.#ruleSet.replaceChildren(...groups.flat());
    this.#chooser.hidden = this.#about.hidden = this.#ruleSet.length < 2;
    this.#others = [];
    this.#refresh();
  }

  /** @param {string} variant If it is a definition, it joins the rule sets. */
  offer(variant) {
    const isListed = [...this.#ruleSet.options].some(({ value }) => value === variant);
    if (isListed || definedName(variant) === undefined) return;
    this.#offered.append(html('option', { value: variant }, ...titlesOf(this.#catalogue, variant)));
    if (!this.#offered.isConnected) this.#ruleSet.querySelector('optgroup')?.before(this.#offered);
  }

  get variant() {
    const armies = [...this.#armies.querySelectorAll('select')];
    const switches = [...this.#switches.querySelectorAll('input')];
    return [
      this.#ruleSet.value,
      ...this.#others,
      ...switches.filter(({ checked }) => checked).map(({ value }) => value),
      ...armies.filter(({ value }) => value).map(({ name, value }) => `${name}=${value}`),
    ].join('+');
  }

  set variant(variant) {
    const { name, terms } = termsOf(this.#catalogue, variant);
    const others = new Set(terms);
    this.offer(variant);
    this.#ruleSet.value = definedName(variant) === undefined ? name : variant;
    this.#refresh();
    for (const tick of this.#switches.querySelectorAll('input'))
      tick.checked = others.delete(tick.value);
    for (const select of this.#armies.querySelectorAll('select')) {
      select.value =
        this.#info?.armies.find((army) => others.delete(`${select.name}=${army}`)) ?? '';
    }
    this.#others = [...others];
  }

  #refresh() {
    const { info, ruleSet } = termsOf(this.#catalogue, this.#ruleSet.value);
    this.#about.textContent = ruleSet?.name === this.#ruleSet.value ? ruleSet.about : '';
    if (info === this.#info) return;
    this.#info = info;
    this.#armies.replaceChildren();
    this.#switches.replaceChildren();
    if (!info) return;
    const armies = COLOURS.map((name) => {
      const options = info.armies.map((value) =>
        html('option', { value }, info.armyTitles[value] ?? value),
      );
      const select = html(
        'select',
        { name },
        html('option', { value: '' }, 'The usual one'),
        ...options,
      );
      return html('label', { class: 'field' }, `${capitalise(name)}’s army`, select);
    });
    this.#armies.replaceChildren(...(info.armies.length > 0 ? armies : []));
    const switches = info.switches.map(({ name, about }) =>
      html(
        'label',
        { class: 'tick' },
        html('input', { type: 'checkbox', name: 'switch', value: name }),
        about,
      ),
    );
    this.#switches.replaceChildren(...switches);
  }
}
