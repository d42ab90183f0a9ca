//! Whole replies, claims, lists of boards, and solutions without a board.

use super::*;
use crate::paths::Verdict;
use crate::{Solver, Unlimited};

const BOARD: &str = "1 2 3/4 5 6/0 7 8";

fn verdict(reply: &str, board: &str) -> Verdict {
    Notation::Blank.verify(reply, &board.parse().unwrap(), &Goal::Last)
}

#[test]
fn the_last_marked_answer_is_graded() {
    for form in [
        "Up fails.\n<answer>M</answer>\nI hope that helps.",
        "<answer>up</answer> No.\n<ANSWER>\nM",
        "Let me think.\n```\nup\n```\nRather:\n```text\nM\n```\nDone, all is right.",
        "So ```M``` it is",
        r"Not \boxed{up} but $\boxed{\text{M}}$.",
        "Answer: up\nWait, that is wrong.\n**Final answer:** M.",
        "I think the answer is M. It takes two moves, and none is left.",
        "The answer is:\n\nM\n\nEnjoy!",
        "Answer: up\n<answer>\n```\nM\n```\n</answer>",
        "```\nReasoning is hard.\nAnswer: M\n```\nUp to you.",
        "<answer>M</answer> I am sure that this answer is right.",
        "```json\n{\"why\": \"up fails\", \"answer\": [\"M\"], \"confidence\": 0.9}\n```",
        "<think>So the answer is up.\n```\nup\n```</think>\nM",
        "<answer>M</answer>\nFinal board:\n```\n1 2 3\n4 5 6\n7 8 0\n```",
        "Answer: M\n\nCheck:\n```\n1 2 3\n4 5 6\n7 8 _\n```",
        "\\boxed{M}\nThe answer is verified above.",
        "```\n1 2 3\n4 5 6\n0 7 8\n```\nM",
        r#"{"moves": "M", "why": "I first thought the answer is up"}"#,
        "Some thought.\n### Final Answer\nM",
        "Answer: M\nLength: 2",
        "Answer: M",
        "M",
    ] {
        for (notation, right, wrong) in [
            (Notation::Blank, "right, right", "right"),
            (Notation::Blank, "RR", "RRL"),
            (Notation::Tile, "L2", "R2"),
            (Notation::Numbers, "7 8", "7"),
            (Notation::Blank, "123456708 -> 123456780", "123456708"),
        ] {
            let board: Board = BOARD.parse().unwrap();
            let grade = |moves| {
                let reply = form.replace('M', moves);
                Solver::new().review(&board, &reply, notation, &Unlimited).unwrap()
            };
            let (good, bad) = (grade(right), grade(wrong));
            assert!(good.correct && good.length == Some(2), "{form:?} {right} {good:?}");
            assert_eq!(good.review.unwrap().steps().count(), 2);
            assert!(!bad.correct && bad.is_readable(), "{form:?} {wrong} {bad:?}");
        }
    }
}

#[test]
fn an_answer_is_not_cut_short_where_moves_may_follow() {
    for reply in [
        "Answer: right, right\nleft",
        "Answer: right, right. Then left.",
        "Answer:\n1. right\n2. right\n\n3. left",
        "Answer:\n1. right\n2. right\n3. go sideways",
        "Answer: right, right\nlfet",
        "```l\nrr\n```",
        "The answer isn't rr",
        "Answer: right, right.\nAfter that, go up.",
        "Answer:\n- right\n- right\n- go up again",
        "Answer: rr\n\nWait, that is wrong.",
        "I would go right, right",
    ] {
        assert!(!verdict(reply, BOARD).correct, "{reply:?}");
    }
}

#[test]
fn reasoning_that_is_cut_off_holds_no_answer() {
    let odd = "2 1 3/4 5 6/7 8 0";
    for (reply, board) in [
        ("<think>The answer is rr. Let me check that again", BOARD),
        ("<think>Hm.</think>rr<thinking>Or", BOARD),
        ("<think>One inversion. So it is unsolvable.", odd),
        ("# <think>\nrr", BOARD),
    ] {
        let verdict = verdict(reply, board);
        assert!(!verdict.correct && !verdict.is_readable(), "{reply:?}");
        assert!(verdict.fault.unwrap().contains("within its reasoning"), "{reply:?}");
        let solved =
            Notation::Blank.puzzle_solved_by(reply, crate::oracle::shape(3, 3), &Goal::Last);
        assert!(solved.unwrap_err().to_string().contains("within its reasoning"), "{reply:?}");
    }
}

#[test]
fn a_claim_is_right_or_wrong() {
    let odd = "2 1 3/4 5 6/7 8 0";
    for reply in [
        "unsolvable",
        "<answer>No solution</answer>",
        "```unsolvable```",
        "Since the count is odd, it is impossible to reach the goal.",
        "Answer: unsolvable (odd parity).",
        r#"{"solvable": false, "moves": []}"#,
        "```\n2 1 3\n4 5 6\n7 8 0\n```\nOne inversion, so there is no solution.",
        "This puzzle is **not solvable** because it has 1 inversion.",
        "I count an odd number of inversions.\nSo no solution exists.",
        "Answer: rr\nNo, wait. The answer is: it can't be solved.",
    ] {
        let [right, wrong] = [odd, BOARD].map(|board| verdict(reply, board));
        assert!(right.correct && right.claims_unsolvable && !right.reaches_goal, "{reply:?}");
        assert_eq!(wrong.fault.as_deref(), Some("the board is solvable"));
        assert!(
            !wrong.correct
                && !Notation::Blank.verify(reply, &odd.parse().unwrap(), &Goal::Rows).correct
        );
    }
    for reply in [
        "It is not unsolvable.",
        "Unsolvable?",
        "If the count is odd, it is unsolvable.",
        "Unsolvable. Wait, I miscounted.",
        "Unsolvable. Or up, up",
        "No solution\n7 8",
        "",
    ] {
        assert!(!verdict(reply, odd).correct, "{reply:?}");
    }
}

#[test]
fn a_list_of_boards_is_a_path() {
    for text in [
        "1 2 3 4 5 6 0 7 8\n1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 7 8 0",
        "1 2 3\n4 5 6\n7 _ 8\n\n1 2 3\n4 5 6\n7 8 _",
        "Slide 7:\n```\n1 2 3\n4 5 6\n7 0 8\n```\nThen 8:\n```\n1 2 3\n4 5 6\n7 8 0\n```",
        "Start: 123456078\nStep 1: 123456708\nGoal: 123456780",
        "1 2 3/4 5 6/7 0 8, 1 2 3/4 5 6/7 8 0",
        "[[[1,2,3],[4,5,6],[7,0,8]], [[1,2,3],[4,5,6],[7,8,0]]]",
        r#"[{"step": 1, "state": "123456708"}, {"step": 2, "state": [1,2,3,4,5,6,7,8,0]}]"#,
    ] {
        for notation in <Notation as strum::VariantArray>::VARIANTS {
            let found = notation.verify(text, &BOARD.parse().unwrap(), &Goal::Last);
            assert!(found.correct && found.length == Some(2), "{notation} {text:?} {found:?}");
        }
    }
    for (text, failed) in [
        ("123456078\n123456780", 1),
        ("123456708\n123456708\n123456780", 2),
        ("123456708\n213456780\n123456780", 2),
    ] {
        let found = verdict(text, BOARD);
        assert_eq!((found.correct, found.failed_move), (false, Some(failed)), "{text:?}");
    }
    for text in ["123456708\n12345678", "up first\n123456708\n123456780"] {
        assert!(!verdict(text, BOARD).is_readable(), "{text:?}");
    }
    let run =
        Notation::Blank.verify_in(Metric::Multi, "123456780", &BOARD.parse().unwrap(), &Goal::Last);
    assert_eq!((run.correct, run.length), (true, Some(1)));
    for (board, goal) in [("1 0/2 1", "1 1/? ?"), ("0 -1/2 1", "0 1/? ?")] {
        let puzzle = ReadOptions::default().read_puzzle(&board.into(), Some(&goal.into())).unwrap();
        let text = Notation::Boards.write(&"d".parse().unwrap(), puzzle.board());
        assert!(Notation::Boards.verify(&text, puzzle.board(), puzzle.goal()).correct, "{text}");
    }
    assert!(Notation::Boards.check(&Goal::Last, Some(shape(21, 20))).is_err());
}

#[test]
fn a_solution_tells_the_board_that_it_solves() {
    proptest!(seeded(200), |(steps in vec(select(&Move::ALL), 0..60), goal in select(&Goal::NAMED[..3]))| {
        let mut board = goal.board(shape(4, 3))?;
        let scramble: Path = steps.into_iter().filter(|&step| board.slide(step).is_some()).collect();
        for notation in [Notation::Blank, Notation::Tile, Notation::Arrows] {
            let text = notation.write(&scramble.inverse(), &board);
            prop_assert_eq!(&notation.puzzle_solved_by(&text, shape(4, 3), &goal)?.into_board(), &board);
        }
    });
    let refusal = |notation: Notation, text, goal| {
        notation.puzzle_solved_by(text, shape(3, 3), goal).unwrap_err().to_string()
    };
    assert!(refusal(Notation::Blank, "dlr2", &Goal::First).contains("move 4 leaves the board"));
    assert!(refusal(Notation::Blank, "r", &Goal::TopRow).contains("one board"));
    assert!(refusal(Notation::Numbers, "8", &Goal::Last).contains("needs a board"));
}

#[test]
fn a_claim_tells_no_board_even_as_a_heading_that_reads_as_a_comment() {
    let read =
        Notation::Blank.puzzle_solved_by("## Impossible", "2x2".parse().unwrap(), &Goal::Last);
    assert!(read.unwrap_err().to_string().contains("says that there is no solution"));
}
