//! Wishing at random, by a plan.

mod shapes;

use super::Recipe;
use super::blueprint::{Aim, Blueprint, Part, Sharing};
use super::corner::corner;
use super::family::{RangeShape, Theme};
use super::graphs::TreeShape;
use super::history::History;
use super::numbers::{Window, any_scale, special};
use super::pattern::{Material, Pattern};
use super::quota::Quota;
use super::sequences::{related, scale_to_sum};
use crate::basics::choices::Choices;
use crate::basics::position::Position;
use crate::format::build::{Slot, Wishes};
use crate::format::env::Env;
use crate::format::expr::{Expr, Op};
use crate::format::geometry::{Point, PointSpec};
use crate::format::graph::{Edge, GraphSpec};
use crate::format::model::{Format, Kind, ScopeId, StepId, Variable, VariableId};
use crate::format::outlook::{End, Focus};
use crate::format::span::{Int, Span};
use crate::format::store::Entry;
use shapes::Backdrop;

/// How many earlier values are kept for later ones to echo. More would dilute the single ones.
const REMEMBERED: usize = 24;

/// In a table of up to this many rows, each size is planned anew from what is left.
const FEW_ROWS: usize = 32;

pub struct Random<'c> {
    plan: Blueprint,
    size: usize,
    landmark: Option<Int>,
    variant: usize,
    choices: Choices<'c>,
    /// For each variable.
    streams: Vec<WishList>,
    /// The seed of the choices that each of those has for itself.
    own_seed: u64,
    quotas: Vec<Quota>,
    remembered: Vec<Int>,
    /// Set if it seeks corners: the wishes that are yet to be made for the rows at hand.
    corner: Option<Vec<(VariableId, Int)>>,
    /// Set if the format has collections.
    history: Option<Box<History>>,
    backdrop: Option<Backdrop>,
    /// The latest array or string, if any variable is to take after one.
    latest: Option<(VariableId, Vec<Int>)>,
    has_relatives: bool,
    last_size: Option<Int>,
}

/// A variable's wishes in the table at hand.
#[derive(Default)]
struct WishList {
    /// `None` until the first is asked for.
    prepared: Option<Drawn>,
    palette: Vec<Int>,
    tables: usize,
    /// With choices of its own, a variable keeps its shape however many the others use up. So a
    /// recipe gives much the same input at every size.
    choices: Option<Box<Choices<'static>>>,
}

impl WishList {
    fn take_choices(&mut self, seed: u64, id: VariableId) -> Box<Choices<'static>> {
        self.choices.take().unwrap_or_else(|| Box::new(Choices::seeded(seed, id.0 as u64)))
    }
}

enum Drawn {
    /// The most that a size may be.
    Ceiling(Int),
    /// A value for each row, drawn before the row's own bounds were known, from `outer`.
    Values { values: Vec<Int>, outer: Span, scales: bool },
}

impl<'c> Random<'c> {
    pub fn new(format: &Format, recipe: &Recipe, mut choices: Choices<'c>) -> Self {
        let seeks_corners = recipe.family.theme == Theme::Corners;
        let quotas = Quota::all_of(format, seeks_corners, &mut choices);
        let plan = Blueprint::draw(format, recipe, &mut choices);
        let own_seed = choices.seed();
        let habit =
            if let Theme::History(habit) = recipe.family.theme { Some(habit) } else { None };
        let history =
            || Box::new(History::new(format, habit, recipe.landmark.map(Int::from), own_seed));
        Self {
            history: (!format.collections.is_empty()).then(history),
            backdrop: None,
            latest: None,
            has_relatives: plan
                .styles
                .iter()
                .any(|style| matches!(style.role, Part::Value { pattern: Pattern::Related, .. })),
            last_size: None,
            quotas,
            plan,
            own_seed,
            size: recipe.size,
            corner: seeks_corners.then(Vec::new),
            landmark: recipe.landmark.map(Int::from),
            variant: (recipe.seed / 5 % 4) as usize,
            choices,
            streams: format.variables.iter().map(|_| WishList::default()).collect(),
            remembered: recipe.landmark.map(Int::from).into_iter().collect(),
        }
    }

    /// The part of `span` that the variable's way of sharing leaves it.
    fn share(&self, slot: Slot, span: Span, env: &Env<'_>) -> Span {
        let id = slot.variable;
        let sharing = self.plan.styles[slot.variable.0].sharing;
        let focus =
            if sharing == Sharing::Greedy { Focus::Value(id) } else { Focus::EveryValue(id) };
        let is_free = env.format[id].watched.is_empty()
            || self.quotas.iter().any(|quota| quota.variable == id);
        // The highest value that every later row could have too. A sum that must be met exactly
        // may have no such value, so what counts is whether any from there up is possible.
        if is_free {
            return span;
        }
        // What is asked of one row by its number, as of the first, says nothing of the others.
        let row = Expr::Index(env.format[id].site.scope);
        let mut shared = env.format[id].watched.clone();
        shared.retain(|&condition| !env.format[condition].test.has(|part| *part == row));
        let is_affordable =
            |from| env.obstacle(&shared, focus, Span::new(from, span.high)).is_none();
        if is_affordable(span.high) {
            return span;
        }
        let mut even = span.low;
        let mut too_much = span.high;
        while too_much - even > 1 {
            let middle = (even + too_much).div_euclid(2);
            *(if is_affordable(middle) { &mut even } else { &mut too_much }) = middle;
        }
        let high = if sharing == Sharing::Spread { 2 * even - span.low + 1 } else { even };
        Span::new(span.low, high.min(span.high))
    }

    fn size(&mut self, aim: Aim, slot: Slot, env: &Env<'_>) -> Int {
        let id = slot.variable;
        let most = match self.streams[id.0].prepared {
            Some(Drawn::Ceiling(most)) if slot.rows > FEW_ROWS => most,
            _ => {
                let capped = Span::new(slot.span.low, env.ceiling(id, slot.span, self.size));
                self.share(slot, capped, env).high
            }
        };
        self.streams[id.0].prepared = Some(Drawn::Ceiling(most));
        let least =
            (slot.rows <= FEW_ROWS).then(|| env.extreme(id, Focus::Value(id), slot.span, End::Low));
        let least = least.flatten().unwrap_or(slot.span.low);
        // The longest length of an integer such as 10^2000 has only that one.
        let is_of_long =
            env.format.variables.get(id.0 + 1).is_some_and(|next| next.long_range.is_some());
        let most = most - Int::from(is_of_long && most == slot.span.high && self.variant != 0);
        let span = Span::new(least, most.max(least));
        let choices = &mut self.choices;
        let is_outermost = |row_of: fn(usize, usize) -> bool| {
            env.format.tests().is_some_and(|tests| {
                row_of(env.row(tests), env.evaluate(&env.format[tests].count).unwrap_or(1) as usize)
            })
        };
        span.nearest(match aim {
            Aim::Least => least,
            Aim::Several => choices.between(2, 4) as Int,
            Aim::AnyScale => least + any_scale(span.len(), choices) - 1,
            Aim::Uniform => span.random(choices),
            Aim::Root => (2 * self.size as Int).isqrt() + choices.below(3) as Int,
            Aim::Half => self.size as Int / 2,
            Aim::Special => self
                .landmark
                .filter(|&value| span.contains(value))
                .unwrap_or_else(|| special(span, choices)),
            Aim::NearMost => most - choices.below(3) as Int,
            // Tests of different sizes find more than equal ones, so only the first is the most.
            Aim::Most if slot.row > 0 && choices.coin() => span.random(choices),
            Aim::Most => most,
            Aim::Same => {
                self.last_size.map_or(most, |last| last + choices.pick(&[-1, 0, 0, 0, 0, 1]))
            }
            Aim::MostFirst if is_outermost(|row, _| row == 0) => most - (most - least) / 8,
            Aim::MostLast if is_outermost(|row, rows| row + 1 == rows) => most,
            Aim::Tiny | Aim::MostFirst | Aim::MostLast => least + choices.below(4) as Int,
        })
    }

    fn prepare(
        &mut self,
        pattern: Pattern,
        window: Window,
        keeps_palette: bool,
        slot: Slot,
        env: &Env<'_>,
        choices: &mut Choices<'_>,
    ) -> Drawn {
        let variable = &env.format[slot.variable];
        let scope = env.format[slot.variable].site.scope;
        if let Kind::Parents { first } = env.format[scope].kind {
            let shape = self.plan.tree.unwrap_or_else(|| TreeShape::draw(choices));
            let parents = shape.parents(slot.rows + 1, choices).into_iter();
            let values = parents.map(|parent| parent as Int + first).collect();
            return Drawn::Values { values, outer: variable.span, scales: false };
        }
        if let Some(original) = variable.original {
            let earlier: Vec<_> =
                env.elements(original).iter().map(|&value| Int::from(value)).collect();
            if !earlier.is_empty() {
                let values = related(&earlier, slot.rows, true, slot.span, choices);
                return Drawn::Values { values, outer: slot.span, scales: false };
            }
        }
        let outer = match slot.rows {
            1 => slot.span,
            _ => env.outlook().in_any_row(scope).bounds(slot.variable),
        };
        let needed = if variable.rules.forbid_repeats() { slot.rows as Int } else { 1 };
        let mut span = window.of(self.share(slot, outer, env), needed);
        let stream = &mut self.streams[slot.variable.0];
        let scales = variable.rules.is_empty() && choices.coin();
        let is_usable = keeps_palette && stream.palette.iter().all(|&value| span.contains(value));
        if pattern.uses_palette() && (stream.palette.is_empty() || !is_usable) {
            stream.palette = palette(span, choices);
        }
        let earlier =
            self.latest.as_ref().filter(|(id, _)| env.format[*id].spelling == variable.spelling);
        let material = Material {
            span,
            earlier: earlier.map_or(&[], |(_, values)| values),
            palette: &stream.palette,
            others: &self.remembered,
            number: stream.tables,
            place: env.format[scope].variables[..variable.column]
                .iter()
                .filter(|&&id| env.format[id].spelling.is_number())
                .count(),
            variant: self.variant,
            landmark: self.landmark,
        };
        let mut values = pattern.sequence(slot.rows, material, choices);
        stream.tables += 1;
        if let Some(sum) = exact_sum(slot.variable, env) {
            scale_to_sum(&mut values, outer, variable.rules.forbid_repeats().into(), sum);
            span = outer;
        }
        // Backwards, since an order can only be made once the values are final.
        for rule in variable.rules.iter().rev() {
            rule.arrange(variable, &mut values, if span.len() < needed { outer } else { span });
        }
        if is_cramped(variable) {
            leave_room(&mut values, slot.variable, outer, env);
        }
        if self.has_relatives && !env.format[scope].has_lines() {
            self.latest = Some((slot.variable, values.clone()));
        }
        if variable.spelling.is_number() {
            let sum = (slot.rows > 1).then(|| Span::VALUES.nearest(values.iter().sum()));
            self.remember(values.iter().copied().take(4).chain(sum));
        }
        Drawn::Values { values, outer, scales }
    }

    fn by_quota(&mut self, wish: Int, slot: Slot, env: &Env<'_>) -> Int {
        let span = slot.span;
        let is_own = |quota: &Quota| quota.variable == slot.variable;
        let quotas = self.quotas.iter_mut().filter(|quota| is_own(quota));
        // Each is asked, since its first place is where it sets its target.
        let claimed =
            quotas.fold(None, |claimed, quota| claimed.or(quota.claim(env, &mut self.choices)));
        let is_free =
            |&value: &Int| !self.quotas.iter().any(|quota| is_own(quota) && quota.excludes(value));
        let others = std::iter::repeat_with(|| span.random(&mut self.choices)).take(8);
        claimed.or_else(|| [wish].into_iter().chain(others).find(is_free)).unwrap_or(wish)
    }

    /// The wish for `slot`, if a history or a picture decides it.
    #[inline]
    fn of_whole(&mut self, slot: Slot, env: &Env<'_>) -> Option<Int> {
        match (&self.backdrop, &mut self.history) {
            (Some(Backdrop { scope, variable, cells }), _) if *variable == slot.variable => {
                Some(cells[Position::new(env.row(*scope), slot.row)].into())
            }
            (_, Some(history)) if self.plan.has_history => history.wish(slot, env),
            _ => None,
        }
    }

    /// The wish for `slot`, if its row is to lie at a corner.
    fn at_corner(&mut self, slot: Slot, env: &Env<'_>) -> Option<Int> {
        let wishes = self.corner.as_mut()?;
        let id = slot.variable;
        let scope = &env.format[env.format[id].site.scope];
        if wishes.iter().all(|wish| wish.0 != id)
            && slot.row < FEW_ROWS
            && scope.variables.len() > 1
            && env.format[id].spelling.is_number()
        {
            wishes.extend(corner(id, self.size, env, &mut self.choices));
        }
        let place = wishes.iter().position(|wish| wish.0 == id)?;
        Some(wishes.remove(place).1)
    }

    fn remember(&mut self, values: impl Iterator<Item = Int>) {
        for value in values {
            match self.remembered.len() {
                REMEMBERED => self.remembered[self.choices.below(REMEMBERED)] = value,
                _ => self.remembered.push(value),
            }
        }
    }

    fn range_end(&mut self, shape: RangeShape, slot: Slot, env: &Env<'_>) -> Int {
        let Slot { span, .. } = slot;
        let row = slot.row as Int;
        let rows = slot.rows as Int;
        let variable = &env.format[slot.variable];
        let choices = &mut self.choices;
        let all = env.outlook().in_any_row(variable.site.scope).bounds(slot.variable);
        let step = (all.len() / rows).max(1);
        match (shape, variable.partner) {
            (RangeShape::Points, None) => span.random(choices),
            (RangeShape::Points, Some(_)) | (RangeShape::Whole, None) => span.low,
            (RangeShape::Whole, Some(_)) => span.high,
            (RangeShape::Nested, None) => all.low + row * all.len() / (2 * rows),
            (RangeShape::Nested, Some(_)) => all.high - row * all.len() / (2 * rows),
            (RangeShape::Swinging, None) => all.low + row * all.len() / (2 * rows),
            (RangeShape::Swinging, Some(_)) => {
                if row % 2 == 0 {
                    span.low
                } else {
                    span.high
                }
            }
            (RangeShape::Touching, None) => all.low + row * step % all.len(),
            (RangeShape::Touching, Some(left)) => {
                env.value(left).unwrap_or(0) + step - choices.pick(&[0, 0, 1])
            }
        }
    }
}

/// What the values of `id` in the table at hand must add up to, if a condition fixes that.
fn exact_sum(id: VariableId, env: &Env<'_>) -> Option<Int> {
    let format = env.format;
    let is_own_sum = |side: &Expr| matches!(*side, Expr::Total(total) if format[total].path.len() == 1 && format[total].term == id.into());
    format[id].watched.iter().find_map(|&condition| {
        let Expr::Binary(Op::Equal, sides) = &format[condition].test else { return None };
        let sum = env.outlook().span(&sides[1 - sides.iter().position(is_own_sum)?]);
        sum.is_point().then_some(sum.low)
    })
}

/// Whether each of its values must be past the last, among those that conditions allow.
fn is_cramped(variable: &Variable) -> bool {
    !variable.watched.is_empty() && variable.rules.has_order() && variable.rules.forbid_repeats()
}

/// Moves each of some strictly ordered `wishes` back, until the later ones have room among the
/// values that the conditions allow. The builder can only count on room among all values.
fn leave_room(wishes: &mut [Int], id: VariableId, mut rest: Span, env: &Env<'_>) {
    let is_rising = wishes.is_sorted();
    for wish in wishes.iter_mut().rev() {
        let (before, end) = match is_rising {
            true => (Span::new(rest.low, *wish), End::High),
            false => (Span::new(*wish, rest.high), End::Low),
        };
        let Some(allowed) = env.extreme(id, Focus::Value(id), before.intersect(rest), end) else {
            return;
        };
        *wish = allowed;
        if is_rising {
            rest.high = allowed - 1;
        } else {
            rest.low = allowed + 1;
        }
    }
}

/// From two to four values of `span`.
fn palette(span: Span, choices: &mut Choices<'_>) -> Vec<Int> {
    let mut values: Vec<_> = (0..choices.between(2, 4))
        .map(|_| {
            let any = span.random(choices);
            choices.pick(&[span.low, span.high, any, any])
        })
        .collect();
    if values[1] == values[0] {
        values[1] =
            span.nearest(if values[0] == span.high { span.high - 1 } else { values[0] + 1 });
    }
    values
}

impl Wishes for Random<'_> {
    fn enter(&mut self, scope: ScopeId, rows: usize, env: &Env<'_>) -> bool {
        if let Some(backdrop) = self.draw_backdrop(scope, rows, env) {
            self.backdrop = Some(backdrop);
        }
        env.format[scope].variables.iter().for_each(|id| self.streams[id.0].prepared = None);
        true
    }

    #[inline]
    fn value(&mut self, slot: Slot, env: &Env<'_>) -> Int {
        let id = slot.variable;
        let span = slot.span;
        if let Some(wish) = self.at_corner(slot, env) {
            return wish;
        }
        if let Some(wish) = self.of_whole(slot, env) {
            return self.by_quota(wish, slot, env);
        }
        let wish = match (self.plan.styles[id.0].role, &self.streams[id.0].prepared) {
            (Part::Size(aim), _) => {
                let size = self.size(aim, slot, env);
                if aim == Aim::Same {
                    self.last_size = Some(size);
                }
                self.remember((slot.row == 0).then_some(size).into_iter());
                size
            }
            (Part::RangeEnd(shape), _) => self.range_end(shape, slot, env),
            (_, &Some(Drawn::Values { ref values, outer, scales })) => match values[slot.row] {
                // Scaled into what is left, it would leave the later rows no room.
                value if is_cramped(&env.format[id]) => value,
                value if span == outer || (!scales && span.contains(value)) => value,
                // As far along this row's span as it was along the span of all rows.
                value => {
                    let along =
                        (outer.nearest(value) - outer.low) as u128 * (span.len() - 1) as u128;
                    span.low + (along / (outer.len() - 1).max(1) as u128) as Int
                }
            },
            (Part::Value { pattern, window, keeps_palette }, _) => {
                let mut choices = self.streams[id.0].take_choices(self.own_seed, id);
                let drawn = self.prepare(pattern, window, keeps_palette, slot, env, &mut choices);
                self.streams[id.0].prepared = Some(drawn);
                self.streams[id.0].choices = Some(choices);
                return self.value(slot, env);
            }
        };
        if self.quotas.is_empty() { wish } else { self.by_quota(wish, slot, env) }
    }

    fn edges(&mut self, scope: ScopeId, spec: GraphSpec, env: &Env<'_>) -> Option<Vec<Edge>> {
        self.draw_edges(scope, spec, env)
    }

    fn points(&mut self, scope: ScopeId, spec: PointSpec, env: &Env<'_>) -> Option<Vec<Point>> {
        self.draw_points(scope, spec, env)
    }

    fn entry(&mut self, step: StepId, env: &Env<'_>) -> Option<Entry> {
        self.history.as_mut()?.entry(step, env)
    }
}
