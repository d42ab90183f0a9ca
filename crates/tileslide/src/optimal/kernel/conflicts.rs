//! Manhattan distance with linear conflicts: the heuristic that needs no table, at any size.

use super::transport::Transport;
use crate::board::{Metric, Move, Problem};
use crate::optimal::search::{Edge, Ida, Node, Nodes, Rules, Searcher, Space};

const HORIZONTAL: usize = 0;
const VERTICAL: usize = 1;

/// A column and a row, indexed by axis.
type Point = [u8; 2];

/// By axis, single-tile moves along it that any path has to make.
type Needs = [u32; 2];

#[derive(Clone, Copy)]
struct ConflictState {
    needs: Needs,
    depth: u32,
    edge: Edge,
}

/// A search that needs no table.
pub(crate) fn without_tables(problem: &Problem, rules: Rules) -> Box<dyn Searcher> {
    Box::new(Ida::new(Nodes::new(Conflicts::new(problem, rules)), problem, rules))
}

/// Moves one board in place, as large ones are too costly to copy.
struct Conflicts {
    rules: Rules,
    sides: [usize; 2],
    /// By cell, the goal of its tile; `None` for the blank and for a tile that has several.
    goals: Vec<Option<Point>>,
    /// For a partial goal: the steps of the tiles that have several goals, and the whole board. A
    /// board can need no steps by this count and still be unsolved.
    partial: Option<(Transport, Problem)>,
    blank: [usize; 2],
    /// The edges that led to the board as it stands.
    path: Vec<Edge>,
    root: Needs,
    estimate: u32,
    bound: u32,
    survivors: Vec<Node<ConflictState>>,
    /// Scratch space for the longest increasing subsequence.
    piles: Vec<u8>,
}

impl Conflicts {
    pub fn new(problem: &Problem, rules: Rules) -> Self {
        let shape = problem.shape;
        let point = |cell| <[usize; 2]>::from(shape.column_and_row(cell));
        let is_alone = |home| {
            problem.classes.as_ref().is_none_or(|classes| classes.cells_like(home).len() == 1)
        };
        let goal = |&home: &u16| {
            is_alone(home.into()).then(|| point(home.into()).map(|coordinate| coordinate as u8))
        };
        let partial = problem
            .classes
            .as_ref()
            .map(|classes| (Transport::new(problem, classes), problem.clone()));
        let mut goals: Vec<_> = problem.homes.iter().map(goal).collect();
        goals[problem.blank] = None;
        let sides = [shape.width(), shape.height()];
        let blank = point(problem.blank);
        let mut space = Self {
            rules,
            sides,
            goals,
            partial,
            blank,
            path: Vec::new(),
            root: [0; 2],
            estimate: 0,
            bound: 0,
            survivors: Vec::new(),
            piles: Vec::new(),
        };
        space.root = [HORIZONTAL, VERTICAL].map(|axis| {
            let away = |(cell, goal): (usize, &Option<Point>)| {
                Some(point(cell)[axis].abs_diff((*goal)?[axis].into()))
            };
            let distance = space.goals.iter().enumerate().filter_map(away).sum::<usize>() as u32;
            let shared = space.partial.as_ref().map_or(0, |(transport, _)| transport.steps(axis));
            distance + shared + (0..sides[axis]).map(|line| space.detours(axis, line)).sum::<u32>()
        });
        space.estimate = space.moves_needed(space.root);
        space
    }

    fn cell(&self, point: [usize; 2]) -> usize {
        point[VERTICAL] * self.sides[HORIZONTAL] + point[HORIZONTAL]
    }

    /// Of the tiles that are in their goal line, only an increasing subsequence can stay in it.
    /// Each other one has to step out along `axis` and back.
    fn detours(&mut self, axis: usize, line: usize) -> u32 {
        let (across, width) = (1 - axis, self.sides[HORIZONTAL]);
        let (first, stride) = if axis == VERTICAL { (line * width, 1) } else { (line, width) };
        let goals = (0..self.sides[across]).filter_map(|place| self.goals[first + place * stride]);
        self.piles.clear();
        let mut leaving = 0;
        for goal in goals.filter(|goal| usize::from(goal[axis]) == line) {
            if self.piles.last().is_none_or(|&last| last < goal[across]) {
                self.piles.push(goal[across]);
            } else {
                let pile = self.piles.partition_point(|&top| top < goal[across]);
                self.piles[pile] = goal[across];
                leaving += 1;
            }
        }
        2 * leaving
    }

    /// The blank's next point, unless that is off the board.
    fn ahead(&self, step: Move) -> Option<[usize; 2]> {
        let axis = usize::from(step.is_vertical());
        let sign = if matches!(step, Move::Up | Move::Left) { -1 } else { 1 };
        let mut point = self.blank;
        point[axis] = point[axis].wrapping_add_signed(sign);
        (point[axis] < self.sides[axis]).then_some(point)
    }

    /// Gives the change in the steps of the tiles that have several goals.
    #[inline]
    fn move_blank(&mut self, to: [usize; 2]) -> i32 {
        let (from, cell) = (self.cell(self.blank), self.cell(to));
        self.goals.swap(from, cell);
        let before = std::mem::replace(&mut self.blank, to);
        let Some((transport, board)) = &mut self.partial else { return 0 };
        board.homes.swap(from, cell);
        board.blank = cell;
        let axis = usize::from(before[VERTICAL] != to[VERTICAL]);
        transport.slide(cell, axis, to[axis] as u8, before[axis] as u8)
    }

    fn slide(&mut self, step: Move, tiles: usize) {
        for _ in 0..tiles {
            self.move_blank(self.ahead(step).expect("the edge was legal"));
        }
    }

    /// Moves the blank one step along an axis, and gives the need along that axis afterwards.
    fn slide_counting(&mut self, to: [usize; 2], axis: usize, need: u32) -> u32 {
        let Some(goal) = self.goals[self.cell(to)] else {
            return need.wrapping_add_signed(self.move_blank(to));
        };
        let goal_line = usize::from(goal[axis]);
        let (before, after) = (to[axis].abs_diff(goal_line), self.blank[axis].abs_diff(goal_line));
        let cost = |space: &mut Self, away: usize| {
            // Only a tile that enters or leaves its goal line changes any line's order.
            away as u32 + if before + after == 1 { space.detours(axis, goal_line) } else { 0 }
        };
        let others = need - cost(self, before);
        self.move_blank(to);
        others + cost(self, after)
    }

    /// Brings the board to a node whose parent lies on the current path.
    fn visit(&mut self, ConflictState { depth, edge, .. }: ConflictState) {
        while self.path.len() >= depth.max(1) as usize {
            let last = self.path.pop().expect("the path is not empty");
            self.slide(self.rules.direction(last).opposite(), last.tiles());
        }
        if depth > 0 {
            self.slide(self.rules.direction(edge), edge.tiles());
            self.path.push(edge);
        }
    }

    /// For the board as it stands.
    fn moves_needed(&self, needs: Needs) -> u32 {
        match self.rules.metric {
            _ if needs == [0, 0]
                && self.partial.as_ref().is_some_and(|(_, board)| !board.is_solved()) =>
            {
                // With every tile counted, the blank is home and has to go and come back.
                let is_blank_free =
                    self.partial.as_ref().is_some_and(|(_, board)| board.is_blank_free());
                if is_blank_free { 1 } else { 2 }
            }
            Metric::Single => needs[HORIZONTAL] + needs[VERTICAL],
            Metric::Multi => {
                // A move shifts less than a whole line, and a shortest path alternates the axes.
                let [a, b] = [0, 1].map(|axis| needs[axis].div_ceil(self.sides[axis] as u32 - 1));
                (a + b).max((2 * a.max(b)).saturating_sub(1))
            }
        }
    }
}

impl Space for Conflicts {
    type State = ConflictState;

    const BATCH: usize = 1;

    fn estimate(&self) -> u32 {
        self.estimate
    }

    fn start(&mut self, bound: u32) -> ConflictState {
        self.bound = bound;
        ConflictState { needs: self.root, depth: 0, edge: Edge::default() }
    }

    fn forget_first_move(&mut self) -> bool {
        true
    }

    fn edge(state: &ConflictState) -> Edge {
        state.edge
    }

    fn is_solved(&self, state: &ConflictState) -> bool {
        // A node at the bound has survived only if it needs no more moves.
        state.depth == self.bound
    }

    fn expand(&mut self, parents: &[Node<ConflictState>], parent: u32) -> usize {
        self.survivors.clear();
        let &[Node { state, .. }] = parents else { return 0 };
        self.visit(state);
        let (depth, mut generated) = (state.depth + 1, 0);
        for (preference, step) in self.rules.prefer.moves().into_iter().enumerate() {
            if depth > 1 && self.rules.is_pointless(self.rules.direction(state.edge), step) {
                continue;
            }
            let (axis, mut needs, mut tiles) = (usize::from(step.is_vertical()), state.needs, 0);
            while let Some(to) = self.ahead(step).filter(|_| tiles < self.rules.reach()) {
                needs[axis] = self.slide_counting(to, axis, needs[axis]);
                tiles += 1;
                if depth + self.moves_needed(needs) <= self.bound {
                    let state = ConflictState { needs, depth, edge: Edge::new(preference, tiles) };
                    self.survivors.push(Node { state, parent });
                }
            }
            self.slide(step.opposite(), tiles);
            generated += tiles;
        }
        generated
    }

    fn survivors(&self) -> impl Iterator<Item = &Node<ConflictState>> {
        self.survivors.iter().rev()
    }
}
