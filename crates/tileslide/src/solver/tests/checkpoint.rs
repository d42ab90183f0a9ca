use std::fs;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::Value;

use super::*;
use crate::files::{seal, unseal};
use crate::optimal::kernel::tableless_node_cost;
use crate::optimal::proof::SAVE_EVERY;

const KIND: &str = "checkpoint";

#[test]
fn a_checkpoint_carries_a_search_over_many_stops() {
    let (solver, board) = korf_first();
    let (solver, folder) = (solver.optimal(true), tempfile::tempdir().unwrap());
    let expected = solved(&solver, &board);
    let open = || {
        Checkpoint::open(folder.path().join("saved"), &solver, std::slice::from_ref(&board))
            .unwrap()
    };
    let mut stops = 0;
    let solution = loop {
        let mut checkpoint = open();
        let outcome = checkpoint.solve(0, &Countdown::new(5)).unwrap();
        checkpoint.save().unwrap();
        stops += 1;
        assert!(stops < 1000, "the search makes no headway");
        if let Outcome::Solved(solution) = outcome {
            break solution;
        }
    };
    assert!(stops > 2);
    assert_eq!(solution.path(), expected.path());
    assert_eq!(open().split(0).outcome().unwrap().solution(), Some(&solution));
    assert_eq!(open().solve(0, &Countdown::new(0)).unwrap().solution(), Some(&solution));
}

#[test]
fn a_run_that_asks_for_no_proof_keeps_a_saved_one_and_can_better_a_saved_path() {
    let board = [Shuffler::new(shape(5, 4), &Goal::Last, 3).unwrap().solvable()];
    let folder = tempfile::tempdir().unwrap();
    let run = |file: &str, optimal, control: &dyn Control| {
        let solver = Solver::new().optimal(optimal);
        let mut checkpoint = Checkpoint::open(folder.path().join(file), &solver, &board).unwrap();
        let outcome = checkpoint.solve(0, control).unwrap();
        checkpoint.save().unwrap();
        (outcome, checkpoint.split(0).work())
    };
    let (_, begun) = run("proof", true, &Countdown::new(20));
    assert!(begun.generated > 0);
    assert_eq!(run("proof", false, &Countdown::new(0)).1, begun);
    assert_eq!(run("proof", false, &Unlimited).1, begun);

    let (fixed, _) = run("path", false, &Unlimited);
    assert!(!fixed.solution().unwrap().is_optimal());
    assert_ne!(run("path", false, &Countdown::new(0)).0, fixed);
    assert_eq!(run("path", false, &Unlimited).0, fixed);
}

/// Every copy of a value in which one key is left out, or one is added.
fn with_a_wrong_key(whole: &Value, pointer: &str, copies: &mut Vec<Value>) {
    let keys: Vec<String> = match whole.pointer(pointer).unwrap() {
        Value::Object(object) => object.keys().cloned().collect(),
        Value::Array(items) => (0..items.len()).map(|index| index.to_string()).collect(),
        _ => return,
    };
    for key in &keys {
        with_a_wrong_key(whole, &format!("{pointer}/{key}"), copies);
    }
    // Any board may be missing.
    for key in keys.iter().filter(|_| pointer != "/boards").map(Some).chain([None]) {
        let mut copy = whole.clone();
        let Value::Object(object) = copy.pointer_mut(pointer).unwrap() else { return };
        match key {
            Some(key) => object.remove(key),
            None => object.insert("other".to_owned(), 1.into()),
        };
        copies.push(copy);
    }
}

#[test]
fn wrong_keys_and_impossible_progress_are_refused() {
    let ((solver, hard), folder) = (korf_first(), tempfile::tempdir().unwrap());
    let (file, boards) = (folder.path().join("saved"), ["1 0/2 3".parse().unwrap(), hard]);
    let open = || Checkpoint::open(&file, &solver, &boards);
    let mut checkpoint = open().unwrap();
    checkpoint.solve(0, &Unlimited).unwrap();
    checkpoint.solve(1, &Countdown::new(5)).unwrap();
    drop(checkpoint);
    let whole: Value = unseal(KIND, 3..=3, &fs::read(&file).unwrap()).unwrap();

    let mut copies = Vec::new();
    with_a_wrong_key(&whole, "", &mut copies);
    assert!(copies.len() > 25);
    for (pointer, value) in [
        ("/boards/0/solved/moves", r#""r""#),
        ("/boards/0/solved/lower_bound", "2"),
        ("/boards/0/solved/generated", "18446744073709551615"),
        ("/boards/1/searching/iterations/2", "18446744073709551615"),
        // Korf's first board takes 57 moves.
        ("/boards/1/searching/bound", "50"),
        ("/boards/1/searching/bound", "4000000001"),
        ("/boards/1/searching/open", "[]"),
        ("/boards/1/searching/open/0/span/fixed", "999"),
        ("/boards/1/searching/path", "[1]"),
    ] {
        copies.push(whole.clone());
        *copies.last_mut().unwrap().pointer_mut(pointer).unwrap() = value.parse().unwrap();
    }
    copies.push(whole.clone());
    copies.last_mut().unwrap()["boards"]["1"]["searching"]["open"][0]["span"]["goals"] =
        r#"{"start": 0, "end": 1}"#.parse().unwrap();
    for copy in copies {
        fs::write(&file, seal(KIND, 3, &copy)).unwrap();
        assert!(open().unwrap_err().to_string().contains("damaged"), "{copy}");
    }
    let escapes = [
        b"tileslide checkpoint \x1b[2J 0\n{}".to_vec(),
        seal(KIND, 3, &serde_json::json!({ "\x1b[2J": 0 })),
    ];
    for bytes in escapes {
        fs::write(&file, bytes).unwrap();
        let message = open().unwrap_err().to_string();
        assert!(message.contains("[2J") && !message.contains('\x1b'), "{message:?}");
    }
    for version in [1, 2, 3] {
        fs::write(&file, seal(KIND, version, &whole)).unwrap();
        open().unwrap();
    }
}

#[test]
fn the_bytes_written_grow_with_the_boards_and_not_with_their_square() {
    let (solver, folder) = (Solver::new().optimal(true).memory(0), tempfile::tempdir().unwrap());
    let mut shuffler = Shuffler::new(shape(4, 4), &Goal::Last, 1).unwrap();
    let boards: Vec<_> = (0..2000).map(|_| shuffler.solvable()).collect();
    let file = folder.path().join("saved");
    let mut checkpoint = Checkpoint::open(&file, &solver, &boards).unwrap();
    let mut sizes = Vec::new();
    for index in 0..boards.len() {
        checkpoint.solve(index, &Countdown::new(0)).unwrap();
        sizes.push(file.metadata().unwrap().len());
    }
    sizes.dedup();
    checkpoint.save().unwrap();
    assert!(sizes.iter().sum::<u64>() < 10 * file.metadata().unwrap().len());
}

/// A checkpoint whose one search never ends, in the file `saved`.
fn endless(folder: &std::path::Path) -> Checkpoint {
    let board = Shuffler::new(shape(8, 8), &Goal::Last, 1).unwrap().solvable();
    Checkpoint::open(folder.join("saved"), &Solver::new().optimal(true), &[board]).unwrap()
}

#[test]
fn more_threads_than_cores_do_not_put_off_a_save() {
    let (folder, cores) = (tempfile::tempdir().unwrap(), crate::Threads::new(None).count());
    let (mut checkpoint, unsaved_nodes) = (endless(folder.path()), AtomicU64::new(0));
    let most_nodes = 2 * SAVE_EVERY * cores as Cost / tableless_node_cost(shape(8, 8));
    let control = While::new(|event| {
        let is_saved = fs::read_to_string(folder.path().join("saved")).unwrap().contains("bound");
        if let (&Event::Searching { nodes, .. }, false) = (event, is_saved) {
            unsaved_nodes.store(nodes, Relaxed);
        }
        !is_saved && unsaved_nodes.load(Relaxed) < most_nodes
    });
    pool(16 * cores).install(|| checkpoint.solve(0, &control)).unwrap();
    assert!((1..most_nodes).contains(&unsaved_nodes.load(Relaxed)));
}

#[test]
fn a_failed_save_is_reported_and_tried_again() {
    let (folder, notes) = (tempfile::tempdir().unwrap(), Mutex::new(Vec::new()));
    let mut checkpoint = endless(folder.path());
    let path = folder.path().join("saved");
    fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    assert!(checkpoint.save().is_err());
    let control = While::new(|event| {
        let mut notes = notes.lock().unwrap();
        if let Event::Note(note) = event {
            notes.push(note.to_string());
            let _ = fs::remove_dir(&path);
        }
        notes.len() < 2
    });
    pool(1).install(|| checkpoint.solve(0, &control)).unwrap();
    let notes = notes.lock().unwrap();
    assert!(notes[0].contains("cannot write") && notes[1].contains("saved again"), "{notes:?}");
    drop(checkpoint);
    assert!(endless(folder.path()).split(0).work().generated > 0);
}

#[test]
fn a_file_that_another_run_has_started_in_our_place_stays() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = endless(folder.path());
    let path = folder.path().join("saved");
    fs::write(&path, "of another run").unwrap();
    assert!(first.save().unwrap_err().to_string().contains("another run"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "of another run");
    fs::remove_file(&path).unwrap();
    first.save().unwrap();
}
