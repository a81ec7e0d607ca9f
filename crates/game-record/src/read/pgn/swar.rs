//! Testing eight bytes at once. A loop over them would end where no processor can foresee.

use memchr::memchr3;

const ONES: u64 = u64::from_le_bytes([1; 8]);
const TOPS: u64 = ONES << 7;

/// How many of these bytes are letters or digits before any other, and whether one of those is a digit.
#[inline(always)]
pub(super) fn alphanumerics(bytes: [u8; 8]) -> (usize, bool) {
    let word = u64::from_le_bytes(bytes);
    // A sum carries into a byte's top bit when the byte has reached the bound.
    let at_least = |word: u64, bound: u8| (word & !TOPS) + ONES * u64::from(0x80 - bound);
    let within = |word, first, last: u8| at_least(word, first) & !at_least(word, last + 1) & TOPS;
    let (digits, letters) = (within(word, b'0', b'9'), within(word | (ONES * 0x20), b'a', b'z'));
    let others = (!(digits | letters) | word) & TOPS;
    (others.trailing_zeros() as usize / 8, digits.trailing_zeros() < others.trailing_zeros())
}

/// The index of the first of three bytes. Within the first few words, `memchr3` would spend longer
/// on starting than on searching.
#[inline(always)]
pub(super) fn find_near(wanted: [u8; 3], text: &[u8]) -> Option<usize> {
    const NEAR: usize = 4;
    let mut passed = 0;
    for &word in text.as_chunks().0.iter().take(NEAR) {
        // A byte that matches becomes zero, and the lowest zero is the first to borrow.
        let zeros = |byte: u8| {
            let word = u64::from_le_bytes(word) ^ (ONES * u64::from(byte));
            word.wrapping_sub(ONES) & !word
        };
        let found = (zeros(wanted[0]) | zeros(wanted[1]) | zeros(wanted[2])) & TOPS;
        if found != 0 {
            return Some(passed + found.trailing_zeros() as usize / 8);
        }
        passed += word.len();
    }
    memchr3(wanted[0], wanted[1], wanted[2], &text[passed..]).map(|index| passed + index)
}
