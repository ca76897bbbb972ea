//! The tests in `data/`, and the flags that their groups give to validators.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use yaml_rust2::Yaml;

use super::yaml::{either, pairs, scalar, words};
use crate::basics::compare::{Comparer, Spacing, Tolerance};
use crate::basics::conventions::Rules;
use crate::package::{Content, Package, Test, entries, name_of};

/// Deeper groups than this can only come from a link that leads round in a circle.
const MAX_DEPTH: usize = 12;

/// What a group or a test has inherited.
#[derive(Clone)]
pub struct Flags {
    of_problem: Vec<String>,
    input: Yaml,
    output: Vec<String>,
    /// Whether a submission is given arguments.
    pub has_arguments: bool,
}

impl Flags {
    pub fn new(of_problem: Vec<String>) -> Self {
        Self { of_problem, input: Yaml::Null, output: Vec::new(), has_arguments: false }
    }

    /// With those that `config` sets in place of the inherited ones.
    pub fn under(&self, config: &Yaml) -> Self {
        let input = either(config, &["input_validator_args", "input_validator_flags"])
            .unwrap_or(&self.input)
            .clone();
        let output = either(config, &["output_validator_args", "output_validator_flags"]);
        let output = output.map_or(self.output.clone(), |flags| {
            words(if flags.is_hash() { &flags["flags"] } else { flags })
        });
        let has_arguments =
            either(config, &["args"]).map_or(self.has_arguments, |args| !words(args).is_empty());
        Self { of_problem: self.of_problem.clone(), input, output, has_arguments }
    }

    pub fn rules(&self, package: &Package) -> anyhow::Result<Rules> {
        let arguments = |path: &Path| {
            let is_it = |name: &String| {
                *name == name_of(path) || path.file_stem().is_some_and(|stem| *stem == **name)
            };
            match scalar(&self.input["name"]) {
                Some(name) => {
                    if is_it(&name) {
                        words(&self.input["flags"])
                    } else {
                        Vec::new()
                    }
                }
                None => words(
                    pairs(&self.input)
                        .find(|(name, _)| is_it(name))
                        .map_or(&self.input, |(_, own)| own),
                ),
            }
        };
        let checker_arguments = [&self.of_problem[..], &self.output].concat();
        let has_own = package.checker.is_some() || package.interactor.is_some();
        Ok(Rules {
            validator_arguments: package
                .validators
                .iter()
                .map(|validator| arguments(&validator.path))
                .collect(),
            comparer: if has_own {
                Comparer::default()
            } else {
                default_validator(&checker_arguments)?
            },
            checker_arguments,
        })
    }
}

fn default_validator(arguments: &[String]) -> anyhow::Result<Comparer> {
    let mut comparer = Comparer { ignores_case: true, ..Comparer::default() };
    let mut words = arguments.iter();
    while let Some(word) = words.next() {
        let mut error = || {
            words
                .next()
                .and_then(|text| text.parse::<f64>().ok())
                .with_context(|| format!("`{word}` needs a number"))
        };
        match word.as_str() {
            "case_sensitive" => comparer.ignores_case = false,
            "space_change_sensitive" => comparer.spacing = Spacing::EveryByte,
            "float_tolerance" => comparer.tolerance = Some(Tolerance::either(error()?)),
            "float_absolute_tolerance" => {
                comparer.tolerance.get_or_insert_default().absolute = error()?
            }
            "float_relative_tolerance" => {
                comparer.tolerance.get_or_insert_default().relative = error()?
            }
            _ => bail!("the default output validator has no flag `{word}`"),
        }
    }
    Ok(comparer)
}

pub fn read(package: &mut Package, flags: &Flags) -> anyhow::Result<()> {
    let flags = flags.under(&config(package, "data")?);
    ["sample", "secret"].into_iter().try_for_each(|group| read_group(package, group, &flags))
}

fn config(package: &Package, folder: &str) -> anyhow::Result<Yaml> {
    let newer = format!("{folder}/test_group.yaml");
    package.yaml(if package.root.join(&newer).exists() {
        newer
    } else {
        format!("{folder}/testdata.yaml")
    })
}

fn read_group(package: &mut Package, group: &str, flags: &Flags) -> anyhow::Result<()> {
    let folder = package.root.join("data").join(group);
    ensure!(
        group.split('/').count() <= MAX_DEPTH,
        "{}: the groups nest without end",
        folder.display()
    );
    let flags = flags.under(&config(package, &format!("data/{group}"))?);
    for path in entries(&folder)? {
        let name = format!("{group}/{}", name_of(&path));
        match name.strip_suffix(".in") {
            Some(test) if !path.is_file() => {
                package.skipped.push(format!("test {test}: its file is missing"))
            }
            Some(test) if path.with_extension("files").exists() => {
                package.skipped.push(format!("test {test}: it has extra files"))
            }
            Some(test) => {
                let flags = flags.under(&package.yaml(format!("data/{test}.yaml"))?);
                if flags.has_arguments {
                    package.skipped.push(format!("test {test}: it gives the submission arguments"));
                    continue;
                }
                let rules = flags.rules(package);
                let answer = Some(path.with_extension("ans"))
                    .filter(|answer| answer.is_file())
                    .map(Content::File);
                let rules = rules.with_context(|| folder.display().to_string())?;
                package.tests.push(Test {
                    name: test.to_owned(),
                    input: Content::File(path),
                    answer,
                    rules,
                });
            }
            None if path.is_dir() && !name.ends_with(".files") => {
                read_group(package, &name, &flags)?
            }
            None => {}
        }
    }
    Ok(())
}
