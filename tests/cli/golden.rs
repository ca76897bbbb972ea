//! What must not change by accident: the cases of a seed, and the fields of `report.json`.
//!
//! A new family changes the schedule, and `schedule.txt` with it. Nothing else should.

use serde_json::Value;

use crate::sandbox::{Sandbox, lacks};

#[test]
fn a_seed_gives_the_pinned_cases() {
    if lacks("gcc") {
        return;
    }
    for line in include_str!("../golden/schedule.txt").lines() {
        let (digest, arguments) = line.split_once(' ').unwrap();
        let sandbox = Sandbox::new();
        sandbox.copy("tests/programs/recorder.c", "recorder.c");
        let report = sandbox.run(&format!("{arguments} --json")).exits(0).report();
        if !sandbox.path("log").exists() {
            // The built-in solvers keep no log, so the counts of their cases stand in for one.
            let runs = report["problems"].as_array().unwrap().iter();
            sandbox.write("log", runs.map(|run| run["families"].to_string()).collect::<String>());
        }
        assert_eq!(&sandbox.shell("sha256sum log").stdout[..64], digest, "{arguments}");
    }
}

/// Asserts that `new` has every field of `old`, with a value of the same type.
fn assert_has_fields(new: &Value, old: &Value, path: &str) {
    assert_eq!(std::mem::discriminant(new), std::mem::discriminant(old), "{path} is {new}");
    match old {
        Value::Object(fields) => {
            for (name, old) in fields {
                let path = format!("{path}.{name}");
                assert_has_fields(new.get(name).expect(&path), old, &path);
            }
        }
        Value::Array(items) if !items.is_empty() => assert_has_fields(&new[0], &items[0], path),
        _ => {}
    }
}

fn released_report() -> Value {
    serde_json::from_str(include_str!("../golden/format-1/report.json")).unwrap()
}

#[test]
fn a_report_has_every_released_field() {
    if lacks("g++") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.copy("examples/wrong/bojanje_rounds.cpp", "sol.cpp");
    let report =
        sandbox.run("stress bojanje sol.cpp --seed 1 --max-size 60 --json").exits(1).report();
    // Which families ran before the failure is no part of the format.
    let mut released = released_report();
    released["problems"][0]["families"].as_object_mut().unwrap().retain(|name, _| name == "stored");
    assert_has_fields(&report, &released, "report");
}

#[test]
fn a_released_report_still_opens_whole() {
    let sandbox = Sandbox::new();
    let folder = format!("{}/tests/golden/format-1", env!("CARGO_MANIFEST_DIR"));
    let merged = sandbox.run(&format!("merge '{folder}' --json")).exits(1);
    let (report, mut released) = (merged.report(), released_report());
    // What the label of a case once implied is now a field.
    for peak in ["slowest", "hungriest"] {
        released["problems"][0][peak]["case_kind"] = "regression".into();
    }
    for part in ["/problems/0", "/failures/0", "/setup"] {
        for (name, value) in released.pointer(part).unwrap().as_object().unwrap() {
            // These two follow the files to their new folder.
            if name != "input" && name != "replay" {
                assert_eq!(&report.pointer(part).unwrap()[name], value, "{part}/{name}");
            }
        }
    }
    assert_eq!(sandbox.read(merged.failure("input")), sandbox.read(format!("{folder}/shrunk.in")));
}

#[test]
fn a_released_failure_of_an_own_problem_is_replayed_merged_and_run_first() {
    if lacks("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    let golden = format!("{}/tests/golden/own-problem", env!("CARGO_MANIFEST_DIR"));
    sandbox.shell(&format!("cp -r '{golden}'/. .")).exits(0);
    sandbox.run("replay slow.py --last").exits(0);
    sandbox.run("replay --last --out reports").exits(1).prints("got `3`, expected `4`");
    sandbox.shell(&format!("rm -r reports; cp -r '{golden}'/. .")).exits(0);
    let merged = sandbox.run("merge reports --out merged --json").exits(1);
    let replay = format!("--no-shrink --input {}", merged.failure("input"));
    assert!(merged.failure("replay").ends_with(&replay) && replay.contains("merged/"));
    // One case of its own would not find the bug.
    sandbox.run("stress three.py --ref slow.py --format 'n:1..9; a[n]:1..99' --cases 1").exits(1);
}
