use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::codes::{Ranker, arrangement_count, arrangements, move_symbol};
use super::index::Index;
use super::quota::Quota;
use super::*;
use crate::board::{Metric, MoveOrder, Problem, Shape};
use crate::control::{Limit, Unlimited};
use crate::oracle::{self, Distances, METRICS, shape};

fn view(turned: &TurnedPattern) -> View {
    View::new(Arc::new(Table::build(&turned.pattern, &[], &Unlimited).unwrap()), turned.symmetry)
}

fn distance(view: &View, problem: &Problem) -> u8 {
    view.distance(view.cursor(problem), problem.blank)
}

#[test]
fn arrangements_rank_in_order() {
    for (counts, bits) in [(&[19, 6][..], 1), (&[8, 8], 1), (&[4, 4, 2, 1], 2), (&[3, 0], 2)] {
        let codes = arrangements(counts, bits);
        let ranker = <Ranker>::new(&codes);
        assert_eq!(codes.len() as u64, arrangement_count(counts.iter().copied()));
        assert!(codes.iter().enumerate().all(|(rank, &code)| ranker.rank(code) == rank));
    }
}

#[test]
fn a_symbol_moves_as_in_a_list() {
    let pack = |symbols: &[u32]| symbols.iter().rev().fold(0xab, |code, symbol| code << 3 | symbol);
    for (from, to) in (0..8).flat_map(|from| (0..8).map(move |to| (from, to))) {
        let mut symbols = vec![5, 0, 7, 2, 4, 1, 6, 3];
        let (before, symbol) = (pack(&symbols), symbols.remove(from));
        symbols.insert(to, symbol);
        assert_eq!(move_symbol(before, 3, from as u32, to as u32), pack(&symbols));
    }
}

fn check_exact(shape: Shape, blank_home: usize, metric: Metric) {
    let plain = Distances::new(shape, blank_home, metric);
    let view = view(&TurnedPattern::exact(shape, metric, blank_home));
    let exact = Exact::new(view.clone(), Problem::solved(shape, blank_home));
    let mut counts = vec![0; exact.counts().len()];
    for (number, (problem, &expected)) in plain.all.iter().enumerate() {
        counts[expected as usize] += 1;
        assert_eq!(u32::from(distance(&view, problem)), expected, "{problem:?}");
        if plain.all.len() < 1000 || number % 97 == 0 {
            let prefer = oracle::orders()[number % 3];
            assert_eq!(exact.solve(problem, prefer), plain.first_path(problem, prefer));
        }
    }
    assert_eq!(exact.counts(), counts);
    for distances in [0..=0, 3..=5] {
        let numbers = exact.boards_within(distances.clone(), &Unlimited).unwrap();
        let boards: std::collections::HashSet<_> =
            numbers.iter().map(|&n| exact.board(n)).collect();
        assert!(boards.iter().all(|board| distances.contains(&plain.all[board])));
        assert_eq!(boards.len() as u64, distances.map(|d| counts[d as usize]).sum::<u64>());
    }
}

#[test]
fn exact_tables_match_a_plain_search_on_every_board() {
    for metric in METRICS {
        for shape in [shape(2, 2), shape(3, 2), shape(2, 3)] {
            (0..shape.cells()).for_each(|home| check_exact(shape, home, metric));
        }
        check_exact(shape(4, 2), 7, metric);
        check_exact(shape(2, 4), 2, metric);
    }
}

#[test]
#[ignore = "slow"]
fn exact_tables_match_a_plain_search_up_to_ten_cells() {
    for metric in METRICS {
        [8, 3, 4].into_iter().for_each(|home| check_exact(shape(3, 3), home, metric));
        check_exact(shape(2, 5), 4, metric);
    }
}

/// Searches the simplified puzzle with a double-ended queue, and gives a board for each state.
fn plain_pattern(
    shape: Shape,
    home: usize,
    metric: Metric,
    classes: &[CellSet],
) -> Vec<(Problem, u8)> {
    let class = |home: u16| classes.iter().position(|class| class >> home & 1 == 1);
    let looks = |problem: &Problem| {
        (problem.homes.iter().map(|&h| class(h)).collect::<Vec<_>>(), problem.blank)
    };
    let (mut states, mut queue) =
        (HashMap::new(), VecDeque::from([(Problem::solved(shape, home), 0)]));
    while let Some((problem, distance)) = queue.pop_front() {
        states.entry(looks(&problem)).or_insert_with(|| {
            for (_, next) in oracle::successors(&problem, metric, MoveOrder::default()) {
                if metric == Metric::Single && class(next.homes[problem.blank]).is_none() {
                    queue.push_front((next, distance));
                } else {
                    queue.push_back((next, distance + 1));
                }
            }
            (problem, distance)
        });
    }
    states.into_values().collect()
}

#[test]
fn pattern_tables_match_a_plain_search_on_every_state() {
    let cases: [(Shape, usize, &[CellSet]); 6] = [
        (shape(4, 4), 0, &[1 << 1, 1 << 4, 1 << 5]),
        (shape(5, 5), 12, &[1 << 0, 1 << 24]),
        (shape(3, 3), 4, &[1, 2, 4, 8, 32]),
        (shape(2, 5), 9, &[1, 2, 4, 8]),
        (shape(3, 4), 1, &[0b1100, 0b1111 << 8]),
        (shape(3, 3), 0, &[0b110, 0b11000, 0b1100000, 1 << 7]),
    ];
    for (shape, home, classes) in cases {
        for metric in METRICS.into_iter().filter(|&m| m == Metric::Single || shape.cells() <= 16) {
            let view = view(&TurnedPattern::new(shape, metric, classes, home));
            for (problem, expected) in plain_pattern(shape, home, metric, classes) {
                assert_eq!(distance(&view, &problem), expected, "{metric} {problem:?}");
            }
        }
    }
}

/// Every state but the goal has a neighbour one lower, and none differs by more than one. That
/// holds only for true distances. Walking downhill checks the first; this checks the second, and
/// that carried values equal fresh ones.
fn check_locally(shape: Shape, home: usize, metric: Metric, classes: &[CellSet]) {
    let view = view(&TurnedPattern::new(shape, metric, classes, home));
    let reader = view.reader();
    assert_eq!(view.table.counts.iter().sum::<u64>(), view.table.index.state_count());
    for problem in oracle::random_problems(shape, home, 3000) {
        let before = view.probe(&problem);
        for (moves, next) in oracle::successors(&problem, metric, MoveOrder::default()) {
            let (mut probe, mut blank) = (before, problem.blank);
            if metric == Metric::Multi || keeps(&view, next.homes[blank].into()) {
                let mut step = Step::default();
                for direction in moves {
                    blank = shape.neighbour(blank, direction).unwrap();
                    step = Step::new(blank, direction);
                    probe = reader.slide(metric, probe, step);
                }
                let waste = probe.follow(metric, reader.entry(metric, reader.address(probe, step)));
                assert!(waste <= 2);
            }
            assert_eq!(probe, view.probe(&next));
        }
    }
}

fn singles(tiles: CellSet) -> Vec<CellSet> {
    members(tiles).map(|home| 1 << home).collect()
}

#[test]
fn tables_are_locally_consistent() {
    check_locally(shape(4, 4), 15, Metric::Single, &singles(0b0111_0111));
    check_locally(shape(4, 3), 5, Metric::Single, &singles(0b1100_1101_1100));
    check_locally(shape(4, 4), 0, Metric::Multi, &[0b1110, 0b111 << 13]);
}

#[test]
#[ignore = "slow"]
fn large_tables_are_locally_consistent() {
    check_locally(shape(4, 4), 0, Metric::Single, &singles(0xff00));
    check_locally(shape(5, 5), 0, Metric::Single, &singles(0b00111_00111 << 15));
    check_locally(shape(4, 4), 0, Metric::Multi, &[0x0032, 0x00c8, 0x3300, 0xc000]);
}

#[test]
fn estimates_bound_the_size() {
    for (shape, tiles) in [(shape(4, 4), 0xff00), (shape(5, 5), 0b111110), (shape(7, 2), 0x3c78)] {
        let pattern = TurnedPattern::of_tiles(shape, Metric::Single, tiles, 0).pattern;
        let (estimate, words) =
            (TableSize::new(&pattern).words, Index::new(pattern, []).word_count());
        assert!((0.98..1.2).contains(&(estimate as f64 / words as f64)), "{estimate} {words}");
    }
}

/// Stored tables have to open in every later release, so a change here needs a new format version.
#[test]
fn the_file_format_is_pinned() {
    let patterns = [
        TurnedPattern::exact(shape(5, 2), Metric::Single, 9),
        TurnedPattern::exact(shape(3, 3), Metric::Multi, 4),
        TurnedPattern::of_tiles(shape(4, 4), Metric::Single, 0b0111_0110, 0),
        TurnedPattern::new(shape(4, 3), Metric::Multi, &[0b1110, 0b0111_0000, 0x300], 0),
    ];
    let fingerprints = patterns.map(|TurnedPattern { pattern, .. }| {
        let mut bytes = Vec::new();
        file::write(&Table::build(&pattern, &[], &Unlimited).unwrap(), &mut bytes, &Unlimited)
            .unwrap();
        format!("{} {:x}", file::name(&pattern), xxhash_rust::xxh3::xxh3_64(&bytes))
    });
    assert_eq!(
        fingerprints,
        [
            "tileslide-5x2-single-5b36254b6e6c1b31.table 451e786818ac640a",
            "tileslide-3x3-multi-b9773f288290041a.table 3fbc6cd49c075507",
            "tileslide-4x4-single-474979a273387654.table fc5a5eb60b66b13e",
            "tileslide-4x3-multi-395ae54c14645a74.table aba7e6c5324aeafc"
        ]
    );
}

#[test]
fn counts_that_a_true_checksum_vouches_for_cannot_break_a_lookup() {
    let TurnedPattern { pattern, .. } = TurnedPattern::exact(shape(3, 2), Metric::Single, 0);
    let sound = Table::build(&pattern, &[], &Unlimited).unwrap();
    for (counts, is_taken) in [(vec![], false), (vec![1, u64::MAX], false), (vec![1], true)] {
        let folder = tempfile::tempdir().unwrap();
        let (cache, table) = (Cache::new(folder.path()), Table::build(&pattern, &[], &Unlimited));
        cache.save(&Table { counts, ..table.unwrap() }, &[], &Unlimited).unwrap();
        let loaded = cache.load(&pattern, &[], &Unlimited).unwrap();
        assert_eq!(loaded.is_some(), is_taken);
        for block in 0..sound.index.blocks.len() {
            let state = (block, sound.goal.1);
            assert!(loaded.iter().all(|table| table.distance(state) == sound.distance(state)));
        }
    }
}

// It tells files apart by their inodes.
#[cfg(unix)]
#[test]
fn a_sound_file_is_never_replaced() {
    use std::os::unix::fs::MetadataExt;

    let folder = tempfile::tempdir().unwrap();
    let (cache, pattern) =
        (Cache::new(folder.path()), TurnedPattern::exact(shape(3, 2), Metric::Single, 0));
    let save = || {
        cache.save(&view(&pattern).table, &[], &Unlimited).unwrap();
        let [table] = cache.tables().unwrap().try_into().unwrap();
        table.verify().unwrap();
        (table.path().metadata().unwrap().ino(), table.path().to_owned())
    };
    let (first, path) = save();
    assert_eq!(save().0, first);
    std::fs::write(path, "damaged").unwrap();
    assert_ne!(save().0, first);
}

#[test]
fn a_limit_ends_loading_and_saving() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, turned) =
        (Cache::new(folder.path()), TurnedPattern::exact(shape(3, 2), Metric::Single, 0));
    let (table, over) = (view(&turned).table, oracle::Countdown::new(0));
    assert!(
        cache.save(&table, &[], &over).is_err() && folder.path().read_dir().unwrap().count() == 0
    );
    cache.save(&table, &[], &Unlimited).unwrap();
    assert_eq!(cache.load(&turned.pattern, &[], &over).err(), Some(Limit::Time));
}

#[test]
fn a_disk_keeps_a_tenth_or_two_gigabytes_free() {
    let folder = tempfile::tempdir().unwrap();
    for cache in [Cache::new(folder.path()), Cache::new(folder.path()).keeping()] {
        for (disk_size, reserve) in [(1000 << 20, 100 << 20), (1 << 40, 2 << 30)] {
            let has_room = |bytes| {
                let quota = Quota { limit: 1 << 30, disk_free: reserve + 500, disk_size };
                cache.make_room(&folder.path().join("new"), bytes, &[], quota).is_ok()
            };
            assert!(has_room(500) && !has_room(501));
        }
    }
}

// Only Linux holds a lock for as long as a mapping.
#[cfg(target_os = "linux")]
#[test]
fn a_table_in_use_is_not_evicted() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, turned) =
        (Cache::new(folder.path()), TurnedPattern::exact(shape(3, 2), Metric::Single, 0));
    cache.save(&view(&turned).table, &[], &Unlimited).unwrap();
    let quota = Quota { limit: 1, ..Quota::of(folder.path()).unwrap() };
    let evict = || cache.make_room(&folder.path().join("new"), 1, &[], quota);
    let in_use = cache.load(&turned.pattern, &[], &Unlimited).unwrap().unwrap();
    assert!(evict().is_err() && cache.holds(&turned.pattern));
    drop(in_use);
    assert!(evict().is_ok() && !cache.holds(&turned.pattern));
}

fn keeps(view: &View, home: usize) -> bool {
    view.tiles() >> home & 1 == 1
}
