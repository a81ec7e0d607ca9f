// WebAssembly takes the type of an argument on trust, so it is checked here.

import { TextDecoder, TextEncoder } from './host.js';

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
 * @param {unknown} source A text, or the bytes of a file.
 */
export function bytes(name, source) {
  const view = typeof source === 'string' ? new TextEncoder().encode(source) : source;
  if (!ArrayBuffer.isView(view)) throw wrongType(name, 'a string or a Uint8Array', source);
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/**
 * @param {string} name
 * @param {unknown} source The same, in UTF-8 unless a byte order mark says UTF-16.
 */
export function textOf(name, source) {
  const file = bytes(name, source).subarray(0, TEXT_LIMIT);
  const mark = String(file.subarray(0, 2));
  return new TextDecoder({ '255,254': 'utf-16le', '254,255': 'utf-16be' }[mark]).decode(file);
}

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
