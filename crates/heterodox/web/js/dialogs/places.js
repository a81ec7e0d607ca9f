// Places in a text that was read: naming them, and showing them.

/** @import { Place } from '../backend/protocol.js' */

const PREFIX = /^(\d+):(\d+): /;

/**
 * A reader's message, apart from the `3:14` that it may open with.
 * @param {string} message
 * @returns {{place: Place | null, text: string}}
 */
export function located(message) {
  const [, line, column] = PREFIX.exec(message) ?? [];
  const place = line ? { line: Number(line), column: Number(column) } : null;
  return { place, text: message.replace(PREFIX, '') };
}

/**
 * Selects the word at a place, and scrolls to it. A column counts characters, not UTF-16 units.
 * @param {HTMLTextAreaElement} box
 * @param {Place} place
 */
export function jumpTo(box, { line, column }) {
  const lines = box.value.split('\n', line);
  const characters = [...(lines[line - 1] ?? '')];
  const before = [...lines.slice(0, line - 1), characters.slice(0, column - 1).join('')].join('\n');
  const word = /^\S*/.exec(characters.slice(column - 1).join(''))?.[0] ?? '';
  box.focus();
  box.setSelectionRange(before.length, before.length + word.length);

  // Lines wrap, so the place's height is measured in a copy of the box that holds the text up to it.
  const probe = /** @type {HTMLTextAreaElement} */ (box.cloneNode());
  probe.value = before + word;
  Object.assign(probe.style, { position: 'absolute', width: `${box.offsetWidth}px`, height: '0' });
  box.after(probe);
  box.scrollTop = probe.scrollHeight - box.clientHeight / 2;
  probe.remove();
  box.scrollIntoView({ block: 'nearest' });
}
