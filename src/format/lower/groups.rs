//! Laying out the items that define names: numbers, words, strings, and arrays of them.

use super::long::long_range;
use super::names::Mention;
use super::{Declaration, Lowering};
use crate::format::env::Env;
use crate::format::expr::{Expr, Op};
use crate::format::model::{Bound, Kind, ROOT, Site, VariableId};
use crate::format::rules::{Distinct, Long, LongRange, Shuffled};
use crate::format::span::Int;
use crate::format::spelling::Spelling;
use crate::format::syntax::tree::{Count, Domain, Group, Member, Relation};
use crate::format::syntax::{Mistake, Place};

/// Where a name of a group has been put.
pub struct Layout {
    pub variable: VariableId,
    /// The rows that each hold one number, word or whole string of it.
    pub item: Site,
}

impl Lowering {
    /// `may_be_empty` says whether an empty string could be seen at its end.
    pub(super) fn group(
        &mut self,
        group: &Group,
        site: Site,
        may_be_empty: bool,
    ) -> Result<(), Mistake> {
        let long = long_range(&self.format, &group.domain)?;
        check(group, long.is_some(), site)?;
        if let Domain::Entry { collection, is_taken } = &group.domain {
            let picked = self.pick(group, collection, *is_taken, site)?;
            return picked.into_iter().try_for_each(|id| self.name(id, site));
        }
        let mut defined = Vec::new();
        for (index, member) in group.members.iter().enumerate() {
            let may_be_empty =
                may_be_empty && index + 1 == group.members.len() && group.addition.is_none();
            let Layout { variable, item } = match (&long, &group.domain) {
                (Some(range), _) => self.long(group, member, range, site)?,
                (_, Domain::Shuffle(original)) => self.shuffle(group, member, original, site)?,
                _ => self.member(group, member, site, may_be_empty)?,
            };
            if let Some(addition) = &group.addition
                && group.has_array()
            {
                self.add_entry(addition, vec![variable], item)?;
            }
            defined.push(variable);
        }
        self.relate(group, &defined, site);
        if let Some(addition) = &group.addition
            && !group.has_array()
        {
            self.add_entry(addition, defined.clone(), site)?;
        }
        if long.is_some() {
            defined.into_iter().try_for_each(|id| self.refuse_namesake(id, site))?;
            self.long_names.extend(group.members.iter().map(|member| member.name.clone()));
            return Ok(());
        }
        // Only now, so that the bounds of `x,y:1..x` mean an outer `x` for both.
        defined.into_iter().try_for_each(|id| self.name(id, site))
    }

    /// The rows of `member` if it is an array, and else `outer`.
    pub(super) fn array(
        &mut self,
        member: &Member,
        outer: Site,
        place: Place,
    ) -> Result<Site, Mistake> {
        let Some(length) = &member.length else { return Ok(outer) };
        let length = self.count(&member.name, length, outer, true, place)?;
        Ok(Site::all_of(self.add_scope(Some(outer), length, Kind::Array, place)))
    }

    fn long(
        &mut self,
        group: &Group,
        member: &Member,
        range: &LongRange,
        outer: Site,
    ) -> Result<Layout, Mistake> {
        let place = group.place;
        let item = self.array(member, outer, place)?;
        let lengths = range.lengths();
        let [low, high] = [lengths.low, lengths.high].map(Bound::of_number);
        let name = format!("|{}|", member.name);
        let length = self
            .add_value(item, Declaration { name, low, high, spelling: Spelling::Length, place })?;
        let site = Site::all_of(self.add_scope(Some(item), length.into(), Kind::Letters, place));
        let alphabet = range.alphabet();
        let digits = Declaration::choice(
            &member.name,
            Spelling::Letter(alphabet.clone()),
            alphabet.len(),
            place,
        );
        let variable = self.add_value(site, digits)?;
        self.format[variable].rules.add(&Long);
        self.format[variable].long_range = Some(range.clone());
        if group.rules.forbid_repeats() {
            self.format[item.scope].has_distinct_rows = true;
        }
        Ok(Layout { variable, item })
    }

    fn shuffle(
        &mut self,
        group: &Group,
        member: &Member,
        name: &str,
        outer: Site,
    ) -> Result<Layout, Mistake> {
        let place = group.place;
        let Some(original) = self.in_view(name, Mention::Element, outer) else {
            let cause = format!(
                "`{name}` must be one string, or one array of numbers, that comes before this"
            );
            return Err(place.mistake(cause));
        };
        let model = self.format[original].clone();
        let count = self.plain_count(model.site.scope);
        match &member.length {
            Some(Count::Exactly(length))
                if !self.format.is_string(original) && self.integer(length, outer)? == count => {}
            Some(_) => {
                return Err(member
                    .place
                    .mistake(format!("this is as long as `{name}` is"))
                    .advising("remove its length"));
            }
            None => {}
        }
        let kind = if self.format.is_string(original) { Kind::Letters } else { Kind::Array };
        let site = Site::all_of(self.add_scope(Some(outer), count, kind, place));
        let span = Env::new(&self.format).outlook().bounds(original);
        let [low, high] = [span.low, span.high].map(Bound::of_number);
        let variable = self.add_value(
            site,
            Declaration { name: member.name.clone(), low, high, spelling: model.spelling, place },
        )?;
        self.remember(original);
        let own = &mut self.format[variable];
        own.rules.add(&Shuffled);
        own.original = Some(original);
        own.padding = model.padding;
        Ok(Layout { variable, item: outer })
    }

    fn member(
        &mut self,
        group: &Group,
        member: &Member,
        outer: Site,
        may_be_empty: bool,
    ) -> Result<Layout, Mistake> {
        let name = &member.name;
        let place = group.place;
        let mut rules = group.rules;
        let item = self.array(member, outer, place)?;
        let array = (item != outer).then_some(item.scope);
        let length = array.map(|array| self.plain_count(array));
        let mut site = item;
        let definition = match &group.domain {
            Domain::Shuffle(_) | Domain::Entry { .. } => unreachable!("these are laid out apart"),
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
                let may_be_empty = may_be_empty && array.is_none();
                if let Some(length) = length {
                    // An empty string cannot be seen unless it ends its line.
                    let length = self.count(name, length, site, may_be_empty, place)?;
                    site = Site::all_of(self.add_scope(Some(site), length, Kind::Letters, place));
                }
                Declaration::choice(name, Spelling::Letter(alphabet.clone()), alphabet.len(), place)
            }
        };
        if definition.spelling != Spelling::INTEGER
            && let Some(rule) = rules.iter().find(|rule| rule.suits_one_value())
        {
            return Err(place.mistake(format!("only integers can be {}", rule.word())));
        }
        let id = self.add_value(site, definition)?;
        self.format[id].padding = group.padding;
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
        Ok(Layout { variable: id, item })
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

/// An array of no stated length takes what the later items leave of its line, so each of those
/// must be exactly one token.
pub fn check_open_arrays(group: &Group, follows_one: &mut bool) -> Result<(), Mistake> {
    let may_vanish = matches!(
        group.domain,
        Domain::Shuffle(_) | Domain::Letters { length: Some(Count::Exactly(_)), .. }
    );
    for member in &group.members {
        if *follows_one && (member.length.is_some() || may_vanish) {
            let mistake =
                member.place.mistake("only single values can follow an array of no stated length");
            return Err(mistake.advising("give that array a length, as in `a[n]`"));
        }
        *follows_one |= matches!(member.length, Some(Count::Between(..)));
    }
    Ok(())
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
fn check(group: &Group, is_long: bool, site: Site) -> Result<(), Mistake> {
    let Group { members, domain, rules, place, .. } = group;
    let has_relation = members.iter().any(|member| member.relation.is_some());
    let only_distinct = group.has_array() && rules.iter().all(|rule| rule.forbids_repeats());
    let refusal = match domain {
        _ if is_long
            && (has_relation || group.padding > 0 || !(rules.is_empty() || only_distinct)) =>
        {
            Some((
                "integers beyond 64 bits can have no relation, order or padding",
                "leave that to a validator",
            ))
        }
        Domain::Shuffle(_) if !rules.is_empty() || has_relation || group.addition.is_some() => {
            Some(("nothing can be added to `shuffle`", "leave that to a validator"))
        }
        Domain::Entry { .. } if !rules.is_empty() => Some((
            "what is found in a collection can have no rule",
            "`from` takes it out, so that it is not found again",
        )),
        Domain::Range { .. } | Domain::Permutation { .. } if !is_long => None,
        _ if group.padding > 0 => {
            Some(("only numbers in a range can be padded", "write `h:0..23 pad(2)`"))
        }
        _ if group.addition.is_some() && members.len() > 1 && (is_long || group.is_string()) => {
            Some(("strings are added one at a time", "give each an `into` of its own"))
        }
        _ => None,
    };
    if let Some((cause, advice)) = refusal {
        return Err(place.mistake(cause).advising(advice));
    }
    let is_single = !group.is_string() && !group.has_array();
    let can_relate = |relation| {
        is_single
            && (matches!(domain, Domain::Range { .. } | Domain::Entry { .. })
                || relation == Relation::Unequal)
    };
    if !members.iter().filter_map(|member| member.relation).all(can_relate) {
        let mistake = place.mistake("only single numbers can be ordered or related");
        return Err(mistake.advising("separate the names with commas"));
    }
    rules.iter().try_for_each(|rule| rule.admit(group))?;
    let is_ambiguous = members.len() > 1 && rules.forbid_repeats();
    if rules.iter().any(|rule| !rule.suits_one_value())
        && is_single
        && (site.scope == ROOT || is_ambiguous)
    {
        let mistake =
            place.mistake("this rule is for an array, or for one value in repeated lines");
        return Err(mistake.advising("write `a[n]:1..9 distinct`, or `a!=b:1..9`"));
    }
    Ok(())
}
