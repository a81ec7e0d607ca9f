//! The choice of CPU instructions at run time, and all the `unsafe` code of the workspace.
//!
//! A default x86-64 build may not use popcount or PEXT, which are worth a third of a generator's
//! speed. So a generator is generic over a [`Cpu`] token and compiled once for each [`Path`], and
//! every call enters the best one that the processor has. Users need do nothing.
#![allow(unsafe_code)]

mod bits;
mod buffer;
mod scratch;
mod slider;
#[cfg(target_arch = "x86_64")]
mod x86;

use core::fmt;
use core::sync::atomic::{AtomicU8, Ordering};

pub(crate) use bits::{Mask, nth_bit};
pub(crate) use buffer::{Appender, Buffer, built_in_place};
pub(crate) use scratch::Scratch;
pub(crate) use slider::SliderTable;

use crate::attacks::{Slider, slide};
use crate::{Bitboard, Geometry, Square};

/// A set of instructions that the generators are compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Path {
    /// Only what the build's own target allows, with magic bitboards.
    Portable = 1,
    /// x86-64 with popcount, BMI2 and AVX2, with magic bitboards.
    Avx2,
    /// The same instructions, with PEXT in the place of magics.
    Pext,
}

/// The path in use, or zero before the first call. It only ever holds a supported path.
static CURRENT: AtomicU8 = AtomicU8::new(0);

impl Path {
    /// The paths that this processor can run, the portable one first.
    pub fn supported() -> impl Iterator<Item = Self> {
        [Self::Portable, Self::Avx2, Self::Pext].into_iter().filter(|path| path.is_supported())
    }

    /// The path in use: the fastest supported one, unless another was [selected](Self::select).
    #[inline(always)]
    pub fn current() -> Self {
        match CURRENT.load(Ordering::Relaxed) {
            2 => Self::Avx2,
            3 => Self::Pext,
            1 => Self::Portable,
            _ => Self::select_fastest(),
        }
    }

    /// Makes the whole process use this path, to test or measure it. Results do not depend on it.
    ///
    /// # Errors
    ///
    /// If this processor cannot run the path.
    pub fn select(self) -> Result<(), Unsupported> {
        if !self.is_supported() {
            return Err(Unsupported(self));
        }
        CURRENT.store(self as u8, Ordering::Relaxed);
        Ok(())
    }

    fn is_supported(self) -> bool {
        self == Self::Portable || Self::fastest() != Self::Portable
    }

    fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        return x86::fastest_path();
        #[cfg(not(target_arch = "x86_64"))]
        return Self::Portable;
    }

    #[cold]
    fn select_fastest() -> Self {
        let fastest = Self::fastest();
        CURRENT.store(fastest as u8, Ordering::Relaxed);
        fastest
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Pext => "pext",
        })
    }
}

/// A path that this processor cannot run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this processor cannot run the {0} path")]
pub struct Unsupported(Path);

/// A zero-sized proof that the processor can run a [`Path`]. Sealed.
///
/// The instructions reach only code that is inlined into the entry point, so mark everything on a
/// generator's hot path `#[inline(always)]`.
pub trait Cpu: Copy + sealed::Instructions {
    /// The squares that a Bishop on `from` attacks.
    #[inline(always)]
    fn bishop<G: Geometry>(self, from: Square<G>, occupied: Bitboard<G>) -> Bitboard<G> {
        slide(self, Slider::Bishop, from, occupied)
    }

    /// The squares that a Rook on `from` attacks.
    #[inline(always)]
    fn rook<G: Geometry>(self, from: Square<G>, occupied: Bitboard<G>) -> Bitboard<G> {
        slide(self, Slider::Rook, from, occupied)
    }

    /// Adds the products of two neighbouring lanes to each of `sums`, wrapping. It is the one
    /// operation of a network for which compilers do not find the widest instruction.
    #[inline(always)]
    fn multiply_add(self, sums: [i32; 8], left: [i16; 16], right: [i16; 16]) -> [i32; 8] {
        let product = |lane: usize| i32::from(left[lane]) * i32::from(right[lane]);
        core::array::from_fn(|at| {
            sums[at].wrapping_add(product(2 * at).wrapping_add(product(2 * at + 1)))
        })
    }

    /// Calls `work` as a function of its own that keeps this path's instructions.
    ///
    /// It keeps a rare case out of the hot path. Mark the closure `#[inline(always)]`.
    #[inline(always)]
    fn outline<R>(self, work: impl FnOnce() -> R) -> R {
        self.enter(work)
    }
}

mod sealed {
    pub trait Instructions: Sized {
        /// Runs `work`, out of line, with this path's instructions enabled.
        fn enter<R>(self, work: impl FnOnce() -> R) -> R;

        /// The bits of `bits` under `mask`, packed together, if this path uses PEXT.
        #[inline(always)]
        fn pext(self, _bits: u64, _mask: u64) -> Option<u64> {
            None
        }

        /// The low bits of `bits`, spread out under `mask`, if this path uses PEXT.
        #[inline(always)]
        fn pdep(self, _bits: u64, _mask: u64) -> Option<u64> {
            None
        }
    }
}

/// The token of [`Path::Portable`], which every processor can run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Portable;

impl Cpu for Portable {}

impl sealed::Instructions for Portable {
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// Hints that `value` will soon be read, so that the processor can fetch it meanwhile.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it has no effect but on the cache.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Hints that `memory` will be read at random, so that Linux can keep it in huge pages.
pub fn prefer_huge_pages<T>(memory: &[T]) {
    #[cfg(target_os = "linux")]
    {
        use core::ffi::{c_int, c_void};
        // Declared here, so that a game's crate need not depend on `libc`.
        unsafe extern "C" {
            fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
        }
        const MADV_HUGEPAGE: c_int = 14;
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_ptr().cast_mut().cast::<c_void>();
        let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
        let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the pages lie within `memory`, and this advice leaves their contents as they are.
        unsafe { madvise(start.wrapping_byte_add(skipped), length, MADV_HUGEPAGE) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}

/// Work that is compiled once for each [`Path`].
pub trait Job {
    /// What the work returns.
    type Output;

    /// Does the work. Mark it `#[inline(always)]`.
    fn run(self, cpu: impl Cpu) -> Self::Output;
}

/// Runs `job` on the [current](Path::current) path.
#[inline(always)]
pub fn dispatch<J: Job>(job: J) -> J::Output {
    match Path::current() {
        // SAFETY: the current path is always one that CPUID reported as supported.
        #[cfg(target_arch = "x86_64")]
        Path::Avx2 => run_on(unsafe { x86::Token::<false>::new() }, job),
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Path::Pext => run_on(unsafe { x86::Token::<true>::new() }, job),
        _ => run_on(Portable, job),
    }
}

/// Runs `job` as a function of its own, on a path that is already known.
#[inline(always)]
pub(crate) fn run_on<J: Job>(cpu: impl Cpu, job: J) -> J::Output {
    cpu.outline(
        #[inline(always)]
        move || job.run(cpu),
    )
}
