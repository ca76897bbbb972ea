//! `report.json`. Scripts and later releases read it, so its fields are only ever added to, and
//! each added field has a default for the reports that lack it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::basics::shard::Shard;
use crate::basics::verdict::Verdict;

pub const FORMAT: u32 = 1;

/// The seed of a run that generates nothing.
pub const NO_SEED: &str = "none";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    /// A string, since JavaScript cannot hold every 64-bit number.
    pub seed: String,
    pub cases: u64,
    /// The cases whose output was really judged.
    #[serde(default)]
    pub compared: u64,
    pub seconds: f64,
    pub interrupted: bool,
    pub shard: Shard,
    pub failures: Vec<FailureRecord>,
    #[serde(default)]
    pub jury_fault: Option<JuryRecord>,
    /// The submissions of a package that should fail, and that no input was found against.
    #[serde(default)]
    pub survivors: Vec<String>,
    /// Why a pass says less than usual. Each follows the word "but".
    #[serde(default)]
    pub caveats: Vec<String>,
    pub warnings: Vec<String>,
    /// Sentences on what the run covered.
    #[serde(default)]
    pub notes: Vec<String>,
    pub setup: Setup,
    pub problems: Vec<ProblemRun>,
}

/// What decides a run's cases and verdicts, beside its seed. The shards of a run share it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    pub version: String,
    pub problems: Vec<String>,
    /// What was under test, for a person.
    pub subject: String,
    /// The digest of the solution's file, or of its command and the files that it names.
    pub solution_sha256: Option<String>,
    /// The digest of the files that the solution includes or imports, if there are any.
    #[serde(default)]
    pub helpers_sha256: Option<String>,
    /// For a user's own problem, the digest of all that defines it.
    #[serde(default)]
    pub jury_sha256: Option<String>,
    /// The flags that change how the solution is built and judged.
    pub flags: Vec<String>,
    pub max_cases: Option<u64>,
    pub max_size: Option<usize>,
    pub stored_cases: usize,
}

/// One problem's part of a run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ProblemRun {
    pub problem: String,
    /// What one step of an answer is called. It is empty, and the limit 0, if answers have none.
    pub step: String,
    pub step_limit: usize,
    /// 0 if it is not known.
    pub size_limit: usize,
    /// These two are set only if a program was under test.
    pub microsecond_limit: Option<u64>,
    pub byte_limit: Option<u64>,
    /// How many stored inputs the whole run was to have.
    #[serde(default)]
    pub corpus_cases: u64,
    pub cases: u64,
    #[serde(default)]
    pub compared: u64,
    /// The cases that the reference could not answer.
    #[serde(default)]
    pub unanswered: u64,
    pub met_naive: u64,
    pub met_exhaustive: u64,
    pub largest_size: usize,
    /// The largest size at which an output was judged and found right.
    #[serde(default)]
    pub largest_compared: usize,
    /// The longest accepted answer.
    pub most_steps: usize,
    pub families: BTreeMap<String, FamilyRecord>,
    /// For each size, a program's longest CPU time.
    pub microseconds_by_size: Vec<Timing>,
    pub slowest: Option<Peak>,
    pub hungriest: Option<Peak>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FamilyRecord {
    pub cases_by_size: [u64; 5],
    pub most_steps: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Timing {
    pub size: usize,
    pub microseconds: u64,
}

/// The most microseconds, or bytes, that a program used, and on which case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Peak {
    pub amount: u64,
    pub case: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailureRecord {
    pub problem: String,
    pub verdict: Verdict,
    pub message: String,
    /// The shrunk input. The failure's other files are beside it.
    pub input: PathBuf,
    pub replay: String,
    /// The command that goes on shrinking it, if that was cut short.
    #[serde(default)]
    pub shrink: Option<String>,
    pub case: String,
    pub case_id: Option<String>,
    pub original_shape: Shape,
    pub shape: Shape,
    pub shrink_runs: u64,
    pub smallest: bool,
    pub shrink_cut_short: bool,
    pub marginal: bool,
    pub flaky: bool,
    pub repeats: Option<Repeats>,
    pub sanitizer: Option<Finding>,
    #[serde(default)]
    pub validity: Validity,
    #[serde(default)]
    pub original_validity: Validity,
    /// The format that the input was shrunk under, whether given or guessed.
    #[serde(default)]
    pub format: Option<String>,
    /// The shape of the shrunk input in words, if the format tells one.
    #[serde(default)]
    pub description: Option<String>,
    /// Whether the expected output is the solution's own, for the tests run apart.
    #[serde(default)]
    pub run_apart: bool,
    /// Whether the output is a dialogue with an interactor.
    #[serde(default)]
    pub interactive: bool,
    #[serde(default)]
    pub difference: Option<Difference>,
    /// What it means for a package that is audited.
    #[serde(default)]
    pub audit: Option<String>,
    /// Sentences that help to understand it.
    #[serde(default)]
    pub notes: Vec<String>,
}

/// A grid's dimensions. For a text: its lines, the most tokens in one, and its tokens and bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    pub rows: usize,
    pub columns: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tokens: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bytes: Option<usize>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Repeats {
    pub failed: u32,
    pub runs: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub what: String,
    pub file: String,
    pub line: usize,
    pub code: String,
}

/// Whether something vouches for an input: a generator, a format or a validator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Validity {
    #[default]
    Certain,
    Guessed,
}

/// The first tokens that differ. A side that is `null` has ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Difference {
    pub got: Option<Token>,
    pub expected: Option<Token>,
}

/// All three places count from 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Token {
    pub line: usize,
    pub token: usize,
    /// The byte of the line at which `text` starts.
    pub column: usize,
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JuryRecord {
    pub role: String,
    pub program: String,
    pub message: String,
    pub input: PathBuf,
}

impl ProblemRun {
    pub fn has_tested_a_program(&self) -> bool {
        self.byte_limit.is_some()
    }
}

impl Report {
    pub fn has_failed(&self) -> bool {
        !self.failures.is_empty() || !self.survivors.is_empty()
    }

    pub fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string_pretty(self).map(|json| json + "\n")
    }

    pub fn from_json(json: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
            compared: Option<u64>,
        }

        let invalid = |error| format!("it is not a stress report: {error}");
        let Header { format, compared } = serde_json::from_slice(json).map_err(invalid)?;
        if format != FORMAT {
            return Err(format!("it has format {format}; this release reads format {FORMAT}"));
        }
        let mut report: Self = serde_json::from_slice(json).map_err(invalid)?;
        // A report without this field is of a built-in problem, whose checker sees every case.
        if compared.is_none() {
            report.compared = report.cases;
            report.problems.iter_mut().for_each(|run| {
                (run.compared, run.largest_compared) = (run.cases, run.largest_size)
            });
        }
        Ok(report)
    }
}
