// What a person does on the page.

/** @import { Page } from 'playwright-core' */
import { mishaps } from './mishaps.js';

/**
 * @typedef {object} Wishes
 * @property {'progressive' | 'relay' | 'oz-septimal' | 'ordinary-progressive' | 'defined'} family
 * @property {string} [definition] The name of a shipped one.
 * @property {string} [ruleSet]
 * @property {[string, string]} [armies]
 * @property {string} [fen]
 * @property {{colour: string, level: number}} [engine] The colour is the visitor's. Without this, two people play.
 */

export class Visitor {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.mishaps = mishaps(page);
  }

  /**
   * The main button of a busy dialog is passed over. That dialog may be about to close, and a click
   * that has chosen its button would wait for ever, though the page has another of the same name.
   * @param {string} name
   */
  press(name) {
    const scope = this.page.locator('dialog[open], body:not(:has(dialog[open]))').last();
    const atRest = this.page.locator('button:not([aria-busy] .primary)');
    return scope.getByRole('button', { name, exact: true }).and(atRest).click();
  }

  /**
   * Waits until an element says something.
   * @param {string} selector
   * @param {string | RegExp} text
   */
  async sees(selector, text) {
    try {
      await this.page.locator(selector).filter({ hasText: text }).first().waitFor();
    } catch (cause) {
      const found = await this.page.locator(selector).allTextContents();
      throw new Error(`${selector} says ${JSON.stringify(found)}, not ${text}`, { cause });
    }
  }

  /** @param {Wishes} wishes */
  async start({ family, definition, ruleSet, armies, fen = '', engine }) {
    const { page } = this;
    if (await page.locator('#new-game').isHidden()) await this.press('New game');
    await page.check(`[name=family][value=${family}]`);
    if (definition) await page.check(`[name=definition][value="${definition}"]`);
    if (ruleSet) await page.selectOption('#new-game [name=rule-set]', ruleSet);
    if (armies) await page.selectOption('#new-game [name=white]', armies[0]);
    if (armies) await page.selectOption('#new-game [name=black]', armies[1]);
    await page.check(`[name=opponent][value=${engine ? 'engine' : 'friend'}]`);
    if (engine) await page.check(`[name=colour][value=${engine.colour}]`);
    if (engine) await page.check(`[name=level][value="${engine.level}"]`);
    await page.fill('#new-game-fen', fen);
    await this.press('Start');
    await page.locator('#new-game').waitFor({ state: 'hidden' });
  }

  /**
   * Starts a game between two people, by a definition.
   * @param {string} text
   */
  async define(text) {
    const { page } = this;
    if (await page.locator('#new-game').isHidden()) await this.press('New game');
    await page.check('[name=family][value=defined]');
    await page.check('[name=opponent][value=friend]');
    await this.press('Write your own');
    await page.fill('#definition-text', text);
    await this.press('Play');
    await this.sees('#new-game[open] h2', 'Play');
    await this.press('Start');
    await this.closed('#definition');
  }

  /**
   * Takes the link from its dialog.
   * @param {() => Promise<unknown>} [prepare]
   */
  async copyLink(prepare) {
    await this.press('Link');
    await prepare?.();
    const box = await this.page.locator('textarea#share-link').elementHandle();
    await this.page.waitForFunction((box) => box && Reflect.get(box, 'value'), box);
    const link = await this.page.inputValue('#share-link');
    await this.press('Close');
    return link;
  }

  /** @param {string} text */
  async paste(text) {
    if (await this.page.locator('#new-game').isVisible()) await this.press('Cancel');
    await this.press('Open');
    await this.page.fill('#opener-text', text);
    await this.press('Open');
  }

  /**
   * Opens a text that has no fault, and switches the engine off to spare the machine.
   * @param {string} text
   */
  async study(text) {
    await this.engineOff();
    await this.paste(text);
    await this.closed('#opener');
  }

  /** The switch is out of sight during play, so it is set from inside the page. */
  engineOff() {
    return this.page.locator('#engine-on').evaluate((box) => {
      if (box instanceof HTMLInputElement && box.checked) box.click();
    });
  }

  /**
   * Waits until a field has a value.
   * @param {string} selector
   * @param {string} value
   */
  async seesValue(selector, value) {
    const has = (/** @type {string[]} */ [selector = '', value]) =>
      Reflect.get(document.querySelector(selector) ?? {}, 'value') === value;
    await this.page.waitForFunction(has, [selector, value]).catch(async (cause) => {
      throw new Error(`${selector} has "${await this.page.inputValue(selector)}", not "${value}"`, {
        cause,
      });
    });
  }

  /** @param {string} dialog Closes it as a slip of the hand does. */
  async escape(dialog) {
    await this.page.keyboard.press('Escape');
    await this.closed(dialog);
  }

  /** @param {string} dialog */
  closed(dialog) {
    return this.page.locator(dialog).waitFor({ state: 'hidden' });
  }

  /** @param {'Play' | 'Analyse'} name */
  async mode(name) {
    await this.engineOff();
    await this.press(name);
    await this.sees('.modes [aria-pressed=true]', name);
  }

  ready() {
    return this.page.locator('body.ready').waitFor();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** @param {string} address */
  async secondTab(address = this.page.url()) {
    const second = new Visitor(await this.page.context().newPage());
    await second.page.goto(address);
    await second.ready();
    return second;
  }

  /**
   * Presses Save PGN. The file is caught as the page hands it to the browser.
   * @param {string} [answer] To the question that the page may ask.
   */
  async save(answer) {
    const caught = await this.page.evaluateHandle(() => {
      /** @type {Blob} */
      let blob;
      URL.createObjectURL = (/** @type {Blob} */ file) => ((blob = file), 'blob:caught');
      /** @type {Promise<{name: string, text: string}>} */
      const file = new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = async function () {
          resolve({ name: this.download, text: await blob.text() });
        };
      });
      return { file };
    });
    await this.press('Save PGN');
    if (answer) await this.answer(answer);
    const { name, text } = await caught.evaluate(({ file }) => file);
    const pgn = text.replace(/\s+/g, ' ').trim();
    return { name, pgn, moves: text.slice(text.indexOf('\n\n')).replace(/\s+/g, ' ').trim() };
  }

  /** @param {string} name A button of the question that the page asks. */
  answer(name) {
    return this.page.locator('#confirm').getByRole('button', { name, exact: true }).click();
  }

  /** All that the browser keeps for the page, beyond this tab's life. */
  stored() {
    return this.page.evaluate(async () => {
      const settled = (/** @type {IDBRequest} */ request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await settled(indexedDB.open('heterodox'));
      /** @type {unknown[]} */
      const games = await settled(database.transaction('games').objectStore('games').getAll());
      database.close();
      return { games, local: { ...localStorage } };
    });
  }

  /** @param {string} moves Waits until they are the main line. */
  async seesScore(moves) {
    const read = (/** @type {string} */ wanted) =>
      [...document.querySelectorAll(':is(#moves, .run) > .move')]
        .map((move) => move.textContent)
        .join(' ') === wanted;
    await this.page.waitForFunction(read, moves).catch(async (cause) => {
      throw new Error(`the moves are "${await this.score()}", not "${moves}"`, { cause });
    });
  }

  /** @param {string} text Goes to the first move in the list that has it. */
  goTo(text) {
    return this.changes(() => this.page.locator('#moves .move', { hasText: text }).first().click());
  }

  /** @param {string} name */
  square(name) {
    return this.page.locator(`[data-square=${name}]`);
  }

  /**
   * The middle of a square (`e4`), or of one unit on it (`Pe4`).
   * @param {string} name
   */
  async point(name) {
    const place = /^[A-Z]/.test(name)
      ? this.page.locator(`[data-unit=${name}]`).last()
      : this.square(name);
    const box = await place.boundingBox();
    if (!box) throw new Error(`${name} is not on the screen`);
    return /** @type {const} */ ([box.x + box.width / 2, box.y + box.height / 2]);
  }

  /** @param {string[]} names */
  async click(...names) {
    for (const name of names) await this.page.mouse.click(...(await this.point(name)));
  }

  /** @param {string[]} names */
  async tap(...names) {
    for (const name of names) await this.page.touchscreen.tap(...(await this.point(name)));
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.point(from)));
    await mouse.down();
    await mouse.move(...(await this.point(to)), { steps: 2 });
    await mouse.up();
  }

  /** @param {string} text */
  async type(text) {
    await this.page.fill('#typed', text);
    await this.page.keyboard.press('Enter');
  }

  fen() {
    return this.page.inputValue('#fen');
  }

  /**
   * Does something, and waits for the position to change.
   * @param {() => Promise<unknown>} action
   */
  async changes(action) {
    const before = await this.fen();
    await action();
    const box = await this.page.locator('input#fen').elementHandle();
    await this.page.waitForFunction(
      ({ box, before }) => box instanceof HTMLInputElement && box.value !== before,
      { box, before },
    );
  }

  /**
   * @param {'click' | 'drag' | 'tap'} means
   * @param {string} moves As `e2-e4 Pc2-h7`.
   */
  async play(means, moves) {
    for (const move of moves.split(' ')) {
      const [from = '', to = ''] = move.split('-');
      await this.changes(() => this[means](from, to));
    }
  }

  /** @param {string} moves */
  async enter(moves) {
    for (const move of moves.split(' ')) await this.changes(() => this.type(move));
  }

  /**
   * The squares that have a class, in alphabetical order.
   * @param {string} selector
   */
  async marked(selector) {
    const cells = this.page.locator(`#board .square${selector}`);
    return (await cells.evaluateAll((all) => all.map((cell) => cell.dataset.square)))
      .sort()
      .join(' ');
  }

  async score() {
    return (await this.page.locator(':is(#moves, .run) > .move').allTextContents()).join(' ');
  }
}
