//! Listing every input within a horizon, the simplest values first.

use super::build::{Slot, Wishes, build};
use super::env::Env;
use super::geometry::{Point, PointSpec};
use super::graph::{Edge, EdgeSieve, GraphSpec};
use super::model::{Format, GraphRules, Kind, Node, ScopeId, StepId};
use super::span::{Int, Span};
use super::spelling::Spelling;
use super::store::{Action, Entry};
use super::table::Table;

/// Which inputs are listed. `None` sets no limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Horizon {
    /// The highest count, unless the format demands more.
    pub size: Option<usize>,
    /// How many values each number and letter takes, from those nearest to zero.
    pub values: Option<usize>,
    /// The most digits that a number has, and the most letters that a string has.
    pub digits: Option<u32>,
    /// The most tokens, not counting literals.
    pub tokens: Option<usize>,
}

/// The inputs within a horizon. It ends early if finding them takes too long.
pub struct Enumeration<'f> {
    format: &'f Format,
    odometer: Odometer,
    /// How many more values may be tried.
    fuel: usize,
    is_complete: bool,
}

/// Wishes for one combination of choices after another.
struct Odometer {
    horizon: Horizon,
    digits: Vec<Digit>,
    /// How many digits the walk at hand has used, and how many tokens.
    used: usize,
    tokens: usize,
    /// Whether any variable had values beyond the horizon.
    has_cut: bool,
}

struct Digit {
    chosen: Int,
    options: Int,
}

/// `fuel` is how many values may be tried in all, at well under a microsecond each.
pub fn enumerate(format: &Format, horizon: Horizon, fuel: usize) -> Enumeration<'_> {
    let odometer = Odometer { horizon, digits: Vec::new(), used: 0, tokens: 0, has_cut: false };
    Enumeration { format, odometer, fuel, is_complete: false }
}

impl Enumeration<'_> {
    /// Whether it has ended, with every input within the horizon listed.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Whether it has ended, and the format has no other input at all.
    pub fn is_everything(&self) -> bool {
        self.is_complete && !self.odometer.has_cut
    }
}

impl Iterator for Enumeration<'_> {
    type Item = Table;

    fn next(&mut self) -> Option<Table> {
        while !self.is_complete && self.fuel > 0 {
            let input = build(self.format, &mut self.odometer);
            self.fuel = self.fuel.saturating_sub(self.odometer.used + 1);
            self.is_complete = !self.odometer.advance();
            if let Ok(input) = input {
                return Some(input);
            }
        }
        None
    }
}

impl Odometer {
    /// One of so many `options`, from 0.
    fn choose(&mut self, options: Int) -> Int {
        if self.used == self.digits.len() {
            self.digits.push(Digit { chosen: 0, options });
        }
        self.used += 1;
        self.digits[self.used - 1].chosen
    }

    /// Goes on to the next combination, if there is one.
    fn advance(&mut self) -> bool {
        (self.used, self.tokens) = (0, 0);
        while self.digits.pop_if(|digit| digit.chosen + 1 >= digit.options).is_some() {}
        self.digits.last_mut().map(|digit| digit.chosen += 1).is_some()
    }
}

/// The member of `span` that is `rank` places from the one nearest to zero: 0, 1, -1, 2, …
fn ranked(span: Span, rank: Int) -> Int {
    let origin = span.nearest(0);
    let both_ways = (origin - span.low).min(span.high - origin);
    match rank {
        _ if rank <= 2 * both_ways && rank % 2 == 1 => origin + (rank + 1) / 2,
        _ if rank <= 2 * both_ways => origin - rank / 2,
        _ if span.high - origin > both_ways => origin + rank - both_ways,
        _ => origin - rank + both_ways,
    }
}

impl Wishes for Odometer {
    const ARE_FIRM: bool = true;

    fn enter(&mut self, scope: ScopeId, rows: usize, env: &Env<'_>) -> bool {
        let Horizon { digits, tokens, .. } = self.horizon;
        let has_token =
            |node| matches!(node, &Node::Value(id) if env.format[id].spelling.is_written());
        let fits = match env.format[scope].kind {
            Kind::Letters => {
                self.tokens += rows.min(1);
                digits.is_none_or(|most| rows <= most as usize)
            }
            _ => {
                let branches = env.format[scope].branches.iter();
                let each = branches
                    .map(|branch| branch.nodes.iter().filter(|&node| has_token(node)).count())
                    .min();
                self.tokens = self.tokens.saturating_add(rows.saturating_mul(each.unwrap_or(0)));
                true
            }
        };
        let fits = fits && tokens.is_none_or(|most| self.tokens <= most);
        self.has_cut |= !fits;
        fits
    }

    fn value(&mut self, slot: Slot, env: &Env<'_>) -> Int {
        let variable = &env.format[slot.variable];
        let Horizon { size, values, digits, .. } = self.horizon;
        let mut span = slot.span;
        if let Some(size) = size
            && variable.is_size()
        {
            span.high = env.ceiling(slot.variable, span, size);
        }
        if let Some(digits) = digits
            && variable.spelling.is_number()
        {
            let short = Span::around(0, (10 as Int).pow(digits.min(20)) - 1).intersect(span);
            span = if short.is_empty() { Span::point(span.nearest(0)) } else { short };
        }
        // Indices and kinds of query are no use unless all are there, and distinct values need room.
        let is_cut = env.format.is_quantity(slot.variable)
            || matches!(variable.spelling, Spelling::Letter(_));
        let room = if variable.rules.forbid_repeats() { slot.rows } else { 0 };

        let options = match values {
            Some(most) if is_cut => span.len().min(most.max(room) as Int),
            _ => span.len(),
        };
        self.has_cut |= options < slot.span.len();
        ranked(span, self.choose(options))
    }

    fn edges(&mut self, _: ScopeId, order: GraphSpec, _: &Env<'_>) -> Option<Vec<Edge>> {
        // A vertex may list its neighbours in any order, and only one is written.
        self.has_cut |= order.rules.lists;
        let mut wished = Vec::new();
        // The sieve ends most dead ends early. Only the whole graph shows what cycles it has.
        let mut sieve = EdgeSieve::new(GraphSpec {
            rules: GraphRules {
                acyclic: false,
                forest: false,
                bipartite: false,
                cactus: false,
                ..order.rules
            },
            ..order
        })?;
        while wished.len() < order.edges {
            let [from, to] = [(); 2].map(|()| self.choose(order.vertices as Int) as usize);
            wished.push(sieve.take(Edge { from, to }).filter(|&taken| taken == Edge { from, to })?);
        }
        order.mend(&wished).filter(|mended| *mended == wished)
    }

    fn points(&mut self, scope: ScopeId, spec: PointSpec, env: &Env<'_>) -> Option<Vec<Point>> {
        let slot =
            Slot { variable: env.format[scope].variables[0], span: spec.span, row: 0, rows: 1 };
        let mut points = Vec::new();
        while points.len() < spec.count {
            let [x, y] = [(); 2].map(|()| self.value(slot, env) as i64);
            if points.contains(&Point { x, y }) {
                return None;
            }
            points.push(Point { x, y });
        }
        spec.figure.check(&points).is_ok().then_some(points)
    }

    fn entry(&mut self, id: StepId, env: &Env<'_>) -> Option<Entry> {
        let step = &env.format[id];
        if matches!(step.action, Action::Add { .. }) {
            return None;
        }
        let store = env.store(step.collection);
        let mut entries = store.ever_added().to_vec();
        if env.format[step.collection].is_unordered {
            entries = entries.iter().flat_map(orders).collect();
        }
        entries.retain(|entry| store.allows(step.action, entry));
        entries.sort_unstable();
        entries.dedup();
        let chosen = self.choose(entries.len() as Int);
        entries.into_iter().nth(chosen as usize)
    }
}

/// `entry` with its values in every order.
fn orders(entry: &Entry) -> Vec<Entry> {
    let mut orders = vec![Entry::new()];
    for &value in entry {
        let with_it = |order: &Entry| {
            (0..=order.len())
                .map(|place| {
                    let mut longer = order.clone();
                    longer.insert(place, value);
                    longer
                })
                .collect::<Vec<_>>()
        };
        orders = orders.iter().flat_map(with_it).collect();
    }
    orders
}
