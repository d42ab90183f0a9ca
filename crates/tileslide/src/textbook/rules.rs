//! The graph that is searched: its nodes are boards, and its edges are slides.

use std::iter;

use crate::board::{Metric, Move, MoveOrder, Path, Problem, Shape};

/// An edge, of cost one: the blank goes past some tiles in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slide {
    pub step: Move,
    pub tiles: u8,
}

impl Slide {
    /// The empty slide, which stands for the parent link of a root.
    pub const NONE: Self = Self { step: Move::Up, tiles: 0 };

    pub fn undone(self) -> Self {
        Self { step: self.step.opposite(), ..self }
    }

    /// Makes the slide, which has to fit on the board.
    pub fn apply(self, state: &mut Problem) {
        for _ in 0..self.tiles {
            state.move_blank(state.shape.ahead(state.blank, self.step, 1));
        }
    }
}

pub(super) fn path_of(slides: impl Iterator<Item = Slide>) -> Path {
    slides.flat_map(|slide| iter::repeat_n(slide.step, slide.tiles.into())).collect()
}

/// Which slides there are, and the order in which to try them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    pub shape: Shape,
    pub metric: Metric,
    pub prefer: MoveOrder,
}

impl Rules {
    /// The rules for a search from the goal. Its slides are undone in the answer, so it tries the
    /// opposite of each preferred move.
    pub fn reversed(self) -> Self {
        let opposites = MoveOrder::new(self.prefer.moves().map(Move::opposite));
        Self { prefer: opposites.expect("opposites are distinct"), ..self }
    }

    /// The most tiles that one slide can move.
    pub fn reach(self) -> usize {
        match self.metric {
            Metric::Single => 1,
            Metric::Multi => self.shape.width().max(self.shape.height()) - 1,
        }
    }

    /// The slides worth trying after `last`. Left out are those that lead to the board before
    /// `last`, or to one that is a single slide from it.
    pub(super) fn slides(self, blank: usize, last: Slide) -> Slides {
        let is_wasted = move |step: Move| match self.metric {
            _ if last == Slide::NONE => false,
            Metric::Single => step == last.step.opposite(),
            Metric::Multi => step.is_vertical() == last.step.is_vertical(),
        };
        let (rooms, mut longest) = (self.shape.rooms(blank), [Slide::NONE; 4]);
        for (slide, step) in longest.iter_mut().zip(self.prefer.moves()) {
            let tiles = if is_wasted(step) { 0 } else { rooms[step as usize].min(self.reach()) };
            *slide = Slide { step, tiles: tiles as u8 };
        }
        Slides { longest, way: 0, tiles: 0 }
    }
}

/// In each direction in turn, the slides from one tile up to the longest.
pub(super) struct Slides {
    longest: [Slide; 4],
    /// The direction and the length of the slide that was given last.
    way: usize,
    tiles: u8,
}

impl Slides {
    /// How many there are from the first to the last.
    pub fn total(&self) -> usize {
        self.longest.iter().map(|slide| usize::from(slide.tiles)).sum()
    }
}

impl Iterator for Slides {
    type Item = Slide;

    #[inline]
    fn next(&mut self) -> Option<Slide> {
        while self.tiles == self.longest.get(self.way)?.tiles {
            (self.way, self.tiles) = (self.way + 1, 0);
        }
        self.tiles += 1;
        Some(Slide { tiles: self.tiles, ..self.longest[self.way] })
    }
}
