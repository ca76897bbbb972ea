//! Writing down a variable that is a number: its range, and what else holds for it.

use super::column::Column;
use super::names::Role;
use super::structure::Field;
use super::template::Limit;
use super::writer::{Position, Scalar, Writer};
use crate::format::outlook::End;

impl Writer<'_, '_> {
    /// Writes `name:range`, or `name[length]:range`, and gives the name.
    pub fn number(
        &mut self,
        column: &Column<i64>,
        decimals: u32,
        position: Position,
        length: Option<&str>,
    ) -> String {
        let name = self.names.fresh(self.role(position));
        self.out.text(length.map_or(format!("{name}:"), |length| format!("{name}[{length}]:")));
        let first = [1, 0].into_iter().find(|&first| decimals == 0 && column.is_permutation(first));
        if let Some((first, length)) = first.zip(length.filter(|length| !length.contains(".."))) {
            let [tight, loose] = if first == 1 { ["perm", ""] } else { ["perm0", "-1"] };
            self.out.property(tight, format!("{first}..{length}{loose}"));
            return name;
        }
        let low_piece = self.out.pieces.len();
        self.out.range(self.limits(&name, column, decimals, position));
        if let (Position::Single(field), 0) = (position, decimals) {
            let (values, name) = (column.values().collect(), name.clone());
            self.scalars.push(Scalar { field, name, values, is_count: false, low_piece });
        }
        self.rules(&name, column, decimals, position);
        name
    }

    fn role(&self, position: Position) -> Role {
        let is_header = |field: Field| {
            field.step == usize::from(self.structure.tests.is_some()) && field.index == 0
        };
        match position {
            Position::Single(field)
                if self.structure.tests.is_some_and(|tests| tests.field == field)
                    && field.index == 0 =>
            {
                Role::Tests
            }
            Position::Single(field) if is_header(field) || self.sizes.contains(&field) => {
                Role::Count
            }
            Position::InArray => Role::Array,
            _ => Role::Number,
        }
    }

    fn rules(&mut self, name: &str, column: &Column<i64>, decimals: u32, position: Position) {
        let (is_ordered, is_kept_distinct) = match position {
            Position::Single(_) | Position::InRun { is_tagged: true, .. } => (false, false),
            Position::InRun { is_first, .. } => (
                true,
                column.would_collide() || (is_first && self.bound(column, position).is_none()),
            ),
            Position::InArray => (true, true),
        };
        if is_ordered && column.is_sorted_by(i64::le) {
            self.out.property(" sorted", "");
        } else if is_ordered && column.is_sorted_by(i64::ge) {
            self.out.property(" decreasing", "");
        }
        if is_kept_distinct && column.is_distinct() {
            self.out.property(" distinct", "");
        }
        if decimals > 0 {
            return;
        }
        self.conditions.extend(column.parity().map(|parity| format!("{name}%2=={parity}")));
        if column.least() < 0
            && column.most() > 0
            && column.is_dense()
            && column.values().all(|value| value != 0)
        {
            self.conditions.push(format!("{name}!=0"));
        }
        let is_whole = position == Position::InArray
            && column.groups.len() == self.structure.instances.len()
            && column.longest() > 2;
        let is_sum = |scalar: &&Scalar| {
            let sum = |values: &[i64]| values.iter().map(|&value| i128::from(value)).sum::<i128>();
            is_whole
                && !scalar.is_count
                && column
                    .groups
                    .iter()
                    .all(|group| sum(&group.values) == scalar.values[group.instance].into())
        };
        let sum =
            self.scalars.iter().find(is_sum).map(|scalar| format!("sum({name})=={}", scalar.name));
        self.conditions.extend(sum);
    }

    /// The range keeps the sign, and goes no higher than the examples, or than a round number
    /// that they come close to.
    pub fn limits(
        &self,
        name: &str,
        column: &Column<i64>,
        decimals: u32,
        position: Position,
    ) -> [Limit; 2] {
        let (least, most) = (column.least(), column.most());
        let low = match least {
            ..0 => rounded(least.saturating_neg()).saturating_neg().min(least),
            0..=3
                if column.values().count() > 5 && matches!(position, Position::Single(_))
                    || column.is_dense() =>
            {
                least
            }
            _ => least.min(1),
        };
        let high = if most < 0 { -1 } else { rounded(most) };
        let limit = |end, value, symbol: Option<String>| Limit {
            name: name.to_owned(),
            end,
            value,
            decimals,
            symbol: symbol.filter(|_| decimals == 0),
            is_size: false,
            is_of_kinds: column.repeats_few(),
        };
        let parent = [-1, 0, 1].into_iter().find(|&offset| {
            position != Position::InArray
                && column.longest() > 5
                && column.is_below_index(offset)
                && most > 3
        });
        let parent = parent
            .filter(|_| matches!(position, Position::InRun { is_tagged: false, .. }))
            .map(|offset| ["i-2", "i-1", "i"][(offset + 1) as usize].to_owned());
        [
            limit(End::Low, low, self.floor(column, position)),
            limit(End::High, high, parent.or(self.bound(column, position))),
        ]
    }

    /// The earlier number, perhaps less one, that no value passes and that some come nearest to.
    pub fn bound(&self, column: &Column<i64>, position: Position) -> Option<String> {
        let (is_single, values) =
            (matches!(position, Position::Single(_)), column.values().count());
        let is_size = matches!(position, Position::Single(field) if self.sizes.contains(&field));
        let nearness = |scalar: &Scalar| {
            let ratios = column.cells().map(|(instance, value)| {
                (value as f64 + 0.5) / (scalar.values[instance] as f64 + 0.5)
            });
            let is_within = column
                .cells()
                .all(|(instance, value)| (0..=scalar.values[instance]).contains(&value));
            let nearest = is_within.then(|| ratios.fold(0.0, f64::max))?;
            // Many values that all stay far below it have a bound of their own. A single number
            // may be fixed in a generator, and still be bounded by the size in the statement.
            let is_likely = nearest.powi(values.min(200) as i32) > 0.01 || nearest > 0.9;
            let is_safer = is_single
                && !is_size
                && (self.sizes.contains(&scalar.field) || scalar.field.index == 0);
            ((is_likely && (!is_size || values > 5)) || is_safer).then_some(nearest)
        };
        let candidates = self.peers().filter_map(|scalar| Some((scalar, nearness(scalar)?)));
        let (scalar, _) =
            candidates.reduce(|best, other| if other.1 > best.1 { other } else { best })?;
        let is_below = column.cells().all(|(instance, value)| value < scalar.values[instance]);
        let is_from_zero = column.least() == 0 && !is_single;
        Some(format!(
            "{}{}",
            scalar.name,
            if is_below && (is_from_zero || column.is_dense()) { "-1" } else { "" }
        ))
    }

    /// The single number just before, if this one is never below it although it could be.
    fn floor(&self, column: &Column<i64>, position: Position) -> Option<String> {
        let Position::Single(field) = position else { return None };
        let before = self.peers().last().filter(|scalar| scalar.field.step == field.step)?;
        let is_size = |field| self.sizes.contains(&field);
        let overlaps =
            before.values.iter().max() >= Some(&column.least()) && column.values().count() > 5;
        let is_above = column.cells().all(|(instance, value)| value >= before.values[instance]);
        let is_same = column.cells().all(|(instance, value)| value == before.values[instance]);
        let is_pair = !is_size(field) && !is_size(before.field) && before.field.index > 0;
        (is_above && !is_same && (overlaps || is_pair)).then(|| before.name.clone())
    }

    /// The earlier single numbers, but for the number of tests.
    pub fn peers(&self) -> impl Iterator<Item = &Scalar> {
        self.scalars
            .iter()
            .filter(|scalar| self.structure.tests.is_none_or(|tests| tests.field != scalar.field))
    }

    /// Writes two neighbours in a run as `l<=r:1..n`, if they are related, and gives their names.
    pub fn pair(&mut self, left: &Column<&str>, right: &Column<&str>) -> Option<[String; 2]> {
        let position = Position::InRun { is_first: false, is_tagged: true };
        let ((left, 0), (right, 0)) = (left.numbers()?, right.numbers()?) else { return None };
        let both = Column { groups: [left.groups.clone(), right.groups.clone()].concat() };
        let holds = |relation: fn(&i64, &i64) -> bool| {
            left.values().zip(right.values()).all(|(a, b)| relation(&a, &b))
        };
        let are_indices = self.bound(&both, position).is_some();
        let are_alike =
            are_indices || (left.most() >= right.least() && self.bound(&left, position).is_none());
        let relation = match () {
            _ if !are_alike => return None,
            _ if holds(i64::lt) => "<",
            _ if holds(i64::le) => "<=",
            _ if are_indices && holds(i64::ne) => "!=",
            _ => return None,
        };
        let names = [Role::Left, Role::Right].map(|role| self.names.fresh(role));
        self.out.text(&names[0]);
        self.out.property(relation, if relation == "<" { "<=" } else { "," });
        self.out.text(format!("{}:", names[1]));
        let [low, mut high] = self.limits(&names[0], &both, 0, position);
        high.name.clone_from(&names[1]);
        self.out.range([low, high]);
        Some(names)
    }

    /// Writes the range of a length that has no variable of its own in the examples.
    pub fn hidden_length(&mut self, name: &str, lengths: impl Iterator<Item = usize> + Clone) {
        let (least, most) = (lengths.clone().min().unwrap_or(0), lengths.max().unwrap_or(0));
        let limit = |end, value: usize| Limit {
            name: name.to_owned(),
            end,
            value: value as i64,
            decimals: 0,
            symbol: None,
            is_size: true,
            is_of_kinds: false,
        };
        self.out.range([limit(End::Low, least.min(1)), limit(End::High, most)]);
    }
}

/// The next round number, if `number` is within a tenth of it.
fn rounded(number: i64) -> i64 {
    let round = (1..19).flat_map(|zeros| [1, 2, 5].map(|lead| lead * 10_i64.pow(zeros)));
    round
        .into_iter()
        .find(|&round| round >= number)
        .filter(|round| round - number < round / 10)
        .unwrap_or(number)
}
