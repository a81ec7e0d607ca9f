//! What must hold of each parser, whatever it is given. `cargo xtask fuzz` looks for a breach.
//!
//! Each function panics on one, and else gives the parser's own verdict.
#![allow(clippy::missing_errors_doc, clippy::missing_panics_doc, reason = "all are as said above")]

mod definitions;

use any_game::engine::{Engine, Limits, Stop};
use any_game::{
    AnyGame, AnyNetwork, AnyPosition, AnyReadError, AnyReader, AnyRecord, AnyRules, Letters, Tree,
    split_moves,
};
use serde_json::Value;
use service::Call;

pub use crate::definitions::{betza, definition};

/// Why a parser refuses its input, in the words that a user would see.
#[derive(Debug)]
pub struct Refused(pub String);

impl<E: std::error::Error> From<E> for Refused {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// Whether a parser takes its input.
pub type Verdict = Result<(), Refused>;

fn lines<const N: usize>(input: &[u8]) -> Result<[&str; N], Refused> {
    let mut lines = str::from_utf8(input)?.splitn(N, '\n');
    Ok([(); N].map(|()| lines.next().unwrap_or_default()))
}

fn assert_reads_back(position: AnyPosition) {
    assert_eq!(AnyPosition::from_fen(position.rules(), &position.fen()).unwrap(), position);
}

/// A variant string reads back, and has a start.
pub fn variant(input: &[u8]) -> Verdict {
    let rules: AnyRules = str::from_utf8(input)?.parse()?;
    assert_eq!(rules.to_string().parse().as_ref(), Ok(&rules));
    assert_reads_back(AnyPosition::start(rules));
    Ok(())
}

/// A variant string, and a FEN on the next line. It reads back, and so do its moves' positions.
pub fn fen(input: &[u8]) -> Verdict {
    let [rules, fen] = lines(input)?;
    let position = AnyPosition::from_fen(rules.parse()?, fen)?;
    assert_reads_back(position.clone());
    let moves = position.legal_moves();
    assert_eq!(moves.len(), position.count_moves());
    moves.iter().for_each(|mv| assert_reads_back(mv.play()));
    Ok(())
}

/// A variant string, a FEN and typed moves, on a line each. A move that is taken is a listed one.
pub fn moves(input: &[u8]) -> Verdict {
    let [rules, fen, typed] = lines(input)?;
    let mut position = AnyPosition::from_fen(rules.parse()?, fen)?;
    for text in split_moves(typed) {
        let mv = position.parse_move(text)?;
        assert!(position.legal_moves().contains(&mv));
        for written in [mv.san(), mv.uci(), mv.long()] {
            assert_eq!(position.parse_move(&written).unwrap(), mv);
        }
        position = mv.play();
    }
    Ok(())
}

fn reread(text: &str) -> AnyRecord {
    let readings = AnyReader::with_choice(text.as_bytes(), None);
    let records = readings.map(|it| it.unwrap_or_else(|error| panic!("{error} in {text}")).record);
    let [record] = records.collect::<Vec<_>>().try_into().unwrap_or_else(|_| panic!("{text}"));
    record
}

/// Checks every game that is read, past any that is not. The first of those is the verdict.
fn each_record(reader: AnyReader<&[u8]>, check: impl Fn(&AnyRecord)) -> Verdict {
    let verdicts: Vec<_> = reader.map(|it| it.map(|it| check(&it.record))).collect();
    Ok(verdicts.into_iter().collect::<Result<(), _>>()?)
}

fn assert_same_game(again: &AnyRecord, record: &AnyRecord) {
    assert_eq!((again.start(), again.result()), (record.start(), record.result()));
    assert!(again.mainline().eq(record.mainline()));
}

/// A file of games. Each is the same once written as PGN, and when only its main line is read.
pub fn pgn(input: &[u8]) -> Verdict {
    let reader = || AnyReader::new(input, AnyRules::default());
    let place = |error: AnyReadError| error.to_string();
    let whole =
        reader().map(|it| it.map(|it| (it.record.end(), it.record.result())).map_err(place));
    let quick = reader()
        .texts()
        .map(|it| it.and_then(|it| it.mainline()).map(|it| (it.end, it.result)).map_err(place));
    assert_eq!(whole.collect::<Vec<_>>(), quick.collect::<Vec<_>>());
    each_record(reader(), |record| {
        let (text, again) = (record.pgn(), reread(&record.pgn()));
        assert_same_game(&again, record);
        assert_eq!(again.pgn(), text);
    })
}

/// A file of games, in English and in German letters. Each is the same once written as a sheet.
pub fn sheet(input: &[u8]) -> Verdict {
    let reader = || AnyReader::new(input, AnyRules::default());
    let check = |record: &AnyRecord| assert_same_game(&reread(&record.sheet()), record);
    let in_german = each_record(reader().with_letters("de".parse::<Letters>()?), check);
    each_record(reader(), check).or(in_german)
}

/// A saved game or position is the same once saved again.
pub fn saved(input: &[u8]) -> Verdict {
    if let Ok(game) = serde_json::from_slice::<AnyGame>(input) {
        assert_eq!(serde_json::from_str::<AnyGame>(&serde_json::to_string(&game)?).unwrap(), game);
        return Ok(());
    }
    let position: AnyPosition = serde_json::from_slice(input)?;
    let again: AnyPosition = serde_json::from_str(&serde_json::to_string(&position)?).unwrap();
    assert_eq!(again, position);
    Ok(())
}

/// A link, as it is or with a right sum, which no fuzzer would guess. Its game is a legal one.
pub fn link(input: &[u8]) -> Verdict {
    let follow = |link: &str| -> Verdict {
        let answer = Call::Follow.answer(link.as_bytes(), &Stop::new())?;
        if answer == "null" {
            return Err(Refused("the text holds no link".into()));
        }
        let mut record = serde_json::from_str::<Value>(&answer).unwrap()["record"].take();
        for entry in record["entries"].as_array_mut().unwrap() {
            entry["ply"] = entry["ply"]["uci"].take();
        }
        let record = serde_json::from_value::<Tree<String>>(record).unwrap().to_record().unwrap();
        assert_same_game(&reread(&record.pgn()), &record);
        Ok(())
    };
    let pairs = form_urlencoded::parse(input.trim_ascii());
    let fields = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
    let signed = format!("{fields}&sum={:08x}", crc32fast::hash(fields.as_bytes()));
    follow(str::from_utf8(input)?).or(follow(&signed))
}

/// A network's file, as it is or with a right sum. The engine can play by it.
pub fn network(input: &[u8]) -> Verdict {
    let signed = [input, &crc32fast::hash(input).to_le_bytes()].concat();
    let network = AnyNetwork::from_bytes(input).or_else(|_| AnyNetwork::from_bytes(&signed))?;
    let game = AnyGame::new(network.rules());
    let mut engine = network.install(Engine::new().with_memory(1));
    let analysis = game.analyse(&mut engine, &Limits::NONE.with_depth(1)).unwrap();
    assert!(game.legal_moves().contains(&analysis.best()[0]));
    Ok(())
}

/// The seeds, and all that the fuzzer has found. A case whose name starts with `good` is taken.
#[test]
fn the_cases_hold() {
    type Target = fn(&[u8]) -> Verdict;
    let targets: [(&str, Target); 10] = [
        ("fen", fen),
        ("moves", moves),
        ("variant", variant),
        ("definition", definition),
        ("betza", betza),
        ("pgn", pgn),
        ("sheet", sheet),
        ("saved", saved),
        ("link", link),
        ("network", network),
    ];
    for (name, target) in targets {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("cases").join(name);
        for case in folder.read_dir().unwrap().map(Result::unwrap) {
            let verdict = target(&std::fs::read(case.path()).unwrap());
            let is_good = case.file_name().to_string_lossy().starts_with("good");
            assert_eq!(verdict.is_ok(), is_good, "{}: {verdict:?}", case.path().display());
        }
    }
}
