//! The first five minutes: few flags, and what to type next.

use rustix::process::Signal;

use crate::sandbox::{BINARY, Ran, Sandbox, signal, wait_until};

const RIGHT: &str = "input()\nprint(max(map(int, input().split())))\n";
const WRONG: &str = "import sys\ninput()\na = list(map(int, input().split()))\n\
    print('seen', a, file=sys.stderr)\nprint(max([0, *a]))\n";

fn sandbox() -> Option<Sandbox> {
    Sandbox::with_scripts(&[
        ("sol.py", WRONG),
        ("brute.py", RIGHT),
        ("input.fmt", "n:1..9; a[n]:-9..9\n"),
    ])
}

#[test]
fn the_files_beside_a_solution_fill_in_what_the_flags_leave_open() {
    let Some(sandbox) = sandbox() else { return };
    let ran = sandbox.run("stress sol.py --json").exits(1);
    assert_eq!(sandbox.read(ran.failure("input")), "1\n-1\n");
    ran.notes("taking from beside sol.py: --ref brute.py --format input.fmt\n");

    sandbox.write("gen.py", "print(1)\nprint(5)\n");
    sandbox.write("gen.txt", "notes");
    sandbox.write("check.py", "import sys\nsys.exit(open(sys.argv[2]).read().strip() == '')\n");
    sandbox
        .run("stress sol.py --cases 20")
        .exits(0)
        .notes("--gen gen.py --checker check.py\n")
        .prints("but the checker may accept anything");
    sandbox.run("stress sol.py --eps 0.1").exits(1).notes("--gen gen.py\n");
    // A brute force is not its own reference, and flags that name the inputs are all that counts.
    sandbox.run("stress brute.py --cases 5").notes("beside brute.py: --format");
    std::fs::remove_file(sandbox.path("check.py")).unwrap();
    sandbox
        .run("stress sol.py --format input.fmt --cases 20")
        .exits(0)
        .prints("brute.py is not used; if it is part of this problem, add --ref brute.py");
}

#[test]
fn a_command_that_cannot_work_is_answered_with_one_that_can() {
    let Some(sandbox) = Sandbox::with_scripts(&[("f.py", ""), ("g.py", ""), ("a.in", "1\n")])
    else {
        return;
    };
    let ran = sandbox.run("stress f.py").exits(2).notes("paintfuzz stress floors f.py");
    ran.notes("paintfuzz stress bojanje f.py").notes("--sample a.in");
    sandbox.run("stress f.py floors").exits(2).notes("the problem comes first: floors f.py");
    sandbox.run("stress f.py g.py").exits(2).notes("f.py --ref g.py");
    sandbox
        .shell("printf MZ.. > f.exe; chmod +x f.exe; $0 stress floors f.exe")
        .exits(2)
        .notes("for Windows");
    sandbox.run("stress f").exits(2).notes("did you mean f.py?");
    sandbox.run("f.py --seed 1").exits(2).notes("stress f.py --seed 1");
    sandbox.run("validate a.in").exits(2).notes("add --format");
    sandbox.run("guess g.py").exits(2).notes("--gen g.py");
    sandbox.run("stress --watch").exits(2).notes("needs a solution");
    sandbox.run("stress h.py").exits(2).notes("there is no file h.py");
    assert_eq!(sandbox.feed("solve 11074 -", "1 1\n.\n").exits(0).stdout, "1 1\n");
    assert_eq!(sandbox.feed("solve 32972 -", "1\n0\n").exits(0).stdout, "0\n");
}

#[test]
fn the_last_failure_is_replayed_with_both_streams_whether_it_fails_or_not() {
    let Some(sandbox) = sandbox() else { return };
    sandbox.run("replay --last").exits(2).notes("no run in reports has found a failure");
    let ran = sandbox.run("stress sol.py").exits(1);
    let screen: Vec<_> = ran.stdout.lines().rev().take(22).collect();
    assert!(
        screen[1].contains("replay sol.py --last")
            && screen.iter().any(|line| line.starts_with("WA: ")),
        "{screen:?}"
    );
    assert!(ran.stdout.lines().rev().take(24).any(|line| line == "Input"), "{}", ran.stdout);
    assert_eq!(sandbox.read("reports/latest/shrunk.in"), "1\n-1\n");

    sandbox.run("replay --last").exits(1).prints("Standard error\n  seen [-1]");
    sandbox.run("replay --last --ignore-case").exits(1).prints("--ignore-case");
    // Another solution meets the same jury, wherever it lies.
    sandbox.write("elsewhere/same.py", WRONG);
    sandbox.run("replay elsewhere/same.py --last").exits(1);
    sandbox.write("fixed.py", WRONG.replace("[0, *a]", "a"));
    let ran = sandbox.run("replay fixed.py --last").exits(0);
    ran.prints("Output\n  -1\n").prints("Standard error\n  seen [-1]");
}

#[test]
fn the_link_to_the_latest_run_is_no_shard_and_replaces_no_file() {
    let sandbox = Sandbox::new();
    for shard in ["1/2", "2/2"] {
        sandbox.run(&format!("stress floors --seed 1 --cases 20 --shard {shard}")).exits(0);
    }
    for reports in ["reports", "reports/*", "reports/*/report.json"] {
        sandbox.shell(&format!("$0 merge {reports} --out all")).exits(0).prints("after 20 cases");
    }
    sandbox.write("mine/latest", "my own");
    sandbox.run("stress floors --cases 1 --out mine").exits(0);
    assert_eq!(sandbox.read("mine/latest"), "my own");
}

#[test]
fn watching_runs_again_when_an_imported_file_is_saved() {
    let Some(sandbox) = sandbox() else { return };
    sandbox.write("part.py", WRONG);
    sandbox.write("sol.py", "import part\n");
    sandbox.write("screen", "");
    let script = "exec $0 stress sol.py --watch --cases 30 >> screen 2>&1";
    let child = sandbox.command("sh").args(["-c", script, BINARY]).spawn().unwrap();
    let rounds = || sandbox.read("screen").matches("Waiting for a file").count();
    wait_until(|| rounds() == 1);
    assert!(
        sandbox.read("screen").contains("Failed") && !sandbox.read("screen").contains("Passed")
    );
    sandbox.write("part.py", RIGHT);
    wait_until(|| sandbox.read("screen").contains("Passed"));
    signal(&child, Signal::TERM);
    Ran::from(child).exits(130);
}

#[test]
fn shards_of_a_solution_whose_library_changed_are_not_merged() {
    let Some(sandbox) = sandbox() else { return };
    sandbox.write("sol.py", "from part import *\n");
    for (shard, comment) in [("1/2", "# one"), ("2/2", "# two")] {
        sandbox.write("part.py", format!("{RIGHT}{comment}"));
        sandbox.run(&format!("stress sol.py --seed 1 --cases 8 --shard {shard}")).exits(0);
    }
    sandbox.run("merge reports").exits(2).notes("solution's library");
}

#[test]
fn every_help_fits_80_columns_and_starts_with_the_common_flags() {
    let sandbox = Sandbox::new();
    let help = |command: &str| sandbox.shell(&format!("COLUMNS=80 $0 {command} --help")).exits(0);
    for command in ["stress", "replay", "shrink", "judge", "exhaust", "export"] {
        let help = help(command).stdout;
        let place = |text: &str| help.find(text).unwrap_or_else(|| panic!("no {text} in {help}"));
        let order =
            ["Common options", "--ref <", "--time-limit <", "More on inputs", "--sanitize "];
        assert!(order.map(place).is_sorted(), "{help}");
        assert!(help.lines().skip(3).all(|line| line.chars().count() <= 80), "{help}");
    }
}

#[test]
fn mutants_prints_json_in_each_of_its_modes() {
    let sandbox = Sandbox::new();
    let listed = sandbox.run("mutants floors --list --json").exits(0).report();
    let hunted = sandbox.run("mutants floors --seed 1 --cases 1 --jobs 1 --json").exits(1).report();
    assert_eq!(listed["mutants"][0]["name"], hunted["mutants"][0]["name"]);
    assert_eq!(hunted["mutants"][0]["search"]["cases"], 1);
    sandbox.write("tests/1.in", "1 1\n.\n");
    let graded = sandbox.run("mutants floors --tests tests --json").exits(1).report();
    assert_eq!(graded["mutants"], listed["mutants"].as_array().unwrap().len());
    assert!(graded["survivors"].to_string().contains("enclosed-cell"));
}
