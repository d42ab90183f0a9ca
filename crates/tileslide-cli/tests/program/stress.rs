//! `judge --stress`, on right programs and on ones with planted bugs.

use crate::harness::{Run, Sandbox};

fn stress(name: &str, options: &str, program: &str) -> Run {
    let sandbox = Sandbox::new();
    std::fs::write(
        sandbox.path("program"),
        program.replace("RIGHT", &format!("tileslide judge {name}")),
    )
    .unwrap();
    let limit = if options.contains("--time-limit") { "" } else { "--time-limit 600" };
    sandbox.shell(
        &format!("tileslide judge {name} --stress --seed 1 {limit} {options} -- sh program"),
        "",
    )
}

#[test]
fn a_right_program_is_accepted() {
    for name in ["leetcode773", "p1379", "uva10181"] {
        assert!(stress(name, "--cases 5", "RIGHT").ok().starts_with("accepted: "), "{name}");
    }
}

#[test]
fn each_planted_bug_is_found_and_shrunk() {
    for (name, program, verdict, input) in [
        (
            "acwing845",
            "RIGHT | sed s/31/-1/",
            "wrong answer: case 1",
            "6 4 7 8 5 x 3 2 1\nright answer:\n31\n",
        ),
        (
            "hdu1043",
            "RIGHT | sed 's/^$/unsolvable/'",
            "wrong answer",
            "1 2 3 4 5 6 7 8 x\nright answer:\n\n",
        ),
        // One board in 720, which is no edge case.
        (
            "leetcode773",
            r"sed 's/3,5,1...2,0,4/1,2,3],[4,5,0/' | RIGHT",
            "wrong answer",
            "[[3,5,1],[2,0,4]]\n",
        ),
        ("poj1077", "kill -SEGV $$", "crash: signal: 11", "1 2 3 4 5 6 7 8 x\n"),
        (
            "boj1525",
            "echo oops >&2; exit 7",
            "crash: exit status: 7\n    oops",
            "1 2 3\n4 5 6\n7 8 0\n",
        ),
        ("uva652", "RIGHT | awk 'NR % 2'", "wrong answer: case 2", "2\n"),
        ("leetcode773", "head -n 9 | RIGHT", "wrong answer: case 10 ", "[["),
    ] {
        let out = stress(name, "--cases 0", program).exits(1, "");
        assert!(
            out.starts_with(verdict) && out.contains(&format!("\ninput:\n{input}")),
            "{program}: {out}"
        );
    }
}

#[test]
fn a_wrong_tie_rule_is_found() {
    let program =
        r#"tail -n +2 | tileslide solve --pairs | awk '{print "Case " NR ": " length($0); print}'"#;
    let out = stress("hdu3567", "--cases 0", program).exits(1, "");
    assert!(out.starts_with("wrong answer: case 1 ") && out.contains("\ninput:\n1\n"), "{out}");
}

#[test]
fn a_program_that_never_ends_is_stopped_with_its_children() {
    assert!(
        stress("poj1077", "--time-limit 0.1", "sleep 600 | cat")
            .exits(1, "")
            .starts_with("time limit")
    );
    Sandbox::new()
        .run(&["judge", "poj1077", "--stress", "--", "./none"], "")
        .exits(2, "cannot run ./none");
}
