//! Where the units of a crowd stand on their square, in a diagram and on the browser's board.

use serde::Serialize;

/// The part of a square that one unit is drawn in. A square's side is 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Slot {
    /// From the square's left edge to the slot's.
    pub x: f32,
    /// From the square's top edge to the slot's.
    pub y: f32,
    /// The slot's side.
    pub size: f32,
}

/// Slots overlap a little, since a piece does not fill its own.
pub(crate) fn slots(count: usize) -> Vec<Slot> {
    let of_size =
        |size, corners: &[(f32, f32)]| corners.iter().map(|&(x, y)| Slot { x, y, size }).collect();
    match count {
        1 => of_size(1.0, &[(0.0, 0.0)]),
        // On this diagonal the second unit leaves a fairy officer's letter in view.
        2 => of_size(0.68, &[(0.31, 0.01), (0.0, 0.32)]),
        3 => of_size(0.56, &[(0.22, 0.01), (0.0, 0.43), (0.44, 0.43)]),
        _ => {
            let columns = count.saturating_sub(1).isqrt() + 1;
            let pitch = 0.92 / columns as f32;
            let (rows, size) = (count.div_ceil(columns), pitch * 1.12);
            let centred = |place: usize, of: usize| {
                (1.0 - size) / 2.0 + pitch * (place as f32 - (of - 1) as f32 / 2.0)
            };
            let slot = |index| {
                let (row, column) = (index / columns, index % columns);
                let in_row = columns.min(count - row * columns);
                Slot { x: centred(column, in_row), y: centred(row, rows), size }
            };
            (0..count).map(slot).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unit_of_any_crowd_can_be_seen() {
        for count in 1..=16 {
            let slots = slots(count);
            assert_eq!(slots.len(), count);
            for (index, a) in slots.iter().enumerate() {
                assert!(a.x.min(a.y) >= 0.0 && a.x.max(a.y) + a.size <= 1.02, "{count}: {a:?}");
                for b in &slots[..index] {
                    assert!((a.x - b.x).hypot(a.y - b.y) > 0.6 * a.size, "{count}: {a:?}, {b:?}");
                }
            }
        }
    }
}
