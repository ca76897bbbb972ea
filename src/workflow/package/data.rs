//! Reading a package's tests, and making those that it only describes.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;

use anyhow::Context;

use super::PackageBuilder;
use super::omissions::{Omission, Omissions};
use crate::basics::conventions::{NamedFiles, Protocol};
use crate::basics::limits::Limits;
use crate::basics::source::Source;
use crate::basics::stop::Stop;
use crate::basics::text::{decode, tidied};
use crate::basics::trouble::Trouble;
use crate::custom::{Custom, CustomJury, Text, generator_output};
use crate::engine::pool::in_parallel;
use crate::package::{Content, ProgramFile, Test};
use crate::problem::Patience;
use crate::process::{Program, Purpose, machine};

pub struct LoadedTest {
    pub name: String,
    pub input: Text,
    /// Tests that have the same input, answer and rules for the output share this. Groups often
    /// share tests by links, and each is run once.
    pub identity: usize,
}

impl LoadedTest {
    /// The first of `tests` with each identity.
    pub fn distinct(tests: &[Self]) -> Vec<&Self> {
        let mut seen = HashSet::new();
        tests.iter().filter(|test| seen.insert(test.identity)).collect()
    }
}

/// BAPCtools' generators may write their input to a file instead of printing it.
pub fn as_generator(mut program: Program) -> Program {
    program.named_files =
        Some(NamedFiles { input: None, output: Some("testcase.in".to_owned()), or_streams: true });
    program
}

/// The tests that can be had. `limits` are the solution's.
pub fn load_tests(
    builder: &PackageBuilder<'_>,
    limits: Limits,
    omissions: &mut Omissions,
    stop: &Stop,
) -> anyhow::Result<Vec<LoadedTest>> {
    let package = builder.package;
    let mut files: Vec<&ProgramFile> = Vec::new();
    for test in &package.tests {
        if let Content::Generated(call) = &test.input
            && !files.contains(&&call.program)
        {
            files.push(&call.program);
        }
    }
    let generators = builder.build_all(&files, Purpose::Jury, stop)?;
    let generators: Vec<_> = generators.into_iter().map(|it| it.map(as_generator)).collect();
    let content = |content: &Content| match content {
        // Polygon packs its tests for Windows, and its own validators refuse that elsewhere.
        Content::File(file) if package.protocol == Protocol::Testlib => {
            Ok(tidied(&Source::File(file.clone()).bytes()?))
        }
        Content::File(file) => Source::File(file.clone()).bytes(),
        Content::Text(text) => Ok(text.clone().into_bytes()),
        Content::Generated(call) => {
            let index = files.iter().position(|&file| *file == call.program);
            let program = generators[index.context("it has no generator")?].as_ref();
            let program =
                program.map_err(|error| Omission::of_build(builder, &call.program, error))?;
            let arguments: Vec<_> = call.arguments.iter().map(OsString::from).collect();
            Ok(generator_output(program, &arguments, limits, &|| stop.is_requested())?)
        }
    };
    let mut firsts = HashMap::new();
    let identities = package
        .tests
        .iter()
        .enumerate()
        .map(|(index, test)| *firsts.entry(key_of(test)).or_insert(index));
    let identities: Vec<_> = identities.collect();
    let distinct: Vec<_> =
        (0..identities.len()).filter(|&index| identities[index] == index).collect();
    let loaded = for_each_identity(
        &distinct,
        || (),
        stop,
        |(), identity| {
            let Test { input, answer, rules, .. } = &package.tests[identity];
            let input = content(input)?;
            let answer = answer.as_ref().map(content).transpose()?;
            Ok(Text::of_test(&input, answer.as_deref().map(decode), rules.clone()))
        },
    )?;

    let mut tests = Vec::new();
    for (Test { name, rules, .. }, identity) in package.tests.iter().zip(identities) {
        match &loaded[&identity] {
            Ok(input) => {
                tests.push(LoadedTest { name: name.clone(), input: input.under(rules), identity })
            }
            Err(omission) => omissions.add(omission.in_test(name)),
        }
    }
    omissions.ensure_some_left(package, tests.len())?;
    Ok(tests)
}

/// Gives the reference's answers to the `tests` that have none, and leaves out those it fails on.
pub fn fill_answers(
    tests: &mut Vec<LoadedTest>,
    custom: &Custom,
    omissions: &mut Omissions,
    stop: &Stop,
) -> anyhow::Result<()> {
    let lacking =
        LoadedTest::distinct(tests).into_iter().filter(|test| test.input.answer().is_none());
    let lacking: HashMap<_, _> = lacking.map(|test| (test.identity, test.input.clone())).collect();
    let identities: Vec<_> = lacking.keys().copied().collect();
    let answers = for_each_identity(
        &identities,
        || CustomJury::new(custom),
        stop,
        |jury, identity| {
            let answer =
                jury.answer(&lacking[&identity], Patience::Full, &|| stop.is_requested())?;
            answer.context("the main solution is too slow to give its answer")
        },
    )?;
    tests.retain_mut(|test| {
        match answers.get(&test.identity) {
            None => {}
            Some(Ok(answer)) => test.input = test.input.with_answer(answer.clone()),
            Some(Err(omission)) => {
                omissions.add(omission.in_test(&test.name));
                return false;
            }
        }
        true
    });
    Ok(())
}

/// What `work` makes of each of `identities`, on all cores.
fn for_each_identity<W, T: Send>(
    identities: &[usize],
    hire: impl Fn() -> W + Sync,
    stop: &Stop,
    work: impl Fn(&mut W, usize) -> anyhow::Result<T> + Sync,
) -> Result<HashMap<usize, Result<T, Omission>>, Trouble> {
    let results = in_parallel(machine::cores(), identities, hire, |worker, &identity| {
        if stop.is_requested() {
            return Err(Trouble::Cancelled);
        }
        Ok((identity, work(worker, identity).map_err(Omission::of_error)))
    })?;
    Ok(results.into_iter().collect())
}

/// The same for two tests only if one run stands for both.
fn key_of(test: &Test) -> (Content, Option<Content>, &[String]) {
    let real = |content: &Content| match content {
        Content::File(file) => Content::File(file.canonicalize().unwrap_or(file.clone())),
        other => other.clone(),
    };
    (real(&test.input), test.answer.as_ref().map(real), &test.rules.checker_arguments)
}
