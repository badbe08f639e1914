//! Stable sorts that share one copy of the algorithm. The standard ones compile several kilobytes for
//! each call, which came to a twelfth of the build. Use those only where a profile shows the sort.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Each key is worked out once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let swaps = swaps(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        apply(self, &swaps);
    }

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        if self.len() < 2 {
            return;
        }
        let mut keys = Vec::with_capacity(self.len());
        for item in self.iter() {
            keys.push(key(item));
        }
        apply(self, &swaps(keys.len(), &mut |a, b| keys[a].cmp(&keys[b])));
    }
}

/// Sorts items into numbered buckets, and gives them with where each bucket starts and the last one
/// ends. Within a bucket they are in reverse.
pub fn bucketed<T: Copy + Default>(
    buckets: usize,
    numbered: impl Iterator<Item = (usize, T)> + Clone,
) -> (Vec<T>, Vec<u32>) {
    let mut starts = vec![0u32; buckets + 1];
    (numbered.clone()).for_each(|(bucket, _)| starts[bucket] += 1);
    let mut total = 0;
    for start in &mut starts {
        total += *start;
        *start = total;
    }
    // Each bucket fills from its end, which leaves `starts` at its start.
    let mut items = vec![T::default(); total as usize];
    numbered.for_each(|(bucket, item)| {
        starts[bucket] -= 1;
        items[starts[bucket] as usize] = item;
    });
    (items, starts)
}

/// For each place in turn, the place to swap it with.
fn swaps(length: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<_> = (0..length).collect();
    places.sort_by(|a, b| compare(*a, *b));
    for at in 0..length {
        // An item from an earlier place has been swapped away already.
        let mut from = places[at];
        while from < at {
            from = places[from];
        }
        places[at] = from;
    }
    places
}

fn apply<T>(items: &mut [T], swaps: &[usize]) {
    for (at, from) in swaps.iter().enumerate() {
        items.swap(at, *from);
    }
}

#[test]
fn it_gives_the_order_of_the_standard_stable_sort() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in 0..200 {
        let items: Vec<_> = (0..length).map(|at| (random.u8(..12), at)).collect();
        let [mut standard, mut by_key, mut compared] = [(); 3].map(|()| items.clone());
        standard.sort_by_key(|it| it.0);
        by_key.order_by_key(|it| it.0);
        compared.order_by(|a, b| a.0.cmp(&b.0));
        assert_eq!([&by_key, &compared], [&standard; 2]);
    }
}
