//! The headers of table files. The input is a list of changes to a true one, whose name and checksum
//! may then be made to fit. `docs/tables.md` lists the fields.

#![no_main]

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use tileslide::{Board, Cache, Goal, Metric, Solver, Unlimited};
use tileslide_fuzz::{check_message, in_bounded_memory, text_and_choice};
use xxhash_rust::xxh3::xxh3_64;

const HEADER_BYTES: usize = 4096;
const KINDS: [(Metric, Goal); 3] =
    [(Metric::Single, Goal::Last), (Metric::Multi, Goal::Last), (Metric::Single, Goal::TopRow)];

/// For each kind, the name and bytes of its table, and the length of the board's shortest path.
static SOUND: LazyLock<[(String, Vec<u8>, u32); 3]> = LazyLock::new(|| {
    [0, 1, 2].map(|kind| {
        let folder = tempfile::tempdir().unwrap();
        let length = solved_with_cache(kind, folder.path());
        let table = Cache::new(folder.path()).tables().unwrap().remove(0);
        let name = table.path().file_name().unwrap().to_str().unwrap().to_owned();
        (name, fs::read(table.path()).unwrap(), length)
    })
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| in_bounded_memory(input, || {
    let (changes, choice) = text_and_choice(input);
    let (kind, is_forged) = (choice % 3, choice / 4 % 2 == 1);
    let (name, sound, length) = &SOUND[kind];
    let mut bytes = sound.clone();
    for &[low, high, value] in changes.as_chunks().0 {
        // The small fields at the start are the ones that are read.
        let place = usize::from(u16::from_le_bytes([low, high]));
        bytes[place % if high < 224 { 512 } else { HEADER_BYTES }] = value;
    }
    bytes.resize([bytes.len(), bytes.len(), bytes.len() + 1, 16 * input.len()][choice / 8 % 4], 0);
    let is_forged = is_forged && bytes.len() > HEADER_BYTES;
    let folder = tempfile::tempdir().unwrap();
    let own_name = if is_forged { forge(&mut bytes) } else { name.clone() };
    fs::write(folder.path().join(own_name), &bytes).unwrap();

    for table in Cache::new(folder.path()).tables().unwrap() {
        for text in [table.contents(), table.tiles(), table.mean_distance().map(|m| m.to_string())]
        {
            let text = text.unwrap_or_else(|error| error.to_string());
            assert!(!text.contains(char::is_control), "{text:?}");
        }
        // The checksum leaves out the version, of which two are good.
        let is_sound = table.verify().inspect_err(|error| check_message(error)).is_ok();
        assert!(is_forged || !is_sound || bytes[16..] == sound[16..]);
    }
    assert_eq!(solved_with_cache(kind, folder.path()), *length);
    assert!(is_forged || fs::read(folder.path().join(name)).unwrap()[16..] == sound[16..]);
}));

/// Loads the table, or else builds it, and solves a board with it.
fn solved_with_cache(kind: usize, folder: &Path) -> u32 {
    let ((metric, goal), board) = (KINDS[kind].clone(), "4 5 0/1 2 3".parse::<Board>().unwrap());
    let solver = Solver::new().metric(metric).goal(goal).cache(folder);
    solver.build_tables(board.shape(), &Unlimited).unwrap();
    solver.solve(&board).unwrap().solution().unwrap().length()
}

/// Sets the length and the checksum to fit the rest, and gives the name that fits.
fn forge(bytes: &mut [u8]) -> String {
    let (header, entries) = bytes.split_at_mut(HEADER_BYTES);
    header[24..32].copy_from_slice(&(entries.len() as u64).to_le_bytes());
    let hashes = [xxh3_64(&header[24..]), xxh3_64(entries)].map(u64::to_le_bytes);
    header[16..24].copy_from_slice(&xxh3_64(hashes.as_flattened()).to_le_bytes());
    let fields = Vec::from_iter(header.as_chunks().0.iter().copied().map(u64::from_le_bytes));
    let classes = fields[8..32].iter().take_while(|&&class| class != 0).count();
    let hash = xxh3_64(&header[32..8 * (8 + classes)]);
    let metric = if fields[6] == 1 { "multi" } else { "single" };
    format!("tileslide-{}x{}-{metric}-{hash:016x}.table", fields[4], fields[5])
}
