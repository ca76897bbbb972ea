//! What is known of an input, as far as it has been read or built.

use std::rc::Rc;

use super::expr::{Expr, Op};
use super::model::{CollectionId, ConditionId, Format, ScopeId, StepId, TotalId, VariableId};
use super::span::{Int, Span};
use super::store::{Checkpoint, Entry, Serial, Store};

#[derive(Clone)]
pub struct Env<'f> {
    pub format: &'f Format,
    /// Of the variables in the rows at hand.
    values: Vec<Option<Int>>,
    progress: Vec<RowState>,
    pub tallies: Vec<RunningTotal>,
    /// Most formats need none. It can be large, so clones share it.
    past: Option<Rc<Past>>,
}

/// What is kept of finished rows.
#[derive(Clone)]
struct Past {
    /// For each variable, its values in the latest table, if it is remembered.
    elements: Vec<Vec<i64>>,
    stores: Vec<Store>,
}

/// A state to return to, once some rows have been read ahead.
pub struct Bookmark<'f> {
    /// Without its past, which would be dear to copy.
    env: Env<'f>,
    stores: Vec<Checkpoint>,
}

/// How far a scope has got, within the row of its parent.
#[derive(Clone, Copy)]
pub enum RowState {
    Ahead,
    /// At the row with this `number`, from 1, and with so many rows `later`.
    At {
        number: Span,
        later: Span,
    },
    Behind,
}

/// The part of a total that comes from finished rows.
#[derive(Clone, Copy, Default)]
pub struct RunningTotal {
    pub sum: Int,
    pub rows: Int,
}

impl<'f> Env<'f> {
    pub fn new(format: &'f Format) -> Self {
        let has_past = !format.collections.is_empty()
            || format.scopes.iter().any(|scope| !scope.remembered.is_empty());
        let past = || Past {
            elements: vec![Vec::new(); format.variables.len()],
            stores: format.collections.iter().map(|it| Store::new(it.is_unordered)).collect(),
        };
        Self {
            format,
            past: has_past.then(|| Rc::new(past())),
            values: vec![None; format.variables.len()],
            progress: vec![RowState::Ahead; format.scopes.len()],
            tallies: vec![RunningTotal::default(); format.totals.len()],
        }
    }

    pub fn value(&self, variable: VariableId) -> Option<Int> {
        self.values[variable.0]
    }

    pub fn set(&mut self, variable: VariableId, value: Int) {
        self.values[variable.0] = Some(value);
    }

    pub fn progress(&self, scope: ScopeId) -> RowState {
        self.progress[scope.0]
    }

    /// The index of the row at hand.
    pub fn row(&self, scope: ScopeId) -> usize {
        match self.progress(scope) {
            RowState::At { number, .. } => number.low as usize - 1,
            _ => 0,
        }
    }

    /// The values of a remembered variable, in the finished rows of its latest table.
    pub fn elements(&self, variable: VariableId) -> &[i64] {
        self.past.as_ref().map_or(&[], |past| &past.elements[variable.0])
    }

    /// Its value in the row with this `number`, from 1, if that has got so far.
    pub fn element(&self, variable: VariableId, number: Int) -> Option<Int> {
        match self.progress(self.format[variable].site.scope) {
            RowState::At { number: present, .. } if number == present.low => self.value(variable),
            RowState::At { number: present, .. } if number > present.low => None,
            _ => self
                .elements(variable)
                .get(usize::try_from(number - 1).ok()?)
                .map(|&value| value.into()),
        }
    }

    pub fn stores(&self) -> &[Store] {
        self.past.as_ref().map_or(&[], |past| &past.stores)
    }

    pub fn stores_mut(&mut self) -> &mut [Store] {
        self.past.as_mut().map_or(&mut [], |past| &mut Rc::make_mut(past).stores)
    }

    pub fn store(&self, collection: CollectionId) -> &Store {
        &self.stores()[collection.0]
    }

    /// Does `step` with `entry`, unless it cannot be done.
    pub fn apply(&mut self, step: StepId, entry: Entry) -> Option<Serial> {
        let step = &self.format[step];
        self.stores_mut()[step.collection.0].apply(step.action, entry)
    }

    #[inline]
    pub fn end_line(&mut self) {
        self.stores_mut().iter_mut().for_each(Store::end_line);
    }

    pub fn bookmark(&mut self) -> Bookmark<'f> {
        let stores = self.stores().iter().map(Store::checkpoint).collect();
        let past = self.past.take();
        let env = self.clone();
        self.past = past;
        Bookmark { env, stores }
    }

    /// Takes back the rows of `scope` since the `bookmark`.
    pub fn return_to(&mut self, bookmark: Bookmark<'f>, scope: ScopeId) {
        *self = Self { past: self.past.take(), ..bookmark.env };
        self.restore_stores(&bookmark.stores, scope);
    }

    /// Undoes what the rows of `scope` have done to the collections since the `checkpoints`.
    pub fn restore_stores(&mut self, checkpoints: &[Checkpoint], scope: ScopeId) {
        let format = self.format;
        for (index, collection) in format.collections.iter().enumerate() {
            // The others start anew with the row.
            if !format.is_within(collection.owner, scope) {
                self.stores_mut()[index].restore(checkpoints[index]);
            }
        }
    }

    pub fn tally(&self, total: TotalId) -> RunningTotal {
        self.tallies[total.0]
    }

    #[inline]
    pub fn begin_row(&mut self, scope: ScopeId, row: usize, rows: usize) {
        let number = Span::point(row as Int + 1);
        let later = Span::point((rows - row - 1) as Int);
        self.stand(scope, RowState::At { number, later });
        if let Some(past) = &mut self.past {
            let format = self.format;
            let past = Rc::make_mut(past);
            for &id in &format[scope].owned_collections {
                past.stores[id.0] = Store::new(format[id].is_unordered);
            }
            for id in format[scope].children.iter().flat_map(|&child| &format[child].remembered) {
                past.elements[id.0].clear();
            }
        }
    }

    #[inline]
    pub fn stand(&mut self, id: ScopeId, progress: RowState) {
        let scope = &self.format[id];
        self.progress[id.0] = progress;
        scope.variables.iter().for_each(|variable| self.values[variable.0] = None);
        scope.children.iter().for_each(|child| self.progress[child.0] = RowState::Ahead);
        scope.owned_totals.iter().for_each(|total| self.tallies[total.0] = RunningTotal::default());
    }

    /// Adds the row to its totals, and gives the first condition that it breaks.
    #[inline]
    pub fn end_row(&mut self, id: ScopeId) -> Result<(), ConditionId> {
        let format = self.format;
        let scope = &self.format[id];
        for &variable in &scope.remembered {
            let row = self.row(id);
            if let (Some(past), Some(value)) = (&mut self.past, self.values[variable.0]) {
                let elements = &mut Rc::make_mut(past).elements[variable.0];
                // The row may have been built before.
                elements.truncate(row);
                elements.push(value as i64);
            }
        }
        for total in &scope.fed_totals {
            let term = self.evaluate(&format[*total].term);
            let RunningTotal { sum, rows } = &mut self.tallies[total.0];
            // A sum that is undefined or too large stays out of range, and so fails any test.
            if *sum != Int::MAX {
                *sum = term.and_then(|term| Op::Add.apply(*sum, term)).unwrap_or(Int::MAX);
            }
            *rows += 1;
        }
        let is_broken = |id: &&ConditionId| {
            let condition = &format[**id];
            condition
                .site
                .guard
                .is_none_or(|guard| self.value(guard.selector) == Some(guard.branch as Int))
                && self.evaluate(&condition.test) != Some(1)
        };
        scope.conditions.iter().find(is_broken).map_or(Ok(()), |&broken| Err(broken))
    }

    /// `None` if it is undefined, as after a division by zero.
    #[inline]
    pub fn evaluate(&self, expr: &Expr) -> Option<Int> {
        match *expr {
            Expr::Number(number) => Some(number),
            Expr::Variable(variable) => self.value(variable),
            _ => self.evaluate_compound(expr),
        }
    }

    fn evaluate_compound(&self, expr: &Expr) -> Option<Int> {
        match expr {
            Expr::Number(_) | Expr::Variable(_) => self.evaluate(expr),
            Expr::Spelled(word, numbers) => Some(numbers[self.evaluate(word)? as usize]),
            // A missing element may be anything: whatever has one also tests its index.
            Expr::Element(variable, index) => self
                .element(*variable, self.evaluate(index)?)
                .or(Some(self.format[*variable].span.high)),
            &Expr::Index(scope) => Some(self.row(scope) as Int + 1),
            &Expr::Total(total) => Some(self.tally(total).sum).filter(|&sum| sum != Int::MAX),
            Expr::Binary(op, operands) => {
                op.apply(self.evaluate(&operands[0])?, self.evaluate(&operands[1])?)
            }
            Expr::When(guard, inner) => match self.value(guard.selector)? == guard.branch as Int {
                true => self.evaluate(inner),
                false => Some(0),
            },
        }
    }

    /// The values that the bounds of `variable` allow in the row at hand.
    #[inline]
    pub fn bounds(&self, variable: VariableId) -> Option<Span> {
        let variable = &self.format[variable];
        let [low, high] = [&variable.low, &variable.high].map(|bound| self.evaluate(&bound.expr));
        Some(Span::new(low?, high?).intersect(Span::VALUES))
    }
}
