// WebAssembly takes the type of an argument on trust, so it is checked here.

/** The most characters in a text that is handed over whole. */
const TEXT_LIMIT = 2 ** 26;

/** @param {unknown} value */
const kindOf = (value) => (value === null ? 'null' : Array.isArray(value) ? 'a list' : typeof value);

/**
 * @param {string} name
 * @param {string} wanted
 * @param {unknown} value
 */
export const wrongType = (name, wanted, value) =>
  new TypeError(`${name} must be ${wanted}, not ${kindOf(value)}`);

/**
 * @param {string} name
 * @param {unknown} value
 */
export function text(name, value) {
  if (typeof value !== 'string') throw wrongType(name, 'a string', value);
  if (value.length > TEXT_LIMIT) {
    throw new RangeError(`${name} is past the limit of ${TEXT_LIMIT} characters`);
  }
  return value;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export const optionalText = (name, value) => (value === undefined ? value : text(name, value));

/**
 * @param {string} name
 * @param {unknown} value
 */
export function number(name, value) {
  if (typeof value !== 'number') throw wrongType(name, 'a number', value);
  if (!Number.isFinite(value)) throw new RangeError(`${name} must be finite, not ${value}`);
  return value;
}

/**
 * @template T
 * @param {string} name
 * @param {readonly T[]} value
 * @returns {readonly T[]}
 */
export function list(name, value) {
  if (!Array.isArray(value)) throw wrongType(name, 'a list', value);
  return value;
}

/**
 * @template {object} T
 * @param {string} name
 * @param {T} value
 */
export function object(name, value) {
  if (kindOf(value) !== 'object') throw wrongType(name, 'an object', value);
  return value;
}

/**
 * Refuses an option that is misspelt, which would otherwise do nothing.
 * @template {object} T
 * @param {T} given
 * @param {(keyof T & string)[]} known
 */
export function options(given, known) {
  const names = Object.keys(object('the options', given));
  const unknown = names.find((name) => !known.some((it) => it === name));
  if (unknown) throw new TypeError(`there is no option ${unknown}; there are ${known.join(', ')}`);
  return given;
}

/**
 * @template {Function} F
 * @param {string} name
 * @param {F | undefined} value
 */
export function callback(name, value) {
  if (value === undefined || typeof value === 'function') return value;
  throw wrongType(name, 'a function', value);
}
