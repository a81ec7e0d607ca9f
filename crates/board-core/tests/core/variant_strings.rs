//! The shared syntax of variant strings.

use std::fmt;
use std::str::FromStr;

use board_core::{RuleSet, RulesError, Term, VariantString};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Rules {
    name: &'static str,
    quick: bool,
    army: Option<&'static str>,
}

impl RuleSet for Rules {
    const NAMES: &[Term] =
        &[Term::new("grand-tour", "").with_aliases(&["the-grand-tour"]), Term::new("petit", "")];
    const OPTIONS: &[Term] =
        &[Term::new("quick", ""), Term::new("army", "").with_values(&["red", "sky-blue", "green"])];
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let parsed = VariantString::parse::<Self>(text)?;
        Ok(Self { name: parsed.name(), quick: parsed.has("quick"), army: parsed.value("army") })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

#[test]
fn case_separators_order_and_a_trailing_chess_are_ignored() {
    let expected = Rules { name: "grand-tour", quick: true, army: Some("sky-blue") };
    for text in [
        "grand-tour+quick+army=sky-blue",
        " The Grand_Tour  Chess + ARMY = Sky Blue + quick ",
        "grand–tour+quick+quick+army=sky-blue+army=sky_blue",
    ] {
        assert_eq!(text.parse(), Ok(expected), "{text}");
    }
}

#[test]
fn a_refusal_names_the_word_and_the_way_out() {
    for (text, message) in [
        ("grand-tor", r#"unknown variant "grand-tor"; did you mean grand-tour?"#),
        ("Crazyhouse", r#"unknown variant "Crazyhouse""#),
        ("\u{1b}[2J", r#"unknown variant "\u{1b}[2J""#),
        ("", r#"unknown variant """#),
        ("petit+quik", r#"petit has no option "quik"; did you mean quick?"#),
        ("petit+", r#"petit has no option """#),
        ("petit+quick=yes", r#"the option quick takes no value, not "yes""#),
        ("petit+army", r#"the option army takes red, sky-blue or green, not """#),
        ("petit+army=red+army=green", "+army=red conflicts with +army=green"),
        (&"a".repeat(1025), "the variant string is longer than the limit of 1 KiB"),
    ] {
        assert_eq!(text.parse::<Rules>().unwrap_err().to_string(), message);
    }
}
