use crate::harness::{Sandbox, run};

const ALIKE: &str = "1 2 1/2 3 2/1 2 0";

#[test]
fn every_command_takes_partial_goals() {
    for goal in ["top-row", "top-fringe", "rows", "fringes", "123/???/??0", ALIKE] {
        let sandbox = Sandbox::new();
        let run = |args: &str, stdin: &str| {
            sandbox.run(&Vec::from_iter(args.split(' ').chain(["--goal", goal])), stdin)
        };
        let board = run("generate --size 3 --distance 7 --seed 1", "").ok();
        let moves = run("solve", &board).ok();
        assert_eq!(moves.len(), 8, "{goal}");
        assert_eq!(run("solve --algorithm bfs", &board).ok(), moves);
        assert!(run(&format!("verify --moves {moves}"), &board).ok().ends_with("shortest: 7\n"));
        run(&format!("verify --moves {}", &moves[..6]), &board).exits(1, "");
        assert!(run("info --format json", &board).ok().contains(r#""length":7"#));
        assert!(run("census --size 3", "").ok().contains("\n7 "));
        assert!(run("compare --heuristic pattern,hamming", &board).ok().contains("does not apply"));
        for picture in ["a.svg", "a.gif"] {
            run(&format!("show --out {picture}"), &board).ok();
            assert!(sandbox.path(picture).metadata().unwrap().len() > 500);
        }
    }
}

#[test]
fn look_alike_boards_are_read_in_every_form_and_counted() {
    let boards = "1 2 1\n2 3 2\n1 0 2\n\n[[1,2,1],[2,3,2],[0,1,2]]\n1 1 1/1 2 2/2 3 0\n12123x122\n";
    let out = run(&["solve", "--goal", ALIKE], boards)
        .exits(2, ":6: tile 1 appears 4 times but the goal has it 3 times");
    assert_eq!(out, "r\nrr\ninvalid\nd\n");
    run(&["solve"], ALIKE).exits(2, "tile 1 appears 3 times");
    run(&["solve", "--goal", ALIKE, "--notation", "numbers"], ALIKE).exits(2, "look-alike");
}

#[test]
fn bad_partial_goals_are_named() {
    for (goal, cause) in [
        ("1 2 3/? ?", "row 2 has 2 cells but row 1 has 3"),
        ("0 ?/0 ?", "the blank appears twice"),
        ("9 ?/? ?", "tile 9 is too large"),
        ("1 ? ? ? ? ?", "make no square"),
    ] {
        run(&["solve", "--goal", goal], "1 2/0 3").exits(2, cause);
    }
}
