//! What is tested, and on which problem.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use super::beside::Beside;
use super::{JuryArgs, OwnProblem, SubjectArgs, as_argument, own_name, switch, typed};
use crate::basics::shell::shell_line;
use crate::builtin::BuiltIn;
use crate::custom::package::Package;
use crate::process::Code;

#[derive(clap::Args)]
pub struct TargetArgs {
    /// Your solution; or a package, floors or bojanje, with the solution after it
    #[arg(value_name = "PROBLEM", value_hint = clap::ValueHint::FilePath)]
    first: Option<PathBuf>,

    /// A source file or an executable, if a problem comes first
    #[arg(group = "subject", value_hint = clap::ValueHint::FilePath)]
    solution: Option<PathBuf>,

    /// A command to test instead; arguments that name files are made absolute
    #[arg(last = true, group = "subject")]
    command: Vec<OsString>,

    #[command(flatten)]
    jury: JuryArgs,

    #[command(flatten)]
    flags: SubjectArgs,

    /// Test a planted bug instead; `paintfuzz mutants --list` names them
    #[arg(long, value_name = "NAME", group = "subject")]
    mutant: Option<String>,
}

pub struct Target {
    pub problems: Problems,
    pub solution: Option<Code>,
    pub mutant: Option<String>,
    pub flags: SubjectArgs,
}

pub enum Problems {
    One(BuiltIn),
    /// None was named, so the built-in solvers of each are tested.
    AllBuiltIn,
    Custom(Box<OwnProblem>),
}

/// What the first argument names.
enum First {
    BuiltIn(BuiltIn),
    Package(PathBuf),
    Solution(PathBuf),
}

impl TargetArgs {
    pub fn names_a_problem(&self) -> bool {
        let is_problem = |word: &PathBuf| {
            word.to_string_lossy().parse::<BuiltIn>().is_ok() || Package::is_at(word)
        };
        self.first.as_ref().is_some_and(is_problem)
    }

    /// Tests the solution that `other` names, if it names one, on this problem.
    pub fn take_subject_of(&mut self, other: Self) {
        if other.first.is_some() || !other.command.is_empty() || other.mutant.is_some() {
            let slot = if self.names_a_problem() { &mut self.solution } else { &mut self.first };
            *slot = other.first;
            (self.command, self.mutant) = (other.command, other.mutant);
        }
    }

    /// The flags that change the cases' verdicts, as they would be typed again.
    pub fn flag_words(&self) -> Vec<OsString> {
        [self.jury.words(), self.flags.words()].concat()
    }

    fn first(&self) -> anyhow::Result<Option<First>> {
        let Some(first) = self.first.clone() else { return Ok(None) };
        let is_alone = self.solution.is_none() && self.command.is_empty() && self.mutant.is_none();
        let named = |word: &Path| word.to_string_lossy().parse::<BuiltIn>();
        Ok(Some(match (named(&first), self.jury.words().first()) {
            (Ok(problem), None) => First::BuiltIn(problem),
            (Ok(_), Some(_)) if is_alone && first.is_file() => First::Solution(first),
            (Ok(problem), Some(flag)) => {
                bail!("{} has a jury of its own, so it takes no {}", problem.name(), flag.display())
            }
            (Err(_), _) if Package::is_at(&first) && self.mutant.is_none() => First::Package(first),
            (Err(_), flag) if is_alone && (flag.is_some() || first.exists()) => {
                First::Solution(first)
            }
            (Err(unknown), _) => match self.solution.as_deref() {
                Some(second) if named(second).is_ok() || Package::is_at(second) => {
                    bail!("the problem comes first: {}", shell_line([second, &first]))
                }
                Some(second) if first.is_file() && second.is_file() => bail!(
                    "name one solution; to compare it with another, write: {}",
                    shell_line([&first, Path::new("--ref"), second])
                ),
                _ => {
                    let stem = first.file_stem().unwrap_or_default().to_string_lossy();
                    match Beside::of(&first).program(&[&stem]).filter(|_| is_alone) {
                        Some(meant) => bail!(
                            "there is no file {}; did you mean {}?",
                            first.display(),
                            meant.display()
                        ),
                        None if is_alone && first.extension().is_some() => {
                            bail!("there is no file {}", first.display())
                        }
                        None => bail!(unknown),
                    }
                }
            },
        }))
    }

    /// `has_input` says that the command has an input, which is all that a user's problem needs.
    pub fn resolve(self, has_input: bool) -> anyhow::Result<Target> {
        let first = self.first()?;
        let Self { solution, command, mutant, mut jury, flags, .. } = self;
        let command = (!command.is_empty()).then_some(Code::Command(command));
        let mut solution = solution.map(Code::File).or(command);
        let problems = match first {
            Some(First::BuiltIn(problem)) => Problems::One(problem),
            Some(First::Package(path)) => {
                ensure!(
                    jury.words().iter().step_by(2).all(|flag| flag == "--format"),
                    "a package has a jury of its own; of its flags, it takes only --format"
                );
                solution.as_ref().map_or_else(|| flags.ensure_no_build_flags(), |_| Ok(()))?;
                let package = Package::open(&path)?;
                if let Some(Code::File(file)) = &mut solution {
                    *file = package.locate(file.clone());
                }
                Problems::Custom(Box::new(OwnProblem { package: Some(package), ..jury.load()? }))
            }
            Some(First::Solution(file)) => {
                // Flags that describe a whole problem are taken at their word.
                if !(jury.names_inputs() || (has_input && jury.is_given())) {
                    jury.take_from_beside(&file);
                }
                solution = Some(Code::File(file));
                Problems::Custom(Box::new(jury.load()?))
            }
            None if jury.is_given() || (has_input && solution.is_some()) => {
                ensure!(
                    solution.is_some(),
                    "name the solution first, or give its command after `--`"
                );
                Problems::Custom(Box::new(jury.load()?))
            }
            None => {
                ensure!(
                    solution.is_none() && mutant.is_none(),
                    "name the problem first: {}",
                    built_in_names()
                );
                Problems::AllBuiltIn
            }
        };
        let target = Target { problems, solution, mutant, flags };
        if let (None, None, Some(flag)) =
            (&target.solution, target.package(), target.flags.words().first())
        {
            bail!("{} needs a solution to apply to", flag.display());
        }
        Ok(target)
    }
}

fn built_in_names() -> String {
    BuiltIn::ALL.iter().map(|problem| problem.name()).collect::<Vec<_>>().join(" or ")
}

impl Target {
    pub fn built_in(&self) -> Vec<BuiltIn> {
        match self.problems {
            Problems::One(problem) => vec![problem],
            Problems::AllBuiltIn => BuiltIn::ALL.to_vec(),
            Problems::Custom(_) => Vec::new(),
        }
    }

    pub fn own(&self) -> Option<&OwnProblem> {
        if let Problems::Custom(problem) = &self.problems { Some(problem) } else { None }
    }

    pub fn package(&self) -> Option<&Package> {
        self.own()?.package.as_ref()
    }

    /// What is under test, for a person.
    pub fn label(&self) -> String {
        let mutant = self.mutant.as_ref().map(|name| format!("the mutant {name}"));
        self.solution
            .as_ref()
            .map(Code::name)
            .or(mutant)
            .or(self.package().map(|package| package.path.display().to_string()))
            .unwrap_or("the built-in solvers".to_owned())
    }

    /// What is likely to be a slip on the command line.
    pub fn warnings(&self) -> Vec<String> {
        let reference = self.own().and_then(|own| Code::File(own.jury.reference.clone()?).digest());
        let is_same =
            reference.is_some() && reference == self.solution.as_ref().and_then(Code::digest);
        let same = "the solution and the reference are the same program, so they will agree";
        let unused = match (&self.solution, self.own()) {
            (Some(Code::File(file)), Some(own)) if own.package.is_none() => {
                own.jury.unused_beside(file)
            }
            _ => None,
        };
        self.flags
            .warning()
            .into_iter()
            .chain(is_same.then(|| same.to_owned()))
            .chain(unused)
            .collect()
    }

    /// The user's files that a run rests on.
    pub fn files(&self) -> Vec<PathBuf> {
        let audited = self.package().filter(|_| self.solution.is_none()).into_iter();
        let audited = audited.flat_map(|package| &package.submissions);
        let codes = audited.map(|submission| Code::File(submission.program.path.clone()));
        let mut files: Vec<_> =
            codes.chain(self.solution.clone()).flat_map(|code| code.files()).collect();
        files.extend(self.own().into_iter().flat_map(|own| own.jury.files()));
        files
    }

    /// The error for a solution that has no inputs to be tested on, with commands that would do.
    pub fn lacks_inputs(&self) -> anyhow::Error {
        let beside = match &self.solution {
            Some(Code::File(file)) => Some(Beside::of(file)),
            _ => None,
        };
        let reference = self.own().and_then(|own| own.jury.reference.clone());
        let sample = beside.and_then(|beside| beside.sample());
        let [reference, sample] = [(reference, "brute.cpp"), (sample, "1.in")]
            .map(|(file, usual)| shell_line([file.unwrap_or(usual.into())]));
        let solution = self.label();
        let word = shell_line([&solution]);
        let mut text = format!(
            "{solution} needs inputs to be tested on. Give it one of these:\n  \
             paintfuzz stress {word} --ref {reference} --format 'n:1..2e5; a[n]:1..1e9'\n  \
             paintfuzz stress {word} --ref {reference} --gen gen.py\n  \
             paintfuzz stress {word} --ref {reference} --sample {sample}\n\
             Beside it, input.fmt, gen.*, brute.* and check.* need no flags.\n\
             If it solves a built-in problem, name that:"
        );
        for problem in BuiltIn::ALL {
            text += &format!("\n  paintfuzz stress {} {word}", problem.name());
        }
        anyhow::Error::msg(text)
    }

    /// The flags that change the cases' verdicts, as they would be typed again.
    pub fn flag_words(&self) -> Vec<OsString> {
        [self.own().map(|own| own.jury.words()).unwrap_or_default(), self.flags.words()].concat()
    }

    /// The command that runs `input` alone. `is_raw` keeps the file from being tidied.
    pub fn replay_command(&self, problem: &str, input: &Path, is_raw: bool) -> String {
        let flags = [switch("--raw", is_raw), switch("--no-shrink", true)].concat();
        self.command("replay", problem, flags, input)
    }

    pub fn shrink_command(&self, problem: &str, input: &Path) -> String {
        self.command("shrink", problem, Vec::new(), input)
    }

    fn command(&self, name: &str, problem: &str, flags: Vec<OsString>, input: &Path) -> String {
        let (file, command) = match &self.solution {
            Some(Code::File(file)) => (
                Some(as_argument(self.package().map_or(file, |it| it.lasting_name(file)))),
                &[][..],
            ),
            Some(Code::Command(words)) => (None, &words[..]),
            None => (None, &[][..]),
        };
        let words = [
            vec![own_name(), name.into()],
            switch(problem, self.own().is_none()),
            self.package()
                .map(|package| as_argument(&package.path))
                .into_iter()
                .chain(file)
                .collect(),
            typed("--mutant", self.mutant.as_ref()),
            self.flag_words(),
            flags,
            vec!["--input".into(), input.into()],
            switch("--", !command.is_empty()),
            command.to_vec(),
        ];
        shell_line(words.concat())
    }
}
