//! A network as bytes.
//!
//! It begins with five lines of text: `heterodox network 2`; the terms of variant strings that are
//! inputs, joined by `+`, of which a definition is one; the board's size and the kinds' letters;
//! the width; and what it corrects, which is `handcrafted`, `derived` or `none`. Little-endian
//! numbers follow.
//!
//! | bytes | hold |
//! |---|---|
//! | 8 | The positions of its largest fit. |
//! | 1, 1, 1 | Whether views are mirrored, the number of buckets, and the occupied squares that each covers. |
//! | 2 | The output's bias, in centipawns. |
//! | twice the width, for each bucket | The output's weights, in 64ths: the side to move's first. An output of 1 is 200 centipawns. |
//! | 2, 2, and the width | For each input that has any weight: its number, as `inputs.rs` gives it; its own worth in centipawns; and its weights in 128ths. |
//! | 4 | The CRC-32 of all before. |
//!
//! Format 1 lacks the first two rows and the inputs' own worths. It has one bucket, and no
//! mirroring.

use board_core::{Geometry, UnitKind, Variant, excerpt};

use super::inputs::{self, Input};
use super::{Base, MAX_WIDTH, Network, Weights};

/// The first line of each format.
const MAGIC: [&str; 2] = ["heterodox network 1\n", "heterodox network 2\n"];
const BASES: [(Base, &str); 3] =
    [(Base::Handcrafted, "handcrafted"), (Base::Derived, "derived"), (Base::None, "none")];

/// Why bytes are not a network for this game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// They do not begin as a network does.
    #[error("it is not a network")]
    NotANetwork,
    /// They are cut short, or have been changed.
    #[error("the network is damaged")]
    Damaged,
    /// The network was learnt for another game, which has this rule set.
    #[error("the network is for another game: {0}")]
    OtherGame(String),
}

impl<V: Variant> Network<V> {
    /// The network as a file holds it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = &*self.weights;
        let Weights { width, hidden, direct, output, .. } = weights;
        let base = BASES.iter().find(|(base, _)| *base == weights.base).map_or("", |it| it.1);
        let (terms, shape) = (weights.terms.join("+"), shape::<V>());
        let mut bytes = format!("{}{terms}\n{shape}\n{width}\n{base}\n", MAGIC[1]).into_bytes();
        bytes.extend(weights.positions.to_le_bytes());
        let buckets = (output.len() / (2 * width)) as u8;
        bytes.extend([weights.mirrors.into(), buckets, weights.bucket_size]);
        bytes.extend(weights.output_bias.to_le_bytes());
        bytes.extend(bytemuck::cast_slice::<_, u8>(output));
        for ((input, direct), row) in weights.inputs.iter().zip(direct).zip(hidden.chunks(*width)) {
            bytes.extend([input.to_le_bytes(), direct.to_le_bytes()].as_flattened());
            bytes.extend(bytemuck::cast_slice::<_, u8>(row));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this release or an earlier one.
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole network, or it is one for another game.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        use NetworkError::{Damaged, OtherGame};

        let (format, contents, checksum) = opened(bytes)?;
        let mut parts = contents.splitn(5, |&byte| byte == b'\n');
        let mut line = || parts.next().and_then(|line| str::from_utf8(line).ok()).ok_or(Damaged);
        let (terms, its_shape, width, base) =
            (inputs::terms_of(line()?), line()?, line()?, line()?);
        if its_shape != shape::<V>() || terms[0].parse::<V::Rules>().is_err() {
            return Err(OtherGame(excerpt(&terms[0])));
        }
        let base = BASES.iter().find(|(_, name)| *name == base).ok_or(Damaged)?.0;
        let width = width.parse().ok().filter(|&width| width <= MAX_WIDTH);
        let read = |(width, numbers)| read_weights(format, base, terms, width, numbers);
        let weights = width.zip(parts.next()).and_then(read);
        weights.and_then(|weights| Self::with_checksum(weights, checksum)).ok_or(Damaged)
    }
}

/// A variant string of the game that a network's file is for.
///
/// # Errors
///
/// If the bytes are not a whole network.
pub fn variant_of(bytes: &[u8]) -> Result<String, NetworkError> {
    let line = opened(bytes)?.1.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let terms = str::from_utf8(line).map_err(|_| NetworkError::Damaged)?;
    Ok(inputs::terms_of(terms).swap_remove(0))
}

/// A file's format, what lies between its first line and its checksum, and that, if all are right.
fn opened(bytes: &[u8]) -> Result<(u8, &[u8], u32), NetworkError> {
    let strip = |(magic, format): (&str, u8)| Some((format, bytes.strip_prefix(magic.as_bytes())?));
    let (format, rest) =
        MAGIC.into_iter().zip(1..).find_map(strip).ok_or(NetworkError::NotANetwork)?;
    let (rest, &checksum) = rest.split_last_chunk().ok_or(NetworkError::Damaged)?;
    let found = crc32fast::hash(&bytes[..bytes.len() - checksum.len()]);
    (found.to_le_bytes() == checksum).then_some((format, rest, found)).ok_or(NetworkError::Damaged)
}

/// Format 1 has one bucket, no mirroring and no direct weights.
fn read_weights(
    format: u8,
    base: Base,
    terms: Vec<String>,
    width: usize,
    mut bytes: &[u8],
) -> Option<Weights> {
    fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
        bytes.split_off(..N)?.try_into().ok()
    }

    let bytes = &mut bytes;
    let (positions, [mirrors, buckets, bucket_size]) = match format {
        1 => (0, [0, 1, 1]),
        _ => (u64::from_le_bytes(take(bytes)?), take(bytes)?),
    };
    let output_bias = i16::from_le_bytes(take(bytes)?);
    let output =
        bytemuck::cast_slice(bytes.split_off(..usize::from(buckets) * 2 * width)?).to_vec();
    let (mut inputs, mut direct, mut hidden) = (Vec::new(), Vec::new(), Vec::new());
    while !bytes.is_empty() {
        inputs.push(Input::from_le_bytes(take(bytes)?));
        direct.push(if format == 1 { 0 } else { i16::from_le_bytes(take(bytes)?) });
        hidden.extend_from_slice(bytemuck::cast_slice(bytes.split_off(..width)?));
    }
    let mirrors = mirrors != 0;
    Some(Weights {
        base,
        terms,
        positions,
        mirrors,
        width,
        inputs,
        hidden,
        direct,
        output,
        bucket_size,
        output_bias,
    })
}

/// The board's size and the kinds' letters, which decide what each input means.
fn shape<V: Variant>() -> String {
    format!("{} {}", V::Size::N, V::Role::ALL.iter().map(|role| role.letter()).collect::<String>())
}
