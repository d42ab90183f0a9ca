use crate::harness::run;

#[test]
fn ranks_and_unranks() {
    assert_eq!(run(&["rank"], "1 2 3/4 5 6/7 8 0\n0123").ok(), "46233\n0\n");
    let boards = "1 2 3/4 5 6/7 8 0\n8 7 6/5 4 3/2 1 0\n";
    assert_eq!(run(&["unrank", "--size", "3", "46233", "362879"], "").ok(), boards);
}

#[test]
fn goes_up_to_34_cells() {
    let backwards =
        |cells: u32| (0..cells).rev().map(|tile| format!("{tile} ")).collect::<String>();
    let last = "295232799039604140847618609643519999999";
    assert_eq!(run(&["rank", "--size", "17x2"], backwards(34)).ok().trim(), last);
    let board = run(&["unrank", "--size", "17x2", last], "").ok();
    assert_eq!(board.replace(['/', '\n'], " "), backwards(34));
    assert_eq!(run(&["rank"], backwards(36)).exits(2, "up to 34 cells"), "invalid\n");
    assert_eq!(run(&["unrank", "--size", "6", "0"], "").exits(2, "up to 34 cells"), "");
}

#[test]
fn a_bad_rank_keeps_its_place() {
    let out = run(&["unrank", "--size", "2", "24", "-1", "0"], "").exits(2, "from 0 to 23");
    assert_eq!(out, "invalid\ninvalid\n0 1/2 3\n");
}
