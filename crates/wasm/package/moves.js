// Moves as `src/moves.rs` writes them.

/** @import { Move } from './types.js' */

/** @param {string | undefined} isWhite */
const colorOf = (isWhite) => (isWhite === '1' ? 'white' : 'black');

/** @param {string} packed */
export function unpack(packed) {
  const fields = packed.split('\t');
  let at = 0;
  const next = () => fields[at++] ?? '';
  /** @type {Move[]} */
  const moves = [];
  while (at < fields.length - 1) {
    const [uci, san, number, from, to, letter] = [next(), next(), next(), next(), next(), next()];
    const [flags, promotion, tornadoes] = [next(), next(), next()];
    moves.push({
      uci,
      san,
      number: Number(number),
      first: flags[0] === '1',
      side: colorOf(flags[1]),
      player: colorOf(flags[2]),
      from,
      to,
      letter: letter || null,
      promotion: promotion ? JSON.parse(promotion) : null,
      capture: flags[3] === '1',
      borrowed: flags[4] === '1',
      tornadoes: tornadoes ? tornadoes.split(/(?=[a-z])/) : [],
    });
  }
  return moves;
}
