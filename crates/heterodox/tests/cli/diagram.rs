//! `heterodox show --svg`

use crate::{failure, stdout};

fn diagram(args: &[&str]) -> String {
    stdout(&[&["show", "--svg"], args].concat())
}

/// The values that follow `before` in the text, up to a quotation mark.
fn values<'s>(svg: &'s str, before: &str) -> Vec<&'s str> {
    svg.split(before).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn every_unit_is_drawn_from_a_drawing_in_the_file() {
    let armies = "zero-relay+white=clobberers+black=forward-fides";
    for (args, units) in [(&["-v", armies, "Ac2"][..], 32), (&["-v", "oz-septimal"], 28)] {
        let svg = diagram(args);
        assert_eq!(svg.matches(" color=").count(), units);
        let ids = values(&svg, " id=\"");
        for used in values(&svg, "href=\"#") {
            assert_eq!(ids.iter().filter(|&&id| id == used).count(), 1, "{used}");
        }
    }
}

#[test]
fn a_crowd_shares_its_square() {
    let svg = diagram(&["-v", "zero-relay", "Qc2"]);
    assert!(svg.contains(r##"href="#Q" transform="translate(231 601) scale(0.68)""##));
    assert!(svg.contains(r##"href="#P" transform="translate(200 632) scale(0.68)""##));
}

#[test]
fn a_move_off_the_road_bends_at_its_tornado() {
    let moves = ["-v", "oz-septimal", "Ne3", "a5", "Nf4"];
    let svg = diagram(&moves);
    assert_eq!(svg.matches("href=\"#bricks\"").count(), 3);
    // From e3 by way of g2, to just short of the middle of f4.
    assert_eq!(values(&svg, "points=\""), ["450,450 650,550 569,388"]);
    let flipped = diagram(&[&moves[..], &["--flip"]].concat());
    assert_eq!(values(&flipped, "points=\""), ["250,250 50,150 131,312"]);
}

#[test]
fn check_and_the_last_move_are_marked() {
    let svg = diagram(&["f3 e5 g4 Qh4"]);
    let rects = |fill| svg.lines().filter(move |line| line.contains(fill)).map(|line| &line[6..]);
    let corners =
        |fill| Vec::from_iter(rects(fill).map(|rect| rect.split(" width").next().unwrap()));
    assert_eq!(corners("url(#check)"), [r#"x="400" y="700""#]);
    assert_eq!(corners("#9bc700"), [r#"x="700" y="400""#, r#"x="300" y="0""#]);
}

#[test]
fn a_diagram_is_not_json() {
    assert!(failure(2, &["show", "--svg", "--json"]).contains("--json"));
}
