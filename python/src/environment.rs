//! The library's environments, whose state goes back as blocks of numbers.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use tileslide::environment::{self, Episode, Task};
use tileslide::{Control, Error, Move, Picture, Unlimited};

use crate::board::Board;
use crate::errors::{exception, parse, refuse};
use crate::process::Process;
use crate::runner::interruptibly;
use crate::solver::Solver;
use crate::tools::Wanted;

type Block<'py> = Bound<'py, PyByteArray>;

#[pyclass(module = "tileslide._native")]
pub struct Environments {
    inner: environment::Environments,
    goal: tileslide::Goal,
}

impl Environments {
    /// Quick work is over long before a thread could start.
    fn run(
        &mut self,
        py: Python<'_>,
        is_slow: bool,
        work: impl FnOnce(&mut environment::Environments, &dyn Control) -> Result<(), Error> + Send,
    ) -> PyResult<()> {
        let (inner, process) = (&mut self.inner, Process::current(py));
        match is_slow {
            true => interruptibly(py, None, |link| {
                process.on_threads(None, || work(inner, &link.control(None)))
            })?,
            false => work(inner, &Unlimited),
        }
        .map_err(exception)
    }

    fn block<'py, const BYTES: usize>(
        &self,
        py: Python<'py>,
        value: impl Fn(&Episode) -> [u8; BYTES],
    ) -> Block<'py> {
        PyByteArray::new(py, Vec::from_iter(self.inner.episodes().iter().map(value)).as_flattened())
    }
}

#[pymethods]
impl Environments {
    /// Only vector environments restart by themselves, and only they count their steps.
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are those of Python's environments")]
    fn new(
        py: Python<'_>,
        solver: &Solver,
        solved: &Board,
        starts: Wanted,
        reward: &str,
        oracle: bool,
        restarts: bool,
        max_steps: Option<u32>,
    ) -> PyResult<Self> {
        let (mut task, count) = (Task::default(), starts.count as usize);
        (task.starts, task.reward) = (starts.selection(), parse(reward)?);
        (task.oracle, task.max_steps) = (oracle, max_steps);
        let mut inner = solver.run(py, |control| {
            let solver = solver.with_goal_of(solved);
            environment::Environments::new(
                &solver,
                solved.shape(),
                count,
                &task,
                starts.seed,
                control,
            )
        })?;
        inner.restarts = restarts;
        Ok(Self { inner, goal: solved.0.goal().clone() })
    }

    fn reset(&mut self, py: Python<'_>) -> PyResult<()> {
        self.run(py, self.inner.starts_slowly(), |inner, control| inner.reset(control))
    }

    fn start_from(&mut self, py: Python<'_>, boards: Vec<Py<Board>>) -> PyResult<()> {
        let boards = boards.iter().map(|board| board.get().0.board().clone()).collect();
        self.run(py, self.inner.starts_slowly(), |inner, control| inner.start_from(boards, control))
    }

    fn step(&mut self, py: Python<'_>, actions: &[u8]) -> PyResult<()> {
        let moves = moves_of(actions)?;
        self.run(py, self.inner.steps_slowly(), |inner, control| inner.step(&moves, control))
    }

    /// The cells as `i32`s.
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Block<'py>> {
        let episodes = self.inner.episodes();
        let cells = episodes.first().map_or(1, |episode| episode.board().cells().len());
        PyByteArray::new_with(py, 4 * cells * episodes.len(), |bytes| {
            for (block, episode) in bytes.as_chunks_mut().0.chunks_mut(cells).zip(episodes) {
                for (place, &tile) in block.iter_mut().zip(episode.board().cells()) {
                    *place = i32::from(tile).to_ne_bytes();
                }
            }
            Ok(())
        })
    }

    /// The rewards as `f64`s, and a byte each for terminated and for truncated.
    fn outcomes<'py>(&self, py: Python<'py>) -> (Block<'py>, Block<'py>, Block<'py>) {
        (
            self.block(py, |episode| f64::from(episode.reward()).to_ne_bytes()),
            self.block(py, |episode| [episode.is_terminated().into()]),
            self.block(py, |episode| [episode.is_truncated().into()]),
        )
    }

    /// A byte for each move.
    fn legal_moves<'py>(&self, py: Python<'py>) -> Block<'py> {
        self.block(py, |episode| bytes(episode.board().legal_moves()))
    }

    /// With the oracle, the distances as `i32`s and a byte for each move.
    fn labels<'py>(&self, py: Python<'py>) -> Option<(Block<'py>, Block<'py>)> {
        self.inner.episodes().first()?.distance()?;
        Some((
            self.block(py, |episode| episode.distance().unwrap_or(0).to_ne_bytes()),
            self.block(py, |episode| bytes(episode.best_moves().unwrap_or_default())),
        ))
    }

    /// The width of an episode's picture, and its pixels.
    fn pixels<'py>(&self, py: Python<'py>, index: usize) -> PyResult<(usize, Block<'py>)> {
        let picture = Picture::new(self.inner.episodes()[index].board(), &self.goal);
        let (width, pixels) = picture.map_err(exception)?.pixels();
        Ok((width, PyByteArray::new(py, pixels.as_flattened())))
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        Self { inner: self.inner.clone(), goal: self.goal.clone() }
    }
}

fn bytes([up, down, left, right]: [bool; 4]) -> [u8; 4] {
    [up.into(), down.into(), left.into(), right.into()]
}

/// From native `i64`s.
pub fn moves_of(actions: &[u8]) -> PyResult<Vec<Move>> {
    let actions = actions.as_chunks().0.iter().map(|&bytes| i64::from_ne_bytes(bytes));
    if let Some((index, action)) = actions.clone().enumerate().find(|(_, it)| !(0..4).contains(it))
    {
        return refuse(format!("action {index} is {action}, not 0 to 3 for u, d, l and r"));
    }
    Ok(actions.map(|action| Move::ALL[action as usize % 4]).collect())
}
