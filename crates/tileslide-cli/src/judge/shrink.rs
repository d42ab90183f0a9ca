//! Delta debugging: the fewest cases of an input that still fail.

use anyhow::Result;

/// Leaves `cases` failing. `fails` gives `None` once it has no more time to try.
pub fn shrink<T: Clone>(
    cases: &mut Vec<T>,
    mut fails: impl FnMut(&[T]) -> Result<Option<bool>>,
) -> Result<()> {
    // Most faults are one case's, and end the shortest start that fails.
    let mut passing = 0;
    while passing + 1 < cases.len() {
        let middle = passing.midpoint(cases.len());
        if fails(&cases[..middle])? == Some(true) {
            cases.truncate(middle)
        } else {
            passing = middle
        }
    }
    if cases.len() > 1 && fails(&cases[passing..])? == Some(true) {
        cases.drain(..passing);
    }
    let mut width = cases.len();
    while width > 1 {
        width = width.div_ceil(2);
        let mut start = 0;
        while start + 1 < cases.len() {
            let end = (start + width).min(cases.len() - 1);
            let rest = [&cases[..start], &cases[end..]].concat();
            match fails(&rest)? {
                Some(true) => *cases = rest,
                Some(false) => start = end,
                None => return Ok(()),
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn exactly_the_cases_that_matter_are_left() {
        for needed in [&[0][..], &[999], &[3, 700], &[0, 1, 500, 999]] {
            let mut cases = Vec::from_iter(0..1000);
            super::shrink(&mut cases, |cases| {
                Ok(Some(needed.iter().all(|case| cases.contains(case))))
            })
            .unwrap();
            assert_eq!(cases, needed);
        }
    }
}
