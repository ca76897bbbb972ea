//! The families of generated inputs. Each fixes one feature, and leaves the rest to the seed.

use super::figures::Outline;
use super::gadgets::Gadget;
use super::graphs::{GraphShape, TreeShape};
use super::hacks::Hack;
use super::history::{Habit, Preference, Source};
use super::pattern::Pattern;
use super::pictures::Picture;
use crate::format::geometry::Figure;
use crate::format::model::{Format, Kind, Scope, VariableId};
use crate::format::store::{Action, Age};

#[derive(Debug)]
pub struct Family {
    pub name: &'static str,
    /// What it is meant to catch.
    pub catches: &'static str,
    pub(super) theme: Theme,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Mixed,
    Values(Pattern),
    /// Each variable keeps to one end of its range.
    Bounds,
    /// The values that a condition ties together go as far as it lets them.
    Corners,
    /// One size is as large as it can be, and the others are tiny.
    Lopsided,
    Tree(TreeShape),
    Graph(GraphShape),
    Gadget(Gadget),
    Hack(Hack),
    Ranges(RangeShape),
    Tests(TestShape),
    History(Habit),
    Outline(Outline),
    Picture(Picture),
}

/// How the two ends of `l<=r` go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RangeShape {
    Points,
    Whole,
    Nested,
    Touching,
    /// The left ends rise, and the right ones swing between near and far.
    Swinging,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestShape {
    One,
    Most,
    BigThenSmall,
    SmallThenBig,
}

const fn family(name: &'static str, theme: Theme, catches: &'static str) -> Family {
    Family { name, catches, theme }
}

pub static MIXED: &Family = &FAMILIES[0];

#[rustfmt::skip]
static FAMILIES: [Family; 88] = {
    use super::{figures::Outline as O, gadgets::Gadget as W, hacks::Hack as H, pictures::Picture as M};
    use {GraphShape as G, Pattern as P, RangeShape as R, TestShape as S, Theme::*, TreeShape as T};
    [
        family("mixed", Mixed, "anything: each variable has its own scale and shape"),
        family("uniform", Values(P::Uniform), "what a plain generator would"),
        family("highest", Values(P::Highest), "overflow"),
        family("lowest", Values(P::Lowest), "overflow below zero, and wrong starting values"),
        family("bounds", Bounds, "a bound that is off by one"),
        family("special", Values(P::Special), "powers, primes, squares, moduli and their neighbours"),
        family("scales", Values(P::AnyScale), "tiny and huge values side by side"),
        family("echo", Values(P::Echo), "values that equal, add up to or divide others"),
        family("lopsided", Lopsided, "one size taken for another"),
        family("equal", Values(P::Equal), "ties, and counts that overflow"),
        family("few", Values(P::Few), "ties, and slow buckets"),
        family("extremes", Values(P::Ends), "differences that overflow"),
        family("skewed", Values(P::Skewed), "nearly empty or nearly full grids"),
        family("outlier", Values(P::Outlier), "the first or last element left out"),
        family("sorted", Values(P::Rising), "quadratic time, and one kind of query before another"),
        family("reversed", Values(P::Falling), "the same, the other way round"),
        family("consecutive", Values(P::Consecutive), "long chains"),
        family("mountain", Values(P::Mountain), "bad pivots, and deep stacks"),
        family("zigzag", Values(P::Zigzag), "the most runs, and chessboards"),
        family("runs", Values(P::Runs), "the ends of runs"),
        family("periodic", Values(P::Periodic), "slow matching, and overlaps"),
        family("palindrome", Values(P::Palindrome), "symmetry, and near misses of it"),
        family("fibonacci", Values(P::Fibonacci), "long chains of borders"),
        family("thue-morse", Values(P::ThueMorse), "hashes modulo a power of two"),
        family("multiples", Values(P::Multiples), "common divisors"),
        family("colliding", Hack(H::GccKeys), "`unordered_map` and `unordered_set`"),
        family("colliding-old-gcc", Hack(H::OldGccKeys), "the same, at a judge with an old GCC"),
        family("colliding-python", Hack(H::PythonKeys), "Python's `dict` and `Counter`"),
        family("colliding-bits", Hack(H::LowBits), "tables of 2^k buckets, such as Java's"),
        family("colliding-points", Hack(H::SlopedPoints), "a pair hashed as 31*x + y"),
        family("diagonal", Hack(H::DiagonalPoints), "a pair hashed as x ^ y or x + y"),
        family("semiprimes", Hack(H::Semiprimes), "trial division, even with a cache"),
        family("middle-pivot", Hack(H::MiddlePivot), "sorting or selecting round the middle element"),
        family("median-pivot", Hack(H::MedianPivot), "the same, round the median of three"),
        family("unions", Hack(H::Unions), "a union-find that neither balances nor compresses"),
        family("path", Tree(T::Path), "deep recursion, and walks up to the root"),
        family("star", Tree(T::Star), "work that is quadratic in a degree"),
        family("broom", Tree(T::Broom), "both at once"),
        family("caterpillar", Tree(T::Caterpillar), "merging the large into the small"),
        family("binary", Tree(T::Binary), "the most light edges"),
        family("spider", Tree(T::Spider), "several long paths"),
        family("stairs", Tree(T::Stairs), "merging by height, and the most long paths"),
        family("binomial", Tree(T::Binomial), "the deepest union by rank, and the most merging"),
        family("sparse", Graph(G::Sparse), "what a plain generator would"),
        family("dense", Graph(G::Dense), "many triangles"),
        family("cycle", Graph(G::Cycle), "deep recursion, and the edge back"),
        family("layers", Graph(G::Layers), "exponentially many paths"),
        family("ladder", Graph(G::Ladder), "long graphs with many cycles"),
        family("grid", Graph(G::Grid), "slow shortest paths"),
        family("parts", Graph(G::Parts), "searching only one component"),
        family("doubled", Graph(G::Doubled), "loops and double edges"),
        family("hub", Gadget(W::Hub), "Dijkstra that does not skip stale entries"),
        family("low-grid", Gadget(W::LowGrid), "SPFA, and Bellman–Ford with an early exit"),
        family("dead-ends", Gadget(W::DeadEnds), "Dinic that searches a dead end again"),
        family("points", Ranges(R::Points), "ranges of one element"),
        family("whole", Ranges(R::Whole), "walking along each range"),
        family("nested", Ranges(R::Nested), "ranges inside ranges"),
        family("touching", Ranges(R::Touching), "ends that are open or closed"),
        family("swinging", Ranges(R::Swinging), "Mo's algorithm with a poor order"),
        family("one-test", Tests(S::One), "arrays that are too short"),
        family("most-tests", Tests(S::Most), "clearing a whole array for each test"),
        family("big-then-small", Tests(S::BigThenSmall), "what one test leaves behind"),
        family("small-then-big", Tests(S::SmallThenBig), "what is set up only once"),
        family("corners", Corners, "the ends of what `where` allows"),
        family("related", Values(P::Related), "sequences that are equal, shuffled, rotated or one edit apart"),
        family("growing", Values(P::Growing), "the longest chains of sums, doublings and remainders"),
        family("orbits", Values(P::Cycles), "cycles whose lengths have a huge common multiple"),
        family("cycles", Graph(G::Cycles), "the same, in a graph"),
        family("waves", History(Habit::Waves), "growing, draining and growing again"),
        family("hover", History(Habit::Hover), "the size at which a table is rebuilt"),
        family("newest", History(Habit::Finding(Preference::Aged(Age::Newest))), "taking out what was just added"),
        family("oldest", History(Habit::Finding(Preference::Aged(Age::Oldest))), "buffers that wrap round"),
        family("least", History(Habit::Finding(Preference::Least)), "stale minima, and trees that lean"),
        family("greatest", History(Habit::Finding(Preference::Greatest)), "the same, at the other end"),
        family("put-back", History(Habit::Adding(Source::LastRemoved)), "what a removal leaves behind"),
        family("one-key", History(Habit::Adding(Source::First)), "many copies of one entry"),
        family("round", Outline(O::Round), "parallel sides, and the most corners"),
        family("thin", Outline(O::Thin), "a height that is lost beside the width"),
        family("flat", Outline(O::Flat), "rounding, where points are nearly in line"),
        family("cornered", Outline(O::Cornered), "areas and distances that overflow"),
        family("spiral", Outline(O::Spiral), "taking a polygon for convex or star-shaped"),
        family("comb", Outline(O::Comb), "rays that cross many sides, or run along them"),
        family("corridor", Picture(M::Corridor), "the longest way, and deep recursion"),
        family("rooms", Picture(M::Rooms), "cells that are queued many times"),
        family("teeth", Picture(M::Teeth), "many long dead ends"),
        family("labyrinth", Picture(M::Labyrinth), "ways that lead away from the goal first"),
        family("regular", Picture(M::Regular), "tournaments in which all tie"),
        family("transitive", Picture(M::Transitive), "tournaments with no cycle"),
    ]
};

impl Family {
    /// Whether it is meant to make one algorithm slow, which no small case shows.
    pub fn needs_room(&self) -> bool {
        matches!(self.theme, Theme::Hack(_) | Theme::Gadget(_))
    }

    /// Whether it is among the first that a setter would try at the limit.
    pub fn is_usual_worst_case(&self) -> bool {
        use Pattern::{Equal, Falling, Few, Lowest, Rising};
        matches!(
            self.theme,
            Theme::Values(Lowest | Equal | Few | Rising | Falling)
                | Theme::Hack(Hack::GccKeys | Hack::PythonKeys)
                | Theme::Tree(TreeShape::Path | TreeShape::Star)
                | Theme::Graph(GraphShape::Dense | GraphShape::Cycle)
                | Theme::Ranges(RangeShape::Whole)
                | Theme::History(Habit::Hover | Habit::Waves)
                | Theme::Picture(Picture::Corridor)
                | Theme::Outline(Outline::Cornered | Outline::Flat)
                | Theme::Tests(TestShape::Most)
        )
    }
}

/// Those that make a difference in this format. The first is the mixed one.
pub fn families(format: &Format) -> Vec<&'static Family> {
    let has_scope =
        |is_it: fn(&Kind) -> bool| format.scopes[1..].iter().any(|scope| is_it(&scope.kind));
    let has_quantities = || {
        format
            .variable_ids()
            .any(|id| format.is_quantity(id) && format[format[id].site.scope].depth > 0)
    };
    let has_pairs = |is_it: &dyn Fn(VariableId) -> bool| {
        let is_pair = |scope: &Scope| {
            scope.variables[scope.ends().len()..].iter().filter(|&&id| is_it(id)).count() > 1
        };
        format.scopes[1..].iter().any(is_pair)
    };
    let applies = |family: &&Family| match family.theme {
        Theme::Values(Pattern::Multiples | Pattern::Growing) => has_quantities(),
        Theme::Values(Pattern::Cycles) => format.variable_ids().any(|id| {
            let rows = &format[format[id].site.scope];
            !rows.ends().contains(&id)
                && format.points_into(id).is_some_and(|size| rows.count == size.into())
        }),
        Theme::Values(Pattern::Related) => {
            let sequences =
                || format.variables.iter().filter(|it| !format[it.site.scope].has_lines());
            sequences().count() > 1 || sequences().any(|it| format[it.site.scope].depth > 1)
        }
        Theme::History(Habit::Finding(_)) => {
            format.steps.iter().any(|step| matches!(step.action, Action::Find | Action::Take))
        }
        Theme::History(Habit::Adding(Source::First)) => {
            format.steps.iter().any(|step| step.action == Action::Add { is_new: false })
        }
        Theme::History(_) => format.collections.iter().any(|collection| collection.shrinks),
        Theme::Outline(Outline::Spiral | Outline::Comb) => {
            has_scope(|kind| matches!(kind, Kind::Points(Figure::Polygon { is_convex: false, .. })))
        }
        Theme::Outline(_) => has_scope(|kind| matches!(kind, Kind::Points(_))),
        Theme::Picture(picture) => {
            format.scope_ids().any(|scope| picture.inks(format, scope).is_some())
        }
        Theme::Gadget(_) => {
            has_scope(|kind| matches!(kind, Kind::Edges(graph) if !graph.rules.restrict_cycles()))
        }
        Theme::Hack(Hack::SlopedPoints | Hack::DiagonalPoints) => {
            has_pairs(&|id| format.is_quantity(id))
        }
        Theme::Hack(Hack::Unions) => has_pairs(&|id| format[id].high.expr.linear().is_some()),
        Theme::Hack(hack) if hack.needs_quantities() => has_quantities(),
        Theme::Hack(_) => {
            has_quantities() || format.variables.iter().any(|it| it.rules.forbid_repeats())
        }
        Theme::Mixed
        | Theme::Bounds
        | Theme::Values(
            Pattern::Uniform
            | Pattern::Highest
            | Pattern::Lowest
            | Pattern::Special
            | Pattern::AnyScale
            | Pattern::Echo,
        ) => true,
        Theme::Values(_) => {
            format.scopes[1..].iter().any(|scope| scope.variables.len() > scope.ends().len())
        }
        Theme::Corners => format.scopes.iter().any(|scope| !scope.conditions.is_empty()),
        Theme::Lopsided => {
            format.variables.iter().filter(|variable| variable.is_size()).count() > 1
        }
        Theme::Tree(_) => has_scope(|kind| matches!(kind, Kind::Edges(_) | Kind::Parents { .. })),
        Theme::Graph(_) => {
            has_scope(|kind| matches!(kind, Kind::Edges(graph) if !graph.rules.tree))
        }
        Theme::Ranges(_) => format.variables.iter().any(|variable| variable.partner.is_some()),
        Theme::Tests(_) => format.tests().is_some_and(|tests| !format[tests].children.is_empty()),
    };
    FAMILIES.iter().filter(applies).collect()
}
