// The requests and answers between the page and its backend. Their Rust half is any-game's `page` module.

/** @typedef {'white' | 'black'} Colour */
/** @typedef {string} Square A square's name, as `e4`. */
/** @typedef {string} Uci A move in coordinates, as `e2e4`. */
/** @typedef {[name: string, value: string][]} Tags */
/** @typedef {{letter: string, name: string}} Kind A kind of unit. */
/** @typedef {{line: number, column: number}} Place In a text. Both count from 1. */
/** @typedef {{files: number, ranks: number}} Dimensions */
/** @typedef {string} Family A word for a game with all its rule sets, as `relay`. */

/**
 * A position, given as a start and the moves from it, since repetition depends on them.
 * @typedef {object} Line
 * @property {string} variant
 * @property {string | null} fen The start, if it is not the usual one.
 * @property {Uci[]} moves
 * @property {Square[]} [road]
 */

/**
 * @typedef {object} Unit
 * @property {Square} square
 * @property {Colour} side
 * @property {string} letter
 * @property {string} name
 * @property {{x: number, y: number, size: number}} slot Its place on the square, in squares.
 */

/**
 * A move as a score sheet has it.
 * @typedef {object} Ply
 * @property {Uci} uci
 * @property {string} san
 * @property {number} number
 * @property {boolean} [first] Whether it is its number's first move. If not said, White's is.
 * @property {Colour} side
 * @property {Colour} player
 */

/**
 * A move as a board shows it.
 * @typedef {object} Path
 * @property {Square} from
 * @property {Square} to
 * @property {string | null} letter The unit that moves, or none for a shift of the Road.
 * @property {Kind | null} promotion
 * @property {boolean} capture
 * @property {boolean} borrowed
 * @property {Square[]} tornadoes
 */

/** @typedef {Ply & Path} Move */
/** @typedef {{result: string, reason: string}} Ending */

/**
 * @typedef {object} Officer
 * @property {string} letter
 * @property {string} name
 * @property {Colour} side
 * @property {string} description
 * @property {[number, number][]} reach Files and ranks that it can go on an open board.
 */

/**
 * @typedef {object} View
 * @property {string} variant
 * @property {Family} family
 * @property {string} title
 * @property {Introduction} introduction
 * @property {string[]} notes The rules that depend on the rule set.
 * @property {Officer[]} officers The fairy officers in play.
 * @property {Kind[]} kinds Every kind in play, the strongest officers first.
 * @property {boolean} crowds Whether units may share a square.
 * @property {boolean} borrowing Whether units can borrow powers.
 * @property {boolean} mildewed Whether squares can gather mildew.
 * @property {boolean} alternating Whether the other colour moves after every ply.
 * @property {number} files
 * @property {number} ranks
 * @property {string} fen
 * @property {Colour} side
 * @property {Colour} player
 * @property {Square | null} check
 * @property {Unit[]} units
 * @property {Square[]} terrain The marked squares: in Oz, the Road.
 * @property {string | null} terrainLetter The letter that starts a written move of the terrain.
 * @property {{square: Square, count: number, chip: boolean}[]} mildew
 * @property {{number: number, pliesLeft: number} | null} series
 * @property {Move[]} moves
 * @property {Move | null} last
 * @property {Ending | null} ending
 * @property {string | null} claim Why a draw can be claimed.
 * @property {string | null} explanation What a player might not see, such as why this is mate.
 * @property {Ply[]} typed The moves that the request's `typed` text stands for.
 */

/** @typedef {{variant: string, fen: string}} Draft A position that is being set up, and need not be valid. */

/**
 * @typedef {{type: 'start' | 'clear'}
 *   | {type: 'fen', text: string}
 *   | {type: 'rules', variant: string}
 *   | {type: 'side', side: Colour}
 *   | {type: 'put', square: Square, letter: string, joins: boolean, toggles: boolean}
 *   | {type: 'remove', square: Square}
 *   | {type: 'move', from: Square, to: Square | null, joins: boolean}
 *   | {type: 'terrain', from: Square, to: Square}
 *   | {type: 'set', name: string, value: string}
 *   | {type: 'mark', name: string, square: Square}} DraftEdit
 */

/** @typedef {{name: string, value: number, isSwitch: boolean, isPossible: boolean}} Setting */

/**
 * @typedef {object} DraftView
 * @property {Draft} draft To be sent with the next edit.
 * @property {Family} family
 * @property {number} files
 * @property {number} ranks
 * @property {Kind[]} kinds
 * @property {boolean} crowds
 * @property {Unit[]} units
 * @property {Square[]} terrain
 * @property {Colour} side
 * @property {Setting[]} settings
 * @property {string[]} markNames What can be set on single squares, such as en passant.
 * @property {{square: Square, label: string, badge: string}[]} marks
 * @property {string} fen
 * @property {boolean} isValid
 * @property {string} status Whose move it is, or why this is not a position.
 */

/**
 * @typedef {object} SearchResult
 * @property {Move[]} best One move, or the rest of a series.
 * @property {Move[]} line
 * @property {{cp: number} | {mate: number}} score For the White player. A mate is in plies.
 * @property {number} depth
 * @property {Pick<SearchResult, 'line' | 'score'>[]} others The other lines asked for, the best first.
 * @property {boolean} takesDraw Whether the engine would agree to a draw from the player to move.
 * @property {'now' | 'after' | null} claimsDraw Whether it claims a draw instead of `best`, or after it.
 */

/** @typedef {{status: 'mate' | 'none' | 'unknown', line: Move[]}} Solution */

/**
 * A node of a game's tree. The nodes are listed parents first, and main lines before variations.
 * @typedef {object} Entry
 * @property {number | null} parent An index into the list, or none for a first move.
 * @property {Ply} ply
 * @property {string} before A comment that stands before the move.
 * @property {string} comment
 * @property {number[]} nags
 */

/**
 * @typedef {object} GameRecord
 * @property {string} variant
 * @property {string | null} fen
 * @property {Tags} tags
 * @property {string} comment
 * @property {Entry[]} entries
 * @property {string} result
 */

/**
 * @typedef {object} Imported
 * @property {GameRecord | null} record The game, up to the error if it has one.
 * @property {string | null} error
 * @property {Place | null} place The error's.
 * @property {string[]} warnings
 */

/**
 * What a link is made of.
 * @typedef {object} Link
 * @property {string} variant
 * @property {string | null} fen
 * @property {string} [id] Tells the game from others with the same moves. A position has none.
 * @property {Colour} [from] The player who sends it, if the other is to answer.
 * @property {Tags} [tags]
 * @property {Uci[]} [moves]
 * @property {string} [result]
 * @property {string} [reason]
 * @property {'offered' | 'declined'} [draw] What the sender says of a draw.
 */

/**
 * @typedef {object} OpenedLink
 * @property {string | null} id
 * @property {Colour | null} from
 * @property {GameRecord} record
 * @property {string} reason
 * @property {Link['draw'] | null} draw
 */

/** @typedef {{games: Imported[], more: number}} Batch Some of a file's games, and how many follow. */
/** @typedef {{name: string, title: string, about: string}} Choice */

/**
 * @typedef {object} Introduction
 * @property {string} name
 * @property {string} summary
 * @property {string} emblem FEN letters.
 * @property {string[]} basics How to play. Words between asterisks are stressed.
 * @property {string} credit
 */

/**
 * @typedef {object} FamilyInfo
 * @property {Family} family
 * @property {string} title
 * @property {Introduction} introduction
 * @property {Choice[]} ruleSets
 * @property {Choice[]} switches
 * @property {string[]} armies
 * @property {Record<string, string>} armyTitles
 * @property {number} files
 * @property {number} ranks
 * @property {Square[][]} roads The recommended Roads, the usual one first.
 */

/** @typedef {{games: FamilyInfo[], levels: number, requestLimit: number}} Catalogue */

export {};
