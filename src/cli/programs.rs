//! Building the solutions and the jury, side by side.

use std::path::PathBuf;
use std::{panic, thread};

use anyhow::{anyhow, ensure};

use super::args::{OwnProblem, SubjectArgs};
use super::console;
use crate::basics::conventions::NamedFiles;
use crate::basics::stop::Stop;
use crate::custom::package::Package;
use crate::custom::{
    Checker, Custom, Generator, Interactor, Reference, USUAL_LIMITS, Validator, landmarks,
};
use crate::problem::Problem;
use crate::process::{Code, ProcessError, Program, Purpose, Sanitized, Toolchain};

/// A program under test.
pub struct Solution {
    pub program: Program,
    pub sanitized: Option<Sanitized>,
}

/// What is to be built.
pub struct Order<'a> {
    pub solutions: &'a [Code],
    pub flags: &'a SubjectArgs,
    pub problem: Option<&'a OwnProblem>,
    /// If the solutions are for a package, they are built as its own submissions are.
    pub package: Option<&'a Package>,
    /// Whether the problem's generator is needed.
    pub generating: bool,
    /// Whether failures will be explained, which takes builds under the sanitizers.
    pub diagnoses: bool,
}

pub fn build(order: Order<'_>, stop: &Stop) -> anyhow::Result<(Vec<Solution>, Option<Custom>)> {
    let Order { solutions, flags, problem, package, generating, diagnoses } = order;
    let toolchain = flags.toolchain(solutions.iter().all(Code::is_source))?;
    ensure!(
        !flags.sanitize || solutions.iter().all(|code| code.sanitizable_source().is_some()),
        "--sanitize needs a C or C++ source file"
    );
    let member = |file: &Option<PathBuf>| file.clone().map(Code::File);
    let members = problem.map_or([const { None }; 5], |OwnProblem { jury, .. }| {
        let generator = member(&jury.generator).filter(|_| generating);
        [
            generator,
            member(&jury.validator),
            member(&jury.reference),
            member(&jury.checker),
            member(&jury.interactor),
        ]
    });
    let files = solutions
        .iter()
        .chain(members.iter().flatten())
        .filter(|code| matches!(code, Code::File(_)));
    if let names @ [_, ..] = &files.map(Code::name).collect::<Vec<_>>()[..] {
        console::note(format!("preparing {}", names.join(", ")));
    }

    let lenient_files = flags.named_files().map(|files| NamedFiles { or_streams: true, ..files });
    let sanitized: Vec<_> = solutions
        .iter()
        .map(|code| {
            diagnoses.then(|| Sanitized::start(code, &toolchain, flags.named_files())).flatten()
        })
        .collect();
    let sanitized_reference = (members[2].as_ref().filter(|_| diagnoses)).and_then(|code| {
        Sanitized::start(code, &for_jury(code, &toolchain), lenient_files.clone())
    });
    let purpose = if flags.sanitize { Purpose::Sanitizing } else { Purpose::Solution };
    let (programs, members) = thread::scope(|scope| {
        let toolchain = &toolchain;
        let building = members.map(|code| {
            code.map(|code| {
                scope.spawn(move || code.prepare(&for_jury(&code, toolchain), Purpose::Jury, stop))
            })
        });
        let prepare = |code: &Code| match (code, package.filter(|_| !flags.changes_the_build())) {
            (Code::File(file), Some(package)) if code.is_source() => {
                package.build_guest(file, stop)
            }
            _ => code.prepare(toolchain, purpose, stop),
        };
        let programs: Result<Vec<_>, _> = solutions.iter().map(prepare).collect();
        (
            programs,
            building.map(|build| {
                Some(build?.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
            }),
        )
    });
    let solutions = programs.map_err(with_advice)?.into_iter().zip(sanitized).map(
        |(mut program, sanitized)| {
            program.named_files = flags.named_files();
            Solution { program, sanitized }
        },
    );
    let solutions: Vec<_> = solutions.collect();
    let Some(OwnProblem { jury, format, samples, .. }) = problem else {
        return Ok((solutions, None));
    };

    let [generator, validator, reference, checker, interactor] = members.map(Option::transpose);
    let (limits, arguments) = (flags.limits(USUAL_LIMITS), jury.generator_arguments()?);
    let mut custom = Custom::new(limits, format.clone());
    custom.samples =
        samples.iter().map(|sample| custom.read(&mut &sample[..])).collect::<Result<_, _>>()?;
    custom.generator = generator?.map(|program| Generator::new(program, arguments));
    custom.validator = validator?.map(Validator::new);
    custom.reference = reference?.map(|mut program| {
        program.named_files = lenient_files;
        Reference::new(program, sanitized_reference, jury.reference_time(limits.time))
    });
    if jury.sets_reference_time() {
        custom.be_patient();
    }
    let protocol = jury.protocol();
    custom.checker = checker?.map(|program| Checker::new(program, protocol));
    custom.interactor = interactor?.map(|program| Interactor { program, protocol });
    custom.rules.comparer = jury.comparer();
    custom.landmarks = landmarks(
        &solutions.iter().flat_map(|solution| solution.program.source()).collect::<String>(),
    );
    Ok((solutions, Some(custom)))
}

/// The solution's compiler and flags are its own, but for where C and C++ find their headers.
fn for_jury(member: &Code, solutions: &Toolchain) -> Toolchain {
    const PATH_FLAGS: [&str; 3] = ["-I", "-isystem", "-iquote"];
    let mut flags = Vec::new();
    let mut words = solutions.flags.iter().filter(|_| member.sanitizable_source().is_some());
    while let Some(word) = words.find(|word| PATH_FLAGS.iter().any(|flag| word.starts_with(flag))) {
        let path = PATH_FLAGS.contains(&word.as_str()).then(|| words.next()).flatten();
        flags.extend([word].into_iter().chain(path).cloned());
    }
    Toolchain { flags, ..Toolchain::default() }
}

fn with_advice(error: ProcessError) -> anyhow::Error {
    match error {
        ProcessError::MissingTool { .. } => anyhow!("{error}; --compiler names another"),
        ProcessError::UnknownLanguage(_) => {
            anyhow!("{error}; for another language, give its command after `--`")
        }
        other => other.into(),
    }
}
