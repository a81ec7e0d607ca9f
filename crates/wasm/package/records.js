// PGN and score sheets.

/** @import { Tree } from './tree.js' */
/** @import { GameRecord, Note, ReadOptions, RecordError, RecordInput } from './types.js' */
import { callback, optionalText, options, wrongType } from './arguments.js';
import * as native from './native.js';
import { flatten, nest } from './tree.js';

/**
 * The games of a text in PGN or as score sheets, one at a time. Give a file as its bytes, so that
 * its encoding is found. Without `onError`, a bad game throws its `RecordError`.
 * @param {string | Uint8Array} source
 * @param {ReadOptions} [given]
 * @returns {Generator<GameRecord, void, void>}
 */
export function* readRecords(source, given = {}) {
  const known = options(given, ['variant', 'letters', 'onError']);
  const { variant, letters } = known;
  const onError = callback('onError', known.onError);
  const bytes = typeof source === 'string' ? new TextEncoder().encode(source) : source;
  if (!ArrayBuffer.isView(bytes)) throw wrongType('a text', 'a string or a Uint8Array', source);
  const reader = new native.Reader(
    new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength),
    optionalText('variant', variant),
    optionalText('letters', letters),
  );
  try {
    for (;;) {
      /** @type {{tree: Tree | null, warnings: Note[], error: Note | null} | null} */
      const item = JSON.parse(reader.read());
      if (!item) return;
      const record = item.tree && nest(item.tree, item.warnings);
      if (item.error && !onError) throw recordError(item.error, record);
      if (item.error) onError?.(recordError(item.error, record));
      else if (record) yield record;
    }
  } finally {
    reader.free();
  }
}

/**
 * @param {Note} note
 * @param {GameRecord | null} record
 * @returns {RecordError}
 */
function recordError({ line, column, message }, record) {
  const error = new Error(`${line}:${column}: ${message}`);
  return Object.assign(error, { name: /** @type {const} */ ('RecordError'), line, column, record });
}

/**
 * A record in PGN's export format. Its moves are checked.
 * @param {RecordInput} record
 */
export function writePgn(record) {
  return native.pgn_of(flatten(record));
}

/**
 * A record as the game's own players write it.
 * @param {RecordInput} record
 */
export function writeSheet(record) {
  return native.sheet_of(flatten(record));
}
