//! Sorting where speed does not matter.
//!
//! The standard sorts are compiled anew for every call, at several kilobytes each, and the page has to
//! download them. These calls share one copy.

use std::cmp::Ordering;

/// As [`slice::sort_by_key`]: it is stable.
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// As [`slice::sort_by`].
pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut places = places(items.len(), &|a, b| compare(&items[a], &items[b]));
    for index in 0..items.len() {
        while places[index] != index {
            let place = places[index];
            items.swap(index, place);
            places.swap(index, place);
        }
    }
}

/// Where each item belongs.
#[inline(never)]
fn places(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..len);
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    let mut places = vec![0; len];
    order.into_iter().enumerate().for_each(|(place, index)| places[index] = place);
    places
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::oracle::seeded(200))]
        #[test]
        fn agrees_with_the_standard_sort(mut items in prop::collection::vec((0..9, 0..99), 0..60)) {
            let mut sorted = items.clone();
            super::by_key(&mut sorted, |item| item.0);
            items.sort_by_key(|item| item.0);
            prop_assert_eq!(sorted, items);
        }
    }
}
