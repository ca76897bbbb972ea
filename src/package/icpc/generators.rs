//! BAPCtools' `generators/generators.yaml`, which says how the tests are made.

use anyhow::Context;
use sha2::{Digest, Sha512};
use yaml_rust2::Yaml;

use super::data::Flags;
use super::yaml::{either, pairs, scalar};
use crate::package::{Content, GeneratorCall, Package, ProgramFile, Test};

const FILE: &str = "generators/generators.yaml";

/// BAPCtools allows as many.
const MAX_COUNT: usize = 100;

/// Its tests stand in for a group that `data/` lacks. Its commands with a seed make new ones.
pub fn read(package: &mut Package, flags: &Flags) -> anyhow::Result<()> {
    let top = package.yaml(FILE)?;
    let mut reader = GeneratorList {
        package,
        programs: &top["generators"],
        tests: Vec::new(),
        generators: Vec::new(),
        skipped: Vec::new(),
    };
    let (flags, salt) = inherit(&top, flags, "");
    for (group, node) in
        pairs(&top["data"]).filter(|(group, _)| group == "sample" || group == "secret")
    {
        reader
            .node(&group, node, &flags, &salt)
            .with_context(|| format!("{}, in {group}", reader.package.root.join(FILE).display()))?;
    }
    let GeneratorList { mut tests, generators, skipped, .. } = reader;
    package.skipped.extend(skipped);
    let group = |test: &Test| test.name.split('/').next().map(str::to_owned);
    for name in ["sample", "secret"] {
        let count =
            |tests: &[Test]| tests.iter().filter(|test| test.name.starts_with(name)).count();
        let described = count(&tests);
        let stored = count(&package.tests);
        if (1..described).contains(&stored) {
            package.skipped.push(format!(
                "{FILE}: it has {described} {name} tests, but only the {stored} in data/ are run"
            ));
        }
    }
    tests.retain(|test| package.tests.iter().all(|stored| group(stored) != group(test)));
    package.tests.extend(tests);
    package.tests.sort_by_key(group);
    package.generators = generators;
    Ok(())
}

fn inherit(node: &Yaml, flags: &Flags, salt: &str) -> (Flags, String) {
    let config = either(node, &["test_group.yaml", "testdata.yaml", "yaml"]);
    (
        flags.under(config.unwrap_or(&Yaml::Null)),
        scalar(&node["random_salt"]).unwrap_or(salt.to_owned()),
    )
}

struct GeneratorList<'a> {
    package: &'a Package,
    /// The generators that are made of several files.
    programs: &'a Yaml,
    tests: Vec<Test>,
    generators: Vec<GeneratorCall>,
    skipped: Vec<String>,
}

impl GeneratorList<'_> {
    fn node(&mut self, name: &str, node: &Yaml, flags: &Flags, salt: &str) -> anyhow::Result<()> {
        let (flags, salt) = inherit(node, flags, salt);
        let numbered = node["data"].as_vec().into_iter().flatten().flat_map(pairs).zip(1..);
        let numbered = numbered.map(|((key, child), number)| {
            (format!("{number:02}-{key}").trim_end_matches('-').to_owned(), child)
        });
        for (key, child) in pairs(&node["data"]).chain(numbered) {
            self.node(&format!("{name}/{key}"), child, &flags, &salt)?;
        }
        let copied = |end: &str| {
            Some(
                self.package
                    .root
                    .join("generators")
                    .join(format!("{}.{end}", scalar(&node["copy"])?)),
            )
        };
        let written = |end: &str| {
            scalar(&node[end])
                .map(|text| Content::Text(if text.ends_with('\n') { text } else { text + "\n" }))
        };
        let stated = |end: &str| {
            written(end).or_else(|| copied(end).filter(|file| file.is_file()).map(Content::File))
        };
        let mut inputs: Vec<_> = stated("in").into_iter().collect();
        let answer = stated("ans");
        if inputs.is_empty()
            && let Some(line) = scalar(node).or_else(|| scalar(&node["generate"]))
        {
            for (index, count) in counts(&node["count"]).into_iter().enumerate() {
                let line = line.replace("{count}", &count);
                let command =
                    self.command(&line).with_context(|| format!("`{line}` is no command"))?;
                let seed = seed(&format!(
                    "{salt}{}{}",
                    if index > 0 { format!(":{count}") } else { String::new() },
                    line.trim()
                ));
                let arguments =
                    command.arguments.iter().map(|word| word.replace("{seed}", &seed)).collect();
                inputs.push(Content::Generated(GeneratorCall { arguments, ..command.clone() }));
                self.generators.extend(line.contains("{seed").then_some(command));
            }
        }
        if flags.has_arguments && !std::mem::take(&mut inputs).is_empty() {
            self.skipped.push(format!("test {name}: it gives the submission arguments"));
        }
        let rules = flags.rules(self.package)?;
        let is_single = inputs.len() == 1;
        self.tests.extend(inputs.into_iter().zip(1..).map(|(input, number)| {
            let name = if is_single { name.to_owned() } else { format!("{name}-{number}") };
            Test { name, input, answer: answer.clone(), rules: rules.clone() }
        }));
        Ok(())
    }

    fn command(&self, line: &str) -> Option<GeneratorCall> {
        let words = shlex::split(line)?;
        let (name, arguments) = words.split_first()?;
        let file = scalar(&self.programs[name.as_str()][0]).unwrap_or(name.clone());
        let path = match file.strip_prefix('/') {
            Some(from_root) => self.package.root.join(from_root),
            None => self.package.root.join("generators").join(file),
        };
        // `{seed:7}` only makes the command, and so its seed, another one.
        let plain = |word: &String| match word
            .split_once("{seed:")
            .and_then(|(before, rest)| Some((before, rest.split_once('}')?.1)))
        {
            Some((before, after)) => format!("{before}{{seed}}{after}"),
            None => word.replace("{name}", "testcase"),
        };
        Some(GeneratorCall {
            program: ProgramFile::at(path),
            arguments: arguments.iter().map(plain).collect(),
        })
    }
}

/// The values of `{count}`: up to a number, in a list, or in a range such as `3..=7`.
fn counts(count: &Yaml) -> Vec<String> {
    let text = scalar(count).unwrap_or("1".to_owned());
    let (first, last) = text.split_once("..=").unwrap_or(("1", &text));
    match count {
        Yaml::Array(items) => items.iter().filter_map(scalar).take(MAX_COUNT).collect(),
        _ => (first.parse().unwrap_or(1_i64)..=last.parse().unwrap_or(1))
            .take(MAX_COUNT)
            .map(|count| count.to_string())
            .collect(),
    }
}

/// The low 31 bits of the command's SHA-512.
fn seed(salted_command: &str) -> String {
    let digest = Sha512::digest(salted_command);
    (digest[60..].iter().fold(0, |low, &byte| low << 8 | u32::from(byte)) & 0x7fff_ffff).to_string()
}
