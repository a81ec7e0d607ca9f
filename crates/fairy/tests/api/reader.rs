use fairy::{Catalogue, Cause, Large, Rules, RulesOn, SHIPPED, Small, limits};

const CLEAN: &str = "[base:chess]\nmaxFile = 8\n[mine:base]\namazon = q\nmustCapture = true\n";

fn error(text: &str) -> String {
    text.parse::<Rules>().unwrap_err().to_string()
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean: Rules = CLEAN.parse().unwrap();
    for saved in [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "  \t\n\n\t  "),
        CLEAN.replace('\n', " # a = remark\n; castling = false\n  # another\n"),
        CLEAN.replace('\n', " ; a remark\n"),
        CLEAN.replace(" = ", "=").trim_end().into(),
        CLEAN.replace(' ', "\u{a0}"),
        format!("My games\n\n{}", CLEAN.replace(":base", " : base ")),
        "[mine:Standard Chess] mustCapture = false; amazon = Q; mustCapture = true;".into(),
    ] {
        assert_eq!(saved.parse(), Ok(clean.clone()), "{saved:?}");
    }
}

#[test]
fn an_error_has_its_line_key_and_cause() {
    for (keys, expected) in [
        ("maxFlie = 8", "line 3: maxFlie: there is no such key; did you mean maxFile?"),
        ("StartFEN = 8", "line 3: StartFEN: there is no such key; did you mean startFen?"),
        (
            "castling = flase",
            "line 3: castling: it takes true or false, not \"flase\"; did you mean false?",
        ),
        ("series = scotish", "did you mean scottish?"),
        (
            "maxFile = 12",
            "line 3: maxFile: it takes a file from 1 to 11, or from a to k, not \"12\"",
        ),
        ("maxRank = 0", "line 3: maxRank: it takes a rank from 1 to 11"),
        (
            "promotionPieceTypes =",
            "line 3: promotionPieceTypes: it takes the letters of pieces, or -",
        ),
        ("promotionPieceTypes = qz", "line 3: promotionPieceTypes: no piece has the letter z"),
        (
            "promotionPieceTypesBlack = k",
            "line 3: promotionPieceTypesBlack: nothing can promote to the King",
        ),
        (
            "blastOnCapture = true",
            "line 3: blastOnCapture: this key of Fairy-Stockfish's is not supported",
        ),
        ("flagRegion = d4 z9", "line 3: flagRegion: it takes squares up to k11"),
        ("customPiece1 = c:NX", "line 3: customPiece1: 'X' is not an atom"),
        ("customPiece1 = c:Nf", "line 3: customPiece1: no atom follows \"f\""),
        ("customPiece1 = c:pN", "\"pN\" is not supported: only W, F, K, R, B and Q can hop"),
        ("customPiece1 = c", "line 3: customPiece1: it takes a letter and its moves"),
        ("customPiece26 = c:N", "line 3: customPiece26: there is no such key"),
        ("knight = n:NN", "only king and customPiece1 and on take moves"),
        ("fers = x\nwazir = x", "line 4: wazir: fers has the letter x too"),
        ("castling false", "line 3: a line is key = value"),
        ("castling = false; checking = false", "line 3: castling: what follows the semicolon"),
        ("maxRank = 7", "line 2: startFen: the board should have 7 ranks, but has 8"),
        (
            "\nstartFen = k7/8/8/8/8/8/8/KK6",
            "line 4: startFen: White should have one King, but has 2",
        ),
        ("startFen = k7/8/8/8/8/8/8/K7[P]", "pieces in hand and walls are not supported"),
        ("road = d4\ncrowds = true", "line 4: crowds: a Road goes with neither crowds nor relay"),
        ("road = *4 *5 a6", "line 3: road: a Road has at most 16 squares"),
        ("road = i4", "line 3: road: the Road must be on the board"),
        (
            "checking = false\nseries = italian",
            "line 4: series: Scottish and Italian series need a King",
        ),
        ("[<b>:chess]", "line 3: a name is up to 64 letters"),
        ("[open:chess", "line 3: a header is [name] or [name:parent]"),
        (
            "[other:capablanka]",
            "line 3: no earlier section or shipped definition is called \"capablanka\"; did you mean capablanca?",
        ),
        (
            "gating = true\n[child:mine]\n[grandchild:child]",
            "line 5: its parent child is refused, at line 3: gating:",
        ),
        ("\x1b[2J = 1", "line 3: \\u{1b}[2J: there is no such key"),
    ] {
        let message = error(&format!("# mine\r\n[mine:chess]\r\n{keys}"));
        assert!(message.contains(expected), "{keys:?} gives {message}");
    }
    assert_eq!(
        error("king = k"),
        "line 1: a definition starts with a header, such as [my-game:chess]"
    );
    assert_eq!(error("hoard"), "unknown variant \"hoard\"; did you mean horde?");
}

#[test]
fn a_refused_section_leaves_the_others() {
    let catalogue =
        Catalogue::read("[a:chess]\nnonsense\n[b:chess]\n[c:a]\n[b:b]\nseries = orthodox").unwrap();
    let loads: Vec<_> =
        catalogue.sections().iter().map(|it| (it.line(), it.rules().is_ok())).collect();
    assert_eq!(loads, [(1, false), (3, true), (4, false), (5, true)]);
    assert!(catalogue.section("b").unwrap().rules().unwrap().series().is_some());
}

#[test]
fn limits_are_met_and_not_passed() {
    let chain = |count| {
        (1..count).fold("[0:chess]".to_owned(), |text, at| text + &format!("\n[{at}:{}]", at - 1))
    };
    let cause =
        |text: &str| Rules::from_definition(text).map(drop).map_err(|it| it.cause().clone());
    assert_eq!(cause(&chain(limits::SECTIONS)), Ok(()));
    assert_eq!(cause(&chain(limits::SECTIONS + 1)), Err(Cause::TooManySections));
    let padded = |length| format!("[a:chess]{}", "\n".repeat(length - 9));
    assert_eq!(
        (cause(&padded(limits::TEXT)), cause(&padded(limits::TEXT + 1))),
        (Ok(()), Err(Cause::TooLong))
    );

    let customs = (1..)
        .zip("acdefghijlmostuvwxyz".chars())
        .map(|(at, letter)| format!("customPiece{at} = {letter}:W\n"));
    let alphabet = format!(
        "[all:chess]\n{}promotedPieceType = a:q c:q d:q e:q f:q g:q",
        customs.collect::<String>()
    );
    assert_eq!(alphabet.parse::<Rules>().unwrap().kinds().len(), limits::KINDS);
    assert_eq!(cause(&(alphabet + " h:q")), Err(Cause::TooManyKinds(limits::KINDS + 1)));
}

#[test]
fn a_board_is_refused_by_a_size_that_lacks_room() {
    assert!(matches!(
        ("chess".parse(), "janus".parse()),
        (Ok(Rules::Small(_)), Ok(Rules::Large(_)))
    ));
    assert!("chess".parse::<RulesOn<Large>>().is_ok());
    assert!("janus".parse::<RulesOn<Small>>().unwrap_err().to_string().contains("too large"));
}

#[test]
fn rules_display_as_one_line_that_needs_no_parent() {
    for term in SHIPPED {
        let rules: Rules = term.name().parse().unwrap();
        let text = rules.to_string();
        assert!(
            text.starts_with(&format!("[{}] ", term.name())) && !text.contains(['\n', '"', '\\']),
            "{text}"
        );
        assert_eq!(text.parse(), Ok(rules));
    }
    assert_eq!(
        "[relayed:zero-relay]\nrelayCaptures = all".parse::<Rules>().unwrap().to_string(),
        "[relayed] pawn=p; king=k; knight=n; bishop=b; rook=r; queen=q; promotionPieceTypes=nbrq; crowds=true; relay=mates"
    );
}

#[test]
fn a_road_that_fills_a_rank_reads_back() {
    let rules: Rules = "[mine:gardner]\nroad = a3 b3 c3 d3 e3".parse().unwrap();
    assert!(rules.to_string().ends_with("road=*3"));
    assert_eq!(rules.to_string().parse(), Ok(rules));
}

#[test]
fn a_rule_keeps_to_its_piece_and_not_to_its_letter() {
    let choices = |keys: &str| {
        let text = format!("[mine:chess]\n{keys}\nstartFen = k7/8/8/8/8/8/8/K7")
            .parse::<Rules>()
            .unwrap()
            .to_ini();
        text.lines()
            .find_map(|line| line.strip_prefix("promotionPieceTypes = "))
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        [choices("queen = d"), choices("amazon = q"), choices("queen = q")],
        ["nbrd", "nbr", "nbrq"]
    );
}
