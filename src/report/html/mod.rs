//! `report.html`: one file that works offline. The template escapes everything it is given.

mod chart;
mod drawing;

use askama::Template;

use super::evidence::{Evidence, head, tail};
use super::figure::Window;
use super::model::{FailureRecord, ProblemRun, Report};
use super::{failure, summary};
use crate::basics::text::grouped;
use crate::engine::tally::{BAND_TOPS, BANDS};
use chart::Chart;
use drawing::Drawing;

const WINDOW: Window = Window { rows: 20, columns: 26 };

/// A merged run can have a failure for each shard, and a drawing can take half a megabyte.
const MAX_DRAWINGS: usize = 3;

/// The page for `report`, whose failures have this `evidence`, in the same order.
pub fn page(report: &Report, evidence: &[Evidence]) -> askama::Result<String> {
    let failures = report.failures.iter().zip(evidence).enumerate();
    Page {
        report,
        verdict: summary::verdict(report),
        extent: summary::extent(report),
        failures: failures
            .map(|(index, (record, evidence))| Exhibit::new(record, evidence, index < MAX_DRAWINGS))
            .collect(),
        problems: report.problems.iter().map(Coverage::new).collect(),
    }
    .render()
}

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    report: &'a Report,
    verdict: &'static str,
    extent: String,
    failures: Vec<Exhibit<'a>>,
    problems: Vec<Coverage<'a>>,
}

struct Exhibit<'a> {
    record: &'a FailureRecord,
    headline: String,
    history: Vec<String>,
    drawing: Option<Drawing>,
    texts: Vec<Excerpt>,
}

struct Excerpt {
    title: &'static str,
    text: String,
}

impl<'a> Exhibit<'a> {
    fn new(record: &'a FailureRecord, evidence: &Evidence, is_drawn: bool) -> Self {
        const LINES: usize = 40;
        const WIDTH: usize = 120;
        let mut texts = vec![
            ("Input", head(&evidence.input, LINES, WIDTH)),
            ("Output", head(&evidence.output, LINES, WIDTH)),
            ("One right answer", head(&evidence.answer, LINES, WIDTH)),
        ];
        if !evidence.stderr.is_empty() {
            texts.push(("End of standard error", tail(&evidence.stderr, LINES, WIDTH)));
        }
        let figure =
            is_drawn.then(|| evidence.figure(&record.problem, record.verdict, WINDOW)).flatten();
        let figure = figure.map(|figure| {
            let shows_nothing = figure.steps.is_empty() && figure.marks.is_empty();
            shows_nothing
                .then(|| evidence.right_figure(&record.problem, WINDOW))
                .flatten()
                .unwrap_or(figure)
        });
        Self {
            record,
            headline: failure::headline(record),
            history: failure::history(record),
            drawing: figure.map(Drawing::new),
            texts: texts
                .into_iter()
                .map(|(title, lines)| Excerpt { title, text: lines.join("\n") })
                .collect(),
        }
    }
}

struct Coverage<'a> {
    run: &'a ProblemRun,
    bands: Vec<String>,
    families: Vec<FamilyRow<'a>>,
    peaks: Vec<String>,
    chart: Option<Chart>,
}

struct FamilyRow<'a> {
    name: &'a str,
    cases: [String; BANDS],
    most_steps: usize,
}

impl<'a> Coverage<'a> {
    fn new(run: &'a ProblemRun) -> Self {
        let tops = BAND_TOPS.into_iter().chain([run.size_limit.saturating_sub(1)]);
        let bottoms = [0].into_iter().chain(BAND_TOPS);
        let ranges = bottoms.zip(tops).map(|(below, top)| format!("{}–{top}", below + 1));
        let families = run.tally.families.iter().map(|(name, family)| FamilyRow {
            name,
            cases: family
                .cases_by_size
                .map(|cases| if cases == 0 { "·".to_owned() } else { grouped(cases) }),
            most_steps: family.most_steps,
        });
        Self {
            run,
            bands: ranges.chain([run.size_limit.to_string()]).collect(),
            families: families.collect(),
            peaks: summary::peaks(run),
            chart: Chart::new(run),
        }
    }
}
