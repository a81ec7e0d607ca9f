//! A game in the fragment of a link.
//!
//! Links are saved games, so every later release reads this one, version 1. The fields are written
//! as a URL's query is, in at most 65,536 characters, or some 12,000 plies.
//!
//! | Field | Holds |
//! |---|---|
//! | `link=1` | The version. It comes first |
//! | `id` | 1 to 32 letters and digits that name the game. A position has none |
//! | `from` | The sender, `white` or `black`, if the other player is to answer |
//! | `variant` | The variant string. For a game by definition, shipped or not, that is the whole definition on one line, and its `=`, `;`, `/` and `:` need no escape |
//! | `fen` | The start, unless it is the usual one |
//! | `tag.NAME` | A tag, such as `tag.White` |
//! | `moves` | Coordinates, joined by `-` |
//! | `result`, `reason` | How the game ended, if it has: as in PGN, and in words |
//! | `draw` | `offered` or `declined`, by the sender |
//! | `sum` | The CRC-32 of all before `&sum=`, as `URLSearchParams` writes it, in eight hexadecimal digits. It comes last |

mod message;

use std::borrow::Cow;
use std::collections::BTreeSet;

use any_game::board_core::{Color, excerpt};
use any_game::{AnyPosition, AnyRecord, AnyRules, Tree, TreeError};
use form_urlencoded::Serializer;
use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, refusal};

const VERSION: &str = "1";
/// The most characters in a fragment. It is room for some 12,000 plies.
const LIMIT: usize = 65_536;
const ID_LIMIT: usize = 32;
/// The last field. It is the CRC-32 of the others, in so many hexadecimal digits.
const SUM: (&str, usize) = ("&sum=", 8);

/// All that a link says.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct Link {
    /// Tells the game from others with the same moves. A position has none.
    id: Option<String>,
    /// The player who sends it, if the other is to answer.
    #[cfg_attr(test, ts(type = "Color", optional))]
    from: Option<Color>,
    variant: AnyRules,
    fen: Option<String>,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    tags: Vec<(String, String)>,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    moves: Vec<String>,
    result: Option<String>,
    /// Why the game ended, in words.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    reason: String,
    draw: Option<DrawOffer>,
}

/// What the sender says of a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum DrawOffer {
    Offered,
    Declined,
}

impl DrawOffer {
    fn name(self) -> &'static str {
        match self {
            Self::Offered => "offered",
            Self::Declined => "declined",
        }
    }
}

/// A link that has been checked by the rules.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OpenedLink {
    id: Option<String>,
    #[cfg_attr(test, ts(type = "Color | null"))]
    from: Option<Color>,
    record: Tree,
    reason: String,
    draw: Option<DrawOffer>,
}

/// The fragment, without its `#`.
pub(crate) fn write(link: &Link) -> Result<String, Refusal> {
    let record = link.record()?;
    let moves: Vec<_> = record.mainline().map(|mv| mv.uci()).collect();
    let is_usual = record.start() == AnyPosition::start(link.variant.clone());

    let mut fields = Serializer::new(String::new());
    let mut add = |name: &str, value: &str| {
        if !value.is_empty() {
            fields.append_pair(name, value);
        }
    };
    add("link", VERSION);
    add("id", link.id.as_deref().unwrap_or_default());
    add("from", link.from.map_or("", name_of));
    add("variant", &link.variant.to_string().replace("; ", ";"));
    add("fen", &if is_usual { String::new() } else { record.start().fen() });
    link.tags.iter().for_each(|(name, value)| add(&format!("tag.{name}"), value));
    add("moves", &moves.join("-"));
    add("result", link.result.as_deref().unwrap_or_default());
    add("reason", &link.reason);
    add("draw", link.draw.map_or("", DrawOffer::name));

    let fields = Vec::from_iter(fields.finish().split('&').map(shorten)).join("&");
    let fragment = format!("{fields}{}{}", SUM.0, checksum(&fields));
    if fragment.len() > LIMIT {
        return Err(refusal(format_args!(
            "the game takes more than a link's {LIMIT} characters; save it as PGN instead"
        )));
    }
    Ok(fragment)
}

/// A definition is full of signs that a fragment may hold with no escape.
fn shorten(field: &str) -> String {
    let signs = [("%3D", "="), ("%3B", ";"), ("%2F", "/"), ("%3A", ":")].into_iter();
    let signs = signs.filter(|_| field.starts_with("variant=%5B"));
    signs.fold(field.into(), |text, (escape, sign)| text.replace(escape, sign))
}

/// Reads the newest link in a message. Of links that are quoted alike, that is the one whose game
/// has gone furthest.
pub(crate) fn read(message: &str) -> Result<Option<OpenedLink>, Refusal> {
    let progress = |link: &OpenedLink| {
        (link.record.result != "*", link.record.entries.len(), link.draw.map(|it| it as u8))
    };
    let mut newest: Option<OpenedLink> = None;
    for fragment in message::newest_fragments(message) {
        let link = open(&fragment)?;
        let game = |link: &OpenedLink| (link.id.clone(), link.record.fen.clone());
        if newest.as_ref().is_some_and(|other| game(other) != game(&link)) {
            return Err(refusal("the text has links to several games; paste only the one to open"));
        }
        newest = newest.into_iter().chain([link]).max_by_key(progress);
    }
    Ok(newest)
}

fn open(fragment: &str) -> Result<OpenedLink, Refusal> {
    if fragment.len() > LIMIT {
        return Err(refusal(format_args!("the link is past the limit of {LIMIT} characters")));
    }
    let link = Link::from_fields(checked_fields(fragment)?).map_err(damaged)?;
    let record = link.record().map_err(damaged)?.tree();
    Ok(OpenedLink { id: link.id, from: link.from, record, reason: link.reason, draw: link.draw })
}

/// The fields between the version and the checksum, if those are right.
fn checked_fields(fragment: &str) -> Result<form_urlencoded::Parse<'_>, Refusal> {
    let (fields, after) = fragment.split_once(SUM.0).unwrap_or((fragment, ""));
    let mut pairs = form_urlencoded::parse(fields.as_bytes());
    let version = pairs.next().filter(|(name, _)| name == "link").map(|(_, version)| version);
    match version.as_deref() {
        Some(VERSION | "") => {}
        Some(later) if later.parse::<u32>().is_ok() => {
            return Err(refusal(format_args!(
                "the link is of version {later}, and this board reads version {VERSION}"
            )));
        }
        _ => return Err(damaged(format_args!("it does not begin with link={VERSION}"))),
    }
    let Some(sum) = after.as_bytes().get(..SUM.1) else {
        return Err(refusal("the link is cut short; copy all of it, or ask for it again"));
    };
    if !sum.eq_ignore_ascii_case(checksum(fields).as_bytes()) {
        return Err(damaged("it has changed since it was made; ask for it again"));
    }
    Ok(pairs)
}

/// The fields are escaped afresh first, since a mail program may have changed their escapes.
fn checksum(fields: &str) -> String {
    let pairs = form_urlencoded::parse(fields.as_bytes());
    let rewritten = Serializer::new(String::new()).extend_pairs(pairs).finish();
    format!("{:08x}", crc32fast::hash(rewritten.as_bytes()))
}

fn damaged(reason: impl std::fmt::Display) -> Refusal {
    refusal(format_args!("the link is damaged: {reason}"))
}

fn name_of(player: Color) -> &'static str {
    player.pick("white", "black")
}

impl Link {
    fn from_fields<'f>(
        fields: impl Iterator<Item = (Cow<'f, str>, Cow<'f, str>)>,
    ) -> Result<Self, Refusal> {
        let (mut link, mut seen) = (Self::default(), BTreeSet::new());
        for (name, value) in fields {
            let unknown = || refusal(format_args!("it has {}={}", excerpt(&name), excerpt(&value)));
            match &*name {
                "id" => link.id = Some(value.into()),
                "from" => {
                    let player = Color::ALL.into_iter().find(|&player| name_of(player) == value);
                    link.from = Some(player.ok_or_else(unknown)?);
                }
                "variant" => link.variant = value.parse().map_err(refusal)?,
                "fen" => link.fen = Some(value.into()),
                "moves" => link.moves = value.split('-').map(String::from).collect(),
                "result" => link.result = Some(value.into()),
                "reason" => link.reason = value.into(),
                "draw" => {
                    let mut all = [DrawOffer::Offered, DrawOffer::Declined].into_iter();
                    link.draw = Some(all.find(|it| it.name() == value).ok_or_else(unknown)?);
                }
                other => {
                    let tag = other.strip_prefix("tag.").ok_or_else(unknown)?;
                    link.tags.push((tag.into(), value.into()));
                }
            }
            if !seen.insert(name.clone()) {
                return Err(refusal(format_args!("it has {} twice", excerpt(&name))));
            }
        }
        if seen.contains("variant") { Ok(link) } else { Err(refusal("it names no variant")) }
    }

    fn record(&self) -> Result<AnyRecord, Refusal> {
        let is_id = |id: &str| {
            (1..=ID_LIMIT).contains(&id.len()) && id.bytes().all(|it| it.is_ascii_alphanumeric())
        };
        if !self.id.as_deref().is_none_or(is_id) {
            return Err(refusal(format_args!("an id is 1 to {ID_LIMIT} letters and digits")));
        }
        let mut tree = Tree::of_line(self.variant.clone(), &self.moves);
        (tree.fen, tree.tags) = (self.fen.clone(), self.tags.clone());
        tree.result = self.result.clone().unwrap_or(tree.result);
        tree.to_record().map_err(|error| match error {
            TreeError::Entry { index, reason } => {
                refusal(format_args!("ply {}: {reason}", index + 1))
            }
            error => refusal(error),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sum is Python's `zlib.crc32`. Links are saved games, so this one must always open.
    const VERSION_1: &str = "link=1&id=k3x9&from=black&variant=zero-relay%2Bwhite%3Dnutty-knights\
        &tag.White=Zo%C3%AB+%26+%3Cb%3E&moves=e2e4-e7e5&result=0-1&reason=white+resigned&sum=76ac35dd";

    fn signed(fields: &str) -> String {
        format!("{fields}&sum={}", checksum(fields))
    }

    fn complaint(text: &str) -> String {
        read(text).unwrap_err().to_string()
    }

    #[test]
    fn version_1_is_written_and_read() {
        let link = Link {
            id: Some("k3x9".into()),
            from: Some(Color::Black),
            variant: "zero-relay+white=nutty-knights".parse().unwrap(),
            fen: None,
            tags: vec![("White".into(), "Zoë & <b>".into())],
            moves: vec!["e4".into(), "e7e5".into()],
            result: Some("0-1".into()),
            reason: "white resigned".into(),
            draw: None,
        };
        assert_eq!(write(&link).unwrap(), VERSION_1);
        let OpenedLink { id, from, record, reason, .. } = open(VERSION_1).unwrap();
        assert_eq!(record, link.record().unwrap().tree());
        assert_eq!((id, from, reason), (link.id, link.from, link.reason));
    }

    #[test]
    fn a_link_carries_the_whole_definition() {
        let variant = "[Zoë 2]\nmaxRank = 2\nking = k:KN\nstartFen = 7k/K7".parse().unwrap();
        let text = write(&Link { variant, ..Link::default() }).unwrap();
        let fields = "link=1&variant=%5BZo%C3%AB+2%5D+king=k:KN;maxRank=2;startFen=7k/K7";
        assert_eq!(text, signed(fields));
        for variant in AnyRules::named() {
            let text = write(&Link { variant: variant.clone(), ..Link::default() }).unwrap();
            assert!(text.len() < 1000, "{text}");
            assert_eq!(read(&text).unwrap().unwrap().record.variant, variant);
        }
    }

    #[test]
    fn a_link_is_read_as_messages_carry_it() {
        let (head, tail) = VERSION_1.split_at(70);
        for text in [
            format!("https://example.org/chess/#{VERSION_1}"),
            format!("Your move: <https://example.org/#{VERSION_1}>. See you!"),
            format!("> https://example.org/#{head}\r\n> {tail}\r\n"),
            format!("Game #2: https://example.org/chess?from=mail#{VERSION_1}"),
            format!(
                "https://example.org/?link=2&a=b\n> https://example.org/chess\n> #\n> {VERSION_1}"
            ),
            format!("https://example.org/#li\u{200b}\nnk{}", &VERSION_1[4..]),
            format!("Here it is: {VERSION_1}."),
            VERSION_1.replace("%C3%AB", "ë").replace("+%26", "%20%26"),
        ] {
            assert_eq!(
                read(&text).unwrap().unwrap().record,
                open(VERSION_1).unwrap().record,
                "{text}"
            );
        }
    }

    #[test]
    fn of_several_links_the_newest_is_read() {
        let link =
            |rest: &str| format!("https://example.org/#{}", signed(&format!("link=1&{rest}")));
        let [old, new, other] = ["id=a&moves=e2e4", "id=a&moves=e2e4-e7e5", "id=b"]
            .map(|it| link(&format!("variant=relay&{it}")));
        for text in [
            format!("> {old}\n\n{new}"),
            format!("{new}\n\n-----Original Message-----\n{old}"),
            format!("{old} {new}"),
            format!(">> {}\n> {new}\n>> {other}", &old[..40]),
        ] {
            assert_eq!(read(&text).unwrap().unwrap().record.entries.len(), 2, "{text}");
        }
        assert!(complaint(&format!("{}\n> {old}", &new[..60])).contains("cut short"));
        assert!(complaint(&format!("{new}\n{other}")).contains("several games"));
        for text in [format!("[Site \"{new}\"]\n\n1. e4 *"), "1. e4 {see ?link=1&x} *".into()] {
            assert!(read(&text).unwrap().is_none(), "{text}");
        }
    }

    #[test]
    fn no_cut_and_no_changed_character_gives_another_game() {
        for end in "link=".len()..VERSION_1.len() {
            assert!(complaint(&VERSION_1[..end]).contains("cut short"), "{end}");
        }
        for at in 0..VERSION_1.len() {
            let changed = format!("{}Q{}", &VERSION_1[..at], &VERSION_1[at + 1..]);
            assert!(!matches!(read(&changed), Ok(Some(_))), "{changed}");
        }
    }

    #[test]
    fn each_fault_is_named() {
        for (fields, cause) in [
            ("link=2&variant=relay", "is of version 2"),
            ("link=1&moves=e2e4", "names no variant"),
            ("link=1&variant=relay&variant=chess", "has variant twice"),
            ("link=1&variant=chess&clock=5", "has clock=5"),
            ("link=1&variant=chess&draw=yes", "has draw=yes"),
            ("link=1&variant=chess&from=red", "has from=red"),
            ("link=1&variant=chess&id=a/b", "letters and digits"),
            ("link=1&variant=chess&result=2-0", "a result is"),
            ("link=1&variant=chess&moves=e2e4-e2e4", "ply 2: e2e4 is illegal"),
        ] {
            assert!(complaint(&signed(fields)).contains(cause), "{}", complaint(&signed(fields)));
        }
        assert!(complaint(&"link=1&".repeat(LIMIT)).contains("past the limit"));
        let moves = ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(LIMIT / 20 + 1);
        let endless =
            Link { moves: moves.into_iter().map(String::from).collect(), ..Link::default() };
        assert!(write(&endless).unwrap_err().to_string().contains("save it as PGN"));
    }
}
