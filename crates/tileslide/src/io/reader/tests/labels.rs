//! Labels, separators and keywords that decide what a text means.

use super::*;

#[test]
fn a_goal_is_known_by_many_labels() {
    for (start, goal) in [
        ("begin =", "end ="),
        ("Start:", "Finish:"),
        ("Scrambled:", "Solved state:"),
        ("Initial:", "desired_state ="),
        ("初始状态：", "目标状态："),
        ("El estado inicial es:", "El estado final es:"),
    ] {
        for between in [" ", "\n"] {
            let text = format!("{start}{between}1 0/3 2\n{goal}{between}0 1/3 2");
            assert_eq!(read(&text, ""), ["1 0/3 2 to 0 1/3 2"], "{text}");
        }
    }
    assert_eq!(read("A: 1 0/3 2\nSolved by Kim: 0 1/3 2\nC: 1 2/3 0", "").len(), 3);
}

#[test]
fn exactly_two_boards_with_unknown_labels_get_a_note() {
    let found = read("Anfang: 1 0/3 2\nZiel:\n0 1/3 2", "");
    assert_eq!(found, ["1 0/3 2", "0 1/3 2", "note 3: read as a second board"]);
    assert_eq!(read("1 0/3 2\n0 1/3 2", "").len(), 2);
}

#[test]
fn any_separator_that_comes_after_each_row_gives_the_shape() {
    let joints = [" ", ",", ", ", ";", "|", " | ", "\t", ":", "  ", "\" \""];
    for board in ["1 2/3 4/5 6/7 8/9 10/11 12/0 14/13 15", "1 2 3 4 5 6 7 8/9 10 11 12 13 0 14 15"]
    {
        for (cell, row) in joints.iter().flat_map(|cell| joints.map(|row| (cell, row))) {
            let is_spacing = cell.trim_matches(' ') == row.trim_matches(' ');
            let text = board.replace(' ', "c").replace('/', row).replace('c', cell);
            let found = read(&text, "");
            if *cell == row || is_spacing && board.matches('/').count() == 1 {
                assert!(found[0].starts_with("1 2 3 4/"), "{text:?}");
            } else if ![";", "|", " | "].contains(cell) || found[0] == board {
                assert_eq!(found, [board], "{text:?}");
            } else {
                assert!(found[0].starts_with("line 1"), "{text:?} {found:?}");
            }
        }
    }
    assert!(read("1 2|3 4 5|6|7 8|9 10|11 12|0 14|13 15", "")[0].contains("row 2 has 3 cells"));
}

#[test]
fn what_tools_print_around_a_board_is_no_cell() {
    for text in [
        "| 1 | 0 |\n|:-:|:-:|\n| 3 | 2 |",
        "|1|0|\n|-|-|\n|3|2|",
        "array([[1, 0],\n       [3, 2]], dtype=int32)",
        "array([[1, 0],\n       [3, 2]],\n      shape=(2, 2), dtype=uint8)",
        "tensor([[1, 0], [3, 2]], device='cuda:0')",
    ] {
        assert_eq!(read(text, ""), ["1 0/3 2"], "{text}");
    }
}

#[test]
fn a_form_that_is_refused_gets_one_message() {
    for (text, cause) in [
        (&b"(defvar *a* '(1 0 3 2))\n(defvar *b* '(1 2 3 0))"[..], "looks like source code"),
        (b"a = [1 0; 3 2]; % start\nb = [1 2; 3 0]; % goal", "looks like source code"),
        (b"\x93NUMPY\x01\x00v\x00{'shape': (2, 2), }\n\x01\x00\x00", "binary NumPy file"),
        (b"1 0      1 2\n3 2  ->  3 0", "an arrow stands among the cells"),
    ] {
        let found = read(text, "");
        assert!(found.len() == 1 && found[0].contains(cause), "{found:?}");
    }
}

#[test]
fn a_start_without_a_label_keeps_its_goal_wherever_a_read_ends() {
    let pair = "1 2/0 3\nGoal: 0 1/3 2\n";
    let text = pair.repeat(200);
    for bytes in pair.len()..3 * pair.len() {
        let entries = BoardReader::new(Trickle(text.as_bytes(), bytes), None);
        let found = Vec::from_iter(entries.map(|entry| describe(entry.unwrap())));
        assert_eq!(found, ["1 2/0 3 to 0 1/3 2"; 200], "{bytes}");
    }
}
