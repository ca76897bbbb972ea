//! Reading a package's tests, and making those that it only describes.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::Arc;

use super::{Gap, Gaps, build_all};
use crate::basics::conventions::NamedFiles;
use crate::basics::source::Source;
use crate::basics::stop::Stop;
use crate::basics::text::{decode, tidied};
use crate::basics::trouble::Trouble;
use crate::custom::package::{self, Content, Package, ProgramFile};
use crate::custom::{Custom, Panel, Protocol, TestData, Text};
use crate::engine::pool::in_parallel;
use crate::process::{Program, Purpose, machine};

pub struct Test {
    pub name: String,
    pub input: Text,
    /// The index of the first test with the same input, answer and rules for the output. Groups
    /// often share tests by links, and each is run once.
    pub twin: usize,
}

impl Test {
    /// Those of `tests` that are no twins of earlier ones.
    pub fn originals(tests: &[Self]) -> impl Iterator<Item = &Self> {
        (0..).zip(tests).filter(|(index, test)| test.twin == *index).map(|(_, test)| test)
    }
}

/// BAPCtools' generators may write their input to a file instead of printing it.
pub fn as_generator(mut program: Program) -> Program {
    program.named_files =
        Some(NamedFiles { input: None, output: Some("testcase.in".to_owned()), or_streams: true });
    program
}

/// The tests that can be had. Those that lack their answers get them now if it `fills_answers`.
pub fn load_tests(
    package: &Package,
    custom: &Custom,
    fills_answers: bool,
    gaps: &mut Gaps,
    stop: &Stop,
) -> anyhow::Result<Vec<Test>> {
    let mut files: Vec<&ProgramFile> = Vec::new();
    for test in &package.tests {
        if let Content::Generated(command) = &test.input
            && !files.contains(&&command.program)
        {
            files.push(&command.program);
        }
    }
    let programs = build_all(package, &files, Purpose::Jury, stop)?
        .into_iter()
        .map(|program| program.map(as_generator));
    let generators: Vec<_> = files.iter().copied().zip(programs).collect();
    let content = |content: &Content| match content {
        // Polygon packs its tests for Windows, and its own validators refuse that elsewhere.
        Content::File(file) if package.protocol == Protocol::Testlib => {
            Source::File(file.clone()).bytes().map(|text| tidied(&text))
        }
        Content::File(file) => Source::File(file.clone()).bytes(),
        Content::Text(text) => Ok(text.clone().into_bytes()),
        Content::Generated(command) => {
            match generators.iter().find(|(file, _)| **file == command.program) {
                Some((_, Ok(program))) => {
                    let arguments: Vec<OsString> =
                        command.arguments.iter().map(OsString::from).collect();
                    Ok(custom.output_of_generator(program, &arguments, &|| stop.is_requested())?)
                }
                Some((file, Err(error))) => Err(Gap::of_build(package, file, error).into()),
                None => Err(anyhow::anyhow!("it has no generator")),
            }
        }
    };
    let load = |jury: &mut Panel<'_>, test: &package::Test| {
        let (mut input, mut answer) =
            (Text::new(&content(&test.input)?), test.answer.as_ref().map(content).transpose()?);
        answer = answer.map(|answer| decode(&answer));
        if answer.is_none() && fills_answers {
            input.test = Some(Arc::new(TestData { answer: None, rules: test.rules.clone() }));
            answer = Some(jury.certain_answer(&input, &|| stop.is_requested())?);
        }
        input.test = Some(Arc::new(TestData { answer, rules: test.rules.clone() }));
        anyhow::Ok(input)
    };
    let identity = |test: &package::Test| {
        let real = |content: &Content| {
            if let Content::File(file) = content {
                format!("{:?}", file.canonicalize())
            } else {
                format!("{content:?}")
            }
        };
        (real(&test.input), test.answer.as_ref().map(real), test.rules.checker_arguments.clone())
    };
    let mut firsts = HashMap::new();
    let twins: Vec<usize> = package
        .tests
        .iter()
        .enumerate()
        .map(|(index, test)| *firsts.entry(identity(test)).or_insert(index))
        .collect();
    let originals: Vec<_> = package
        .tests
        .iter()
        .zip(&twins)
        .enumerate()
        .map(|(index, (test, &twin))| (twin == index).then_some(test))
        .collect();
    let loaded = in_parallel(
        machine::cores(),
        &originals,
        || Panel::new(custom),
        |jury, test| {
            if stop.is_requested() {
                Err(Trouble::Cancelled)
            } else {
                Ok(test.map(|test| load(jury, test).map_err(Gap::of_test)))
            }
        },
    )?;

    let (mut tests, mut places) = (Vec::new(), HashMap::new());
    for (test, &twin) in package.tests.iter().zip(&twins) {
        match &loaded[twin] {
            Some(Ok(input)) => {
                let (mut input, twin) = (input.clone(), *places.entry(twin).or_insert(tests.len()));
                input.test = input.test.map(|data| match data.rules == test.rules {
                    true => data,
                    false => Arc::new(TestData {
                        answer: data.answer.clone(),
                        rules: test.rules.clone(),
                    }),
                });
                tests.push(Test { name: test.name.clone(), input, twin });
            }
            Some(Err(gap)) => gaps.add(Gap { cause: format!("test {}: {gap}", test.name), ..*gap }),
            None => {}
        }
    }
    Ok(tests)
}
