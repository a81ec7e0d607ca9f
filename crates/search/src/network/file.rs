//! A network as bytes. docs/training.md gives the form.

use board_core::{Geometry, UnitKind, Variant, excerpt};

use super::{Base, LANES, MAX_WIDTH, Network, Weights, inputs};

const MAGIC: &str = "heterodox network 1\n";
const BASES: [(Base, &str); 2] = [(Base::Handcrafted, "handcrafted"), (Base::Derived, "derived")];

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
        let Weights { base, terms, width, hidden, output, output_bias } = &*self.weights;
        let base = BASES.iter().find(|(known, _)| known == base).map_or("", |(_, name)| name);
        let mut bytes =
            format!("{MAGIC}{}\n{}\n{width}\n{base}\n", terms.join("+"), shape::<V>()).into_bytes();
        bytes.extend(output_bias.to_le_bytes());
        bytes.extend(output.iter().map(|&weight| weight as u8));
        for (index, row) in hidden
            .chunks(*width)
            .enumerate()
            .filter(|(_, row)| row.iter().any(|&weight| weight != 0))
        {
            bytes.extend((index as inputs::Row).to_le_bytes());
            bytes.extend(row.iter().map(|&weight| weight as u8));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// If the bytes are not a whole network, or it is one for another game.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        use NetworkError::{Damaged, OtherGame};

        let mut parts = contents(bytes)?.splitn(5, |&byte| byte == b'\n');
        let mut line = || parts.next().and_then(|line| str::from_utf8(line).ok()).ok_or(Damaged);
        let (terms, its_shape, width, base) =
            (inputs::terms_of(line()?), line()?, line()?, line()?);
        if its_shape != shape::<V>() || terms[0].parse::<V::Rules>().is_err() {
            return Err(OtherGame(excerpt(&terms[0])));
        }
        let base = BASES.iter().find(|(_, name)| *name == base).ok_or(Damaged)?.0;
        let width = width
            .parse()
            .ok()
            .filter(|width| (LANES..=MAX_WIDTH).contains(width) && width % LANES == 0);
        let numbers = width.zip(parts.next()).filter(|_| terms.len() <= inputs::MAX_TERMS);
        let weights =
            numbers.and_then(|(width, numbers)| read_weights::<V>(base, terms, width, numbers));
        weights.and_then(Self::new).ok_or(Damaged)
    }

    /// A number that tells it from other networks: its file's checksum.
    pub fn checksum(&self) -> u32 {
        self.to_bytes().last_chunk().copied().map_or(0, u32::from_le_bytes)
    }
}

/// A variant string of the game that a network's file is for.
///
/// # Errors
///
/// If the bytes are not a whole network.
pub fn variant_of(bytes: &[u8]) -> Result<String, NetworkError> {
    let line = contents(bytes)?.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let terms = str::from_utf8(line).map_err(|_| NetworkError::Damaged)?;
    Ok(inputs::terms_of(terms).swap_remove(0))
}

/// What lies between a file's first line and its checksum, if both are right.
fn contents(bytes: &[u8]) -> Result<&[u8], NetworkError> {
    let rest = bytes.strip_prefix(MAGIC.as_bytes()).ok_or(NetworkError::NotANetwork)?;
    let (rest, checksum) = rest.split_last_chunk().ok_or(NetworkError::Damaged)?;
    let found = crc32fast::hash(&bytes[..bytes.len() - checksum.len()]);
    (found == u32::from_le_bytes(*checksum)).then_some(rest).ok_or(NetworkError::Damaged)
}

fn read_weights<V: Variant>(
    base: Base,
    terms: Vec<String>,
    width: usize,
    bytes: &[u8],
) -> Option<Weights> {
    let widen = |bytes: &[u8]| bytes.iter().map(|&byte| i16::from(byte as i8)).collect::<Vec<_>>();
    let (&output_bias, bytes) = bytes.split_first_chunk()?;
    let (output, mut rows) = bytes.split_at_checked(2 * width)?;
    let mut hidden = vec![0; inputs::count::<V>(terms.len()) * width];
    while !rows.is_empty() {
        let (&index, rest) = rows.split_first_chunk()?;
        let (row, rest) = rest.split_at_checked(width)?;
        hidden
            .chunks_mut(width)
            .nth(inputs::Row::from_le_bytes(index).into())?
            .copy_from_slice(&widen(row));
        rows = rest;
    }
    Some(Weights {
        base,
        terms,
        width,
        hidden,
        output: widen(output),
        output_bias: i16::from_le_bytes(output_bias),
    })
}

/// The board's size and the kinds' letters, which decide what each input means.
fn shape<V: Variant>() -> String {
    format!("{} {}", V::Size::N, V::Role::ALL.iter().map(|role| role.letter()).collect::<String>())
}
