//! The table cache, with real files: damage, kills, races and folders that cannot be written.

use std::fs::{self, File};
use std::path::PathBuf;

use crate::harness::{Sandbox, run};

const BUILD: &[&str] = &["tables", "build", "--size", "4x2"];
const CENSUS: &[&str] = &["census", "--size", "2x4"];

fn files(sandbox: &Sandbox) -> Vec<PathBuf> {
    let entries = fs::read_dir(sandbox.path("cache")).into_iter().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

#[test]
fn damage_is_reported_and_repaired_and_changes_no_answer() {
    let sandbox = Sandbox::new();
    sandbox.run(&["tables", "build", "--size", "3x2"], "").ok();
    let other = fs::read(&files(&sandbox)[0]).unwrap();
    sandbox.run(&["tables", "remove", "--all"], "").ok();
    sandbox.run(BUILD, "").ok();
    let file = &files(&sandbox)[0];
    let whole = fs::read(file).unwrap();
    let altered = |at: usize| {
        let mut bytes = whole.clone();
        bytes[at] ^= 4;
        bytes
    };
    let boards = run(&["generate", "--size", "4x2", "--count", "300", "--seed", "1"], "").ok();
    let answers = run(&["solve"], &boards).ok();
    let cases = [
        (Vec::new(), "cut short"),
        (whole[..100].to_vec(), "cut short"),
        (whole[..whole.len() - 1].to_vec(), "cut short"),
        ([&whole[..], b"x"].concat(), "has grown"),
        ([&whole[..5000], &vec![0; whole.len() - 5000]].concat(), "checksum"),
        (altered(whole.len() - 1), "checksum"),
        (altered(16), "checksum"),
        (altered(8 * 35), "checksum"),
        (altered(8), "format version 5"),
        (altered(32), "another table"),
        (altered(70), "checksum"),
        (other, "another table"),
        (b"some notes".to_vec(), "not a table file"),
    ];
    for (bytes, why) in cases {
        fs::write(file, bytes).unwrap();
        assert!(sandbox.run(&["tables", "verify"], "").exits(1, "").contains(why), "{why}");
        assert_eq!(sandbox.run(&["solve"], &boards).exits(0, why), answers);
        assert_eq!(fs::read(file).unwrap(), whole, "{why}");
    }
    assert!(sandbox.run(&["tables", "verify"], "").ok().starts_with("ok "));
}

#[test]
fn list_and_remove_know_only_our_own_files() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["tables", "list"], "").exits(0, "no tables"), "");
    sandbox.run(BUILD, "").ok();
    sandbox.run(&["tables", "build", "--size", "3", "--metric", "multi"], "").ok();
    let strangers = ["notes.txt", "tileslide-4x2-mine.table", "tileslide.partial"];
    for name in strangers {
        fs::write(sandbox.path("cache").join(name), "mine").unwrap();
    }
    assert_eq!(sandbox.run(&["tables", "list"], "").ok().matches(" table ").count(), 2);
    sandbox.run(&["tables", "remove"], "").exits(2, "--all");
    sandbox.run(&["tables", "remove", "--size", "2x4"], "").ok();
    let listed = sandbox.run(&["tables", "list"], "").ok();
    assert!(
        listed.contains("3x3 multi-tile exact table") && listed.matches(" table ").count() == 1
    );
    sandbox.run(&["tables", "remove", "--all"], "").ok();
    assert_eq!(files(&sandbox), strangers.map(|name| sandbox.path("cache").join(name)));
}

#[test]
fn a_partial_file_is_cleared_away_unless_its_writer_lives() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("cache")).unwrap();
    let [dead, live] =
        ["a", "b"].map(|name| sandbox.path(&format!("cache/tileslide-table-{name}.partial")));
    fs::write(&dead, "TILESLID").unwrap();
    let writer = File::create(&live).unwrap();
    writer.lock().unwrap();
    sandbox.run(BUILD, "").ok();
    assert!(!dead.exists() && live.exists());
}

// Windows has no limit on the size of a file.
#[cfg(unix)]
#[test]
fn a_killed_build_leaves_nothing_for_good() {
    let sandbox = Sandbox::new();
    // The system kills a process whose file outgrows this limit: here in the middle of the table.
    sandbox
        .shell("ulimit -c 0; ulimit -f 64; tileslide tables build --size 5x2; test $? -gt 128", "")
        .ok();
    let [draft] = files(&sandbox).try_into().unwrap();
    assert!(draft.extension().unwrap() == "partial" && draft.metadata().unwrap().len() > 0);
    assert_eq!(sandbox.run(&["tables", "build", "--size", "5x2"], "").err, "");
    assert!(!draft.exists() && files(&sandbox).len() == 1);
    sandbox.run(&["tables", "verify"], "").ok();
}

// Only Linux enforces `ulimit -v`.
#[cfg(target_os = "linux")]
#[test]
fn a_table_that_does_not_fit_the_address_space_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.run(&["tables", "build", "--size", "4x3"], "").ok();
    let stamp = || files(&sandbox)[0].metadata().unwrap().modified().unwrap();
    let (built, boards) = (stamp(), run(&["generate", "--size", "4x3", "--count", "50"], "").ok());
    let cramped =
        |command| sandbox.shell(&format!("ulimit -v 40000; tileslide {command}"), &boards);
    let solved = cramped("solve --threads 2");
    assert!(!solved.err.contains("damaged"));
    assert_eq!(solved.exits(0, "memory is short"), sandbox.run(&["solve"], &boards).ok());
    cramped("census --size 4x3 --threads 2").exits(2, "memory is short");
    cramped("census --size 6x2 --threads 2").exits(2, "memory is short");
    assert!(cramped("tables verify").ok().starts_with("ok "));
    assert_eq!(stamp(), built);
}

#[test]
fn builders_at_once_leave_one_sound_table() {
    let sandbox = Sandbox::new();
    let build = ["tables", "build", "--size", "5x2"];
    for builder in [(); 4].map(|()| sandbox.command(&build).spawn().unwrap()) {
        let output = builder.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    assert_eq!(files(&sandbox).len(), 1);
    sandbox.run(&["tables", "verify"], "").ok();
}

#[test]
fn work_goes_on_without_a_writable_cache() {
    let sandbox = Sandbox::new();
    // A file in the folder's place stops even the superuser.
    fs::write(sandbox.path("cache"), "").unwrap();
    let census = ["census", "--size", "5x2", "--metric", "multi"];
    assert!(sandbox.run(&census, "").exits(0, "going on in memory").ends_with("36 1\n"));
    sandbox.run(BUILD, "").exits(2, "cannot store tables in");
}

#[test]
fn easy_and_unsolvable_boards_build_nothing() {
    let sandbox = Sandbox::new();
    let boards = "1 2 3 4/5 6 7 8/9 10 0 11\n2 1 3 4/5 6 7 8/9 10 11 0\n";
    assert_eq!(sandbox.run(&["solve"], boards).ok(), "r\nunsolvable\n");
    assert!(files(&sandbox).is_empty());
}

#[test]
fn limits_on_size_and_memory_are_named() {
    run(&["census", "--size", "7x2"], "").exits(2, "needs a memory limit of 7073M");
    run(&["census", "--size", "5"], "").exits(2, "too many boards");
    let deep = ["census", "--size", "4", "--depth", "30", "--memory", "1M"];
    run(&deep, "")
        .exits(2, "the first 15 distances of 4x4, and the next needs a memory limit of 2M");
    run(&["census", "--size", "4x3", "--memory", "10M"], "").exits(2, "needs a memory limit of");
    run(&["tables", "build", "--size", "6"], "").exits(2, "up to 25 cells");
    let hardest = ["census", "--size", "5x2", "--hardest", "--memory"];
    run(&[&hardest[..], &["1M"]].concat(), "").exits(2, "listing the boards at a distance needs");
    assert_eq!(run(&[&hardest[..], &["2 MiB"]].concat(), "").ok().lines().count(), 2);
    run(&["tables", "build", "--size", "5", "--memory", "1K"], "").exits(2, "memory limit");
}

fn counts(size: &str, metric: &str) -> Vec<u64> {
    let lines = run(&["census", "--size", size, "--metric", metric], "").ok();
    let count = |(distance, line): (usize, &str)| {
        line.strip_prefix(&format!("{distance} ")).unwrap().parse().unwrap()
    };
    lines.lines().enumerate().map(count).collect()
}

/// The counts are from lightln2/SlidingTilesSolver, and agree with OEIS A089473.
#[test]
fn the_census_matches_the_published_counts() {
    let single = [
        1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529,
        10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
    ];
    assert_eq!(counts("3", "single"), single);
    let multi = [1, 3, 4, 6, 8, 12, 15, 18, 22, 30, 36, 45, 42, 30, 28, 24, 18, 9, 5, 3, 1];
    assert_eq!(counts("2x3", "multi"), multi);
    let hardest = run(&["census", "--size", "3", "--hardest"], "").ok();
    assert_eq!(hardest, "6 4 7/8 5 0/3 2 1\n8 6 7/2 5 4/3 0 1\n");
    assert_eq!(run(CENSUS, "").ok().lines().last(), Some("36 1"));
}

/// The counts are from lightln2/SlidingTilesSolver.
#[test]
fn the_first_distances_of_larger_shapes_match_the_published_counts() {
    for (options, last) in [
        ("--size 4 --depth 15", "14 30821"),
        ("--size 3x5 --depth 16", "15 32321"),
        ("--size 4 --depth 10 --metric multi", "9 36046"),
        ("--size 5x3 --depth 10 --metric multi", "9 22155"),
        // So little memory leaves this to the table.
        ("--size 5x2 --depth 38 --memory 1500K", "37 128720"),
        ("--size 2 --depth 99", "6 1"),
        ("--size 40 --depth 4", "3 10"),
    ] {
        let args = Vec::from_iter(["census"].into_iter().chain(options.split(' ')));
        assert_eq!(run(&args, "").ok().lines().last(), Some(last), "{options}");
    }
}

#[test]
#[ignore = "slow"]
fn the_census_of_twelve_cells_ends_as_published() {
    for (size, metric, farthest, last) in [
        ("4x3", "single", 53, 18),
        ("2x6", "single", 80, 2),
        ("3x4", "multi", 33, 5),
        ("6x2", "multi", 41, 36),
    ] {
        let counts = counts(size, metric);
        assert_eq!((counts.len() - 1, counts[farthest]), (farthest, last));
        assert_eq!(counts.iter().sum::<u64>(), 239_500_800);
    }
}

/// The mean of 3x3 is Reinefeld's (1993).
#[test]
fn the_list_names_each_tables_tiles_and_mean_distance() {
    let list = |args: &str| {
        let args = Vec::from_iter(["tables", "build"].into_iter().chain(args.split(' ')));
        Sandbox::new().run(&args, "").ok()
    };
    let (exact, fives) = (list("--size 3"), list("--size 4 --memory 4M"));
    assert!(exact.contains("(tiles: all; mean distance 21.97)"), "{exact}");
    assert!(fives.contains("(tiles: 1 2 3 5 6; mean"), "{fives}");
}
