//! What an outside program says that it can do. UCI has no way to refuse a `setoption`, so a program
//! that was sent anything else would play on as if it had obeyed.

use std::ops::RangeInclusive;

use any_game::AnyRules;
use anyhow::{Context, Result, bail, ensure};

pub(super) const VARIANT: &str = "UCI_Variant";
pub(super) const VARIANT_PATH: &str = "VariantPath";
const ELO: &str = "UCI_Elo";
/// Unless this is set, a program ignores [`ELO`].
const LIMIT_STRENGTH: &str = "UCI_LimitStrength";

/// A program's answer to `uci`.
#[derive(Default)]
pub(super) struct Declared {
    options: Vec<UciOption>,
    /// Heterodox reads more variant strings than it could list, and reports one that it refuses.
    is_heterodox: bool,
}

struct UciOption {
    name: String,
    kind: Kind,
}

enum Kind {
    Check,
    Spin(RangeInclusive<i128>),
    Combo(Vec<String>),
    Button,
    Text,
}

impl Declared {
    /// Takes note of one line.
    pub(super) fn read(&mut self, words: &[&str]) {
        match words {
            ["id", "name", "Heterodox", ..] => self.is_heterodox = true,
            ["option", "name", rest @ ..] => self.options.push(UciOption::read(rest)),
            _ => {}
        }
    }

    /// The lines of `setoption` that choose these rules and set these options.
    pub(super) fn commands(&self, rules: &AnyRules, given: &[(String, String)]) -> Result<String> {
        let given_value = |name| value_of(given, name);
        let mut commands = self.choose_variant(rules, given_value(VARIANT))?;
        if given_value(ELO).is_some()
            && given_value(LIMIT_STRENGTH).is_none()
            && let Some(limit) = self.find(LIMIT_STRENGTH)
        {
            commands += &limit.command("true")?;
        }
        for (name, value) in given {
            let option = self.find(name).with_context(|| format!("it has no option \"{name}\""))?;
            if ![VARIANT, VARIANT_PATH].iter().any(|it| it.eq_ignore_ascii_case(name)) {
                commands += &option.command(value)?;
            }
        }
        Ok(commands)
    }

    /// Whether it could play these rules only from a file of definitions, and reads such files.
    pub(super) fn needs_file_for(&self, rules: &AnyRules) -> bool {
        self.find(VARIANT_PATH).is_some() && self.choose_variant(rules, None).is_err()
    }

    /// `given` is the program's own name for the rules, if the user has said.
    fn choose_variant(&self, rules: &AnyRules, given: Option<&str>) -> Result<String> {
        let ours = rules.name();
        let Some(option) = self.find(VARIANT) else {
            ensure!(
                *rules == AnyRules::chess(),
                "it has no option {VARIANT}, so it plays chess and not {ours}"
            );
            return Ok(String::new());
        };
        if let Some(name) = given {
            let is_other_game = name.parse().is_ok_and(|named: AnyRules| named != *rules);
            ensure!(!is_other_game, "{VARIANT} is given as {name}, but the match is of {ours}");
            return option.command(name);
        }
        let Kind::Combo(names) = &option.kind else { return option.command(&rules.to_string()) };
        // It may know the rules by another name, such as `standard`.
        match names.iter().find(|name| name.parse().as_ref() == Ok(rules)) {
            Some(name) => option.command(name),
            None if self.is_heterodox => Ok(set_option(&option.name, &rules.to_string())),
            None => bail!("it does not offer {ours}: its variants are {}", names.join(", ")),
        }
    }

    fn find(&self, name: &str) -> Option<&UciOption> {
        self.options.iter().rfind(|option| option.name.eq_ignore_ascii_case(name))
    }
}

impl UciOption {
    /// Reads what follows `option name`.
    fn read(words: &[&str]) -> Self {
        const KEYWORDS: [&str; 5] = ["type", "default", "min", "max", "var"];
        let name_length = words.iter().position(|&word| word == "type").unwrap_or(words.len());
        let (name, rest) = words.split_at(name_length);
        // Each field is a keyword and the words up to the next.
        let fields = |keyword: &'static str| {
            let all = rest.chunk_by(|_, next| !KEYWORDS.contains(next));
            all.filter(move |field| field[0] == keyword).map(|field| field[1..].join(" "))
        };
        let bound = |keyword| fields(keyword).next()?.parse().ok();
        let kind = match fields("type").next().as_deref() {
            Some("check") => Kind::Check,
            Some("spin") => Kind::Spin(
                bound("min").unwrap_or(i64::MIN.into())..=bound("max").unwrap_or(i64::MAX.into()),
            ),
            Some("combo") => Kind::Combo(fields("var").collect()),
            Some("button") => Kind::Button,
            _ => Kind::Text,
        };
        Self { name: name.join(" "), kind }
    }

    /// The line that sets it. Names and values are spelt as the program spelt them.
    fn command(&self, value: &str) -> Result<String> {
        let name = &self.name;
        let refusal = |allowed: String| format!("its {name} is {allowed}, not \"{value}\"");
        let spelt = match &self.kind {
            Kind::Check => {
                let is_set = value.to_ascii_lowercase().parse::<bool>().ok();
                is_set.with_context(|| refusal("true or false".into()))?.to_string()
            }
            Kind::Spin(range) => {
                let number = value.parse().ok().filter(|number| range.contains(number));
                let allowed = || format!("a number from {} to {}", range.start(), range.end());
                number.with_context(|| refusal(allowed()))?.to_string()
            }
            Kind::Combo(values) => {
                let found = values.iter().find(|known| known.eq_ignore_ascii_case(value));
                found.with_context(|| refusal(format!("one of {}", values.join(", "))))?.clone()
            }
            Kind::Button => {
                ensure!(value.is_empty(), refusal("a button, which takes no value".into()));
                return Ok(format!("setoption name {name}\n"));
            }
            Kind::Text => value.into(),
        };
        Ok(set_option(name, &spelt))
    }
}

/// The last value that is given for an option.
pub(super) fn value_of<'g>(given: &'g [(String, String)], name: &str) -> Option<&'g str> {
    given.iter().rfind(|option| option.0.eq_ignore_ascii_case(name)).map(|option| option.1.as_str())
}

pub(super) fn set_option(name: &str, value: &str) -> String {
    format!("setoption name {name} value {value}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    const ORTHODOX: &str = "\
option name Skill Level type spin default 20 min -20 max 20
option name UCI_LimitStrength type check default false
option name UCI_Elo type spin default 1350 min 1350 max 2850
option name Style type combo default Very Solid var Very Solid var Risky
option name Clear Hash type button
option name Book File type string default <empty>";
    const FAIRY: &str =
        "option name UCI_Variant type combo default atomic var standard var oz var atomic";

    fn commands(answer: &str, variant: &str, given: &[&str]) -> Result<String, String> {
        let mut declared = Declared::default();
        answer.lines().for_each(|line| declared.read(&line.split(' ').collect::<Vec<_>>()));
        let given = given.iter().filter_map(|option| option.split_once('='));
        let given: Vec<_> = given.map(|(name, value)| (name.into(), value.into())).collect();
        let commands = declared.commands(&variant.parse().unwrap(), &given);
        commands.map(|text| text.replace("setoption name ", "")).map_err(|error| error.to_string())
    }

    #[test]
    fn an_option_is_sent_as_the_program_spells_it() {
        for (given, sent) in [
            (&["skill level=-20"][..], "Skill Level value -20\n"),
            (&["style=very solid", "Clear Hash="], "Style value Very Solid\nClear Hash\n"),
            (&["Book File=my  book"], "Book File value my  book\n"),
            (&["UCI_Elo=2850"], "UCI_LimitStrength value true\nUCI_Elo value 2850\n"),
            (
                &["UCI_Elo=1350", "UCI_LimitStrength=False"],
                "UCI_Elo value 1350\nUCI_LimitStrength value false\n",
            ),
        ] {
            assert_eq!(commands(ORTHODOX, "chess", given).as_deref(), Ok(sent));
        }
    }

    #[test]
    fn a_value_that_was_not_declared_is_refused() {
        for (given, cause) in [
            ("UCI_Elo=800", "its UCI_Elo is a number from 1350 to 2850, not \"800\""),
            ("Skill Level=high", "its Skill Level is a number from -20 to 20, not \"high\""),
            ("UCI_LimitStrength=1", "its UCI_LimitStrength is true or false, not \"1\""),
            ("Style=Solid", "its Style is one of Very Solid, Risky, not \"Solid\""),
            ("Clear Hash=no", "its Clear Hash is a button, which takes no value, not \"no\""),
            ("UCI_Variant=chess", "it has no option \"UCI_Variant\""),
        ] {
            assert_eq!(commands(ORTHODOX, "chess", &[given]), Err(cause.into()));
        }
    }

    #[test]
    fn only_a_variant_that_is_offered_is_played() {
        assert_eq!(commands(FAIRY, "chess", &[]).unwrap(), "UCI_Variant value standard\n");
        let own_name = commands(FAIRY, "oz-septimal", &["UCI_Variant=oz"]);
        assert_eq!(own_name.unwrap(), "UCI_Variant value oz\n");
        for (answer, variant, given, cause) in [
            (ORTHODOX, "progressive", "", "so it plays chess and not progressive"),
            (ORTHODOX, "chess+white=rookies", "", "so it plays chess and not "),
            (FAIRY, "progressive", "", "its variants are standard, oz, atomic"),
            (FAIRY, "progressive", "UCI_Variant=standard", "but the match is of progressive"),
            (FAIRY, "progressive", "UCI_Variant=progressive", "is one of standard, oz, atomic"),
        ] {
            let error = commands(answer, variant, &[given]).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
