//! The flags that describe a user's own problem.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::ValueHint::FilePath;

use super::{FormatArgs, as_argument, switch, typed, values};
use crate::basics::digest::sha256;
use crate::basics::text::tidied;
use crate::custom::package::Package;
use crate::custom::{Comparer, Protocol, Tolerance};
use crate::format::{Generable, Guess, Rigour};
use crate::process::Code;
use crate::store::source::Source;

#[derive(clap::Args)]
#[command(next_help_heading = "Your own problem")]
pub struct JuryArgs {
    /// A program that prints a right answer, such as a brute force
    #[arg(long = "ref", visible_alias = "brute", value_name = "PROGRAM", value_hint = FilePath)]
    pub reference: Option<PathBuf>,

    #[command(flatten)]
    format: FormatArgs,

    /// A program that prints an input
    #[arg(long = "gen", value_name = "PROGRAM", value_hint = FilePath)]
    pub generator: Option<PathBuf>,

    /// The generator's arguments, such as "50 {seed}" [default: {seed}]
    #[arg(long, value_name = "ARGS", requires = "generator", allow_hyphen_values = true)]
    gen_args: Option<String>,

    /// A valid input, to run and to guess the format from; may repeat
    #[arg(long = "sample", value_name = "FILE", value_hint = FilePath)]
    pub samples: Vec<Source>,

    /// Called with INPUT OUTPUT ANSWER; exits with 0 if right, 1 for WA, 2 for PE
    #[arg(long, value_name = "PROGRAM", value_hint = FilePath)]
    #[arg(conflicts_with_all = ["eps", "ignore_case", "unordered"])]
    pub checker: Option<PathBuf>,

    /// Reads an input; exits with 0 or 42 if it is valid
    #[arg(long, value_name = "PROGRAM", value_hint = FilePath)]
    pub validator: Option<PathBuf>,

    /// Talks to the solution, as testlib's do: called with INPUT OUTPUT ANSWER
    #[arg(long, value_name = "PROGRAM", value_hint = FilePath)]
    pub interactor: Option<PathBuf>,

    /// The checker and the interactor are Kattis's: INPUT ANSWER FEEDBACK_DIR; exit 42 or 43
    #[arg(long)]
    kattis: bool,

    /// Accept numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = values::tolerance)]
    eps: Option<f64>,

    /// Accept upper case for lower, and lower for upper
    #[arg(long)]
    ignore_case: bool,

    /// Accept the lines of the output in any order
    #[arg(long)]
    unordered: bool,

    /// Skip a comparison if the reference takes longer [default: twice the time limit]
    #[arg(long, value_name = "TIME", value_parser = values::duration, requires = "reference")]
    ref_time_limit: Option<Duration>,
}

/// The flags, with what they name read in.
pub struct OwnProblem {
    pub jury: JuryArgs,
    pub format: Option<Generable>,
    /// The text of each sample.
    pub samples: Vec<Vec<u8>>,
    /// If there is one, it has the jury, and the flags have no program.
    pub package: Option<Package>,
}

impl OwnProblem {
    /// Changes with whatever decides which inputs are valid and which answers are right.
    pub fn digest(&self) -> String {
        let JuryArgs { reference, generator, checker, validator, .. } = &self.jury;
        let digests = [reference, generator, checker, validator]
            .map(|file| Code::File(file.clone()?).digest());
        let format = self.format.as_ref().map_or("", |format| format.source());
        let interactor = self.jury.interactor.clone().and_then(|file| Code::File(file).digest());
        let package = self.package.as_ref().and_then(|package| package.path.canonicalize().ok());
        let others: String =
            interactor.into_iter().chain(package.map(|path| path.display().to_string())).collect();
        let samples: String = self.samples.iter().map(|sample| sha256(sample)).collect();
        sha256(
            format!(
                "{digests:?} {:?}{format}{samples}{others}",
                self.jury.generator_arguments().ok()
            )
            .as_bytes(),
        )
    }

    pub fn has_inputs(&self) -> bool {
        self.jury.generator.is_some()
            || self.format.is_some()
            || !self.samples.is_empty()
            || self.package.is_some()
    }
}

impl JuryArgs {
    pub fn load(self) -> anyhow::Result<OwnProblem> {
        let format = self.format.load()?.map(|format| self.format.generable(format)).transpose()?;
        let sample = |file: &Source| {
            let text = tidied(file.bytes()?);
            Guess::text_of(&text).with_context(|| file.to_string())?;
            let fits = format.as_ref().map(|format| format.read(&text, Rigour::Lenient));
            fits.transpose().with_context(|| file.to_string()).map(|_| text)
        };
        let samples = self.samples.iter().map(sample).collect::<anyhow::Result<_>>()?;
        Ok(OwnProblem { jury: self, format, samples, package: None })
    }

    /// A way of comparing with nothing to compare with is a slip.
    pub fn ensure_comparable(&self) -> anyhow::Result<()> {
        let is_idle = self.reference.is_none() && self.comparer() != Comparer::default();
        anyhow::ensure!(!is_idle, "--eps, --ignore-case and --unordered need --ref");
        Ok(())
    }

    pub fn sets_reference_time(&self) -> bool {
        self.ref_time_limit.is_some()
    }

    pub fn is_given(&self) -> bool {
        !self.words().is_empty()
    }

    pub fn comparer(&self) -> Comparer {
        Comparer {
            tolerance: self.eps.map(Tolerance::either),
            minds_spaces: false,
            ignores_case: self.ignore_case,
            unordered: self.unordered,
        }
    }

    pub fn protocol(&self) -> Protocol {
        if self.kattis { Protocol::Kattis } else { Protocol::Testlib }
    }

    pub fn generator_arguments(&self) -> anyhow::Result<Vec<String>> {
        shlex::split(self.gen_args.as_deref().unwrap_or("{seed}"))
            .context("--gen-args has an unclosed quote")
    }

    /// Even beside a tiny limit for the solution, an interpreter needs time to start.
    pub fn reference_time(&self, solutions: Duration) -> Duration {
        self.ref_time_limit.unwrap_or((2 * solutions).max(Duration::from_secs(1)))
    }

    /// These flags, as they would be typed again.
    pub fn words(&self) -> Vec<OsString> {
        let program = |flag, file: &Option<PathBuf>| typed(flag, file.as_deref().map(as_argument));
        let words = [
            program("--ref", &self.reference),
            self.format.words(),
            program("--gen", &self.generator),
            typed("--gen-args", self.gen_args.as_ref()),
            self.samples
                .iter()
                .flat_map(|sample| typed("--sample", Some(sample.as_argument())))
                .collect(),
            program("--checker", &self.checker),
            program("--validator", &self.validator),
            program("--interactor", &self.interactor),
            switch("--kattis", self.kattis),
            typed("--eps", self.eps.map(|eps| format!("{eps:e}"))),
            switch("--ignore-case", self.ignore_case),
            switch("--unordered", self.unordered),
            typed("--ref-time-limit", self.ref_time_limit.map(values::duration_text)),
        ];
        words.concat()
    }
}
