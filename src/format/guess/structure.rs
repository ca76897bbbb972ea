//! Cutting the examples into single lines and counted runs, by the cheapest explanation.
//!
//! The search follows the cheapest way first, and only a few ways to each line. It looks
//! at only a sample of the lines of a run, so its time does not grow with the text.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::lines::{Examples, integer};
use super::shape::{Cost, ExampleLine, Explainer, Length, LineShape, MAX_FIELDS, REUSE};

/// Real inputs have up to half a dozen parts.
const MAX_STEPS: usize = 12;
const MAX_STEPS_OF_A_TEST: usize = 7;

/// How many ways to each line are kept, and how many are followed in all. More finds an
/// explanation that starts dear, and takes longer on tiny examples, where anything fits.
const BEAM: usize = 6;
const MAX_EXPANSIONS: usize = 400;

/// How many instances and rows the search looks at.
const SAMPLED_INSTANCES: usize = 40;
const SAMPLED_ROWS: usize = 12;

const STEP: Cost = 20;

/// A token of one of the single lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Field {
    pub step: usize,
    pub index: usize,
}

/// `factor * field + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    pub field: Field,
    pub factor: i64,
    pub offset: i64,
}

/// The usual counts, with their costs.
const FORMS: [(i64, i64, Cost); 4] = [(1, 0, 0), (1, -1, 8), (1, 1, 20), (2, 0, 22)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Single,
    Run(Counter),
    Constant(usize),
    /// All the lines that are left.
    Rest,
}

/// An example, or one of its tests: the lines of each step. Tests share their example's header.
pub type Instance = Vec<Range<usize>>;

/// One way to cut up the examples.
#[derive(Clone, Default)]
pub struct Structure {
    pub steps: Vec<Section>,
    pub shapes: Vec<LineShape>,
    /// Set if the first line is a header, and this counts the repetitions of the other steps.
    pub tests: Option<Counter>,
    pub instances: Vec<Instance>,
    pub cost: Cost,
}
impl Field {
    pub fn value(self, lines: &Examples<'_>, instance: &Instance) -> Option<i64> {
        integer(lines.line(instance[self.step].start).get(self.index)?)
    }
}

impl Counter {
    pub fn value(self, lines: &Examples<'_>, instance: &Instance) -> Option<usize> {
        let value = self
            .field
            .value(lines, instance)?
            .checked_mul(self.factor)?
            .checked_add(self.offset)?;
        value.try_into().ok()
    }
}

impl Section {
    /// Its lines, if it starts at `start` and they are all before `end`.
    fn lines(
        self,
        lines: &Examples<'_>,
        instance: &Instance,
        start: usize,
        example: usize,
    ) -> Option<Range<usize>> {
        let example = &lines.examples[example];
        let (len, end) = match self {
            Self::Single => (1, example.padded_end),
            Self::Run(count) => (count.value(lines, instance)?, example.lines.end),
            Self::Constant(len) => (len, example.lines.end),
            Self::Rest => (example.lines.end.saturating_sub(start), example.lines.end),
        };
        (len == 0 || len <= end.saturating_sub(start)).then(|| start..start + len)
    }
}

/// The ways to cut up all the examples, the cheapest first. The last is a plain list, unless they are closed.
pub fn structures(lines: &Examples<'_>) -> Vec<Structure> {
    let start =
        Structure { instances: vec![Vec::new(); lines.examples.len()], ..Structure::default() };
    let mut waiting = BTreeMap::from([(0, vec![start.clone()])]);
    let mut found = Vec::<Structure>::new();
    let mut visits = FxHashMap::<usize, usize>::default();
    let mut expansions = 0;
    while let Some((cost, ways)) = waiting.pop_first()
        && found.iter().all(|complete| complete.cost > cost)
    {
        for way in ways {
            let visits = visits.entry(way.ends().sum()).or_default();
            if *visits == BEAM || expansions == MAX_EXPANSIONS {
                continue;
            }
            (*visits, expansions) = (*visits + 1, expansions + 1);
            for longer in way.next_steps(lines).into_iter().filter_map(|step| way.then(step, lines))
            {
                found.extend(longer.as_tests(lines));
                if longer.ends().zip(&lines.examples).all(|(end, example)| end >= example.lines.end)
                {
                    found.extend((!lines.is_closed()).then_some(longer));
                } else if longer.steps.len() < MAX_STEPS {
                    waiting.entry(longer.cost).or_default().push(longer);
                }
            }
        }
    }
    found.sort_by_key(|structure| structure.cost);
    found.truncate(BEAM);
    if !lines.is_closed() {
        found.extend(
            start.then(Section::Rest, lines).map(|list| Structure { cost: Cost::MAX, ..list }),
        );
    }
    found
}

impl Structure {
    /// Where each example goes on, while there is one instance for each.
    fn ends(&self) -> impl Iterator<Item = usize> {
        self.instances.iter().map(|instance| instance.last().map_or(0, |lines| lines.end))
    }

    fn starts<'a>(&'a self, lines: &'a Examples<'_>) -> impl Iterator<Item = usize> {
        self.ends().zip(&lines.examples).map(|(end, example)| end.max(example.lines.start))
    }

    fn next_steps(&self, lines: &Examples<'_>) -> Vec<Section> {
        // `2*n` lines pass as two runs of `n`, which keep more properties.
        let counts = self.counts(lines, None).into_iter().filter(|(count, _)| count.factor == 1);
        let runs = counts.map(|(count, _)| Section::Run(count));
        let mut left = self
            .starts(lines)
            .zip(&lines.examples)
            .map(|(start, example)| example.lines.end.saturating_sub(start));
        let constant = left.next().filter(|&first| first > 2 && left.all(|other| other == first));
        [Section::Single]
            .into_iter()
            .chain(runs)
            .chain([constant.map_or(Section::Rest, Section::Constant)])
            .collect()
    }

    /// Every count that the earlier single lines offer to the step after them, which is `step`.
    /// One that counts nothing yet is likelier, and so is an earlier one.
    pub fn counts(&self, lines: &Examples<'_>, step: Option<Section>) -> Vec<(Counter, Cost)> {
        let singles =
            self.shapes.iter().enumerate().filter(|&(step, _)| self.steps[step] == Section::Single);
        let fields = singles.flat_map(|(step, shape)| {
            let fields =
                if let LineShape::Plain { fields, .. } = shape.body() { *fields } else { 0 };
            (0..fields).map(move |index| Field { step, index })
        });
        let sampled = || self.instances.iter().take(SAMPLED_INSTANCES);
        let fields = fields
            .filter(|field| sampled().all(|instance| field.value(lines, instance) >= Some(0)));
        let used: Vec<_> =
            self.used_fields().chain(step.and_then(count_of).map(|count| count.field)).collect();
        let counts =
            fields.take(2 * MAX_FIELDS).zip(0..).flat_map(|(field, rank): (Field, Cost)| {
                let reuse = if used.contains(&field) { REUSE } else { 0 };
                FORMS.map(|(factor, offset, cost)| {
                    (Counter { field, factor, offset }, cost + reuse + rank.min(3))
                })
            });
        counts.collect()
    }

    /// Those that count tests, runs or arrays.
    pub fn used_fields(&self) -> impl Iterator<Item = Field> {
        let of_arrays =
            self.shapes.iter().enumerate().filter_map(|(step, shape)| match *shape.body() {
                LineShape::Plain { array: Some(Length::Counted(count)), .. } => Some(count.field),
                LineShape::Plain { array: Some(Length::Own(index)), .. } => {
                    Some(Field { step, index })
                }
                _ => None,
            });
        let counts = self
            .steps
            .iter()
            .take(self.shapes.len())
            .copied()
            .filter_map(count_of)
            .chain(self.tests);
        counts.map(|count| count.field).chain(of_arrays)
    }

    fn then(&self, step: Section, lines: &Examples<'_>) -> Option<Self> {
        let mut longer = self.clone();
        for ((example, start), instance) in
            self.starts(lines).enumerate().zip(&mut longer.instances)
        {
            instance.push(step.lines(lines, instance, start, example)?);
        }
        longer.steps.push(step);
        longer.explain_next(lines, SAMPLED_ROWS).map(|()| longer)
    }

    /// The lines of `step`. `most` of each instance, from both ends of a run, are a sample.
    pub fn rows<'a, 't>(
        &self,
        step: usize,
        lines: &'a Examples<'t>,
        most: usize,
    ) -> Vec<ExampleLine<'a, 't>> {
        let instances = self
            .instances
            .iter()
            .enumerate()
            .take(most.saturating_mul(SAMPLED_INSTANCES) / SAMPLED_ROWS);
        let rows = instances.flat_map(|(instance, steps)| {
            let Range { start, end } = steps[step];
            let cut = end.min(start.saturating_add(most / 2));
            (start..cut).chain(end.saturating_sub(most / 2).max(cut)..end).map(move |line| {
                ExampleLine { instance, index: line - start, tokens: lines.line(line) }
            })
        });
        rows.collect()
    }

    /// Finds the shape of the first step that has none. A run must have lines somewhere.
    pub fn explain_next(&mut self, lines: &Examples<'_>, most_rows: usize) -> Option<()> {
        let index = self.shapes.len();
        let step = self.steps[self.shapes.len()];
        let rows = Some(self.rows(index, lines, most_rows)).filter(|rows| !rows.is_empty())?;
        let counts = self.counts(lines, Some(step));
        let context = Explainer {
            lines,
            instances: &self.instances,
            counts: &counts,
            is_run: step != Section::Single,
            own_count: count_of(step),
        };
        let (shape, cost) = context.explain(&rows);
        let own = match step {
            Section::Single => 0,
            Section::Run(count) => {
                let cost =
                    self.counts(lines, None).into_iter().find(|(known, _)| *known == count)?.1;
                // After `3 3`, lines that point into the first number are counted by the second.
                let is_pointing = count.field.index > 0
                    && self.points_into(Field { index: 0, ..count.field }, &rows, lines);
                // A number on a line of its own is likelier to count what follows it.
                let is_passed_over = count.field.step + 1 < index
                    && self.steps[index - 1] == Section::Single
                    && self.shapes[index - 1] == LineShape::Plain { fields: 1, array: None };
                let cost = cost + 6 * Cost::from(is_passed_over);
                // Lines come before columns, so an early field is likelier here than for a length.
                cost + count.field.index.min(1) as Cost + 5
                    - 4 * Cost::from(
                        is_pointing && matches!(shape, LineShape::Plain { array: None, .. }),
                    )
            }
            Section::Constant(len) => 55 + 5 * len.min(10) as Cost,
            // Anything is a list of lines, so that explains the less the longer it is.
            Section::Rest => 90 + 5 * rows.len().min(30) as Cost,
        };
        self.cost += STEP + own + cost;
        self.shapes.push(shape);
        Some(())
    }

    fn points_into(
        &self,
        field: Field,
        rows: &[ExampleLine<'_, '_>],
        lines: &Examples<'_>,
    ) -> bool {
        rows.iter().all(|row| {
            let most = field.value(lines, &self.instances[row.instance]);
            row.tokens.len() > 1
                && row.tokens[..2]
                    .iter()
                    .all(|token| integer(token).is_some_and(|end| Some(end) <= most))
        })
    }

    /// These steps as a header and one test, if the header counts tests that fill each example.
    fn as_tests(&self, lines: &Examples<'_>) -> Option<Self> {
        let [Section::Single, first, ..] = self.steps[..] else { return None };
        let is_test = (3 - usize::from(lines.is_closed())..=MAX_STEPS_OF_A_TEST)
            .contains(&self.steps.len())
            && first == Section::Single
            && self.steps.iter().all(|step| matches!(step, Section::Single | Section::Run(_)));
        if !is_test {
            return None;
        }
        let LineShape::Plain { fields, array: None } = self.shapes[0] else { return None };
        let counts = (0..fields).map(|index| Counter {
            field: Field { step: 0, index },
            factor: 1,
            offset: 0,
        });
        counts.rev().find_map(|tests| {
            let instances =
                (0..lines.examples.len()).map(|example| self.tests_of(example, tests, lines));
            let instances = instances.collect::<Option<Vec<_>>>()?.concat();
            if lines.is_closed() && instances.len() == lines.examples.len() {
                return None;
            }
            let mut repeated = Self {
                steps: self.steps.clone(),
                tests: Some(tests),
                instances,
                ..Self::default()
            };
            self.steps.iter().try_for_each(|_| repeated.explain_next(lines, SAMPLED_ROWS))?;
            if !lines.is_closed() && repeated.is_blocks(lines) {
                return None;
            }
            // A lone 1 at the top is a number of tests more often than not.
            let cost = match (lines.is_closed(), self.steps.len()) {
                (false, _) if fields == 1 => repeated.cost.saturating_sub(3),
                // Any lines of one width are a closed list, which explains the less the longer it is.
                (true, 2) => repeated.cost + 15 + 10 * repeated.instances.len().min(8) as Cost,
                _ => repeated.cost + 15,
            };
            Some(Self { cost, ..repeated })
        })
    }

    /// Whether these tests, of lines that are all alike, are rather one block of lines after another.
    /// They are, unless their tokens' lengths vary less when the lines take turns.
    fn is_blocks(&self, lines: &Examples<'_>) -> bool {
        let height = self.steps.len() - 1;
        let are_alike = self.steps.iter().all(|&step| step == Section::Single)
            && matches!(self.shapes[1], LineShape::Plain { array: None, .. })
            && self.shapes[2..].iter().all(|shape| *shape == self.shapes[1]);
        if !are_alike || self.instances.len() == lines.examples.len() {
            return false;
        }
        let unevenness = |group_of: fn(usize, usize, usize) -> usize| {
            let mut lengths = vec![Vec::new(); height];
            for tests in self.instances.chunk_by(|a, b| a[0] == b[0]) {
                for (place, line) in tests.iter().flat_map(|test| &test[1..]).enumerate() {
                    lengths[group_of(place, height, tests.len())]
                        .push(lines.line(line.start).iter().map(|it| it.len()).sum::<usize>());
                }
            }
            lengths
                .iter()
                .flat_map(|group| group.windows(2))
                .map(|pair| pair[0].abs_diff(pair[1]))
                .sum::<usize>()
        };
        let is_numeric = |line: &Range<usize>| {
            lines.line(line.start).iter().all(|token| integer(token).is_some())
        };
        self.instances[0].iter().all(is_numeric)
            && unevenness(|place, _, tests| place / tests)
                <= unevenness(|place, height, _| place % height)
    }

    fn tests_of(
        &self,
        example: usize,
        tests: Counter,
        lines: &Examples<'_>,
    ) -> Option<Vec<Instance>> {
        let header = &self.instances[example];
        let end = lines.examples[example].lines.end;
        let mut start = header[0].end;
        let mut instances = Vec::new();
        let count = if lines.is_closed() { None } else { Some(tests.value(lines, header)?) };
        while count.map_or(start < end, |count| instances.len() < count) {
            let mut instance = vec![header[0].clone()];
            for step in &self.steps[1..] {
                instance.push(step.lines(lines, &instance, start, example)?);
                start = instance[instance.len() - 1].end;
            }
            instances.push(instance);
        }
        (start >= end && !instances.is_empty()).then_some(instances)
    }
}

fn count_of(step: Section) -> Option<Counter> {
    if let Section::Run(count) = step { Some(count) } else { None }
}
