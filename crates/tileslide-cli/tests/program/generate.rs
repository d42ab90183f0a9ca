//! `generate` and `info`.

use serde_json::{Value, json};

use crate::harness::run;

fn generate(args: &str) -> String {
    run(&Vec::from_iter(["generate"].into_iter().chain(args.split(' '))), "").ok()
}

/// These boards are part of the interface: no release may change them.
#[test]
fn a_seed_gives_the_same_boards_for_ever() {
    assert_eq!(generate("--size 3 --seed 1 --count 2"), "4 2 6/3 8 5/1 0 7\n4 0 8/5 7 2/3 1 6\n");
    assert_eq!(
        generate("--size 5x2 --seed 18446744073709551615 --goal snail"),
        "4 6 0 7 3/5 9 1 2 8\n"
    );
    assert_eq!(
        generate("--size 4 --seed 0 --unsolvable"),
        "7 0 13 6/12 1 10 14/3 2 8 5/4 9 11 15\n"
    );
    assert_ne!(generate("--size 6"), generate("--size 6"));
}

#[test]
fn boards_are_solvable_or_not_as_asked() {
    for (size, goal) in [("2", "last"), ("4x3", "snail"), ("7x10", "first")] {
        for (flag, is_solvable) in [("", true), (" --unsolvable", false)] {
            let boards = generate(&format!("--size {size} --goal {goal} --count 20{flag}"));
            let answers = run(&["solve", "--goal", goal, "--time-limit", "0"], boards).ok();
            assert_eq!(
                answers.lines().filter(|&line| (line != "unsolvable") == is_solvable).count(),
                20
            );
        }
    }
}

#[test]
fn distances_are_true_ones() {
    for (size, distance, expected) in [
        ("3", "30..40", 30..=31),
        ("4", "0", 0..=0),
        ("5x3", "31", 31..=31),
        ("6", "20..22", 20..=22),
    ] {
        let boards = generate(&format!("--size {size} --distance {distance} --count 4 --seed 3"));
        let lengths = run(&["solve", "--optimal", "--format", "length"], boards).ok();
        assert_eq!(
            lengths.lines().filter(|length| expected.contains(&length.parse().unwrap())).count(),
            4
        );
    }
}

#[test]
fn a_game_gets_a_scramble_with_the_blank_at_home_from_a_text() {
    let args = "--size 30x20 --scramble 5000..9000 --blank-home --count 3 --unique --seed monday";
    let boards = generate(args);
    assert!(boards == generate(args) && boards != generate(&args.replace("monday", "friday")));
    assert_eq!(boards.lines().filter(|board| board.ends_with(" 0")).count(), 3);
    let lengths = run(&["solve", "--time-limit", "0", "--format", "length"], boards).ok();
    assert!(lengths.lines().all(|length| length.parse::<u32>().unwrap() > 100));
    run(&["generate", "--size", "3", "--scramble", "9", "--distance", "9"], "")
        .exits(2, "cannot be used");
}

#[test]
fn impossible_and_hopeless_distances_are_told_apart() {
    let distance = |size, distance| run(&["generate", "--size", size, "--distance", distance], "");
    distance("3", "32").exits(2, "none needs more than 31");
    distance("4", "81").exits(2, "none needs more than 80");
    distance("3", "9..4").exits(2, "a range such as");
    distance("6", "4000000000").exits(3, "--scramble");
}

#[test]
#[ignore = "slow"]
fn the_rarest_distance_of_the_15_puzzle_is_given_up() {
    run(&["generate", "--size", "4", "--distance", "80", "--seed", "1"], "").exits(3, "too rare");
}

#[test]
fn info_gives_each_fact_where_it_is_cheap() {
    let large = generate("--size 40 --seed 1");
    let boards = format!("2 3 4 1 5 x 7 6 8\n2 1 3 4 5 6 7 8 0\n{large}1 1 3 4 5 6 7 8 0\n");
    let lines = run(&["info", "--format", "json"], boards).exits(2, "tile 1 appears twice");
    let facts: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    let column = |key: &str| Value::from_iter(facts.iter().map(|facts| facts[key].clone()));
    assert_eq!(column("status"), json!(["solved", "unsolvable", "unknown", "invalid"]));
    assert_eq!(column("solvable"), json!([true, false, true, null]));
    assert_eq!(column("length"), json!([19, null, null, null]));
    assert_eq!(column("next_moves"), json!([["u", "d", "l"], null, null, null]));
    assert_eq!(column("shortest_paths"), json!(["4", null, null, null]));
    assert!(facts[2]["lower_bound"].as_u64().unwrap() > 30_000 && facts[2]["rank"].is_null());

    let text = run(&["info", "-b", "1 2 3/4 5 6/7 8 0"], "").ok();
    assert!(text.contains("rank             46233\n") && text.contains("best next moves  none\n"));
}
