//! The assignment problem, by shortest augmenting paths.

/// For each row of a square matrix, its column in the pairing that costs least.
pub(super) fn cheapest(costs: &[Vec<f32>]) -> Vec<usize> {
    let size = costs.len();
    // Less these prices, no cost is negative and those of the pairs so far are zero.
    let (mut row_prices, mut column_prices) = (vec![0.0; size], vec![0.0; size]);
    let (mut columns, mut rows) = (vec![0; size], vec![None; size]);
    for new in 0..size {
        // Dijkstra's search from the new row to a column that has no row yet.
        let (mut distances, mut from) = (vec![f32::INFINITY; size], vec![new; size]);
        let (mut open, mut reached) = (Vec::from_iter(0..size), Vec::new());
        let (mut row, mut distance) = (new, 0.0);
        let mut end = loop {
            for &column in &open {
                let through =
                    distance + costs[row][column] - row_prices[row] - column_prices[column];
                if through < distances[column] {
                    (distances[column], from[column]) = (through, row);
                }
            }
            let nearest =
                (0..open.len()).min_by(|&a, &b| distances[open[a]].total_cmp(&distances[open[b]]));
            let column = open.swap_remove(nearest.expect("some column has no row"));
            distance = distances[column];
            let Some(owner) = rows[column] else { break column };
            reached.push((owner, column));
            row = owner;
        };
        row_prices[new] += distance;
        for (row, column) in reached {
            row_prices[row] += distance - distances[column];
            column_prices[column] -= distance - distances[column];
        }
        loop {
            let row = from[end];
            rows[end] = Some(row);
            end = std::mem::replace(&mut columns[row], end);
            if row == new {
                break;
            }
        }
    }
    columns
}
