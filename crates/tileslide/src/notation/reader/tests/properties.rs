//! Seeded properties.

use super::*;
use crate::{Goal, Shuffler};

fn shuffler(width: usize, height: usize, seed: u64) -> Shuffler {
    Shuffler::new(Shape::new(width, height).unwrap(), &Goal::Last, seed).unwrap()
}

fn pick<T: Copy>(random: &mut Shuffler, choices: &[T]) -> T {
    choices[random.below(choices.len() as u64) as usize]
}

#[test]
fn what_is_printed_is_read_back() {
    for (width, height) in (2..12).flat_map(|width| (2..12).map(move |height| (width, height))) {
        let mut random = shuffler(width, height, 1);
        let boards: Vec<String> = (0..8).map(|_| random.solvable().to_string()).collect();
        let (lines, shape) = (boards.join("\n"), format!("{width}x{height}"));
        assert_eq!(read(&lines, ""), boards);
        assert_eq!(read(lines.replace('/', "\n"), ""), boards);
        assert_eq!(read(lines.replace(['/', '\n'], " "), &shape), boards);
        assert_eq!(read(lines.replace(['/', ' '], "\n"), &shape), boards);
        if width == height {
            let sized = |board: &String| format!("{width}\n{}\n", board.replace(['/', ' '], "\n"));
            assert_eq!(read(boards.iter().map(sized).collect::<String>(), ""), boards);
        }
    }
}

/// Reads as the program does. Gives the entries, and how many the fast path read.
fn read_fast(input: impl Read, size: Option<Shape>) -> (Vec<Result<Packed, String>>, usize) {
    let (mut reader, mut entries, mut fast) = (BoardReader::new(input, size), Vec::new(), 0);
    while let Some(entry) = reader.next_buffered().or_else(|| reader.next().map(Result::unwrap)) {
        entries.push(comparable(entry));
        let mut boards = Vec::new();
        reader.read_eights(&mut boards);
        fast += boards.len();
        entries.extend(boards.into_iter().map(Ok));
    }
    (entries, fast)
}

fn comparable(entry: Entry) -> Result<Packed, String> {
    match &entry {
        Entry::Board { board, .. } => Packed::new(board.cells()).ok_or_else(|| describe(entry)),
        _ => Err(describe(entry)),
    }
}

/// Gives how many boards the fast path read.
fn check_agreement(text: &[u8], size: Option<Shape>, step: usize) -> usize {
    let general: Vec<_> = BoardReader::new(text, size).map(|e| comparable(e.unwrap())).collect();
    let (entries, fast) = read_fast(Trickle(text, step), size);
    assert!(entries == general, "{:?} with size {size:?}", String::from_utf8_lossy(text));
    fast
}

const LAYOUTS: &[&str] = &[
    "? ? ? ? ? ? ? ? ?\n",
    "?  ?  ?  ?  ?  ?  ?  ?  ?\r\n",
    "? ? ?/? ? ?/? ? ?\n\n",
    "?????????\n",
    "???/???/???\n",
    "?,?,?,?,?,?,?,?,?,\r\n",
    "[[?, ?, ?], [?, ?, ?], [?, ?, ?]]\n",
    "3x3:?,?,?,?,?,?,?,?,? # 1 2 x\n",
];

fn laid_out(layout: &str, random: &mut Shuffler) -> Vec<u8> {
    let (board, blank) = (random.solvable(), pick(random, b"0xX_.*-"));
    let mut cells =
        board.cells().iter().map(|&tile| if tile == 0 { blank } else { b'0' + tile as u8 });
    layout.bytes().map(|byte| if byte == b'?' { cells.next().unwrap() } else { byte }).collect()
}

#[test]
fn the_fast_path_takes_usual_layouts() {
    let mut random = shuffler(3, 3, 2);
    for layout in LAYOUTS {
        let text: Vec<u8> = (0..2000).flat_map(|_| laid_out(layout, &mut random)).collect();
        for size in [None, "3".parse().ok()] {
            assert!(check_agreement(&text, size, usize::MAX) > 1990, "{layout:?}");
        }
    }
}

const NOISE: &[u8] = b"0123456789  \n\n\r\t,;/[]()x.-#:q\"\0\xff\xef";

fn mutate(text: &mut Vec<u8>, random: &mut Shuffler) {
    let (at, byte) = (random.below(text.len() as u64) as usize, pick(random, NOISE));
    match random.below(3) {
        0 => text[at] = byte,
        1 => text.insert(at, byte),
        _ => drop(text.remove(at)),
    }
}

fn check_damaged_input(rounds: usize) {
    let mut random = shuffler(3, 3, 3);
    let others = ["? ? ?\n? ? ?\n? ? ?\n", "3\n?,?,?\n?,?,?\n?,?,?\n", "???\n???\n???\n"];
    let layouts = [LAYOUTS, &others].concat();
    for _ in 0..rounds {
        let mut text = Vec::new();
        for _ in 0..3 {
            let layout = pick(&mut random, &layouts);
            let mut layout = layout.as_bytes().to_vec();
            if random.below(4) == 0 {
                let at = random.below(layout.len() as u64) as usize;
                layout.insert(at, pick(&mut random, &NOISE[..NOISE.len() - 2]));
            }
            let layout = String::from_utf8(layout).unwrap();
            text.extend((0..4).flat_map(|_| laid_out(&layout, &mut random)));
        }
        (0..random.below(6)).for_each(|_| mutate(&mut text, &mut random));
        let size = pick(&mut random, &["", "", "3", "3", "2", "4x2", "4"]).parse().ok();
        check_agreement(&text, size, pick(&mut random, &[1, 7, 50, 1000]));
    }
}

fn check_noise(rounds: usize) {
    let mut random = shuffler(2, 2, 4);
    for _ in 0..rounds {
        let alphabet = pick(&mut random, &[NOISE, b"0123 \n", b"01234,\n\n", b"012x\n/ "]);
        let text: Vec<u8> = (0..random.below(60)).map(|_| pick(&mut random, alphabet)).collect();
        let size = pick(&mut random, &["", "", "2", "3", "2x3"]).parse().ok();
        // Every entry uses up some input, so the reading ends.
        assert!(BoardReader::new(&text[..], size).take(200).count() <= text.len() + 1);
        check_agreement(&text, size, 3);
    }
}

#[test]
fn any_bytes_read_alike_by_both_paths_and_in_any_pieces() {
    check_damaged_input(3000);
    check_noise(20_000);
}

#[test]
#[ignore = "slow"]
fn many_more_bytes_read_alike() {
    check_damaged_input(60_000);
    check_noise(300_000);
}
