//! Many boards in one call.

use std::sync::Mutex;
use std::thread;

use tileslide::eight::Packed;
use tileslide::{Board, Error, Outcome, Shape, Threads};

use crate::runner::Link;
use crate::solver::Solver;

const UNSOLVABLE: i32 = -1;
const UNKNOWN: i32 = -2;

/// An error, with the index of its board.
pub type Fault = (usize, Error);

impl Solver {
    /// `answer` of each index below `count`. After a cancellation some are left at the default.
    pub fn each<T: Default + Send>(
        &self,
        count: usize,
        side_by_side: bool,
        link: &Link,
        answer: impl Fn(usize) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Fault> {
        let threads = self.threads.unwrap_or(Threads::new(None).count());
        let workers = if side_by_side { threads } else { 1 };
        let workers = workers.min(count).max(1);
        // Workers share the global pool, or else divide the threads among them.
        let shared = self.threads.is_none() && self.process.has_global_pool;
        let threads = (!shared).then_some(threads / workers);
        let mut answers: Vec<T> = (0..count).map(|_| T::default()).collect();
        let step = (count / (workers * 256)).clamp(1, 256);
        let (chunks, faults) =
            (Mutex::new(answers.chunks_mut(step).enumerate()), Mutex::new(vec![]));
        let next_chunk = || chunks.lock().unwrap().next().filter(|_| !link.is_cancelled());
        let work = || {
            while let Some((number, chunk)) = next_chunk() {
                for (index, slot) in (number * step..).zip(chunk) {
                    match answer(index) {
                        Ok(answer) => *slot = answer,
                        Err(error) => {
                            faults.lock().unwrap().push((index, error));
                            link.cancel();
                        }
                    }
                    if link.is_cancelled() {
                        break;
                    }
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..workers {
                scope.spawn(|| self.process.on_threads(threads, work));
            }
            self.process.on_threads(threads, work);
        });
        let first_fault = faults.into_inner().unwrap().into_iter().min_by_key(|(index, _)| *index);
        first_fault.map_or(Ok(answers), Err)
    }

    /// The distance of each board in `bytes`, which hold a native `u16` for each cell.
    pub fn distances_of(&self, bytes: &[u8], shape: Shape, link: &Link) -> Result<Vec<i32>, Fault> {
        let all_cells = bytes.as_chunks::<2>().0;
        let count = all_cells.len() / shape.cells();
        let board = |index: usize| {
            let cells = all_cells[index * shape.cells()..][..shape.cells()].iter();
            Board::new(shape, cells.map(|&cell| u16::from_ne_bytes(cell)).collect::<Vec<_>>())
        };
        let check = |index| board(index).map(drop).map_err(|error| (index, error));
        if let Some(answers) = (shape.cells() == 9).then(|| self.inner.eight_answers()).flatten() {
            let distance = |(index, cells): (usize, &[[u8; 2]; 9])| match Packed::new(
                &cells.map(u16::from_ne_bytes),
            ) {
                Some(board) => Ok(answers.length(board).map_or(UNSOLVABLE, |d| d as i32)),
                None => Err(check(index).expect_err("only a bad board cannot be packed")),
            };
            return all_cells.as_chunks().0.iter().enumerate().map(distance).collect();
        }
        // A bad board is better found now than after hours of search.
        (0..count).try_for_each(check)?;
        self.each(count, self.inner.solves_side_by_side(shape), link, |index| {
            Ok(match self.inner.solve_with(&board(index)?, &link.control(self.time_limit))? {
                Outcome::Solved(solution) if solution.is_optimal() => solution.length() as i32,
                Outcome::Unsolvable(_) => UNSOLVABLE,
                _ => UNKNOWN,
            })
        })
    }
}
