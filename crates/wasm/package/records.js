// PGN and score sheets.

/** @import { GameRecord, Note, ReadOptions, RecordError, RecordInput, Source, Tags } from './types.js' */
import { bytes, callback, optionalText, options, textOf } from './arguments.js';
import * as native from './native.js';
import { flatten, readTree } from './tree.js';

/**
 * The games of a text in PGN or as score sheets, one at a time. Give a file as its bytes, so that
 * its encoding is found. Without `onError`, a bad game throws its `RecordError`.
 * @param {Source} source
 * @param {ReadOptions} [given]
 * @returns {Generator<GameRecord, void, void>}
 */
export function* readRecords(source, given = {}) {
  const known = options(given, ['variant', 'letters', 'definitions', 'onError']);
  const onError = callback('onError', known.onError);
  const reader = new native.Reader(
    bytes('a text', source),
    optionalText('variant', known.variant),
    optionalText('letters', known.letters),
    known.definitions === undefined ? undefined : textOf('definitions', known.definitions),
  );
  try {
    for (let report; (report = reader.read()); ) {
      const [record, error] = readTree(report);
      if (error && !onError) throw recordError(error, record);
      if (error) onError?.(recordError(error, record));
      else if (record) yield record;
    }
  } finally {
    reader.free();
  }
}

/**
 * The tags of each game of such a text. No move is read or checked.
 * @param {Source} source
 * @returns {Generator<Tags, void, void>}
 */
export function* readTags(source) {
  const reader = new native.Reader(bytes('a text', source));
  try {
    for (let tags; (tags = reader.read_tags()); ) yield Object.fromEntries(JSON.parse(tags));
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
export const writePgn = (record) => native.write_tree(flatten(record), false);

/**
 * A record as the game's own players write it.
 * @param {RecordInput} record
 */
export const writeSheet = (record) => native.write_tree(flatten(record), true);
