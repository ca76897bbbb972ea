//! What is tested, and on which problem.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use super::{JuryArgs, OwnProblem, SubjectArgs, as_argument, switch, typed};
use crate::basics::shell::shell_line;
use crate::builtin::BuiltIn;
use crate::custom::package::Package;
use crate::process::Code;

#[derive(clap::Args)]
pub struct TargetArgs {
    /// Your solution; or a package, floors or bojanje, with the solution after it
    #[arg(value_name = "PROBLEM", value_hint = clap::ValueHint::FilePath)]
    first: Option<PathBuf>,

    /// A source file or an executable. Without one, the built-in solvers are tested
    #[arg(group = "subject", value_hint = clap::ValueHint::FilePath)]
    solution: Option<PathBuf>,

    /// A command to test instead; arguments that name files are made absolute
    #[arg(last = true, group = "subject")]
    command: Vec<OsString>,

    /// Test a planted bug instead; `paintfuzz mutants --list` names them
    #[arg(long, value_name = "NAME", group = "subject")]
    mutant: Option<String>,

    #[command(flatten)]
    jury: JuryArgs,

    #[command(flatten)]
    flags: SubjectArgs,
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

impl TargetArgs {
    /// The first argument is a built-in problem's name, or else the solution. `has_input` says
    /// that the command has an input, which is all that a user's problem needs.
    pub fn resolve(self, has_input: bool) -> anyhow::Result<Target> {
        let Self { first, solution, command, mutant, jury, flags } = self;
        let command = (!command.is_empty()).then_some(Code::Command(command));
        let mut solution = solution.map(Code::File).or(command);
        let named = first.as_ref().map(|first| first.to_string_lossy().parse::<BuiltIn>());
        jury.ensure_comparable()?;
        let is_only_program = solution.is_none() && mutant.is_none();
        let problems = match (named, first) {
            (Some(Ok(problem)), _) if !jury.is_given() => Problems::One(problem),
            (Some(Ok(problem)), Some(first)) if !(is_only_program && first.is_file()) => {
                bail!(
                    "{} has a jury of its own, so it takes no {}",
                    problem.name(),
                    jury.words()[0].display()
                )
            }
            (Some(Err(_)), Some(first)) if Package::is_at(&first) && mutant.is_none() => {
                let mut problem = jury.load()?;
                let has_programs =
                    problem.jury.words().iter().step_by(2).any(|flag| flag != "--format");
                ensure!(
                    !has_programs,
                    "a package has a jury of its own; of its flags, it takes only --format"
                );
                problem.package = Some(Package::open(&first)?);
                return Ok(Target {
                    problems: Problems::Custom(Box::new(problem)),
                    solution,
                    mutant,
                    flags,
                });
            }
            (Some(Err(unknown)), Some(first))
                if !is_only_program || !(jury.is_given() || first.exists()) =>
            {
                bail!(unknown)
            }
            (_, Some(first)) => {
                solution = Some(Code::File(first));
                Problems::Custom(Box::new(jury.load()?))
            }
            (_, None) if jury.is_given() || (has_input && solution.is_some()) => {
                Problems::Custom(Box::new(jury.load()?))
            }
            (_, None) => Problems::AllBuiltIn,
        };
        match &problems {
            Problems::AllBuiltIn => {
                ensure!(is_only_program, "name the problem first: {}", built_in_names())
            }
            Problems::Custom(_) => ensure!(
                solution.is_some(),
                "name the solution first, or give its command after `--`"
            ),
            Problems::One(_) => {}
        }
        if let (None, Some(flag)) = (&solution, flags.words().first()) {
            bail!("{} needs a solution to apply to", flag.display());
        }
        Ok(Target { problems, solution, mutant, flags })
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

    /// The error for a solution that has no inputs to be tested on.
    pub fn lacks_inputs(&self) -> anyhow::Error {
        let solution = self.label();
        anyhow::anyhow!(
            "{solution} needs inputs to be tested on. Give it a format, a generator or a --sample, or name a built-in problem ({}):\n  \
             paintfuzz stress {solution} --ref brute.cpp --format 'n:1..2e5; a[n]:1..1e9'\n  \
             paintfuzz stress {solution} --ref brute.cpp --gen gen.py\n  paintfuzz stress floors {solution}",
            built_in_names()
        )
    }

    /// The flags that change the cases' verdicts, as they would be typed again.
    pub fn flag_words(&self) -> Vec<OsString> {
        [self.own().map(|own| own.jury.words()).unwrap_or_default(), self.flags.words()].concat()
    }

    /// The command that runs `input` alone. `is_raw` keeps the file from being tidied.
    pub fn replay_command(&self, problem: &str, input: &Path, is_raw: bool) -> String {
        let (file, command) = match &self.solution {
            Some(Code::File(file)) => (Some(as_argument(file)), &[][..]),
            Some(Code::Command(words)) => (None, &words[..]),
            None => (None, &[][..]),
        };
        let words = [
            vec![std::env::args_os().next().unwrap_or_else(|| "paintfuzz".into()), "replay".into()],
            switch(problem, self.own().is_none()),
            self.package()
                .map(|package| as_argument(&package.path))
                .into_iter()
                .chain(file)
                .collect(),
            typed("--mutant", self.mutant.as_ref()),
            self.flag_words(),
            switch("--raw", is_raw),
            vec!["--no-shrink".into(), "--input".into(), input.into()],
            switch("--", !command.is_empty()),
            command.to_vec(),
        ];
        shell_line(words.concat())
    }
}
