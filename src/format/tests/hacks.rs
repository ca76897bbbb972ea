//! Each family against an algorithm makes a plain model of that algorithm slow, under every seed.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use super::generable;
use crate::format::{Recipe, family};

const SIZE: usize = 4000;
const ARRAY: &str = "t:1..99; t*(n:1..2e5; a[n]:1..1e9) where sum(n)<=2e5";
const GRAPH: &str = "n:2..1e5 m:1..2e5; graph(n,m) simple connected w:1..1e9";

/// Asserts that `work` is at least `least` on the numbers of each case.
#[track_caller]
fn is_slow(format: &str, name: &str, least: usize, work: impl Fn(&[usize]) -> usize) {
    let format = generable(format);
    for seed in 0..20 {
        let input = format.generate(&Recipe::new(family(&format, name).unwrap(), SIZE, seed));
        let text = String::from_utf8(format.print(&input)).unwrap();
        let numbers: Vec<_> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
        let work = work(&numbers);
        assert!(work >= least, "{name} with seed {seed}: {work}");
    }
}

/// The size of the largest group of different `keys` with one `hash`.
fn fullest_bucket<K: std::hash::Hash + Eq>(
    keys: impl Iterator<Item = K>,
    hash: impl Fn(&K) -> usize,
) -> usize {
    let mut buckets = HashMap::<usize, usize>::new();
    for key in keys.collect::<HashSet<_>>() {
        *buckets.entry(hash(&key)).or_default() += 1;
    }
    buckets.into_values().max().unwrap()
}

fn neighbours(numbers: &[usize]) -> Vec<Vec<(usize, usize)>> {
    let mut neighbours = vec![Vec::new(); numbers[0] + 1];
    for &[from, to, weight] in numbers[2..].as_chunks().0 {
        neighbours[from].push((to, weight));
        neighbours[to].push((from, weight));
    }
    neighbours
}

#[test]
fn keys_and_points_collide() {
    // GCC's table has 5087 buckets for 2358 to 5087 keys.
    is_slow(ARRAY, "colliding", 2358, |it| fullest_bucket(it[2..].iter(), |&key| key % 5087));
    is_slow(ARRAY, "colliding-bits", 200, |it| {
        let plain = fullest_bucket(it[2..].iter(), |&key| key % 8192);
        plain.max(fullest_bucket(it[2..].iter(), |&key| (key ^ key >> 16) % 8192))
    });
    let points = "n:1..1e5; n*(x,y:1..1e9) distinct";
    let either = |hashes: [fn(&&[usize]) -> usize; 2]| {
        move |it: &[usize]| {
            hashes.map(|hash| fullest_bucket(it[1..].chunks(2), hash)).into_iter().max().unwrap()
        }
    };
    is_slow(points, "colliding-points", SIZE, either([|p| 31 * p[0] + p[1], |p| p[0] + 31 * p[1]]));
    is_slow(points, "diagonal", SIZE, either([|p| p[0] ^ p[1], |p| p[0] + p[1]]));
}

/// The elements that Hoare's quicksort partitions, all rounds together.
fn quicksort(values: &[usize], pivot: fn(&[usize]) -> usize) -> usize {
    let mut values = values.to_vec();
    let mut parts = Vec::from([(0, values.len() as isize - 1)]);
    let mut work = 0;
    while let Some((low, high)) = parts.pop() {
        if low >= high {
            continue;
        }
        work += (high - low) as usize;
        let pivot = pivot(&values[low as usize..=high as usize]);
        let (mut left, mut right) = (low, high);
        while left <= right {
            if values[left as usize] < pivot {
                left += 1;
            } else if values[right as usize] > pivot {
                right -= 1;
            } else {
                values.swap(left as usize, right as usize);
                (left, right) = (left + 1, right - 1);
            }
        }
        parts.extend([(low, right), (left, high)]);
    }
    work
}

#[test]
fn fixed_pivots_are_quadratic() {
    let median = |part: &[usize]| {
        let mut three = [part[0], part[part.len() / 2], part[part.len() - 1]];
        three.sort_unstable();
        three[1]
    };
    for (format, start) in [(ARRAY, 2), ("n:1..1e5; p[n]:perm", 1)] {
        let middle = |it: &[usize]| quicksort(&it[start..], |part| part[(part.len() - 1) / 2]);
        is_slow(format, "middle-pivot", SIZE * SIZE / 4, middle);
        is_slow(format, "median-pivot", SIZE * SIZE / 8, |it| quicksort(&it[start..], median));
    }
}

#[test]
fn shortest_paths_are_quadratic() {
    is_slow(GRAPH, "hub", SIZE * SIZE / 8, |numbers| {
        let neighbours = neighbours(numbers);
        let mut distance = vec![usize::MAX; neighbours.len()];
        distance[1] = 0;
        let mut heap = BinaryHeap::from([Reverse((0, 1))]);
        let mut work = 0;
        while let Some(Reverse((_, from))) = heap.pop() {
            for &(to, weight) in &neighbours[from] {
                work += 1;
                if distance[from] + weight < distance[to] {
                    distance[to] = distance[from] + weight;
                    heap.push(Reverse((distance[to], to)));
                }
            }
        }
        work
    });
    // On a random graph, it looks at each edge about four times.
    is_slow(GRAPH, "low-grid", 40 * SIZE, |numbers| {
        let neighbours = neighbours(numbers);
        let mut distance = vec![usize::MAX; neighbours.len()];
        distance[1] = 0;
        let mut queue = VecDeque::from([1]);
        let mut is_queued = vec![false; neighbours.len()];
        let mut work = 0;
        while let Some(from) = queue.pop_front() {
            is_queued[from] = false;
            for &(to, weight) in &neighbours[from] {
                work += 1;
                if distance[from] + weight < distance[to] {
                    distance[to] = distance[from] + weight;
                    if !std::mem::replace(&mut is_queued[to], true) {
                        queue.push_back(to);
                    }
                }
            }
        }
        work
    });
}

#[test]
fn dead_ends_have_exponentially_many_shortest_paths() {
    is_slow(GRAPH, "dead-ends", usize::MAX, |numbers| {
        let neighbours = neighbours(numbers);
        let mut found = HashMap::from([(1, (0, 1_usize))]);
        let mut queue = VecDeque::from([1]);
        while let Some(from) = queue.pop_front() {
            let (level, paths) = found[&from];
            for &(to, _) in &neighbours[from] {
                let known = found.entry(to).or_insert_with(|| {
                    queue.push_back(to);
                    (level + 1, 0)
                });
                if known.0 == level + 1 {
                    known.1 = known.1.saturating_add(paths);
                }
            }
        }
        found.into_values().map(|(_, paths)| paths).max().unwrap()
    });
}

#[test]
fn unions_make_a_chain_and_ranges_swing() {
    is_slow("n,q:2..2e5; q*(u,v:1..n)", "unions", SIZE - 1, |numbers| {
        let depth = |[child, parent]: [usize; 2]| {
            let mut parents: Vec<_> = (0..=numbers[0]).collect();
            let mut depths = vec![0; numbers[0] + 1];
            for pair in numbers[2..].chunks(2) {
                let root = |mut item: usize| {
                    while parents[item] != item {
                        item = parents[item];
                    }
                    item
                };
                let (below, above) = (root(pair[child]), root(pair[parent]));
                if below != above {
                    parents[below] = above;
                    depths[above] = depths[above].max(depths[below] + 1);
                }
            }
            depths.into_iter().max().unwrap()
        };
        depth([0, 1]).max(depth([1, 0]))
    });
    is_slow("n:4000..4000; n*(l<=r:1..n)", "swinging", SIZE * SIZE / 4, |numbers| {
        let mut ranges = numbers[1..].as_chunks::<2>().0.to_vec();
        ranges.sort_unstable();
        ranges.windows(2).map(|pair| pair[0][1].abs_diff(pair[1][1])).sum()
    });
}

#[test]
fn semiprimes_differ_and_have_no_small_factor() {
    is_slow("n:1..2e5; a[n]:1..1e9", "semiprimes", SIZE, |numbers| {
        for number in numbers[1..].iter().step_by(200) {
            let least_factor = (2..32_000).find(|&factor| number.is_multiple_of(factor));
            assert!(least_factor > Some(30_000), "{number}");
        }
        numbers[1..].iter().collect::<HashSet<_>>().len()
    });
}
