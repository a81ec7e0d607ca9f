use std::collections::HashSet;

use relay::board_core::{RuleSet, Variant};
use relay::{Army, Captures, Color, Position, Role, Rules, UnitKind};

#[test]
fn each_named_set_has_its_switches() {
    use Captures::*;
    #[rustfmt::skip]
    let table = [
        (Rules::DEFAULT,          "zero-relay",                true,  true,  false, NotLonePawn),
        (Rules::PURE,             "pure-zero-relay",           true,  true,  false, All),
        (Rules::BALANCED,         "balanced-zero-relay",       true,  true,  false, All),
        (Rules::CHANCELLOR,       "chancellor-zero-relay",     true,  true,  false, All),
        (Rules::UNMOVED,          "unmoved-zero-relay",        true,  true,  false, NotUnmovedPawn),
        (Rules::MILD,             "mild-zero-relay",           true,  true,  false, NotByPawns),
        (Rules::VERY_MILD,        "very-mild-zero-relay",      true,  true,  false, None),
        (Rules::WILD,             "wild-zero-relay",           true,  true,  true,  NotLonePawn),
        (Rules::WILD_MILD,        "wild-mild-zero-relay",      true,  true,  true,  NotByPawns),
        (Rules::WILD_VERY_MILD,   "wild-very-mild-zero-relay", true,  true,  true,  None),
        (Rules::WILDER_MILDEWED,  "wilder-mildewed-zero-relay", true, true,  true,  NotLonePawn),
        (Rules::RELAY,            "relay",                     false, false, true,  All),
        (Rules::LIMITED_RELAY,    "limited-relay",             false, false, true,  NotLonePawn),
        (Rules::ALL_GO_TOGETHER,  "all-go-together",           true,  false, false, All),
        (Rules::CHESS,            "chess",                     false, false, false, All),
    ];
    assert_eq!(table.map(|row| row.0), Rules::NAMED);
    for ((rules, name, crowds, mates, guards, captures), term) in
        table.into_iter().zip(Rules::NAMES)
    {
        assert_eq!((&*rules.to_string(), term.name(), name.parse()), (name, name, Ok(rules)));
        let switches =
            (rules.has_crowds(), rules.mates_lend(), rules.guards_lend(), rules.captures());
        assert_eq!(switches, (crowds, mates, guards, captures), "{name}");
        assert_eq!(rules.is_balanced(), name == "balanced-zero-relay");
    }
}

#[test]
fn every_combination_is_one_value_and_reads_back() {
    let mut games = HashSet::new();
    for (switches, &captures) in (0..16).flat_map(|n| Captures::ALL.iter().map(move |c| (n, c))) {
        let builder = Rules::builder()
            .with_crowds(switches & 1 != 0)
            .with_mates(switches & 2 != 0)
            .with_guards(switches & 4 != 0)
            .with_balance(switches & 8 != 0)
            .with_captures(captures);
        for (&white, &black) in Army::ALL.iter().flat_map(|w| Army::ALL.iter().map(move |b| (w, b)))
        {
            let rules =
                builder.with_army(Color::White, white).with_army(Color::Black, black).build();
            assert_eq!(Color::ALL.map(|side| rules.army(side)), [white, black]);
            assert_eq!(rules.to_string().parse(), Ok(rules));
            games.insert(rules);
        }
    }
    // Four ways to lend with five limits each, and two games without lending.
    assert_eq!(games.len(), (4 * 5 + 2) * 2 * 36);
}

#[test]
fn rules_are_written_by_name_where_they_have_one() {
    for (typed, written) in [
        ("zero-relay+crowds=no+guards=yes", "limited-relay"),
        ("different-armies", "chess"),
        ("Standard", "chess"),
        ("chess+white=rookies", "different-armies+white=rookies"),
        ("zero-relay+mates=no", "all-go-together"),
        ("Chess with Different Armies+black=Nutty Knights", "different-armies+black=nutty-knights"),
        ("pure-zero-relay+white=chancellor+black=chancellor", "chancellor-zero-relay"),
        ("chancellor-zero-relay+black=fide", "pure-zero-relay+white=chancellor"),
        ("wild-zero-relay+balanced", "zero-relay+guards=yes+balanced"),
        ("relay+crowds=yes", "zero-relay+mates=no+guards=yes+captures=all"),
        ("different-armies+balanced+captures=none", "zero-relay+crowds=no+balanced"),
    ] {
        assert_eq!(typed.parse::<Rules>().unwrap().to_string(), written);
    }
}

#[test]
fn the_builder_does_not_depend_on_order() {
    let without_lending = Rules::builder().with_mates(false).with_crowds(false);
    assert_eq!(without_lending.build(), Rules::DIFFERENT_ARMIES);
    assert_eq!(without_lending.with_guards(true).build(), Rules::LIMITED_RELAY);
}

#[test]
fn the_officers_in_play_are_both_armies_once_each() {
    let letters = |white, black| -> String {
        Rules::DEFAULT
            .with_armies(white, black)
            .officers()
            .iter()
            .map(|role| role.letter())
            .collect()
    };
    assert_eq!(letters(Army::Fide, Army::Fide), "BNQR");
    assert_eq!(letters(Army::Chancellor, Army::Rookies), "BCNRSTU");
    assert_eq!(letters(Army::NuttyKnights, Army::Clobberers), "ADFGHILW");

    for &role in Role::ALL {
        assert_eq!(Role::from_index(role.index()), Some(role));
        assert_eq!(Role::from_letter(role.letter()), Some(role));
        assert_eq!(role.is_officer(), Army::ALL.iter().any(|army| army.officers().contains(&role)));
    }
    assert_eq!(Role::from_index(Role::ALL.len()), None);
}

#[test]
fn roles_and_rules_describe_themselves() {
    assert_eq!(Role::Bishop.description(), "Slides diagonally.");
    assert!(!Position::is_in_play(&Rules::DEFAULT, Role::Bede));
    assert_eq!([&Rules::DEFAULT, &Rules::RELAY].map(RuleSet::has_crowds), [true, false]);

    let no_lending: Rules = "all-go-together+balanced".parse().unwrap();
    assert_eq!(format!("{no_lending:?}"), "zero-relay+mates=no+balanced");
}
