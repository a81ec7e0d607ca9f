//! Listing, counting, finding one and "is there any", each built on a game's one generator.

use core::ops::ControlFlow;

use crate::cpu::{Appender, Cpu, Job, Portable, built_in_place, dispatch, run_on};
use crate::{Bitboard, Legal, LegalMoves, Move, MoveSet, Sink, Square, UnitKind, Variant};

/// The number of legal moves.
#[inline(always)]
pub fn count<V: Variant>(position: &V) -> usize {
    dispatch(Counting(position))
}

/// The same, within a job. It calls the copy of the generator that [`count`] does.
#[inline(always)]
pub(super) fn count_on<V: Variant>(cpu: impl Cpu, position: &V) -> usize {
    run_on(cpu, Counting(position))
}

/// Whether there is a legal move. This counts no bits, so one CPU path serves, and builds sooner.
#[inline(always)]
pub fn any<V: Variant>(position: &V) -> bool {
    position.generate(Portable, &mut Any).is_break()
}

/// The legal moves that end on `targets`.
#[inline(always)]
pub fn list<V: Variant>(position: &V, targets: Bitboard<V::Size>) -> LegalMoves<'_, V> {
    built_in_place(|| LegalMoves::new(position), |list| dispatch(Fill { list, targets }))
}

/// The legal move of a `role` from one of `origins` to `target`, if there is exactly one.
#[inline(always)]
pub fn find<V: Variant>(
    position: &V,
    role: V::Role,
    origins: Bitboard<V::Size>,
    target: Square<V::Size>,
) -> Option<Legal<'_, V>> {
    let mut sink = Find { position, role, origins, target, found: None };
    position.generate(Portable, &mut sink).continue_value()?;
    sink.found.map(|mv| Legal::trusted(position, mv))
}

struct Find<'p, V: Variant> {
    position: &'p V,
    role: V::Role,
    origins: Bitboard<V::Size>,
    target: Square<V::Size>,
    found: Option<Move<V>>,
}

impl<V: Variant> Sink<V> for Find<'_, V> {
    /// It breaks at a second move that fits.
    #[inline(always)]
    fn take(&mut self, moves: MoveSet<V>) -> ControlFlow<()> {
        if moves.targets.contains(self.target)
            && let mv = moves.to(self.target)
            && mv.role() == Some(self.role)
            && self.origins.contains(mv.origin())
            && self.found.replace(mv).is_some()
        {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn wanted(&self) -> Bitboard<V::Size> {
        self.target.into()
    }

    #[inline(always)]
    fn wanted_origins(&self) -> Bitboard<V::Size> {
        self.origins & self.position.squares_of(self.role.of(self.position.side()))
    }

    #[inline(always)]
    fn sought(&self) -> Option<(V::Role, Square<V::Size>)> {
        Some((self.role, self.target))
    }
}

struct Counting<'p, V>(&'p V);

impl<V: Variant> Job for Counting<'_, V> {
    type Output = usize;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> usize {
        let mut count = Count(0);
        let _ = self.0.generate(cpu, &mut count);
        count.0
    }
}

struct Count(usize);

impl<V: Variant> Sink<V> for Count {
    #[inline(always)]
    fn take(&mut self, moves: MoveSet<V>) -> ControlFlow<()> {
        self.0 += moves.targets.len();
        ControlFlow::Continue(())
    }
}

struct Any;

impl<V: Variant> Sink<V> for Any {
    #[inline(always)]
    fn take(&mut self, moves: MoveSet<V>) -> ControlFlow<()> {
        if moves.targets.any() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

struct Fill<'l, 'p, V: Variant> {
    list: &'l mut LegalMoves<'p, V>,
    targets: Bitboard<V::Size>,
}

impl<V: Variant> Job for Fill<'_, '_, V> {
    type Output = ();

    #[inline(always)]
    fn run(self, cpu: impl Cpu) {
        let mut writer = Writer { list: Appender::new(&mut self.list.packed), only: self.targets };
        let _ = self.list.position.generate(cpu, &mut writer);
        writer.list.finish();
    }
}

struct Writer<'l, V: Variant> {
    list: Appender<'l>,
    only: Bitboard<V::Size>,
}

impl<V: Variant> Sink<V> for Writer<'_, V> {
    #[inline(always)]
    fn take(&mut self, moves: MoveSet<V>) -> ControlFlow<()> {
        self.list.extend(moves.base(), moves.stride, (moves.targets & self.only).0);
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn wanted(&self) -> Bitboard<V::Size> {
        self.only
    }
}

/// Inside `impl Variant`, compiles the generator once, in the game's own crate.
///
/// Without it everything works the same, but each crate that uses the game compiles the generator
/// again, at that crate's optimisation level.
#[macro_export]
macro_rules! compile_generator {
    () => {
        fn count_moves(&self) -> usize {
            $crate::__private::count(self)
        }

        fn has_moves(&self) -> bool {
            $crate::__private::any(self)
        }

        fn count_replies(&self) -> u64 {
            $crate::__private::count_replies(self)
        }

        fn legal_moves_to(
            &self,
            targets: $crate::Bitboard<Self::Size>,
        ) -> $crate::LegalMoves<'_, Self> {
            $crate::__private::list(self, targets)
        }

        fn random_move(&self, bits: u64) -> ::core::option::Option<$crate::Legal<'_, Self>> {
            $crate::__private::random(self, bits)
        }

        fn find_move(
            &self,
            role: Self::Role,
            origins: $crate::Bitboard<Self::Size>,
            target: $crate::Square<Self::Size>,
        ) -> ::core::option::Option<$crate::Legal<'_, Self>> {
            $crate::__private::find(self, role, origins, target)
        }
    };
}
