// What a comment and a glyph say. Programs keep commands such as `[%clk 0:02:59]` in comments.

const COMMAND = /\[%[a-z]+ [^[\]]*\]/gi;

/** @type {Map<number, {glyph: string, meaning: string, of: 'move' | 'position'}>} By PGN's numbers. */
export const GLYPHS = new Map([
  [3, { glyph: '!!', meaning: 'Brilliant move', of: 'move' }],
  [1, { glyph: '!', meaning: 'Good move', of: 'move' }],
  [5, { glyph: '!?', meaning: 'Interesting move', of: 'move' }],
  [6, { glyph: '?!', meaning: 'Dubious move', of: 'move' }],
  [2, { glyph: '?', meaning: 'Mistake', of: 'move' }],
  [4, { glyph: '??', meaning: 'Blunder', of: 'move' }],
  [18, { glyph: '+−', meaning: 'White is winning', of: 'position' }],
  [16, { glyph: '±', meaning: 'White is better', of: 'position' }],
  [14, { glyph: '+=', meaning: 'White is slightly better', of: 'position' }],
  [10, { glyph: '=', meaning: 'Level', of: 'position' }],
  [13, { glyph: '∞', meaning: 'Unclear', of: 'position' }],
  [15, { glyph: '=+', meaning: 'Black is slightly better', of: 'position' }],
  [17, { glyph: '∓', meaning: 'Black is better', of: 'position' }],
  [19, { glyph: '−+', meaning: 'Black is winning', of: 'position' }],
]);

/** @param {number[]} nags */
export function glyphsOf(nags) {
  const written = nags.map((nag) => {
    const { glyph = `$${nag}`, of = 'position' } = GLYPHS.get(nag) ?? {};
    return of === 'move' ? glyph : ` ${glyph}`;
  });
  return written.join('');
}

/** @param {string} comment */
export const textOf = (comment) => comment.replace(COMMAND, '').trim();

/**
 * A comment with other text, and the same commands.
 * @param {string} comment
 * @param {string} text
 */
export const withText = (comment, text) =>
  [...(comment.match(COMMAND) ?? []), text].filter(Boolean).join(' ');

/**
 * The time that the mover had left, as `2:59`.
 * @param {string} comment
 */
export const clockOf = (comment) => /\[%clk\s+(?:0+:0?(?=\d+:))?([\d:]+)/.exec(comment)?.[1] ?? '';
