//! The last two positions of a line.

/// A position is large, so each is made in the place of the last but one, and is never copied.
pub(super) struct Trail<V> {
    positions: [V; 2],
    is_second_latest: bool,
}

impl<V: Clone> Trail<V> {
    pub(super) fn new(start: V) -> Self {
        Self { positions: [start.clone(), start], is_second_latest: false }
    }

    #[inline(always)]
    pub(super) fn latest(&self) -> &V {
        &self.positions[usize::from(self.is_second_latest)]
    }

    /// The position before the latest, or the start.
    pub(super) fn earlier(&self) -> &V {
        &self.positions[usize::from(!self.is_second_latest)]
    }

    /// The latest position, and the place for the next. [`advance`](Self::advance) then takes it.
    #[inline(always)]
    pub(super) fn split(&mut self) -> (&V, &mut V) {
        let [first, second] = &mut self.positions;
        if self.is_second_latest { (second, first) } else { (first, second) }
    }

    #[inline(always)]
    pub(super) fn advance(&mut self) {
        self.is_second_latest ^= true;
    }
}
