// The definitions that have been typed in this browser. Each is kept under a key of its own, whether
// or not it has a fault, so that starting another loses none.

/** @typedef {{key: string, text: string, changed: number}} Typed */

const PREFIX = 'heterodox.definition.';

/** @type {Map<string, Typed>} Those that the storage had no room for. */
const unsaved = new Map();

/** @returns {Typed[]} */
function saved() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => ({ ...JSON.parse(localStorage.getItem(key) ?? ''), key }));
  } catch {
    return [];
  }
}

/** The latest first. */
export function list() {
  const all = [...saved().filter(({ key }) => !unsaved.has(key)), ...unsaved.values()];
  return all.sort((a, b) => b.changed - a.changed);
}

export const hasUnsaved = () => unsaved.size > 0;

/**
 * Keeps a text in the place of the one that it was edited from, unless another tab has changed that.
 * An empty text is not kept.
 * @param {string} text
 * @param {Typed | null} old
 * @returns {Typed}
 */
export function keep(text, old) {
  const isCurrent = old && list().some((it) => it.key === old.key && it.text === old.text);
  const key = isCurrent ? old.key : PREFIX + crypto.getRandomValues(new Uint32Array(2)).join('');
  const changed = Date.now();
  unsaved.delete(key);
  try {
    if (text.trim()) localStorage.setItem(key, JSON.stringify({ text, changed }));
    else localStorage.removeItem(key);
  } catch {
    if (text.trim()) unsaved.set(key, { key, text, changed });
  }
  return { key, text, changed };
}
