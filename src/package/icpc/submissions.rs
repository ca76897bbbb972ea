//! The submissions, and what their folders and `submissions.yaml` expect of them.

use yaml_rust2::Yaml;

use super::programs_in;
use super::yaml::{pairs, scalar, words};
use crate::package::expectation::{ANY, Demand, Expectation, FAILING, grades, matches_or_is_under};
use crate::package::{Package, Submission, entries, name_of};

/// `has_partial_scores` says that a run may be accepted with less than the full score.
pub fn read(
    package: &mut Package,
    is_legacy: bool,
    has_partial_scores: bool,
) -> anyhow::Result<()> {
    let rules = package.yaml("submissions/submissions.yaml")?;
    for folder in entries(&package.root.join("submissions"))?.iter().map(|folder| name_of(folder)) {
        for mut program in programs_in(package, &format!("submissions/{folder}"))? {
            let path = format!("{folder}/{}", name_of(&program.path));
            let mut demands: Vec<_> =
                usual_demand(&folder, is_legacy, has_partial_scores).into_iter().collect();
            for (pattern, rule) in
                pairs(&rules).filter(|(pattern, _)| matches_or_is_under(pattern, &path))
            {
                // A folder's own name replaces what is usual for it. Any other pattern adds.
                let usual = (pattern == folder)
                    .then(|| demands.drain(..demands.len().min(1)).next())
                    .flatten();
                demands.push(demand(rule, usual.unwrap_or(Demand::new(ANY, ANY))));
                let groups = pairs(rule).filter(|(_, of_group)| of_group.is_hash());
                demands.extend(groups.map(|(tests, rule)| {
                    demand(rule, Demand { tests: Some(tests), ..Demand::new(ANY, ANY) })
                }));
                for key in ["message", "score"].into_iter().filter(|&key| !rule[key].is_badvalue())
                {
                    package.skipped.push(format!("submissions/{path}: its `{key}` is not checked"));
                }
                program.entry = scalar(&rule["entrypoint"]).or(program.entry);
            }
            match demands.is_empty() {
                true => package.skipped.push(format!(
                    "submissions/{path}: what `{folder}` expects of it cannot be judged"
                )),
                false => package.submissions.push(Submission {
                    program,
                    expectation: Expectation { label: folder.clone(), demands },
                }),
            }
        }
    }
    Ok(())
}

fn usual_demand(folder: &str, is_legacy: bool, has_partial_scores: bool) -> Option<Demand> {
    let (permitted, required) = match folder {
        "accepted" => ("AC", ANY),
        "wrong_answer" => ("AC WA", "WA"),
        "time_limit_exceeded" if is_legacy => ("AC WA TLE", "TLE"),
        "time_limit_exceeded" => ("AC TLE", "TLE"),
        "run_time_error" if is_legacy => (ANY, "RTE"),
        "run_time_error" => ("AC RTE", "RTE"),
        "brute_force" => ("AC RTE TLE", "RTE TLE"),
        "rejected" => (ANY, FAILING),
        // Where a test gives all of its score or none, less than the full score is a failed test.
        "partially_accepted" if !has_partial_scores => (ANY, FAILING),
        _ => return None,
    };
    Some(Demand::new(permitted, required))
}

fn demand(rule: &Yaml, usual: Demand) -> Demand {
    let stated =
        |key: &str| (!rule[key].is_badvalue()).then(|| grades(&words(&rule[key]).join(" ")));
    Demand {
        permitted: stated("permitted").unwrap_or(usual.permitted),
        required: stated("required").unwrap_or(usual.required),
        ..usual
    }
}
