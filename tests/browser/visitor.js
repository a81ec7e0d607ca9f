// What a person does on the page.

/** @import { Page } from 'playwright-core' */

/**
 * @typedef {object} Wishes
 * @property {'progressive' | 'relay' | 'oz-septimal'} family
 * @property {string} [ruleSet]
 * @property {[string, string]} [armies]
 * @property {string} [fen]
 * @property {{colour: string, level: number}} [engine] The colour is the visitor's. Without this, two people play.
 */

export class Visitor {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} name */
  press(name) {
    const scope = this.page.locator('dialog[open], body:not(:has(dialog[open]))').last();
    return scope.getByRole('button', { name, exact: true }).click();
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
  async start({ family, ruleSet, armies, fen = '', engine }) {
    const { page } = this;
    if (await page.locator('#setup').isHidden()) await this.press('New game');
    await page.check(`[name=family][value=${family}]`);
    if (ruleSet) await page.selectOption('#rule-set', ruleSet);
    if (armies) await page.selectOption('[name=white]', armies[0]);
    if (armies) await page.selectOption('[name=black]', armies[1]);
    await page.check(`[name=opponent][value=${engine ? 'engine' : 'friend'}]`);
    if (engine) await page.check(`[name=colour][value=${engine.colour}]`);
    if (engine) await page.check(`[name=level][value="${engine.level}"]`);
    await page.fill('#setup-fen', fen);
    await this.press('Start');
    await page.locator('#setup').waitFor({ state: 'hidden' });
  }

  /** @param {string} text */
  async paste(text) {
    if (await this.page.locator('#setup').isVisible()) await this.press('Cancel');
    await this.press('Open');
    await this.page.fill('#opener-text', text);
    await this.press('Open');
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
    const cells = this.page.locator(`.square${selector}`);
    return (await cells.evaluateAll((all) => all.map((cell) => cell.dataset.square)))
      .sort()
      .join(' ');
  }

  async score() {
    return (await this.page.locator('#moves > .move').allTextContents()).join(' ');
  }
}
