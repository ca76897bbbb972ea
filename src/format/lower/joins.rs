//! Deciding where each item ends that has another joined to it with `~`.

use super::Lowering;
use crate::format::env::Env;
use crate::format::expr::{Expr, Op};
use crate::format::model::{Cut, Kind, Node, Site, VariableId};
use crate::format::span::Int;
use crate::format::spelling::Spelling;
use crate::format::syntax::tree::Item;
use crate::format::syntax::{Mistake, Place};

impl Lowering {
    /// For the line at hand, whose `items` have their nodes.
    pub(super) fn cut_joined(&mut self, items: &[Item], site: Site) -> Result<(), Mistake> {
        let places = items
            .iter()
            .filter_map(|item| if let Item::Join(place) = item { Some(*place) } else { None });
        let mut end = self.nodes(site).len();
        for place in places.rev() {
            let nodes = self.nodes(site).clone();
            let is_shown = |node: &Node| match *node {
                Node::Value(id) => self.format[id].spelling.is_written(),
                _ => matches!(node, Node::Literal(_) | Node::Nested(_)),
            };
            let join = nodes[..end]
                .iter()
                .rposition(|node| matches!(node, Node::Join))
                .expect("it has a node");
            let left = nodes[..join].iter().rposition(is_shown).expect("an item comes before it");
            let right =
                nodes[join..].iter().find(|node| is_shown(node)).expect("an item comes after it");
            for node in [&nodes[left], right] {
                let &Node::Nested(scope) = node else { continue };
                if !matches!(self.format[scope].kind, Kind::Letters) {
                    return Err(place
                        .mistake("an array cannot be joined to anything")
                        .advising("remove this"));
                }
                let has_letters = Expr::Number(1).with(Op::AtMost, self.plain_count(scope));
                self.demand(site, has_letters, place, "a string that is joined cannot be empty");
            }
            let has_length = left > 0
                && matches!(nodes[left - 1], Node::Value(id) if self.format[id].spelling == Spelling::Length);
            let cut = self.cut(&nodes[left], has_length, &self.first_letters(right), place)?;
            end = left - usize::from(has_length);
            self.nodes(site).insert(end, Node::Part(cut));
        }
        Ok(())
    }

    /// Those that the text of `node` may start with.
    fn first_letters(&self, node: &Node) -> Vec<char> {
        let id = match *node {
            Node::Literal(ref text) => return text.chars().take(1).collect(),
            Node::Nested(scope) => self.format[scope].variables[0],
            Node::Value(id) => id,
            _ => return Vec::new(),
        };
        match &self.format[id].spelling {
            Spelling::Number { .. } => {
                let is_signed = Env::new(&self.format).outlook().bounds(id).low < 0;
                ('0'..='9').chain(is_signed.then_some('-')).collect()
            }
            spelling => {
                spelling.options().iter().filter_map(|option| option.chars().next()).collect()
            }
        }
    }

    /// How `node` ends before one of the `next` letters. `has_length` says whether it is a string
    /// of no stated length.
    fn cut(
        &self,
        node: &Node,
        has_length: bool,
        next: &[char],
        place: Place,
    ) -> Result<Cut, Mistake> {
        let cut = match *node {
            Node::Literal(ref text) => Some(Cut::Word(vec![text.clone()])),
            Node::Nested(scope) if has_length => {
                let letters = self.format[self.format[scope].variables[0]].spelling.letters();
                next.iter()
                    .all(|letter| !letters.contains(letter))
                    .then(|| Cut::Run(letters.to_vec()))
            }
            Node::Nested(scope) => Some(Cut::Letters(self.plain_count(scope))),
            Node::Value(id) => self.cut_of_value(id, next),
            _ => None,
        };
        cut.ok_or_else(|| {
            let mistake = place.mistake("there is no telling where the item before this ends");
            mistake
                .advising("give it a fixed width, as `pad(2)` does, or put a sign between the two")
        })
    }

    fn cut_of_value(&self, id: VariableId, next: &[char]) -> Option<Cut> {
        let variable = &self.format[id];
        let Spelling::Number { decimals } = variable.spelling else {
            let words = variable.spelling.options();
            let goes_on = |word: &String| {
                words.iter().any(|longer| {
                    longer.strip_prefix(word).is_some_and(|rest| rest.starts_with(next))
                })
            };
            return (!words.iter().any(goes_on)).then(|| Cut::Word(words.clone()));
        };
        if !next.iter().any(|&letter| letter.is_ascii_digit() || (letter == '.' && decimals > 0)) {
            return Some(Cut::Number { has_point: decimals > 0 });
        }
        let span = Env::new(&self.format).outlook().bounds(id);
        let [narrowest, widest] =
            [span.low, span.high].map(|end| variable.text_of(end as i64).len());
        let is_fixed = span.low >= 0 && narrowest == widest && variable.original.is_none();
        is_fixed.then(|| Cut::Letters((widest as Int).into()))
    }
}
