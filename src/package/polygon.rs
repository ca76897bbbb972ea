//! Polygon's `problem.xml`.

use anyhow::{Context, ensure};
use roxmltree::{Document, Node};

use super::expectation::{ANY, Expectation, FAILING};
use super::{Content, GeneratorCall, Package, ProgramFile, Submission, Test, TimeLimit, seconds};
use crate::basics::conventions::{NamedFiles, Rules};

pub fn read(package: &mut Package) -> anyhow::Result<()> {
    let file = package.root.join("problem.xml");
    let text = package.text("problem.xml")?.unwrap_or_default();
    Document::parse(&text)
        .map_err(anyhow::Error::from)
        .and_then(|document| fill(package, document.root_element()))
        .with_context(|| file.display().to_string())
}

fn named<'a, 'x>(node: Node<'a, 'x>, name: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.descendants().filter(move |node| node.has_tag_name(name))
}

fn fill(package: &mut Package, problem: Node<'_, '_>) -> anyhow::Result<()> {
    let root = package.root.clone();
    let program = |node: Node<'_, '_>| {
        Some(ProgramFile::at(root.join(named(node, "source").next()?.attribute("path")?)))
    };
    let programs = |name| named(problem, name).filter_map(program);
    (package.checker, package.interactor) =
        (programs("checker").next(), programs("interactor").next());
    package.validators = programs("validator").collect();
    package.setting.header_folders.push(root.join("files"));

    let judging = named(problem, "judging").next().context("it has no <judging>")?;
    ensure!(
        judging.attribute("run-count").is_none_or(|runs| runs == "1"),
        "a problem that runs a solution twice is not supported"
    );
    let [input, output] = ["input-file", "output-file"].map(|name| {
        judging
            .attribute(name)
            .filter(|name| !name.is_empty() && !name.starts_with("std") && !name.contains('/'))
            .map(str::to_owned)
    });
    package.files = input.as_ref().or(output.as_ref()).is_some().then_some(NamedFiles {
        input,
        output,
        or_streams: true,
    });
    let sets = || named(judging, "testset");
    let set = sets()
        .find(|set| set.attribute("name") == Some("tests"))
        .or(sets().next())
        .context("it has no <testset>")?;
    for other in sets().filter(|other| *other != set && named(*other, "test").next().is_some()) {
        package.skipped.push(format!(
            "the testset `{}`: only one is run",
            other.attribute("name").unwrap_or_default()
        ));
    }
    let field = |name| {
        named(set, name)
            .next()
            .and_then(|node| node.text())
            .map(str::trim)
            .with_context(|| format!("it has no <{name}>"))
    };
    let milliseconds =
        field("time-limit")?.parse().ok().and_then(|time: f64| seconds(time / 1000.0));
    package.time =
        TimeLimit::Stated(milliseconds.context("<time-limit> is no number of milliseconds")?);
    package.memory = Some(field("memory-limit")?.parse().context("<memory-limit>")?);

    let executables: Vec<_> = programs("executable").collect();
    for (number, test) in (1..).zip(named(set, "test")) {
        let file = |pattern| {
            Some(root.join(numbered(field(pattern).ok()?, number))).filter(|file| file.is_file())
        };
        let command = match test.attribute("cmd") {
            Some(line) if !test.has_attribute("from-file") => command(line, &executables),
            _ => None,
        };
        // testlib takes its seed from all the arguments, so one more gives another input.
        let reseeded = command.clone().map(|command| GeneratorCall {
            arguments: [command.arguments, vec!["{seed}".to_owned()]].concat(),
            ..command
        });
        package.generators.extend(reseeded);
        let Some(input) =
            file("input-path-pattern").map(Content::File).or(command.map(Content::Generated))
        else {
            package.skipped.push(format!(
                "test {number}: its file is missing, and no single command makes it"
            ));
            continue;
        };
        let flags = [("--testset", set.attribute("name")), ("--group", test.attribute("group"))];
        let arguments: Vec<_> = flags
            .into_iter()
            .filter_map(|(flag, value)| Some([flag, value?]))
            .flatten()
            .map(str::to_owned)
            .collect();
        let rules = Rules {
            validator_arguments: vec![arguments; package.validators.len()],
            ..Rules::default()
        };
        package.tests.push(Test {
            name: format!("{number:02}"),
            input,
            answer: file("answer-path-pattern").map(Content::File),
            rules,
        });
    }

    for solution in named(problem, "solution") {
        let (Some(program), tag) =
            (program(solution), solution.attribute("tag").unwrap_or_default())
        else {
            continue;
        };
        let (permitted, required) = match tag {
            "main" | "accepted" => ("AC", ANY),
            "wrong-answer" | "presentation-error" => ("AC WA", "WA"),
            "time-limit-exceeded" => ("AC TLE", "TLE"),
            "memory-limit-exceeded" => ("AC RTE", "RTE"),
            "time-limit-exceeded-or-accepted" => ("AC TLE", ANY),
            "time-limit-exceeded-or-memory-limit-exceeded" => ("AC TLE MLE", "TLE MLE"),
            "rejected" => (ANY, FAILING),
            _ => {
                package
                    .skipped
                    .push(format!("{}: its tag is `{tag}`", package.relative_name(&program.path)));
                continue;
            }
        };
        let place = if tag == "main" { 0 } else { package.submissions.len() };
        package.submissions.insert(
            place,
            Submission { program, expectation: Expectation::new(tag, permitted, required) },
        );
    }
    Ok(())
}

/// A pattern such as `tests/%02d.a`, with `number` in it.
fn numbered(pattern: &str, number: usize) -> String {
    let parts =
        pattern.split_once('%').and_then(|(before, rest)| Some((before, rest.split_once('d')?)));
    parts.map_or(pattern.to_owned(), |(before, (width, after))| {
        format!("{before}{number:0width$}{after}", width = width.parse().unwrap_or(0).min(9))
    })
}

fn command(line: &str, executables: &[ProgramFile]) -> Option<GeneratorCall> {
    let mut words = line.split_whitespace().map(str::to_owned);
    let name = words.next()?;
    let program = executables
        .iter()
        .find(|program| program.path.file_stem().is_some_and(|stem| *stem == *name))?;
    Some(GeneratorCall { program: program.clone(), arguments: words.collect() })
}
