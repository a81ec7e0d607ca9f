use relay::{Color, Role, Square, UnitKind};

use super::position;

#[test]
fn like_units_are_counted_and_written_one_by_one() {
    let position = position("zero-relay", "4k3/8/8/8/8/1(PP)6/(PRPKPBR)6P/8 w - - 0 1");
    assert_eq!(position.fen(), "4k3/8/8/8/8/1(PP)6/(KBRRPPP)6P/8 w - - 0 1");
    assert_eq!(position.crowds(), [Square::A2, Square::B3].into_iter().collect());
    let roles = [Role::Pawn, Role::Rook, Role::Bishop, Role::Queen, Role::Bede];
    assert_eq!(roles.map(|role| position.count_of(role.of(Color::White))), [6, 2, 1, 0, 0]);
    assert_eq!(position.count_of(Role::Pawn.of(Color::Black)), 0);
}

/// The most pairs, and the largest crowd, that two armies can form.
#[test]
fn the_fullest_boards_play_and_read_back() {
    for fen in [
        "k7/(pp)(pp)(pp)(pp)(pp)(pp)(pp)p/8/8/8/8/(PP)(PP)(PP)(PP)(PP)(PP)(NN)N/K7 w - - 0 1",
        "k7/(bbnnqqrrpp)(bbppp)6/8/8/8/8/(NNNNNNNNNNNNNN)7/2N4K w - - 0 1",
        "k7/8/8/1(ppppppppppppppp)6/(PPPPPPPPPPPPPPP)7/8/8/K7 w - - 0 1",
    ] {
        let start = position("zero-relay", fen);
        assert_eq!(start.fen(), fen);
        for first in start.legal_moves() {
            for second in first.play().legal_moves() {
                let reached = second.play();
                assert_eq!(position("zero-relay", &reached.fen()), reached);
            }
        }
    }
}

#[test]
fn a_right_lasts_while_a_like_unit_stays() {
    let mut position = position("unmoved-zero-relay", "4k3/8/8/8/8/8/(PP)7/(QRR)3K3 w Q - 0 1");
    for (text, rights) in
        [("Qb1", "Q A"), ("Rb1", "Q A"), ("a3", "Q A"), ("a3", "Q -"), ("Ra1a2", "- -")]
    {
        position = position.parse_move(text).unwrap().play().pass().unwrap();
        let fen = position.fen();
        let fields: Vec<_> = fen.split(' ').collect();
        assert_eq!(format!("{} {}", fields[2], fields[6]), rights, "after {text}");
    }
}

#[test]
fn one_minor_officer_or_bishops_of_one_colour_are_too_little() {
    for (variant, units, expected) in [
        ("zero-relay", "K7", true),
        ("zero-relay", "(KB)7", true),
        ("zero-relay", "KN6", true),
        ("zero-relay", "K(NN)6", false),
        ("zero-relay", "(KR)7", false),
        ("zero-relay+white=clobberers", "KW6", false),
        ("chess", "K1B1b3", true),
        ("chess", "KB1B1B1b", true),
        ("chess", "KBb5", false),
        ("chess", "K1B1n3", false),
        ("relay", "K1B1B3", true),
        ("zero-relay", "(KB)1(BB)5", true),
        ("zero-relay", "K1(BN)1b3", false),
        ("zero-relay", "(KR)1B1b3", false),
        ("wilder-mildewed", "K1B1b3", false),
    ] {
        let position = position(variant, &format!("6k1/8/8/8/8/8/8/{units} w - - 0 1"));
        assert_eq!(position.is_insufficient_material(), expected, "{units}");
    }
}

#[test]
fn a_move_from_a_game_displays_with_no_more_than_it_needs() {
    for (fen, text, shown) in [
        ("k7/8/8/8/8/8/2(QP)5/K7 w - - 0 1", "Qc3", "Qc2c3"),
        ("k7/8/8/8/8/8/2(QP)5/K7 w - - 0 1", "Pc3", "c2c3"),
        ("k7/8/8/8/8/8/2(KQ)5/8 w - - 0 1", "Qc5", "c2c5"),
        ("k7/8/8/8/8/8/2(KQ)5/8 w - - 0 1", "Kc3", "Kc2c3"),
        ("7k/2(RP)5/8/8/8/8/8/K7 w - - 0 1", "Rc8", "Rc7c8"),
        ("7k/2(RP)5/8/8/8/8/8/K7 w - - 0 1", "c8=N", "c7c8n"),
        ("7k/8/8/1(BP)p5/8/8/8/K7 w - c6 0 1", "Pb5-c6", "b5-c6"),
        ("7k/8/8/1(BP)p5/8/8/8/K7 w - c6 0 1", "bxc6", "b5c6"),
    ] {
        let position: relay::Position = fen.parse().unwrap();
        let (mut game, plain) = (relay::Game::new(position), position.parse_move(text).unwrap());
        let played = game.play_text(text).unwrap();
        let listed = game.moves().next().unwrap().to_move();
        for mv in [played, listed, game.undo().unwrap()] {
            assert_eq!(mv.to_string(), shown, "{text}");
            assert_eq!((mv, mv.to_bits(), mv.target()), (*plain, plain.to_bits(), plain.target()));
            assert_eq!(position.play(mv), Ok(plain.play()));
        }
    }
}
