//! What is tested, on which problem, and how a command would name the two again.

mod resolve;

use std::ffi::OsString;
use std::path::PathBuf;

use super::beside::Beside;
use super::{OwnProblem, SubjectArgs, as_argument, own_name, switch, typed};
use crate::basics::shell::shell_line;
use crate::builtin::BuiltIn;
use crate::custom::package::Package;
use crate::process::Code;
use crate::report::invocation::Invocation;
pub use resolve::TargetArgs;
use strum::VariantArray;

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

impl Target {
    pub fn built_in(&self) -> Vec<BuiltIn> {
        match self.problems {
            Problems::One(problem) => vec![problem],
            Problems::AllBuiltIn => BuiltIn::VARIANTS.to_vec(),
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
        for problem in BuiltIn::VARIANTS {
            text += &format!("\n  paintfuzz stress {} {word}", problem.name());
        }
        anyhow::Error::msg(text)
    }

    /// The flags that change the cases' verdicts, as they would be typed again.
    pub fn flag_words(&self) -> Vec<OsString> {
        [self.own().map(|own| own.jury.words()).unwrap_or_default(), self.flags.words()].concat()
    }

    pub fn invocation(&self, problem: &str, raw: bool) -> Invocation {
        let (file, command) = match &self.solution {
            Some(Code::File(file)) => (
                Some(as_argument(self.package().map_or(file, |it| it.lasting_name(file)))),
                &[][..],
            ),
            Some(Code::Command(words)) => (None, &words[..]),
            None => (None, &[][..]),
        };
        let words = [
            switch(problem, self.own().is_none()),
            self.package()
                .map(|package| as_argument(&package.path))
                .into_iter()
                .chain(file)
                .collect(),
            typed("--mutant", self.mutant.as_ref()),
            self.flag_words(),
        ];
        Invocation {
            executable: own_name().into(),
            arguments: words.concat().into_iter().map(Into::into).collect(),
            raw,
            command: command.iter().cloned().map(Into::into).collect(),
        }
    }
}
