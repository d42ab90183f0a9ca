use crate::harness::run;

#[test]
fn solves_the_hdu_1043_sample() {
    assert_eq!(run(&["solve"], "2 3 4 1 5 x 7 6 8\n").ok(), "ullddrurdllurdruldr\n");
}

#[test]
fn a_bad_board_keeps_its_place() {
    let input = "1 2 3 4 5 6 7 8 0\n1 2 3 5 5 6 7 8 0\n2 1 3 4 5 6 7 8 0\n";
    let out = run(&["solve"], input).exits(2, ":2: tile 5 appears twice and 4 is missing");
    assert_eq!(out, "\ninvalid\nunsolvable\n");
}
