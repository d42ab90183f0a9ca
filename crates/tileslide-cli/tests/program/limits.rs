//! Many threads, real memory, and verdicts that nobody reads.

use std::fs;

use crate::harness::{Sandbox, run};

#[test]
fn too_many_threads_are_capped_with_a_note() {
    let solve = run(&["solve", "--threads", "100000"], "1 2/0 3");
    assert_eq!(solve.exits(0, "threads in place of 100000"), "r\n");
}

#[test]
fn the_largest_board_is_described_on_many_threads() {
    let board = run(&["generate", "--size", "256", "--seed", "1"], "").ok();
    assert!(run(&["info", "--threads", "8"], &board).ok().contains("lower bound"));
    run(&["verify", "--threads", "8", "--moves", ""], &board).exits(1, "");
}

#[test]
fn a_verdict_stands_when_nobody_reads_it() {
    let sandbox = Sandbox::new();
    sandbox.run(&["tables", "build", "--size", "2"], "").ok();
    let table = sandbox.path("cache").read_dir().unwrap().next().unwrap().unwrap().path();
    fs::write(table, "damaged").unwrap();
    fs::write(sandbox.path("in"), "1 2 3 4 5 6 7 x 8\n").unwrap();
    fs::write(sandbox.path("wrong"), "l\n").unwrap();
    fs::write(sandbox.path("right"), "r\n").unwrap();
    for (args, code) in [
        (&["judge", "hdu1043", "--check", "in", "wrong"][..], 1),
        (&["judge", "hdu1043", "--check", "in", "right"], 0),
        (&["verify", "in", "--moves", "l"], 1),
        (&["tables", "verify"], 1),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let status = sandbox.command(args).stdout(closed).status().unwrap();
        assert_eq!(status.code(), Some(code), "{args:?}");
    }
}

#[cfg(target_os = "linux")]
mod memory {
    use std::io::{BufRead, BufReader, Write};

    use super::*;

    /// The most that the program has had in memory once it has answered these boards, in MB.
    fn peak(args: &[&str], boards: &str) -> usize {
        let sandbox = Sandbox::new();
        let mut child =
            sandbox.command(&[&["solve", "--threads", "4"], args].concat()).spawn().unwrap();
        let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let count = boards.lines().count();
        std::thread::scope(|scope| {
            scope.spawn(|| input.write_all(boards.as_bytes()).unwrap());
            assert_eq!(BufReader::new(output).lines().take(count).count(), count);
        });
        // Its input is still open, so it is still there.
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        drop(input);
        child.wait().unwrap();
        let (_, rest) = status.split_once("VmHWM:").unwrap();
        rest.split_whitespace().next().unwrap().parse::<usize>().unwrap() / 1024
    }

    fn boards(size: &str, count: &str) -> String {
        run(&["generate", "--size", size, "--count", count, "--seed", "1"], "").ok()
    }

    #[test]
    fn tables_and_searches_stay_within_the_limit() {
        let idle = peak(&[], "1 2/0 3\n");
        for (options, boards, limit) in [
            (&[][..], boards("4", "200"), 8),
            (&["--algorithm", "bfs", "--time-limit", "3"], boards("4", "1"), 8),
        ] {
            let within = |limit: usize| {
                peak(&[options, &["--memory", &format!("{limit}M")]].concat(), &boards)
            };
            let (small, large) = (within(limit), within(16 * limit));
            // The second shows that the work would take more.
            assert!(
                small <= idle + limit + 2 && large > idle + limit + 2,
                "{idle} {small} {large}"
            );
        }
    }

    #[test]
    fn a_stream_takes_no_more_memory_as_it_grows() {
        let some = boards("3", "20000");
        let (few, many) = (peak(&[], &some), peak(&[], &some.repeat(100)));
        // The input alone is 36 MB more, and up to 6 MB of answers may wait for the reader.
        assert!(many <= few + 10, "{few} {many}");
    }
}
