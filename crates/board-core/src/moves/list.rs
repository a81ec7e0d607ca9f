//! The list of a position's legal moves.

use core::fmt;
use core::iter::FusedIterator;

use crate::cpu::Buffer;
use crate::{Legal, Move, Variant};

/// Legal moves of one position, in no promised order.
///
/// It holds any number of moves, and allocates only beyond about 250.
#[derive(Clone)]
pub struct LegalMoves<'p, V> {
    pub(crate) position: &'p V,
    pub(crate) packed: Buffer,
}

impl<'p, V: Variant> LegalMoves<'p, V> {
    #[inline(always)]
    pub(crate) fn new(position: &'p V) -> Self {
        Self { position, packed: Buffer::new() }
    }

    /// The number of moves.
    ///
    /// ```
    /// # use los_alamos::Position;
    /// assert_eq!(Position::default().legal_moves().len(), 10);
    /// ```
    #[inline]
    pub fn len(&self) -> usize {
        self.packed.len()
    }

    /// Whether there is no move.
    ///
    /// ```
    /// # use los_alamos::Position;
    /// assert!("k5/2Q3/6/6/6/K5 b - - 0 1".parse::<Position>()?.legal_moves().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.packed.is_empty()
    }

    /// The move at `index`.
    ///
    /// ```
    /// # use los_alamos::Position;
    /// let start = Position::default();
    /// let moves = start.legal_moves();
    /// assert!(moves.get(9).is_some() && moves.get(10).is_none());
    /// ```
    #[inline]
    pub fn get(&self, index: usize) -> Option<Legal<'p, V>> {
        self.packed.get(index).map(|&packed| unpack(self.position, packed))
    }

    /// The moves in order.
    ///
    /// ```
    /// # use board_core::Role;
    /// # use los_alamos::Position;
    /// let start = Position::default();
    /// let moves = start.legal_moves();
    /// assert_eq!(moves.iter().filter(|mv| mv.role() == Some(Role::Pawn)).count(), 6);
    /// ```
    #[inline]
    pub fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = Legal<'p, V>> + ExactSizeIterator + Clone {
        let position = self.position;
        self.packed.iter().map(move |&packed| unpack(position, packed))
    }

    /// The legal form of `mv`, if it is in the list.
    ///
    /// ```
    /// # use los_alamos::Position;
    /// let start = Position::default();
    /// let mv = start.parse_move("Nc3")?;
    /// assert_eq!(start.legal_moves().find(mv.to_move()), Some(mv));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn find(&self, mv: Move<V>) -> Option<Legal<'p, V>> {
        self.packed.contains(&mv.identity()).then_some(Legal::trusted(self.position, mv))
    }

    /// Removes the move at `index`, and puts the last move in its place.
    ///
    /// ```
    /// # use los_alamos::Position;
    /// let start = Position::default();
    /// let mut moves = start.legal_moves();
    /// let first = moves.get(0);
    /// assert_eq!((moves.swap_remove(0), moves.len()), (first, 9));
    /// ```
    #[inline]
    pub fn swap_remove(&mut self, index: usize) -> Option<Legal<'p, V>> {
        (index < self.len()).then(|| unpack(self.position, self.packed.swap_remove(index)))
    }

    /// Keeps only the moves that `keep` accepts.
    ///
    /// ```
    /// # use los_alamos::Position;
    /// let position: Position = "k1r3/3P2/6/6/6/K5 w - - 0 1".parse()?;
    /// let mut captures = position.legal_moves();
    /// captures.retain(|mv| mv.is_capture());
    /// assert_eq!(captures.len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(Legal<'p, V>) -> bool) {
        self.packed.retain(|packed| keep(unpack(self.position, *packed)));
    }
}

#[inline(always)]
fn unpack<V: Variant>(position: &V, packed: u32) -> Legal<'_, V> {
    Legal::trusted(position, Move::from_packed(packed))
}

impl<V: Variant> fmt::Debug for LegalMoves<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<'p, V: Variant> IntoIterator for LegalMoves<'p, V> {
    type Item = Legal<'p, V>;
    type IntoIter = IntoMoves<'p, V>;

    #[inline(always)]
    fn into_iter(self) -> IntoMoves<'p, V> {
        IntoMoves { moves: self, next: 0 }
    }
}

/// The moves of a [`LegalMoves`] that was consumed. [`LegalMoves::iter`] avoids moving the list.
#[derive(Clone, Debug)]
pub struct IntoMoves<'p, V: Variant> {
    moves: LegalMoves<'p, V>,
    next: usize,
}

impl<'p, V: Variant> Iterator for IntoMoves<'p, V> {
    type Item = Legal<'p, V>;

    #[inline(always)]
    fn next(&mut self) -> Option<Legal<'p, V>> {
        self.moves.get(self.next).inspect(|_| self.next += 1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.moves.len() - self.next;
        (left, Some(left))
    }
}

impl<V: Variant> ExactSizeIterator for IntoMoves<'_, V> {}
impl<V: Variant> FusedIterator for IntoMoves<'_, V> {}
