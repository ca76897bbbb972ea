//! Laying out the items that define names: numbers, words, strings, and arrays of them.

use super::{Declaration, Lowering};
use crate::format::expr::{Expr, Op};
use crate::format::model::{Bound, Kind, ROOT, Site, VariableId};
use crate::format::rules::Distinct;
use crate::format::span::Int;
use crate::format::spelling::Spelling;
use crate::format::syntax::tree::{Count, Domain, Group, Member, Relation};
use crate::format::syntax::{Mistake, Place};

impl Lowering {
    /// `ends_line` says whether nothing follows the group on its line.
    pub(super) fn group(
        &mut self,
        group: &Group,
        site: Site,
        ends_line: bool,
    ) -> Result<(), Mistake> {
        check(group, site)?;
        let mut defined = Vec::new();
        for (index, member) in group.members.iter().enumerate() {
            let is_last = ends_line && index + 1 == group.members.len();
            defined.push(self.member(group, member, site, is_last)?);
        }
        self.relate(group, &defined, site);
        // Only now, so that the bounds of `x,y:1..x` mean an outer `x` for both.
        defined.into_iter().try_for_each(|id| self.name(id, site))
    }

    fn member(
        &mut self,
        group: &Group,
        member: &Member,
        outer: Site,
        ends_line: bool,
    ) -> Result<VariableId, Mistake> {
        let name = &member.name;
        let place = group.place;
        let mut rules = group.rules;
        if !ends_line && matches!(member.length, Some(Count::Between(..))) {
            let mistake = member.place.mistake("an array of no stated length must end its line");
            return Err(mistake.advising("give it a length, as in `a[n]`"));
        }
        let length = member
            .length
            .as_ref()
            .map(|length| self.count(name, length, outer, true, place))
            .transpose()?;
        let array =
            (length.clone()).map(|length| self.add_scope(Some(outer), length, Kind::Array, place));
        let mut site = array.map_or(outer, Site::all_of);
        let definition = match &group.domain {
            Domain::Range { ends, are_open } => {
                let mut range = self.range(name, ends.each_ref(), site, place)?;
                let ends = [(&mut range.low, 1, "above"), (&mut range.high, -1, "below")];
                for ((bound, step, side), _) in
                    ends.into_iter().zip(are_open).filter(|(_, open)| **open)
                {
                    bound.expr = bound.expr.clone().with(Op::Add, step);
                    bound.text = format!("{side} {}", bound.text);
                }
                range
            }
            Domain::Words(words) => {
                Declaration::choice(name, Spelling::Word(words.clone()), words.len(), place)
            }
            &Domain::Permutation { first } => {
                let mistake = member.place.mistake("a permutation needs a length");
                let length = length.ok_or(mistake.advising(format!("write `{name}[n]:perm`")))?;
                rules.add(&Distinct);
                let text = if first == 0 { "its length less 1" } else { "its length" }.to_owned();
                let high = Bound { expr: length.with(Op::Subtract, 1 - first), text };
                let name = name.clone();
                let low = Bound::of_number(first);
                Declaration { name, low, high, spelling: Spelling::INTEGER, place }
            }
            Domain::Letters { alphabet, length } => {
                let may_be_empty = ends_line && array.is_none();
                if let Some(length) = length {
                    // An empty string cannot be seen unless it ends its line.
                    let length = self.count(name, length, site, may_be_empty, place)?;
                    site = Site::all_of(self.add_scope(Some(site), length, Kind::Letters, place));
                }
                Declaration::choice(name, Spelling::Letter(alphabet.clone()), alphabet.len(), place)
            }
        };
        let id = self.add_value(site, definition)?;
        // In an array of strings, it is the strings that are distinct.
        if let Some(array) = array.filter(|&array| array != site.scope && rules.forbid_repeats()) {
            self.make_rows_distinct(array);
            rules.remove(&Distinct);
        }
        self.format[id].rules = rules;
        // A permutation has room by its nature, which looking at spans would never show.
        if !matches!(group.domain, Domain::Permutation { .. }) {
            self.imply_variable(id);
        }
        Ok(id)
    }

    /// The expression for `count`. One that the input does not state gets a variable of its own,
    /// which is not written.
    pub(super) fn count(
        &mut self,
        name: &str,
        count: &Count,
        site: Site,
        may_be_zero: bool,
        place: Place,
    ) -> Result<Expr, Mistake> {
        let (low, high) = match count {
            Count::Exactly(count) => return self.integer(count, site),
            Count::Between(low, high) => (low, high),
        };
        [low, high].into_iter().try_for_each(|term| self.integer(term, site).map(drop))?;
        let mut definition = self.range(&format!("|{name}|"), [low, high], site, place)?;
        definition.low.expr = definition.low.expr.with(Op::Max, Int::from(!may_be_zero));
        let id = self.add_value(site, Declaration { spelling: Spelling::Length, ..definition })?;
        self.imply_variable(id);
        Ok(id.into())
    }

    /// In `l<r:1..n`, `l` leaves room for `r`, and `r` starts after `l`.
    fn relate(&mut self, group: &Group, ids: &[VariableId], site: Site) {
        let relations: Vec<_> = group.members.iter().map(|member| member.relation).collect();
        for (index, &id) in ids.iter().enumerate() {
            let run = |relation| {
                relations[index + 1..].iter().take_while(move |r| is_along(**r, relation))
            };
            let strict = |relation| run(relation).filter(|&&r| r == Some(relation)).count() as Int;
            let variable = &mut self.format[id];
            shift(&mut variable.high, -strict(Relation::Less));
            shift(&mut variable.low, strict(Relation::Greater));
            if index == 0 {
                self.imply_variable(id);
            }
            let Some(relation) = relations[index] else { continue };
            let before = ids[index - 1];
            let bound = |step| {
                let mut bound =
                    Bound { expr: before.into(), text: self.format[before].name.clone() };
                shift(&mut bound, step);
                bound
            };
            match relation {
                Relation::AtMost | Relation::Less => {
                    self.format[id].low = bound((relation == Relation::Less).into());
                    self.format[id].partner = Some(before);
                }
                Relation::AtLeast => self.format[id].high = bound(0),
                Relation::Greater => self.format[id].high = bound(-1),
                Relation::Equal => {
                    (self.format[id].low, self.format[id].high) = (bound(0), bound(0))
                }
                Relation::Unequal => {
                    let run = relations[..=index].iter().rev();
                    let others = run.take_while(|&&r| r == Some(Relation::Unequal)).count();
                    for &other in &ids[index - others..index] {
                        let place = group.members[0].place.to(group.members[index].place);
                        self.add_condition(site, Expr::from(other).with(Op::Unequal, id), 0, place);
                    }
                }
            }
        }
    }
}

/// Whether `relation` goes the same way as `strict`.
fn is_along(relation: Option<Relation>, strict: Relation) -> bool {
    let loose = if strict == Relation::Less { Relation::AtMost } else { Relation::AtLeast };
    relation == Some(strict) || relation == Some(loose)
}

fn shift(bound: &mut Bound, step: Int) {
    if step != 0 {
        bound.expr = bound.expr.clone().with(Op::Add, step);
        bound.text = format!("{}{step:+}", bound.text);
    }
}

/// Refuses the relations and rules that do not suit the group's domain.
fn check(group: &Group, site: Site) -> Result<(), Mistake> {
    let Group { members, domain, rules, place } = group;
    let is_single = !group.is_string() && !group.has_array();
    let can_relate = |relation| {
        is_single && (matches!(domain, Domain::Range { .. }) || relation == Relation::Unequal)
    };
    if !members.iter().filter_map(|member| member.relation).all(can_relate) {
        let mistake = place.mistake("only single numbers can be ordered or related");
        return Err(mistake.advising("separate the names with commas"));
    }
    rules.iter().try_for_each(|rule| rule.admit(group))?;
    let is_ambiguous = members.len() > 1 && rules.forbid_repeats();
    if !rules.is_empty() && is_single && (site.scope == ROOT || is_ambiguous) {
        let mistake =
            place.mistake("this rule is for an array, or for one value in repeated lines");
        return Err(mistake.advising("write `a[n]:1..9 distinct`, or `a!=b:1..9`"));
    }
    Ok(())
}
