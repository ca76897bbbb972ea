//! Joining the reports of a run's shards.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::schema::{Report, Setup};
use crate::basics::shard::Shard;

/// A report, and the file that it was read from.
pub struct Part {
    pub file: PathBuf,
    pub report: Report,
}

/// Every reason why `parts` are not exactly the shards of one run.
pub fn complaints(parts: &[Part]) -> Vec<String> {
    // The run is the one that most parts belong to, so that a stray first file is the foreign one.
    let kin = |part: &Part| {
        parts.iter().filter(|other| difference(&part.report, &other.report).is_none()).count()
    };
    let Some(model) = parts.iter().rev().max_by_key(|part| kin(part)) else {
        return vec!["there are no reports to merge".to_owned()];
    };
    let mut complaints = Vec::new();
    let mut seen = BTreeMap::new();
    for Part { file, report } in parts {
        let file = file.display();
        let shard = report.shard;
        if let Some(difference) = difference(&model.report, report) {
            complaints.push(format!(
                "{file} is a foreign shard ({shard}): {difference} as in {}",
                model.file.display()
            ));
        } else if let Some(first) = seen.insert(shard, file.to_string()) {
            complaints.push(format!("shard {shard} is repeated: {first} and {file}"));
        }
    }
    let missing = model.report.shard.siblings().filter(|shard| !seen.contains_key(shard));
    complaints.extend(missing.map(|shard| format!("shard {shard} is missing")));
    complaints
}

/// The first way in which `other` is from another run than `model`.
fn difference<'r>(model: &'r Report, other: &'r Report) -> Option<String> {
    // A shard of an earlier release has only the digest that goes by the package's path.
    let by_content = model.setup.package_sha256.is_some() && other.setup.package_sha256.is_some();
    let package = |setup: &'r Setup| if by_content { setup.package_sha256.as_ref() } else { None };
    let traits = |Report { seed, shard, setup, .. }: &'r Report| {
        let or_unset =
            |number: Option<u64>| number.map_or("unset".to_owned(), |number| number.to_string());
        [
            ("seed", seed.clone()),
            ("number of shards", shard.count().to_string()),
            ("release", setup.version.clone()),
            ("problem", setup.problems.join(" and ")),
            (
                "solution",
                setup.solution_sha256.as_ref().or(package(setup)).unwrap_or(&setup.subject).clone(),
            ),
            ("solution's library", setup.helpers_sha256.clone().unwrap_or_default()),
            ("jury", package(setup).or(setup.jury_sha256.as_ref()).cloned().unwrap_or_default()),
            ("list of flags", format!("{:?}", setup.flags)),
            ("--cases", or_unset(setup.max_cases)),
            ("--max-size", or_unset(setup.max_size.map(|size| size as u64))),
            ("corpus size", setup.stored_cases.to_string()),
        ]
    };
    let mut pairs = traits(model).into_iter().zip(traits(other));
    let ((name, ours), (_, theirs)) = pairs.find(|(ours, theirs)| ours != theirs)?;
    Some(format!("its {name} is {theirs}, not {ours}"))
}

/// `whole` with `part` added. Shards run side by side, so the time is the longest of theirs.
pub fn join(mut whole: Report, part: Report) -> Report {
    let slowest = |report: &Report| {
        report.problems.iter().filter_map(|run| run.tally.slowest_microseconds()).max()
    };
    if slowest(&part) > slowest(&whole) {
        whole.slowest_input = part.slowest_input;
    }
    whole.shard = Shard::WHOLE;
    whole.seconds = whole.seconds.max(part.seconds);
    whole.interrupted |= part.interrupted;
    whole.failures.extend(part.failures);
    whole.survivors.retain(|name| part.survivors.contains(name));
    whole.jury_fault = whole.jury_fault.or(part.jury_fault);
    for (all, own) in [
        (&mut whole.warnings, part.warnings),
        (&mut whole.not_covered, part.not_covered),
        (&mut whole.notes, part.notes),
        (&mut whole.caveats, part.caveats),
    ] {
        for line in own {
            if !all.contains(&line) {
                all.push(line);
            }
        }
    }
    for suspicion in part.suspicions {
        if whole.suspicions.iter().all(|known| known.solution != suspicion.solution) {
            whole.suspicions.push(suspicion);
        }
    }
    part.problems.into_iter().for_each(|run| whole.add(run));
    whole
}
