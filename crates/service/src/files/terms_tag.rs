//! The `Terms` tag: the settings that a game of a match was played on, and the engine's version.
//!
//! It is a query string, such as `level=8&opponent-level=3&nodes=200&seed=1&version=0.3.0`.

use std::collections::BTreeMap;

use super::MatchTerms;
use super::VERSION;

const VERSION_KEY: &str = "version";

/// Each setting that decides how a match's games go, by its name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Settings(BTreeMap<String, String>);

/// A tag that has been read.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct TermsTag {
    pub(super) settings: Settings,
    pub(super) version: String,
}

impl Settings {
    pub(super) fn of(terms: &MatchTerms) -> Self {
        let mut settings = Self::default();
        let checksum =
            |index: usize| Some(format!("{:08x}", terms.networks[index].as_ref()?.checksum()));
        settings.set_engine("", terms.levels[0], checksum(0));
        match &terms.program {
            Some(program) => {
                settings.set("opponent", &program.command);
                program.options.iter().for_each(|(name, value)| settings.set_option(name, value));
            }
            None => settings.set_engine("opponent-", terms.levels[1], checksum(1)),
        }
        match terms.time {
            Some(time) => settings.set("movetime", time.as_millis()),
            None => settings.set("nodes", terms.nodes),
        }
        match terms.plies_at_random() {
            0 => settings.set("variety", terms.variety()),
            plies => settings.set("random-plies", plies),
        }
        if !terms.starts.is_empty() {
            let fens = String::from_iter(terms.starts.iter().map(|start| format!("{start}\n")));
            settings.set("openings", format_args!("{:08x}", crc32fast::hash(fens.as_bytes())));
        }
        settings.set("seed", terms.seed);
        settings.set("from-ply", terms.opening.plies() + 1);
        settings
    }

    fn set(&mut self, name: &str, value: impl ToString) {
        self.0.insert(name.into(), value.to_string());
    }

    fn set_engine(&mut self, prefix: &str, level: impl ToString, network: Option<impl ToString>) {
        self.set(&format!("{prefix}level"), level);
        network.into_iter().for_each(|checksum| self.set(&format!("{prefix}network"), checksum));
    }

    /// UCI ignores the case of an option's name.
    fn set_option(&mut self, name: &str, value: &str) {
        self.set(&format!("option-{}", name.to_lowercase()), value);
    }

    /// The tag of a game that is played now.
    pub(super) fn tag(&self) -> String {
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.extend_pairs(&self.0).append_pair(VERSION_KEY, VERSION).finish()
    }

    /// Those of these settings that `other` does not share, in words.
    pub(super) fn beyond(&self, other: &Self) -> String {
        let unshared = self.0.iter().filter(|&(name, value)| other.0.get(name) != Some(value));
        let words = unshared.map(|(name, value)| format!("{} {value}", name.replace('-', " ")));
        words.reduce(|all, next| format!("{all} and {next}")).unwrap_or("no such term".into())
    }
}

impl TermsTag {
    pub(super) fn parse(text: &str) -> Option<Self> {
        if text.contains(' ') {
            return Self::parse_sentence(text);
        }
        let mut values: BTreeMap<_, _> =
            form_urlencoded::parse(text.as_bytes()).into_owned().collect();
        Some(Self { version: values.remove(VERSION_KEY)?, settings: Settings(values) })
    }

    /// Reads the form of releases 1 and 2. It goes from the end, since a command may hold commas.
    fn parse_sentence(text: &str) -> Option<Self> {
        /// The variety that they left unsaid.
        const VARIETY: &str = "40";
        let mut settings = Settings::default();
        let mut rest = text;
        let mut take = |before: &str, after: &str| {
            let (head, term) = rest.rsplit_once(", ")?;
            let value = term.strip_prefix(before)?.strip_suffix(after)?;
            rest = head;
            Some(value)
        };
        let version = take("version ", "")?.to_owned();
        settings.set("from-ply", take("from ply ", "")?);
        settings.set("seed", take("seed ", "")?);
        match take("", " random plies") {
            Some(plies) => settings.set("random-plies", plies),
            None => settings.set("variety", take("variety ", "").unwrap_or(VARIETY)),
        }
        match take("", " ms a turn") {
            Some(time) => settings.set("movetime", time),
            None => settings.set("nodes", take("", " nodes a turn")?),
        }

        let (engine, opponent) = rest.split_once(" against ").unwrap_or((rest, rest));
        let (level, network) = parse_engine(engine)?;
        settings.set_engine("", level, network);
        if let Some((level, network)) = parse_engine(opponent) {
            settings.set_engine("opponent-", level, network);
        } else {
            let mut command = opponent;
            while let Some((head, option)) = command.rsplit_once(" with ")
                && let Some((name, value)) = option.split_once('=')
            {
                settings.set_option(name, value);
                command = head;
            }
            settings.set("opponent", command);
        }
        Some(Self { settings, version })
    }
}

/// The level and any network of `level 8 with network 0badcafe`.
fn parse_engine(text: &str) -> Option<(&str, Option<&str>)> {
    let text = text.strip_prefix("level ")?;
    Some(text.split_once(" with network ").map_or((text, None), |(level, sum)| (level, Some(sum))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_of_release_2_gives_the_same_values() {
        for (sentence, query) in [
            (
                "level 8 against level 3, 200 nodes a turn, variety 100",
                "level=8&opponent-level=3&nodes=200&variety=100",
            ),
            (
                "level 5 with network 0badcafe, 50 ms a turn",
                "level=5&network=0badcafe&opponent-level=5&opponent-network=0badcafe&movetime=50&variety=40",
            ),
            (
                "level 8 against fish 'a, b' with UCI_Elo=2200 with Skill Level=3, 9 nodes a turn, 8 random plies",
                "level=8&opponent=fish+%27a,+b%27&option-skill+level=3&option-uci_elo=2200&nodes=9&random-plies=8",
            ),
        ] {
            let old = TermsTag::parse(&format!("{sentence}, seed 7, from ply 2, version 0.2.0"));
            let new = TermsTag::parse(&format!("version=0.2.0&from-ply=2&seed=7&{query}"));
            assert_eq!(old.unwrap(), new.unwrap());
        }
    }
}
