//! What a case is to be like. The plan is itself drawn at random, a part for each variable, so
//! that a tiny size can meet huge values, and a huge size two values.

use super::Recipe;
use super::family::{RangeShape, TestShape, Theme};
use super::figures::Outline;
use super::gadgets::Gadget;
use super::graphs::{GraphShape, TreeShape};
use super::numbers::{Magnitude, Window};
use super::pattern::Pattern;
use super::pictures::Picture;
use crate::basics::choices::Choices;
use crate::format::model::{Format, GraphRules, ROOT, VariableId};
use crate::format::span::Int;
use crate::format::spelling::Spelling;

pub struct Blueprint {
    /// For each variable.
    pub styles: Vec<Style>,
    pub tree: Option<TreeShape>,
    pub graph: Option<GraphShape>,
    pub gadget: Option<Gadget>,
    pub outline: Option<Outline>,
    pub picture: Option<Picture>,
    /// Whether the lines that bear on a collection go by what it holds, and not by a pattern.
    pub has_history: bool,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub role: Part,
    pub sharing: Sharing,
}

#[derive(Clone, Copy)]
pub enum Part {
    Size(Aim),
    Value {
        pattern: Pattern,
        window: Window,
        /// Whether all its sequences use one palette, as the rows of a grid should.
        keeps_palette: bool,
    },
    /// One of the ends of `l<=r`, in ranges of this shape.
    RangeEnd(RangeShape),
}

/// Where a size lies, between the least and the most that the case allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Least,
    Tiny,
    /// From two to four.
    Several,
    AnyScale,
    Uniform,
    /// About the square root, as the vertices of a dense graph are of its edges.
    Root,
    /// Half of the case's size, as the vertices of a grid are of its edges.
    Half,
    Special,
    NearMost,
    Most,
    /// That of the size before it, or now and then one off.
    Same,
    MostFirst,
    MostLast,
}

/// How the values that a condition adds up share what it allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    /// None takes more than an even share.
    Even,
    /// They take an even share on average.
    Spread,
    /// The first take all that they like.
    Greedy,
}

impl Blueprint {
    pub fn draw(format: &Format, recipe: &Recipe, choices: &mut Choices<'_>) -> Self {
        let theme = recipe.family.theme;
        let sizes: Vec<_> = format
            .variable_ids()
            .filter(|&id| format[id].is_size() && Some(id) != format.test_count())
            .collect();
        // One that can get to the case's size is made to.
        let reach = |id: &VariableId| format[*id].span.high.min(recipe.size as Int);
        let furthest = sizes.iter().map(reach).max();
        let able: Vec<_> = sizes
            .iter()
            .copied()
            .filter(|id| {
                Some(reach(id)) == furthest || matches!(theme, Theme::Lopsided | Theme::Bounds)
            })
            .collect();
        let favourite = (!able.is_empty()).then(|| choices.pick(&able));
        let range_shape = match (theme, choices.below(10)) {
            (Theme::Ranges(shape), _) => Some(shape),
            (Theme::Mixed | Theme::Tree(_), index) => {
                [RangeShape::Points, RangeShape::Whole, RangeShape::Nested, RangeShape::Touching]
                    .get(index)
                    .copied()
            }
            _ => None,
        };
        let mut planner = Planner { format, recipe, favourite, range_shape, choices, shared: None };
        let styles = format.variable_ids().map(|id| planner.style(id)).collect();
        let (tree, graph) = match theme {
            Theme::Tree(shape) => (Some(shape), Some(GraphShape::Tree(shape))),
            Theme::Graph(shape) => (None, Some(shape)),
            _ => (None, None),
        };
        let gadget = if let Theme::Gadget(gadget) = theme { Some(gadget) } else { None };
        let outline = if let Theme::Outline(outline) = theme { Some(outline) } else { None };
        let picture = if let Theme::Picture(picture) = theme { Some(picture) } else { None };
        let has_history = !format.collections.is_empty()
            && match theme {
                Theme::History(_) => true,
                Theme::Bounds | Theme::Values(Pattern::Highest | Pattern::Lowest) => false,
                _ => !choices.one_in(5),
            };
        Self { styles, tree, graph, gadget, outline, picture, has_history }
    }
}

struct Planner<'a, 'c> {
    format: &'a Format,
    recipe: &'a Recipe,
    favourite: Option<VariableId>,
    range_shape: Option<RangeShape>,
    choices: &'a mut Choices<'c>,
    /// The window of the last quantity. Those that share one often have equal values.
    shared: Option<Window>,
}

impl Planner<'_, '_> {
    fn style(&mut self, id: VariableId) -> Style {
        let format = self.format;
        let is_range_end = format[id].partner.is_some()
            || format.variables.iter().any(|other| other.partner == Some(id));
        let role = match self.range_shape {
            _ if format[id].is_size() => Part::Size(self.aim(id)),
            Some(shape) if is_range_end => Part::RangeEnd(shape),
            _ => {
                let pattern = self.pattern(id);
                Part::Value {
                    pattern,
                    window: self.window(id, pattern),
                    keeps_palette: !self.choices.one_in(3),
                }
            }
        };
        let sharing = match role {
            Part::Size(Aim::MostFirst | Aim::MostLast) => Sharing::Greedy,
            Part::Size(_) => Sharing::Even,
            _ => self.choices.pick(&[
                Sharing::Even,
                Sharing::Spread,
                Sharing::Spread,
                Sharing::Greedy,
            ]),
        };
        Style { role, sharing }
    }

    fn aim(&mut self, id: VariableId) -> Aim {
        use Aim::*;
        let format = self.format;
        let theme = self.recipe.family.theme;
        let counts_tests = Some(id) == format.test_count();
        let counts_vertices = || {
            let mut graphs = format.scopes.iter().filter_map(|scope| scope.graph());
            let may_be_dense = |rules: GraphRules| !(rules.tree || rules.forest || rules.cactus);
            graphs
                .any(|graph| may_be_dense(graph.rules) && graph.vertices.variables().contains(&id))
        };
        // The favourite's rows share a total, so it gets to its limit only if they are few.
        let divides_favourite = self.favourite.is_some_and(|favourite| {
            let mut scopes = format.outwards(format[favourite].site);
            !format[favourite].watched.is_empty()
                && scopes.any(|site| format[site.scope].count.variables().contains(&id))
        });
        let aims: &[Aim] = match theme {
            Theme::Hack(_) | Theme::Gadget(_) if counts_tests && self.favourite.is_some() => {
                &[Least]
            }
            Theme::Gadget(_) if counts_vertices() => &[Half],
            Theme::Hack(_) | Theme::Gadget(_) if !divides_favourite => &[Most],
            Theme::Bounds if Some(id) != self.favourite => &[Least, Most],
            Theme::Tests(TestShape::One) if counts_tests => &[Least],
            Theme::Tests(TestShape::Most) if counts_tests => &[Most],
            Theme::Tests(_) if counts_tests => &[Several],
            Theme::Tests(TestShape::Most) => &[Least, Tiny, Tiny],
            Theme::Tests(TestShape::BigThenSmall) => &[MostFirst],
            Theme::Tests(TestShape::SmallThenBig) => &[MostLast],
            _ if counts_tests && self.favourite.is_none() => &[Most],
            _ if counts_tests => &[Least, Least, Several],
            _ if divides_favourite => &[Least, Least, Several, AnyScale],
            Theme::Values(Pattern::Highest) | Theme::History(_) => &[Most],
            Theme::Values(Pattern::Related) => &[Same],
            Theme::Graph(GraphShape::Dense) if counts_vertices() => &[Root],
            Theme::Graph(GraphShape::Dense) => &[Most],
            _ if Some(id) == self.favourite => &[Most],
            Theme::Lopsided => &[Least, Tiny],
            Theme::Graph(GraphShape::Sparse) if counts_vertices() => &[Most, Most, NearMost],
            // Fewer vertices would leave no room for the edges.
            _ if counts_vertices() && self.recipe.size > 20 => {
                &[Most, Most, Uniform, Uniform, Root]
            }
            Theme::Mixed | Theme::Graph(_) => {
                &[Most, Most, NearMost, Uniform, Uniform, AnyScale, Root, Special, Tiny]
            }
            _ => &[Most, Most, Most, Most, NearMost, Uniform, Uniform, AnyScale],
        };
        self.choices.pick(aims)
    }

    fn pattern(&mut self, id: VariableId) -> Pattern {
        /// Larger cases are few, so none of them may lack its family's feature.
        const LARGEST_BLEND: usize = 200;
        let format = self.format;
        let is_end = |id| format.points_into(id).is_some() && format[id].site.scope == ROOT;
        let is_sequence = format[id].site.scope != ROOT && format[id].spelling.is_number();
        match self.recipe.family.theme {
            Theme::Hack(hack)
                if is_sequence && (format.is_quantity(id) || !hack.needs_quantities()) =>
            {
                Pattern::Against(hack)
            }
            // The first vertex that is named is taken for the start, and the next for the goal.
            Theme::Gadget(_)
                if is_end(id) && format.variable_ids().find(|&id| is_end(id)) == Some(id) =>
            {
                Pattern::Lowest
            }
            Theme::Gadget(_) if is_end(id) => Pattern::Highest,
            Theme::Hack(_)
                if format.variables.iter().any(|it| it.high.expr.variables().contains(&id)) =>
            {
                Pattern::Highest
            }
            Theme::Hack(_) | Theme::Gadget(_) => Pattern::Uniform,
            // Each kind of query has bounds of its own to reach.
            Theme::Values(Pattern::Highest | Pattern::Lowest)
                if format[id].spelling == Spelling::Selector =>
            {
                Pattern::Consecutive
            }
            Theme::Bounds => self.choices.pick(&[Pattern::Lowest, Pattern::Highest]),
            Theme::Values(
                pattern
                @ (Pattern::Uniform | Pattern::Highest | Pattern::Lowest | Pattern::Related),
            ) => pattern,
            Theme::Values(pattern)
                if self.recipe.size > LARGEST_BLEND || !self.choices.one_in(5) =>
            {
                pattern
            }
            _ => Pattern::draw(self.choices),
        }
    }

    fn window(&mut self, id: VariableId, pattern: Pattern) -> Window {
        let variable = &self.format[id];
        let recipe = self.recipe;
        let choices = &mut *self.choices;
        let is_extreme = variable.spelling == Spelling::Selector && pattern == Pattern::Consecutive
            || matches!(
                pattern,
                Pattern::Highest
                    | Pattern::Lowest
                    | Pattern::Ends
                    | Pattern::Special
                    | Pattern::Growing
                    | Pattern::Cycles
            );
        if recipe.family.needs_room()
            || (matches!(recipe.family.theme, Theme::Outline(_))
                && recipe.magnitude() == Magnitude::Any)
        {
            return Window::WHOLE;
        } else if !self.format.is_quantity(id) {
            // Letters, words and indices cost a brute force nothing, however high they are.
            let is_narrow =
                !is_extreme && choices.one_in(if variable.spelling.is_number() { 6 } else { 2 });
            let anywhere = variable.span.random(choices);
            let centre = choices.pick(&[variable.span.low, variable.span.low, anywhere]);
            let is_narrow = is_narrow && (variable.span.len() > 4 || choices.one_in(4));
            return if is_narrow {
                Window::around(centre, choices.pick(&[1, 1, 2, 3]))
            } else {
                Window::WHOLE
            };
        }
        let window = match (recipe.landmark, self.shared) {
            (Some(landmark), _) if variable.span.contains(landmark.into()) && choices.coin() => {
                Window::around(landmark.into(), choices.pick(&[0, 1, 1, 2]))
            }
            _ if recipe.magnitude() == Magnitude::Any
                && (is_extreme
                    || pattern == Pattern::Echo
                    || recipe.family.theme == Theme::Values(Pattern::Uniform)) =>
            {
                Window::WHOLE
            }
            (_, Some(shared)) if choices.coin() => shared,
            _ => Window::draw(recipe.magnitude(), variable.span, recipe.size, choices),
        };
        *self.shared.insert(window)
    }
}
