//! Inputs to test a contestant's program with.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use tileslide::{Board, Goal, Move, Shuffler};

use super::protocols::{Count, Protocol};

/// Contest programs are not expected to solve 4x4 boards that need more moves.
const MAX_4X4_MOVES: u32 = 45;
const NEAR_GOAL_MOVES: u32 = 3;

impl Protocol {
    pub fn generate(&self, count: u64, seed: u64, out: &mut dyn Write) -> Result<()> {
        let name = self.names[0];
        ensure!(self.count != Count::One || count == 1, "{name} takes one board: use --generate 1");
        if self.count == Count::OnFirstLine {
            writeln!(out, "{count}")?;
        }
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        for _ in 0..count {
            let goal = match &self.goal {
                Some(goal) => goal.clone(),
                None => Goal::Board(self.shuffled(
                    &Goal::Last,
                    random.next_u32() % 2 == 0,
                    &mut random,
                )?),
            };
            // Solved and nearly solved boards catch slips that random ones would hardly ever.
            let board = match random.next_u32() % 8 {
                0 => walk(goal.board(self.shape())?, NEAR_GOAL_MOVES, &mut random),
                1 | 2 if self.unsolvable.is_some() => self.shuffled(&goal, false, &mut random)?,
                _ if self.side > 3 => walk(goal.board(self.shape())?, MAX_4X4_MOVES, &mut random),
                _ => self.shuffled(&goal, true, &mut random)?,
            };
            if self.spaced {
                writeln!(out)?;
            }
            self.write_board(&board, out)?;
            if let Goal::Board(goal) = &goal {
                self.write_board(goal, out)?;
            }
        }
        Ok(())
    }

    fn shuffled(&self, goal: &Goal, solvable: bool, random: &mut ChaCha8Rng) -> Result<Board> {
        let mut shuffler = Shuffler::new(self.shape(), goal, random.next_u64())?;
        Ok(if solvable { shuffler.solvable() } else { shuffler.unsolvable() })
    }

    fn write_board(&self, board: &Board, out: &mut dyn Write) -> io::Result<()> {
        for (cell, &tile) in board.cells().iter().enumerate() {
            let before = match cell {
                0 => "",
                _ if cell.is_multiple_of(self.side) => self.layout.between_rows,
                _ => self.layout.between_cells,
            };
            match tile {
                0 => write!(out, "{before}{}", self.layout.blank)?,
                _ => write!(out, "{before}{tile}")?,
            }
        }
        writeln!(out)
    }
}

/// Makes `most` random moves or up to three fewer, none of which undoes the one before.
fn walk(mut board: Board, most: u32, random: &mut ChaCha8Rng) -> Board {
    let (mut left, mut undo) = (most - random.next_u32() % 4, None);
    while left > 0 {
        let step = Move::ALL[random.next_u32() as usize % 4];
        if Some(step) != undo && board.slide(step).is_some() {
            (left, undo) = (left - 1, Some(step.opposite()));
        }
    }
    board
}
