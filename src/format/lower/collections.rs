//! Laying out what lines do to collections, and finding how long each collection lasts.

use super::groups::Layout;
use super::{Declaration, LineStart, Lowering};
use crate::basics::names;
use crate::format::env::Env;
use crate::format::expr::{Expr, Op};
use crate::format::measure::MAX_INPUT_BYTES;
use crate::format::model::{
    Bound, Collection, CollectionId, Kind, Node, ROOT, ScopeId, Site, Step, StepId, Variable,
    VariableId,
};
use crate::format::span::{Int, Span};
use crate::format::spelling::Spelling;
use crate::format::store::{Action, Age};
use crate::format::syntax::tree::{
    Addition, CollectionName, Domain, Edges, Group, Item, Member, Relation, Statement,
};
use crate::format::syntax::{Mistake, Place};

/// How a collection is used.
pub struct Uses {
    /// Of the lines that name it.
    sites: Vec<Site>,
    first_place: Place,
    /// The members of the first addition, which all entries are like.
    model: Vec<VariableId>,
}

impl Lowering {
    /// Whether something is known to be added to each collection that `statements` find entries in.
    pub(super) fn knows_collections_of(&self, statements: &[Statement]) -> bool {
        fn scan<'s>(
            statements: &'s [Statement],
            added: &mut Vec<&'s str>,
            needed: &mut Vec<&'s str>,
        ) {
            for statement in statements {
                match statement {
                    Statement::Repeat(repeat) => repeat
                        .block
                        .alternatives
                        .iter()
                        .for_each(|it| scan(&it.statements, added, needed)),
                    Statement::Edges(Edges { addition: Some(it), .. }) => {
                        added.push(&it.collection.name)
                    }
                    _ => {}
                }
                for item in statement.items() {
                    let Item::Group(group) = item else { continue };
                    if let Domain::Entry { collection, .. } = &group.domain
                        && !added.contains(&&*collection.name)
                    {
                        needed.push(&collection.name);
                    }
                    added.extend(group.addition.as_ref().map(|it| &*it.collection.name));
                }
            }
        }
        let mut needed = Vec::new();
        scan(statements, &mut Vec::new(), &mut needed);
        let is_known = |name| {
            self.format
                .collections
                .iter()
                .zip(&self.uses)
                .any(|(it, uses)| it.name == name && !uses.model.is_empty())
        };
        needed.into_iter().all(is_known)
    }

    /// The collection that a line at `site` names.
    fn collection(&mut self, name: &str, site: Site, place: Place) -> CollectionId {
        let known = self.format.collections.iter().position(|it| it.name == name);
        let id = known.unwrap_or_else(|| {
            self.format.collections.push(Collection {
                name: name.to_owned(),
                owner: ROOT,
                is_unordered: false,
                shrinks: false,
            });
            self.uses.push(Uses { sites: Vec::new(), first_place: place, model: Vec::new() });
            self.uses.len() - 1
        });
        let line = self.format.outwards(site).find(|site| self.format[site.scope].has_lines());
        self.uses[id].sites.extend(line);
        CollectionId(id)
    }

    /// The value of `len(@name)`, as the line at hand sees it.
    pub(super) fn held(&mut self, name: &str, place: Place) -> Result<Expr, Mistake> {
        let LineStart { site, node } = self.line;
        let spelling = Spelling::Held(self.collection(name, site, place));
        let declaration =
            Declaration::choice(&format!("len(@{name})"), spelling, MAX_INPUT_BYTES, place);
        let id = self.add_variable(site, declaration)?;
        self.nodes(site).insert(node, Node::Value(id));
        Ok(id.into())
    }

    pub(super) fn dropping(&mut self, age: Age, name: &CollectionName, site: Site) {
        let collection = self.collection(&name.name, site, name.place);
        self.add_step(Step {
            collection,
            action: Action::Drop(age),
            members: Vec::new(),
            site,
            place: name.place,
        });
    }

    /// Its members must be the last that `site` has so far.
    fn add_step(&mut self, step: Step) {
        let id = StepId(self.format.steps.len());
        let first = step.members.first().map(|&id| self.first_node(id));
        let is_chosen_apart =
            step.members.first().is_some_and(|it| self.format[step.site.scope].ends().contains(it));
        let nodes = self.nodes(step.site);
        let start =
            nodes.iter().rposition(|node| first.as_ref().is_some_and(|first| is_same(node, first)));
        // What is taken from one collection and added to another is chosen only once.
        let is_chosen = is_chosen_apart
            || start.is_some_and(|start| matches!(nodes[..start].last(), Some(Node::Open(_))));
        if let Some(start) = start
            && !is_chosen
        {
            nodes.insert(start, Node::Open(id));
        }
        nodes.push(Node::Close(id));
        self.format[step.collection].shrinks |=
            matches!(step.action, Action::Take | Action::Drop(_));
        self.format.steps.push(step);
    }

    /// The node at which the value or the string `id` starts.
    fn first_node(&self, id: VariableId) -> Node {
        match self.length_of(id) {
            Some(length) => Node::Value(length),
            None if self.format.is_string(id) => Node::Nested(self.format[id].site.scope),
            None => Node::Value(id),
        }
    }

    /// The variable of its length, if `id` is a string that has one of its own.
    fn length_of(&self, id: VariableId) -> Option<VariableId> {
        match self.plain_count(self.format[id].site.scope) {
            Expr::Variable(length)
                if self.format.is_string(id)
                    && self.format[length].place == self.format[id].place
                    && self.format[length].spelling == Spelling::Length =>
            {
                Some(length)
            }
            _ => None,
        }
    }

    pub(super) fn add_entry(
        &mut self,
        addition: &Addition,
        members: Vec<VariableId>,
        site: Site,
    ) -> Result<(), Mistake> {
        let CollectionName { ref name, place } = addition.collection;
        let collection = self.collection(name, site, place);
        if self.uses[collection.0].model.is_empty() {
            self.uses[collection.0].model.clone_from(&members);
        }
        let kinds = |ids: &[VariableId]| {
            ids.iter()
                .map(|&id| (self.format.is_string(id), self.format[id].spelling.clone()))
                .collect::<Vec<_>>()
        };
        if kinds(&members) != kinds(&self.uses[collection.0].model) {
            let mistake =
                place.mistake(format!("this is not like what was added to `@{name}` before"));
            return Err(mistake.advising(
                "all its entries need as many values, with the same letters, words or decimals",
            ));
        } else if addition.is_unordered && !(2..=4).contains(&members.len()) {
            return Err(place
                .mistake("`unordered` is for two to four values that are added together")
                .advising("write `u,v:1..9 unordered into @e`"));
        }
        self.format[collection].is_unordered |= addition.is_unordered;
        self.add_step(Step {
            collection,
            action: Action::Add { is_new: addition.is_new },
            members,
            site,
            place,
        });
        Ok(())
    }

    /// Lays out `x in @s` or `u,v from @e`, with the addition that may follow it.
    pub(super) fn pick(
        &mut self,
        group: &Group,
        name: &CollectionName,
        is_taken: bool,
        site: Site,
    ) -> Result<Vec<VariableId>, Mistake> {
        let collection = self.collection(&name.name, site, name.place);
        let model = self.uses[collection.0].model.clone();
        let place = group.place;
        match model[..] {
            [] => return Err(self.never_added(collection, name.place)),
            [one]
                if group.members.len() == 2
                    && self.format[self.format[one].site.scope].graph().is_some() =>
            {
                let mistake = place.mistake(format!(
                    "`@{}` holds `{}`, and not the edges",
                    name.name, self.format[one].name
                ));
                return Err(
                    mistake.advising("to add the edges, put `into` before the items on them")
                );
            }
            [_, _, ..] if group.members.len() != model.len() || group.has_array() => {
                let mistake = place.mistake(format!(
                    "each entry of `@{}` has {} values",
                    name.name,
                    model.len()
                ));
                return Err(
                    mistake.advising(format!("give as many names, as in `u,v in @{}`", name.name))
                );
            }
            _ => {}
        }
        let are_strings = self.format.is_string(model[0]);
        let relations: Vec<_> = group.members.iter().filter_map(|member| member.relation).collect();
        if are_strings && !(relations.is_empty() || (relations == [Relation::Unequal] && !is_taken))
        {
            return Err(place
                .mistake("strings cannot be related in this way")
                .advising("write `a!=b in @s`, or `a,b from @s`"));
        }
        let mut picked = Vec::new();
        for entry in group.members.chunks(model.len()) {
            let mut members = Vec::new();
            let mut rows = site;
            let action = match entry[0].relation {
                _ if is_taken => Action::Take,
                Some(_) if are_strings => Action::FindOther,
                _ => Action::Find,
            };
            for (member, &original) in entry.iter().zip(&model) {
                let layout = self.copy(member, original, site, place)?;
                members.push(layout.variable);
                rows = layout.item;
            }
            self.add_step(Step { collection, action, members: members.clone(), site: rows, place });
            if let Some(addition) = &group.addition {
                self.add_entry(addition, members.clone(), rows)?;
            }
            picked.extend(members);
        }

        if !are_strings {
            self.relate_picks(group, &picked, site);
        }
        Ok(picked)
    }

    /// A variable like `original`. Its bounds are loose until every addition is known.
    fn copy(
        &mut self,
        member: &Member,
        original: VariableId,
        outer: Site,
        place: Place,
    ) -> Result<Layout, Mistake> {
        let item = self.array(member, outer, place)?;
        let model = self.format[original].clone();
        let [low, high] = [Span::VALUES.low, Span::VALUES.high].map(Bound::of_number);
        let mut declaration =
            Declaration { name: member.name.clone(), low, high, spelling: model.spelling, place };
        let mut site = item;
        if !declaration.spelling.is_number() {
            (declaration.low, declaration.high) = (model.low, model.high);
        }
        if self.format.is_string(original) {
            let name = format!("|{}|", member.name);
            let length = Declaration {
                low: Bound::of_number(1),
                ..Declaration::choice(&name, Spelling::Length, MAX_INPUT_BYTES, place)
            };
            let length = self.add_value(item, length)?;
            self.format[length].original = Some(original);
            site = Site::all_of(self.add_scope(Some(item), length.into(), Kind::Letters, place));
        }
        let variable = self.add_value(site, declaration)?;
        self.format[variable].padding = model.padding;
        self.format[variable].original = Some(original);
        Ok(Layout { variable, item })
    }

    fn relate_picks(&mut self, group: &Group, ids: &[VariableId], site: Site) {
        for (index, member) in group.members.iter().enumerate() {
            let Some(relation) = member.relation else { continue };
            let is_unequal = |it: &&Member| it.relation == Some(Relation::Unequal);
            let others = group.members[..=index].iter().rev().take_while(is_unequal).count().max(1);
            for &other in &ids[index - others..index] {
                let [before, own] = [other, ids[index]].map(Expr::from);
                let test = match relation {
                    Relation::Less => before.with(Op::Less, own),
                    Relation::AtMost => before.with(Op::AtMost, own),
                    Relation::Greater => own.with(Op::Less, before),
                    Relation::AtLeast => own.with(Op::AtMost, before),
                    Relation::Equal => before.with(Op::Equal, own),
                    Relation::Unequal => before.with(Op::Unequal, own),
                };
                self.add_condition(site, test, 0, group.members[0].place.to(member.place));
            }
        }
    }

    fn never_added(&self, id: CollectionId, place: Place) -> Mistake {
        let name = &self.format[id].name;
        let others =
            self.format.collections.iter().map(|it| it.name.as_str()).filter(|other| other != name);
        let advice = match names::nearest(name, others) {
            Some(nearest) => format!("did you mean `@{nearest}`?"),
            None => format!("add to it first, as in `x:1..9 into @{name}`"),
        };
        place.mistake(format!("nothing is added to `@{name}` before this")).advising(advice)
    }

    pub(super) fn finish_collections(&mut self) -> Result<(), Mistake> {
        for id in (0..self.uses.len()).map(CollectionId) {
            let Uses { sites, first_place, model } = &self.uses[id.0];
            if model.is_empty() {
                return Err(self.never_added(id, *first_place));
            }
            let owner = self.owner(sites);
            self.refuse_length_after_tests(id, owner)?;
            self.format[id].owner = owner;
            self.format[owner].owned_collections.push(id);
        }
        self.bound_picks();
        Ok(())
    }

    /// A `len` outside the tests would make them all share the collection.
    fn refuse_length_after_tests(&self, id: CollectionId, owner: ScopeId) -> Result<(), Mistake> {
        let format = &self.format;
        let mut inner = self.uses[id.0].sites.clone();
        inner.retain(|site| site.scope != ROOT);
        let is_outer_length =
            |it: &&Variable| it.site.scope == ROOT && it.spelling == Spelling::Held(id);
        match format.variables.iter().find(is_outer_length) {
            Some(length)
                if format.has_tests() && !inner.is_empty() && self.owner(&inner) != owner =>
            {
                let mistake =
                    length.place.mistake(format!("each test has its own `@{}`", format[id].name));
                Err(mistake.advising("move this condition into the test's brackets"))
            }
            _ => Ok(()),
        }
    }

    /// The block round all the `sites`, or the one round that if they are all its own lines or lie
    /// in different alternatives. Each of several tests has collections of its own even so.
    fn owner(&self, sites: &[Site]) -> ScopeId {
        let format = &self.format;
        let scopes = format.outwards(sites[0]).map(|site| site.scope);
        let mut common =
            scopes.filter(|&scope| sites.iter().all(|site| format.is_within(site.scope, scope)));
        let block = common.next().unwrap_or(ROOT);
        let guard_of = |site: Site| {
            format.outwards(site).find(|site| site.scope == block).and_then(|site| site.guard)
        };
        // One line that is repeated is rather a list, whatever its count is called.
        let lines =
            format[block].branches[0].nodes.iter().filter(|node| matches!(node, Node::LineEnd));
        let is_test = format.tests() == Some(block)
            && (lines.count() > 1
                || format[block].children.iter().any(|&inner| format[inner].has_lines()));
        let is_the_repeat = sites.iter().all(|site| site.scope == block)
            || sites.iter().any(|&site| guard_of(site) != guard_of(sites[0]));
        if is_the_repeat && !is_test { common.next().unwrap_or(ROOT) } else { block }
    }

    /// What is found in a collection lies within the bounds of what is added to it, or to another
    /// from which entries may be moved.
    fn bound_picks(&mut self) {
        let format = &self.format;
        let is_addition = |step: &&Step| matches!(step.action, Action::Add { .. });
        let mut bounds = Vec::new();
        for pick in format.steps.iter().filter(|step| !is_addition(step)) {
            let additions = || format.steps.iter().filter(is_addition);
            let is_moved = |step: &Step| format[step.members[0]].original.is_some();
            let has_moves =
                additions().any(|step| step.collection == pick.collection && is_moved(step));
            let sources =
                additions().filter(|step| has_moves || step.collection == pick.collection);
            let sources: Vec<_> =
                sources.flat_map(|step| &step.members).filter(|&&id| !self.is_picked(id)).collect();
            for &id in &pick.members {
                let env = Env::new(format);
                let alike = sources.iter().map(|&&it| it).filter(|&it| {
                    format[it].spelling == format[id].spelling
                        && format.is_string(it) == format.is_string(id)
                });
                match self.length_of(id) {
                    Some(length) => {
                        let longest =
                            alike.map(|it| env.outlook().count(format[it].site.scope).high).max();
                        bounds.push((
                            length,
                            Span::new(1, longest.unwrap_or(1).min(MAX_INPUT_BYTES as Int)),
                        ));
                    }
                    None => bounds.extend(
                        alike
                            .map(|it| env.outlook().bounds(it))
                            .reduce(Span::cover)
                            .map(|span| (id, span)),
                    ),
                }
            }
        }
        for (id, span) in bounds {
            (self.format[id].low, self.format[id].high) =
                (Bound::of_number(span.low), Bound::of_number(span.high));
        }
    }

    fn is_picked(&self, id: VariableId) -> bool {
        self.format
            .steps
            .iter()
            .any(|step| !matches!(step.action, Action::Add { .. }) && step.members.contains(&id))
    }
}

fn is_same(node: &Node, other: &Node) -> bool {
    match (node, other) {
        (Node::Value(a), Node::Value(b)) => a == b,
        (Node::Nested(a), Node::Nested(b)) => a == b,
        _ => false,
    }
}
