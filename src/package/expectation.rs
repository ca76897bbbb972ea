//! The verdicts that a submission should get.

use crate::basics::verdict::Verdict;

/// A test's verdict, or `None` if it is passed.
pub type TestVerdict = Option<Verdict>;

#[derive(Clone, Debug)]
pub struct Expectation {
    /// As the package puts it, such as `wrong_answer`.
    pub label: String,
    pub(super) demands: Vec<Demand>,
}

#[derive(Clone, Debug)]
pub struct Demand {
    /// A pattern for the tests, or their groups, that it is about. `None` is all of them.
    pub tests: Option<String>,
    /// Every test must get one of these, and some test one of those that are required.
    pub permitted: Vec<TestVerdict>,
    pub required: Vec<TestVerdict>,
}

/// The grades that words such as `AC TLE` stand for. `RTE` has every kind of crash, as it does
/// at a Kattis judge, and too much output may count as that or as a wrong answer.
pub fn grades(words: &str) -> Vec<TestVerdict> {
    use Verdict::*;
    let of_word = |word| match word {
        "AC" => vec![None],
        "WA" => vec![Some(WrongAnswer), Some(FormatError), Some(OutputLimit)],
        "TLE" => vec![Some(TimeLimit)],
        "MLE" => vec![Some(MemoryLimit)],
        "RTE" | "RE" => vec![Some(RuntimeError), Some(MemoryLimit), Some(OutputLimit)],
        _ => Vec::new(),
    };
    words.split(' ').flat_map(of_word).collect()
}

pub const ANY: &str = "AC WA TLE RTE";
pub const FAILING: &str = "WA TLE RTE";

impl Demand {
    pub fn new(permitted: &str, required: &str) -> Self {
        Self { tests: None, permitted: grades(permitted), required: grades(required) }
    }

    fn is_about(&self, test: &str) -> bool {
        self.tests.as_ref().is_none_or(|pattern| matches_or_is_under(pattern, test))
    }
}

/// Whether `path`, or a folder above it, matches the glob `pattern`.
pub fn matches_or_is_under(pattern: &str, path: &str) -> bool {
    let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
    ends.into_iter().any(|end| fast_glob::glob_match(pattern, &path[..end]))
}

impl Expectation {
    pub fn new(label: &str, permitted: &str, required: &str) -> Self {
        Self { label: label.to_owned(), demands: vec![Demand::new(permitted, required)] }
    }

    pub fn accepted() -> Self {
        Self::new("accepted", "AC", ANY)
    }

    pub fn is_accepted(&self) -> bool {
        self.demands.iter().any(|demand| demand.tests.is_none() && demand.permitted == [None])
    }

    pub fn must_fail(&self) -> bool {
        self.demands.iter().any(|demand| !demand.required.contains(&None))
    }

    pub fn forbids_time_outs(&self) -> bool {
        let slow = Some(Verdict::TimeLimit);
        self.demands
            .iter()
            .any(|demand| demand.tests.is_none() && !demand.permitted.contains(&slow))
    }

    /// The patterns of its demands that are about none of the `tests`.
    pub fn groups_without(&self, tests: &[&str]) -> Vec<&str> {
        let idle = self.demands.iter().filter(|it| !tests.iter().any(|test| it.is_about(test)));
        idle.filter_map(|demand| demand.tests.as_deref()).collect()
    }

    /// Whether a time-out is forbidden, or is all that is required. A judge would stop there too.
    pub fn is_settled_by_time_out(&self) -> bool {
        let slow = Some(Verdict::TimeLimit);
        let settles = |demand: &Demand| {
            demand.tests.is_none()
                && (demand.required.contains(&slow) || !demand.permitted.contains(&slow))
        };
        self.demands.iter().all(settles)
    }

    /// The first of the named `results` that is not permitted.
    pub fn first_breach(&self, results: &[(&str, TestVerdict)]) -> Option<usize> {
        results.iter().position(|(test, grade)| {
            self.demands
                .iter()
                .any(|demand| demand.is_about(test) && !demand.permitted.contains(grade))
        })
    }

    /// The first that fails in a way that is required, or else the first that fails.
    pub fn first_telling(&self, results: &[(&str, TestVerdict)]) -> Option<usize> {
        let is_required =
            |grade: &TestVerdict| self.demands.iter().all(|demand| demand.required.contains(grade));
        let first = |is_it: &dyn Fn(&TestVerdict) -> bool| {
            results.iter().position(|(_, grade)| grade.is_some() && is_it(grade))
        };
        first(&is_required).or(first(&|_| true))
    }

    pub fn is_met_by(&self, results: &[(&str, TestVerdict)]) -> bool {
        let has_required = |demand: &Demand| {
            let mut own = results.iter().filter(|(test, _)| demand.is_about(test)).peekable();
            own.peek().is_none() || own.any(|(_, grade)| demand.required.contains(grade))
        };
        self.first_breach(results).is_none() && self.demands.iter().all(has_required)
    }
}
