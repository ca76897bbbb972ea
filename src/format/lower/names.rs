//! Which variable a name means.
//!
//! A name is *in view* at a site if it has one value there: it is defined in the same row, or in
//! a row around it. Any other name has many values there, and only a total or a condition on
//! each of them can use it.

use super::Lowering;
use crate::basics::names;
use crate::format::model::{Kind, Site, VariableId};
use crate::format::syntax::tree::{Function, Term, TermKind};
use crate::format::syntax::{Mistake, Place};

/// Whether a name is used for its values, for how many of them it has, or for one by its index.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mention {
    Value,
    Length,
    /// As in `a[k]`.
    Element,
}

impl Lowering {
    /// Lets expressions name `id`, which was written at `site`.
    pub(super) fn name(&mut self, id: VariableId, site: Site) -> Result<(), Mistake> {
        self.refuse_namesake(id, site)?;
        self.named.push(id);
        Ok(())
    }

    pub(super) fn refuse_namesake(&self, id: VariableId, site: Site) -> Result<(), Mistake> {
        let variable = &self.format[id];
        if self.namesakes(&variable.name).any(|other| self.written_at(other) == site) {
            let mistake = variable.place.mistake(format!("`{}` is defined twice", variable.name));
            return Err(mistake.advising("give one of the two another name"));
        }

        Ok(())
    }

    /// The latest first.
    fn namesakes(&self, name: &str) -> impl Iterator<Item = VariableId> {
        self.named.iter().rev().copied().filter(move |&id| self.format[id].name == name)
    }

    /// The site of the line that holds `id`.
    fn written_at(&self, id: VariableId) -> Site {
        let is_line = |site: &Site| self.format[site.scope].has_lines();
        self.format.outwards(self.format[id].site).find(is_line).unwrap_or(self.format[id].site)
    }

    /// The site at which this usage of `id` has one value.
    fn home(&self, id: VariableId, usage: Mention) -> Option<Site> {
        let site = self.format[id].site;
        match (usage, &self.format[site.scope].kind) {
            (Mention::Value, _) => Some(site),
            (Mention::Length, Kind::Array | Kind::Letters) => self.format[site.scope].site,
            (Mention::Element, _) if site.guard.is_none() => self.format[site.scope].site,
            (Mention::Length | Mention::Element, _) => None,
        }
    }

    pub(super) fn in_view(&self, name: &str, usage: Mention, site: Site) -> Option<VariableId> {
        self.namesakes(name)
            .find(|&id| self.format.outwards(site).any(|outer| Some(outer) == self.home(id, usage)))
    }

    /// How `function` uses its `argument`.
    pub(super) fn usage(&self, function: Function, argument: &Term) -> Mention {
        let is_string = |id| self.format.is_string(id);
        let names_string =
            || argument.name().is_some_and(|name| self.namesakes(name).any(is_string));
        match function {
            Function::Len => Mention::Length,
            Function::Bars if names_string() => Mention::Length,
            _ => Mention::Value,
        }
    }

    /// The sites at which `term` has one value, if that is not so at `site`. There are several
    /// if alternatives or repeats share a name.
    pub(super) fn homes(&self, term: &Term, site: Site) -> Vec<Site> {
        let deepest = |terms: &[Term]| {
            let homes = terms.iter().map(|term| self.homes(term, site));
            let depth = |homes: &Vec<Site>| homes.first().map(|home| self.format[home.scope].depth);
            homes.max_by_key(depth).unwrap_or_default()
        };
        match &term.kind {
            TermKind::Name(name) => self.homes_of_name(name, Mention::Value, site),
            TermKind::Call(Function::Sum | Function::Count, _)
            | TermKind::Number { .. }
            | TermKind::Long { .. }
            | TermKind::Collection(_)
            | TermKind::Text(_) => Vec::new(),
            TermKind::Element(name, _) => {
                let of_index = deepest(term.parts());
                if of_index.is_empty() {
                    self.homes_of_name(name, Mention::Element, site)
                } else {
                    of_index
                }
            }
            TermKind::Call(function, arguments) => match arguments[0].name() {
                Some(name) if arguments.len() == 1 => {
                    self.homes_of_name(name, self.usage(*function, &arguments[0]), site)
                }
                _ => deepest(arguments),
            },
            TermKind::Arithmetic(_, operands)
            | TermKind::Comparison(_, operands)
            | TermKind::Logic(_, operands) => deepest(&operands[..]),
        }
    }

    fn homes_of_name(&self, name: &str, usage: Mention, site: Site) -> Vec<Site> {
        if self.in_view(name, usage, site).is_some() {
            return Vec::new();
        }
        let inside = |outer: Site| {
            let homes = self.namesakes(name).filter_map(|id| self.home(id, usage));
            homes.filter(|&home| self.is_inside(home, outer)).collect::<Vec<_>>()
        };
        self.format.outwards(site).map(inside).find(|homes| !homes.is_empty()).unwrap_or_default()
    }

    pub(super) fn is_inside(&self, inner: Site, outer: Site) -> bool {
        self.format.outwards(inner).any(|site| site == outer)
    }

    /// The mistake of using `name` where it is not in view.
    pub(super) fn not_in_view(&self, name: &str, place: Place) -> Mistake {
        if self.long_names.iter().any(|long| long == name) {
            let mistake = place.mistake(format!("`{name}` is too long for an expression"));
            return mistake.advising("leave what it must keep to a validator");
        } else if self.namesakes(name).next().is_some() {
            let advice = format!(
                "use `{name}[i]` for one of its values, `sum({name})`, `count({name},…)` or `len({name})`, or move this beside it"
            );
            return place.mistake(format!("`{name}` has no single value here")).advising(advice);
        }
        let known = || self.named.iter().map(|&id| self.format[id].name.as_str());
        let other_case = known().find(|known| known.eq_ignore_ascii_case(name));
        let is_collection = self.format.collections.iter().any(|it| it.name == name);
        let advice = match other_case.or_else(|| names::nearest(name, known())) {
            _ if is_collection => format!("did you mean `@{name}`?"),
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None if name == "i" => {
                "`i` counts only inside an array or a repeat; a `sum` needs no index".to_owned()
            }
            None if self.named.is_empty() => format!("define it first, as in `{name}:1..100`"),
            None => format!(
                "define it first, as in `{name}:1..100`, or use one of {}",
                known().map(|name| format!("`{name}`")).take(8).collect::<Vec<_>>().join(", ")
            ),
        };
        place.mistake(format!("`{name}` is not defined before this")).advising(advice)
    }
}
