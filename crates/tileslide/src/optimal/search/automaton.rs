//! Prunes sequences of moves that repeat the effect of another (Taylor and Korf 1993).
//!
//! A sequence is *redundant* if, from the same cell, a shorter one or an equally long one that
//! comes earlier in the tie order has the same effect. The first shortest path of any board
//! contains no redundant sequence, or swapping that part would give a better path. The automaton
//! remembers just enough of the last moves to refuse every redundant sequence up to some length.
//!
//! That is matching many strings at once, and the automaton is Aho and Corasick's (1975). Its
//! states are, for each starting cell, the proper prefixes of the redundant sequences that have no
//! redundant part, and `suffix` leads to their failure links.
//!
//! For example, going one and a half times round a square of cells has the same effect in either
//! direction, so under the order `udlr` the sequence `rdlurd` yields to `druldr`:
//!
//! ```text
//! state:   (start) -r-> r -d-> rd -l-> rdl -u-> rdlu -r-> rdlur -d-> refused
//! ```
//!
//! A move that is allowed leads to the longest suffix of the moves that is a state.

use rustc_hash::FxHashSet;

use super::edge::{Edge, Rules};
use crate::board::{Metric, Move, Shape};
use crate::control::{Control, Limit};
use crate::optimal::table::Step;

/// The most edges from one cell: on 8x2 in the multi-tile metric.
pub(crate) const MAX_EDGES: usize = 8;

/// An allowed edge, and the state of the automaton after it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Transition {
    /// Where the transitions of the next state start, and how many there are.
    first: u32,
    pub count: u8,
    /// The edge's last step.
    pub step: Step,
    pub edge: Edge,
}

impl Transition {
    /// Equal for the transitions that lead to one state.
    pub fn state(self) -> (u32, u8, usize) {
        (self.first, self.count, self.step.blank())
    }
}

/// A single-tile [`Transition`] in one lane of a vector. From the lowest bit: the blank's cell, the
/// direction's place in the tie order, the number of transitions that may follow, and their start.
pub(crate) struct PackedTransition;

impl PackedTransition {
    pub const COUNT_MASK: u32 = 7 << Self::COUNT_SHIFT;
    const PREFERENCE_SHIFT: u32 = 5;
    const COUNT_SHIFT: u32 = 7;
    const FIRST_SHIFT: u32 = 10;

    pub fn pack(Transition { first, count, step, edge }: Transition) -> u32 {
        first << Self::FIRST_SHIFT
            | u32::from(count) << Self::COUNT_SHIFT
            | (edge.preference() as u32) << Self::PREFERENCE_SHIFT
            | step.blank() as u32
    }

    #[inline(always)]
    pub fn edge(packed: u32) -> Edge {
        Edge::new((packed >> Self::PREFERENCE_SHIFT) as usize % 4, 1)
    }
}

pub(crate) struct Automaton {
    /// By the blank's cell, the state before any move.
    starts: Vec<Transition>,
    /// See [`Automaton::forgetful_start`].
    forgetful_starts: Vec<Transition>,
    /// Those of each state, the last edge first, as they go on a stack.
    transitions: Vec<Transition>,
    /// The same, packed. Empty in the multi-tile metric.
    packed: Vec<u32>,
}

/// A sequence of edges that is not redundant.
#[derive(Clone, Copy)]
struct Sequence {
    blank: u8,
    /// The sequence without its last edge, and without its first.
    parent: u32,
    suffix: u32,
    /// Whether some redundant sequence starts with this one and has no redundant part.
    is_state: bool,
}

const REDUNDANT: u32 = u32::MAX;
const SEQUENCES_BETWEEN_CHECKS: usize = 1 << 12;
const CELL_BITS: usize = 5;

/// Sequences by length and then in the tie order. The first ones are the empty ones of each cell.
struct Sequences {
    edges: Vec<Vec<(Edge, usize)>>,
    list: Vec<Sequence>,
    /// For each sequence that was extended, `width` places: the result of each edge.
    extensions: Vec<u32>,
    width: usize,
}

impl Automaton {
    /// Examines the sequences of one length after another while there are at most `effort`.
    pub fn new(
        shape: Shape,
        rules: Rules,
        effort: usize,
        control: &dyn Control,
    ) -> Result<Self, Limit> {
        let sequences = Sequences::new(shape, rules, effort, control)?;
        let list = &sequences.list;
        let states = || (0..list.len()).filter(|&sequence| list[sequence].is_state);

        let mut arrivals = vec![Transition::default(); sequences.extended()];
        let mut first = 0;
        for state in states() {
            let count = sequences.allowed(state).count() as u8;
            let step = Step::new(list[state].blank.into(), Move::Up);
            arrivals[state] = Transition { first, count, step, edge: Edge::default() };
            first += u32::from(count);
        }
        let transition = |(edge, mut longest): (Edge, usize)| {
            while !list[longest].is_state {
                longest = list[longest].suffix as usize;
            }
            let step = Step::new(list[longest].blank.into(), rules.direction(edge));
            Transition { step, edge, ..arrivals[longest] }
        };
        let transitions = states().flat_map(|state| sequences.allowed(state).rev().map(transition));
        let (starts, mut transitions) = (&arrivals[..shape.cells()], Vec::from_iter(transitions));
        let forgetful_starts = Vec::from_iter(starts.iter().map(|&start| {
            let firsts = following(&transitions, start).to_vec();
            let firsts = Vec::from_iter(firsts.into_iter().map(|first| {
                let mut seconds = following(&transitions, starts[first.step.blank()]).to_vec();
                let last = rules.direction(first.edge);
                seconds.retain(|second| !rules.is_pointless(last, rules.direction(second.edge)));
                add_state(&mut transitions, first, seconds)
            }));
            add_state(&mut transitions, start, firsts)
        }));
        transitions.extend([Transition::default(); MAX_EDGES]);
        assert!(transitions.len() <= 1 << (u32::BITS - PackedTransition::FIRST_SHIFT));
        let packed = transitions.iter().copied().map(PackedTransition::pack);
        let packed = if rules.metric == Metric::Single { packed.collect() } else { Vec::new() };
        Ok(Self { starts: starts.to_vec(), forgetful_starts, transitions, packed })
    }

    pub(crate) fn start(&self, blank: usize) -> Transition {
        self.starts[blank]
    }

    /// A start from which every first move is searched as a board of its own. From the usual start, a
    /// path is refused if one with an earlier first move has the same effect.
    pub(crate) fn forgetful_start(&self, blank: usize) -> Transition {
        self.forgetful_starts[blank]
    }

    /// The transitions that may follow, in the tie order.
    pub(crate) fn allowed(&self, arrival: Transition) -> impl Iterator<Item = Transition> {
        self.after(arrival)[..arrival.count.into()].iter().rev().copied()
    }

    /// Starts loading what [`Automaton::after`] needs.
    #[inline(always)]
    pub(crate) fn prepare(&self, arrival: Transition) {
        crate::sys::prefetched(&self.transitions[arrival.first as usize]);
    }

    /// The `arrival.count` transitions that may follow, and then others to ignore. A fixed length
    /// lets the caller copy them without a branch.
    #[inline(always)]
    pub(crate) fn after(&self, arrival: Transition) -> &[Transition; MAX_EDGES] {
        self.transitions[arrival.first as usize..].first_chunk().expect("the list is padded")
    }

    /// As [`Automaton::after`] for a [`PackedTransition`], with the number that may follow.
    #[inline(always)]
    pub(crate) fn after_packed(&self, arrival: u32) -> (&[u32], usize) {
        let first = (arrival >> PackedTransition::FIRST_SHIFT) as usize;
        (&self.packed[first..first + 4], (arrival >> PackedTransition::COUNT_SHIFT) as usize % 8)
    }
}

fn following(transitions: &[Transition], arrival: Transition) -> &[Transition] {
    &transitions[arrival.first as usize..][..arrival.count.into()]
}

/// The arrival, leading to a new state that these transitions follow.
fn add_state(all: &mut Vec<Transition>, arrival: Transition, next: Vec<Transition>) -> Transition {
    let (first, count) = (all.len() as u32, next.len() as u8);
    all.extend(next);
    Transition { first, count, ..arrival }
}

impl Sequences {
    fn new(
        shape: Shape,
        rules: Rules,
        effort: usize,
        control: &dyn Control,
    ) -> Result<Self, Limit> {
        let cells = 0..shape.cells();
        let edges: Vec<_> = cells.clone().map(|cell| rules.edges(shape, cell)).collect();
        let width = edges.iter().map(Vec::len).max().unwrap_or(0);
        let empty = |cell| Sequence {
            blank: cell as u8,
            parent: cell as u32,
            suffix: cell as u32,
            is_state: true,
        };
        let list = cells.clone().map(empty).collect();
        let mut sequences = Self { edges, list, extensions: Vec::new(), width };

        // An effect says for each cell where its content came from. The blank's gives the start.
        let unmoved: u128 = cells.clone().map(|cell| (cell as u128) << (CELL_BITS * cell)).sum();
        let mut effects = vec![unmoved; shape.cells()];
        let mut seen = vec![FxHashSet::from_iter([unmoved]); shape.cells()];
        for length in 0.. {
            // Two edges are the least that shows a move being undone.
            if effects.is_empty() || (length >= 2 && sequences.list.len() + effects.len() > effort)
            {
                break;
            }
            let mut longer = Vec::new();
            for (number, effect) in effects.into_iter().enumerate() {
                if number % SEQUENCES_BETWEEN_CHECKS == 0 {
                    control.check()?;
                }
                sequences.extend_next(length == 0, effect, &mut seen, &mut longer);
            }
            effects = longer;
        }
        Ok(sequences)
    }

    fn extended(&self) -> usize {
        self.extensions.len() / self.width
    }

    /// Tries each edge after the first sequence that is not yet extended.
    fn extend_next(
        &mut self,
        is_empty: bool,
        effect: u128,
        seen: &mut [FxHashSet<u128>],
        longer: &mut Vec<u128>,
    ) {
        let parent = self.extended();
        let Sequence { blank, suffix, .. } = self.list[parent];
        let blank = usize::from(blank);
        let seen = &mut seen[content(effect, blank) as usize];
        self.extensions.resize((parent + 1) * self.width, REDUNDANT);
        for (slot, &(edge, end)) in self.edges[blank].iter().enumerate() {
            let suffix = if is_empty {
                end as u32
            } else {
                self.extensions[suffix as usize * self.width + slot]
            };
            if suffix == REDUNDANT {
                continue;
            }
            let effect = slide(effect, blank, end, edge.tiles());
            if seen.insert(effect) {
                self.extensions[parent * self.width + slot] = self.list.len() as u32;
                self.list.push(Sequence {
                    blank: end as u8,
                    parent: parent as u32,
                    suffix,
                    is_state: false,
                });
                longer.push(effect);
            } else {
                let mut prefix = parent;
                while !std::mem::replace(&mut self.list[prefix].is_state, true) {
                    prefix = self.list[prefix].parent as usize;
                }
            }
        }
    }

    /// The edges that may follow a sequence, each with the longer sequence.
    fn allowed(&self, sequence: usize) -> impl DoubleEndedIterator<Item = (Edge, usize)> {
        let edges = &self.edges[usize::from(self.list[sequence].blank)];
        let extensions = edges.iter().zip(&self.extensions[sequence * self.width..]);
        extensions
            .filter(|&(_, &longer)| longer != REDUNDANT)
            .map(|(&(edge, _), &longer)| (edge, longer as usize))
    }
}

fn content(effect: u128, cell: usize) -> u128 {
    effect >> (CELL_BITS * cell) & ((1 << CELL_BITS) - 1)
}

fn slide(mut effect: u128, mut blank: usize, end: usize, tiles: usize) -> u128 {
    let stride = (end as isize - blank as isize) / tiles as isize;
    for _ in 0..tiles {
        let next = blank.wrapping_add_signed(stride);
        let difference = content(effect, blank) ^ content(effect, next);
        effect ^= difference << (CELL_BITS * blank) | difference << (CELL_BITS * next);
        blank = next;
    }
    effect
}
