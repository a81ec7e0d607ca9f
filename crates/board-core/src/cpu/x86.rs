//! Detecting and entering the x86-64 paths.

use core::arch::x86_64::{
    __cpuid_count, __m256i, _mm256_add_epi32, _mm256_madd_epi16, _pdep_u64, _pext_u64, _xgetbv,
    CpuidResult,
};
use core::mem::transmute;

use super::sealed::Instructions;
use super::{Cpu, Path};

/// Proof that the processor has the features that [`with_features`] enables.
#[derive(Clone, Copy)]
pub(super) struct Token<const PEXT: bool>(());

impl<const PEXT: bool> Token<PEXT> {
    /// # Safety
    ///
    /// [`fastest_path`] must return something other than [`Path::Portable`].
    #[inline(always)]
    pub(super) unsafe fn new() -> Self {
        Self(())
    }
}

impl<const PEXT: bool> Cpu for Token<PEXT> {
    #[inline(always)]
    fn multiply_add(self, sums: [i32; 8], left: [i16; 16], right: [i16; 16]) -> [i32; 8] {
        type Words = [i16; 16];
        // SAFETY: a token exists only where the processor has AVX2, and all these types are 256
        // plain bits.
        unsafe {
            let (left, right) =
                (transmute::<Words, __m256i>(left), transmute::<Words, __m256i>(right));
            let sums = transmute::<[i32; 8], __m256i>(sums);
            transmute::<__m256i, [i32; 8]>(_mm256_add_epi32(sums, _mm256_madd_epi16(left, right)))
        }
    }
}

impl<const PEXT: bool> Instructions for Token<PEXT> {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: a token exists only where the processor has these features.
        unsafe { with_features(work) }
    }

    #[inline(always)]
    fn pext(self, bits: u64, mask: u64) -> Option<u64> {
        // SAFETY: a token exists only where the processor has BMI2.
        if PEXT { Some(unsafe { _pext_u64(bits, mask) }) } else { None }
    }

    #[inline(always)]
    fn pdep(self, bits: u64, mask: u64) -> Option<u64> {
        // SAFETY: as above.
        if PEXT { Some(unsafe { _pdep_u64(bits, mask) }) } else { None }
    }
}

#[inline(never)]
#[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
fn with_features<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Asks CPUID directly, since `is_x86_feature_detected!` needs `std`.
pub(super) fn fastest_path() -> Path {
    let has = |register: u32, bits: &[u32]| bits.iter().all(|bit| register >> bit & 1 == 1);
    let (popcnt, osxsave, avx) = (23, 27, 28);
    let (bmi1, avx2, bmi2) = (3, 5, 8);

    // Enclaves may not run CPUID, and targets without SSE (kernels) may not touch vector registers.
    if cfg!(any(miri, target_env = "sgx", not(target_feature = "sse2")))
        || cpuid(0).eax < 7
        || !has(cpuid(1).ecx, &[popcnt, osxsave, avx])
        || !has(cpuid(7).ebx, &[bmi1, avx2, bmi2])
    {
        return Path::Portable;
    }
    // SAFETY: OSXSAVE, checked above, says that XGETBV is available.
    let saved_by_the_system = unsafe { _xgetbv(0) } as u32;
    if !has(saved_by_the_system, &[1, 2]) {
        Path::Portable
    } else if has_slow_pext() {
        Path::Avx2
    } else {
        Path::Pext
    }
}

/// AMD's processors before Zen 3 (family 0x19), and Hygon's copy, run PEXT in microcode, tens of
/// times slower than a multiplication.
fn has_slow_pext() -> bool {
    let signature = cpuid(1).eax;
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    matches!(&cpuid(0).ebx.to_le_bytes(), b"Auth" | b"Hygo") && family < 0x19
}

#[allow(unused_unsafe, reason = "the intrinsic is unsafe in the oldest supported Rust")]
fn cpuid(leaf: u32) -> CpuidResult {
    // SAFETY: every x86-64 processor has CPUID.
    unsafe { __cpuid_count(leaf, 0) }
}
