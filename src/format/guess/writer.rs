//! Writing a structure down as a format: its lines, runs and tests.

use super::column::{Column, Group};
use super::lines::Lines;
use super::names::{Names, Role};
use super::shape::{Length, Row, Shape, by_tag};
use super::structure::{Count, Field, Step, Structure};
use super::template::{Piece, Template};

/// A single number of an earlier line, which later ones may be bounded by.
pub struct Scalar {
    pub field: Field,
    pub name: String,
    /// In each instance.
    pub values: Vec<i64>,
    pub is_count: bool,
    /// Where its lower limit is in the template.
    pub low_piece: usize,
}

pub struct Writer<'a, 't> {
    pub lines: &'a Lines<'t>,
    pub structure: &'a Structure,
    /// The fields that are known to count something.
    pub sizes: Vec<Field>,
    /// The step at hand.
    pub step: usize,
    pub out: Template,
    pub names: Names,
    pub scalars: Vec<Scalar>,
    /// Conditions for the end of the block.
    pub conditions: Vec<String>,
    /// What has no explanation, as the ends of sentences.
    pub unexplained: Vec<String>,
}

/// Where a column stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    /// In a single line, as this field.
    Single(Field),
    /// In each line of a run.
    InRun {
        is_first: bool,
        is_tagged: bool,
    },
    InArray,
}

impl<'a, 't> Writer<'a, 't> {
    /// That a number is a size shows only in later lines, so a first draft finds the sizes.
    pub fn write(lines: &'a Lines<'t>, structure: &'a Structure) -> Self {
        let draft = Self::draft(lines, structure, structure.used_fields().collect());
        let sizes: Vec<_> = draft
            .scalars
            .iter()
            .filter(|scalar| scalar.is_count)
            .map(|scalar| scalar.field)
            .collect();
        if sizes.iter().all(|size| draft.sizes.contains(size)) {
            draft
        } else {
            Self::draft(lines, structure, sizes)
        }
    }

    fn draft(lines: &'a Lines<'t>, structure: &'a Structure, sizes: Vec<Field>) -> Self {
        let (out, names, scalars, conditions, unexplained) = Default::default();
        let mut writer =
            Self { lines, structure, sizes, step: 0, out, names, scalars, conditions, unexplained };
        for step in 0..structure.steps.len() {
            writer.step = step;
            writer.out.text(if step == 0 { "" } else { "; " });
            if let Some(tests) = structure.tests.filter(|_| step == 1) {
                let count = writer.count(tests);
                writer.out.text(format!("{count}*("));
            }
            writer.statement();
        }
        for condition in std::mem::take(&mut writer.conditions) {
            writer.out.property(format!(" where {condition}"), "");
        }
        writer.out.text(if structure.tests.is_some() { ")" } else { "" });
        writer
    }

    pub fn scalar(&self, field: Field) -> Option<&Scalar> {
        self.scalars.iter().find(|scalar| scalar.field == field)
    }

    /// `count` as an expression. Its field is a size from now on.
    pub fn count(&mut self, count: Count) -> String {
        self.make_size(count.field);
        let name = self.scalar(count.field).map_or("", |scalar| &scalar.name);
        match count {
            Count { factor: 1, offset: 0, .. } => name.to_owned(),
            Count { factor: 1, offset, .. } => format!("{name}{offset:+}"),
            Count { factor, .. } => format!("{factor}*{name}"),
        }
    }

    /// Statements often forbid sizes below 3, so a size goes lower only where an example does.
    /// That does not hold for tests, or for the queries and edges that follow another size.
    pub fn make_size(&mut self, field: Field) {
        let (structure, is_first) = (
            self.structure,
            !self.scalars.iter().any(|scalar| {
                scalar.is_count && (self.structure.tests.is_none() || scalar.field.step > 0)
            }),
        );
        let counts_lines =
            matches!(structure.steps[self.step], Step::Run(count) if count.field == field);
        let counts_tests = structure.tests.is_some_and(|tests| tests.field == field);
        let Some(scalar) =
            self.scalars.iter_mut().find(|scalar| scalar.field == field && !scalar.is_count)
        else {
            return;
        };
        scalar.is_count = true;
        let usual = if counts_tests || (counts_lines && !is_first) { 1 } else { 3 };
        let least = scalar.values.iter().copied().min().unwrap_or(0);
        // Sizes that vary and stop just short of 1 do so for a reason.
        let is_deliberate = least <= 3
            && !counts_tests
            && scalar.values.len() > 5
            && scalar.values.iter().any(|&size| size != least);
        let least = if is_deliberate { least } else { least.min(usual) };
        if let [Piece::Limit(low), _, Piece::Limit(high), ..] =
            &mut self.out.pieces[scalar.low_piece..]
        {
            (low.value, low.is_size, high.is_size) = (least, true, true);
        }
    }

    fn statement(&mut self) {
        let (step, shape) = (self.structure.steps[self.step], &self.structure.shapes[self.step]);
        let rows = self.structure.rows(self.step, self.lines, usize::MAX);
        if step == Step::Single {
            return self.line(&rows, shape, None);
        } else if self.graph(&rows, shape) {
            return;
        }
        match step {
            Step::Run(count) => match self.count(count) {
                text if count.offset == 0 => self.out.text(text),
                text => self.out.text(format!("({text})")),
            },
            Step::Constant(len) => self.out.text(len.to_string()),
            _ => {
                let step = self.step;
                let lengths =
                    self.structure.instances.iter().map(move |instance| instance[step].len());
                self.out.text("(");
                self.hidden_length("|the list|", lengths);
                self.out.text(")");
                self.unexplained.push(format!("how many lines there are from {} on", self.place()));
            }
        }
        self.out.text("*(");
        let tags = by_tag(&rows).filter(|tags| {
            matches!(shape, Shape::Tagged(_)) || self.has_tags(&rows, shape, tags.len())
        });
        for (index, (tag, rows)) in tags.iter().flatten().enumerate() {
            let literal =
                if tag.parse::<u8>().is_ok() { (*tag).to_owned() } else { format!("\"{tag}\"") };
            self.out.text(format!("{}{literal}", if index == 0 { "" } else { " | " }));
            let shape = match shape {
                Shape::Tagged(branches) => branches[index].1.clone(),
                &Shape::Plain { fields, array } => Shape::Plain { fields: fields - 1, array },
            };
            self.out.text(if shape == (Shape::Plain { fields: 0, array: None }) {
                ""
            } else {
                " "
            });
            self.line(rows, &shape, Some(true));
        }
        if tags.is_none() {
            self.line(&rows, shape, Some(false));
        }
        self.out.text(")");
        if tags.is_none() && self.has_distinct_rows(&rows, shape) {
            self.out.property(" distinct", "");
        }
    }

    /// Whether lines that all have the same length are queries of several kinds even so.
    fn has_tags(&self, rows: &[Row<'_, '_>], shape: &Shape, tags: usize) -> bool {
        let Shape::Plain { fields: fields @ 2.., array: None } = *shape else { return false };
        let is_word = rows[0].tokens[0].parse::<u8>().is_err();
        let is_evident = rows.len() >= if fields > 2 && tags <= 3 { 2 * tags } else { 8 * tags };
        (is_word && rows.len() >= tags + 2) || (is_evident && tags <= 4)
    }

    /// Points and words are often distinct by the statement. Queries and grids are so by chance.
    fn has_distinct_rows(&self, rows: &[Row<'_, '_>], shape: &Shape) -> bool {
        let lines = Column::of(rows, |row| vec![row.tokens], true);
        let is_first_run =
            self.structure.steps[..self.step].iter().all(|&step| step == Step::Single)
                && self.scalars.iter().filter(|scalar| scalar.is_count).count()
                    <= 1 + usize::from(self.structure.tests.is_some());
        let is_grid = rows
            .iter()
            .all(|row| row.tokens.len() == 1 && row.tokens[0].len() == rows[0].tokens[0].len())
            || rows.iter().any(|row| row.tokens.iter().any(|token| token.contains('#')));
        is_first_run
            && !is_grid
            && matches!(shape, Shape::Plain { array: None, .. })
            && lines.is_distinct()
    }

    /// `in_run` says whether the line is tagged, if it is in a run.
    pub fn line(&mut self, rows: &[Row<'_, 't>], shape: &Shape, in_run: Option<bool>) {
        let Shape::Plain { fields, array } = *shape else { return };
        let mut names = Vec::new();
        while names.len() < fields {
            let (index, step) = (names.len(), self.step);
            let column =
                |index: usize| Column::of(rows, |row| vec![row.tokens[index]], in_run.is_some());
            let position = in_run.map_or(Position::Single(Field { step, index }), |is_tagged| {
                Position::InRun { is_first: index == 0, is_tagged }
            });
            self.out.text(if index == 0 { "" } else { " " });
            let is_own_count = |index| in_run.is_some() && array == Some(Length::Own(index));
            let can_pair = in_run.is_some()
                && index + 1 < fields
                && !is_own_count(index)
                && !is_own_count(index + 1);
            if is_own_count(index) {
                let name = self.names.fresh(Role::Count);
                self.out.text(format!("{name}:"));
                self.hidden_length(&name, rows.iter().map(|row| row.tokens.len() - fields));
                names.push(name);
            } else if let Some(pair) =
                can_pair.then(|| self.pair(&column(index), &column(index + 1))).flatten()
            {
                names.extend(pair);
            } else {
                names.push(self.variable(&column(index), position, None));
            }
        }
        let Some(length) = array else { return };
        self.out.text(if fields == 0 { "" } else { " " });
        let elements = Column::of(rows, |row| row.tokens[fields..].to_vec(), false);
        let mut text = Template::default();
        match length {
            Length::Counted(count)
                if in_run.is_none() && fields == 0 && self.parents(&elements, count) =>
            {
                return;
            }
            Length::Counted(count) => text.text(self.count(count)),
            Length::Own(index) => {
                self.make_size(Field { step: self.step, index });
                text.text(&names[index]);
            }
            Length::Constant(len) => text.text(len.to_string()),
            Length::Unexplained => {
                let lengths = || elements.groups.iter().map(|group| group.values.len());
                text.text(format!(
                    "{}..{}",
                    lengths().min().unwrap_or(0).min(1),
                    lengths().max().unwrap_or(0)
                ));
                self.unexplained.push(format!("how many tokens there are on {}", self.place()));
            }
        }
        self.variable(&elements, Position::InArray, Some(&text.to_string()));
    }

    /// Where the step at hand starts in the first example.
    fn place(&self) -> String {
        format!("line {}", self.structure.instances[0][self.step].start + 1)
    }
}

impl<T> Column<T> {
    /// What `values` takes from each row. The rows of an instance are one group if they `join`.
    pub fn of<'a, 't>(
        rows: &[Row<'a, 't>],
        values: impl Fn(&Row<'a, 't>) -> Vec<T>,
        join: bool,
    ) -> Self {
        let groups = rows.chunk_by(|a, b| join && a.instance == b.instance);
        let group = |rows: &[Row<'a, 't>]| Group {
            instance: rows[0].instance,
            values: rows.iter().flat_map(&values).collect(),
        };
        Self { groups: groups.map(group).collect() }
    }
}
