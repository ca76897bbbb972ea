//! A contest day: `test`, several problems in one folder, and what is left behind.

use rustix::process::Signal;

use crate::sandbox::{BINARY, Ran, Sandbox, lacks, signal, wait_until};

const ADD: &str = "print(sum(map(int, input().split())))\n";
const LARGER: &str =
    "import sys\nprint('hm', file=sys.stderr)\nprint(max(map(int, input().split())))\n";

fn names(ran: &Ran) -> Vec<String> {
    let tests = ran.report()["tests"].as_array().unwrap().clone();
    tests.iter().map(|test| test["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_usual_layout_is_judged() {
    let Some(sandbox) = Sandbox::with_scripts(&[("right.py", ADD), ("wrong.py", LARGER)]) else {
        return;
    };
    for (index, [input, answer]) in [
        ["sample-1.in", "sample-1.out"],
        ["in/01.txt", "out/01.txt"],
        ["in/01", "out/01"],
        ["in/a.in", "out/a.in"],
        ["in/1.in", "out/1.out"],
        ["test_in/a1.txt", "test_out/a1.txt"],
        ["in_1.txt", "out_1.txt"],
        ["in1.txt", "ans1.txt"],
        ["A_input0.txt", "A_output0.txt"],
        ["A.in1", "A.ans1"],
        ["Test01/SUM.INP", "Test01/SUM.OUT"],
        ["input/input00.txt", "output/output00.txt"],
        ["ts1_input.txt", "ts1_output.txt"],
        ["001.dat", "001.ans"],
        ["1-fill-in.in", "1-fill-in.ok"],
        ["task.in.1a", "task.out.1a"],
    ]
    .into_iter()
    .enumerate()
    {
        sandbox.write(&format!("t{index}/{input}"), "1 2\r\n");
        sandbox.write(&format!("t{index}/{answer}"), "\u{feff}3");
        let report = sandbox
            .run(&format!("judge right.py wrong.py --tests t{index} --json"))
            .exits(1)
            .report();
        assert_eq!(report["tests"], serde_json::json!([input]));
        assert_eq!(
            [0, 1].map(|it| report["solutions"][it]["verdict"].clone()),
            ["AC", "WA"],
            "{input}"
        );
        assert_eq!(report["warnings"], serde_json::json!([]), "{input}");
    }
    sandbox.write("t1/out/02.txt", "9\n");
    sandbox.shell("python3 -m zipfile -c all.zip t1").exits(0);
    sandbox
        .run("test right.py --tests all.zip")
        .exits(0)
        .prints("t1/out/02.txt")
        .prints("but not all was covered");
    sandbox.run("judge wrong.py --tests t0/sample-1.in").exits(1).prints("WA on sample-1.in");
}

#[test]
fn each_solution_gets_its_own_tests_and_no_others() {
    let cph = r#"{"name":"D","timeLimit":1500,"memoryLimit":256,"tests":[{"id":7,"input":"4 4","output":"8"}]}"#;
    let files = [
        ("A.py", ADD),
        ("A1.py", ADD),
        ("B.py", ADD),
        ("C.py", ADD),
        ("D.py", ADD),
        ("A_brute.py", ADD),
        ("A_2.in", "1 2\n"),
        ("A_2.ans", "3\n"),
        ("A_10.in", "0 2\n"),
        ("A_10.ans", "2\n"),
        ("A1_input0.txt", "5 5\n"),
        ("A1_output0.txt", "10\n"),
        ("tests/B/1.in", "2 2\n"),
        ("tests/B/1.out", "4\n"),
        ("E_1.in", "x\n"),
        ("E_1.ans", "y\n"),
        ("input.txt", "x\n"),
        ("output.txt", "y\n"),
        (".cph/.D.py_0a1b.prob", cph),
    ];
    let Some(sandbox) = Sandbox::with_scripts(&files) else { return };
    let run = |solution: &str| sandbox.run(&format!("test {solution} --json"));
    assert_eq!(names(&run("A.py").exits(0)), ["A_2.in", "A_10.in"]);
    assert_eq!(names(&run("A_brute.py").exits(0)), ["A_2.in", "A_10.in"]);
    assert_eq!(names(&run("A1.py").exits(0)), ["A1_input0.txt"]);
    assert_eq!(names(&run("B.py").exits(0)), ["tests/B/1.in"]);
    run("C.py").exits(2).notes("no tests were found for C.py");
    let ran = run("D.py").exits(0).notes("--time-limit 1.5s --memory-limit 256");
    assert_eq!(ran.report()["problems"][0]["microsecond_limit"], 1_500_000);
    sandbox.write(".cph/.D.py_0a1b.prob", "{\"tests\": [");
    run("D.py").exits(2).notes(".D.py_0a1b.prob").notes("line 1");
}

#[test]
fn no_test_is_passed_over_in_silence() {
    let files = [
        ("1.py", ADD),
        ("A.py", ADD),
        ("A_fixed.py", ADD),
        ("a.in", "1 1\n"),
        ("a.out", "\x7fELF\0\0"),
        ("test/1.in", "1 2\n"),
        ("test/1.out", "3\n"),
        ("test/n=2.in", "2 2\n"),
        ("test/n=2.ok", "4\n"),
        ("test/n=2.out", "5\n"),
        ("test/A_big.in", "9 9\n"),
        ("test/A_big.out", "18\n"),
    ];
    let Some(sandbox) = Sandbox::with_scripts(&files) else { return };
    let all = ["test/1.in", "test/A_big.in", "test/n=2.in"];
    assert_eq!(names(&sandbox.run("test A_fixed.py --strict --json").exits(0)), all);
    sandbox.write("A_1.in", "5 5\n");
    sandbox.write("A_1.ans", "10\n");
    sandbox.run("test A.py --strict").exits(1).prints("other tests were not run, such as A_1.in");
    sandbox.write("A_brute.py", "print(0)");
    sandbox.write("A.py", "print(0)");
    sandbox
        .run("stress A.py --ref A_brute.py --format a,b:1..9")
        .exits(2)
        .notes("does not give the answer");
}

#[test]
fn the_failure_of_a_jury_that_has_been_mended_is_no_test() {
    let files = [
        ("A.py", ADD),
        ("slow.py", "a, b = map(int, input().split())\nprint(a + b + (a == 7))"),
        ("A_1.in", "1 2\n"),
        ("A_1.ans", "3\n"),
        ("other.py", ADD),
    ];
    let Some(sandbox) = Sandbox::with_scripts(&files) else { return };
    let search = "stress A.py --ref slow.py --format a,b:1..9";
    sandbox.run(search).exits(1);
    sandbox.run("keep other.py").exits(2).notes("other.py has no failure");
    sandbox.write("slow.py", format!("{ADD}# mended"));
    sandbox.run("keep").exits(2).notes("slow.py has changed since");
    sandbox.run("test A.py").exits(0).notes("leaving out 1 earlier failure");
}

#[test]
fn a_failing_test_is_shown_and_replayed_with_its_answer() {
    let files = [
        ("sol.py", LARGER),
        ("test/sample-1.in", "0 2\n"),
        ("test/sample-1.out", "2\n"),
        ("test/sample-2.in", "1 2\n"),
        ("test/sample-2.out", "3\n"),
        ("test/mine.in", "7 9\n"),
    ];
    let Some(sandbox) = Sandbox::with_scripts(&files) else { return };
    let ran = sandbox
        .run("test sol.py")
        .exits(1)
        .notes("taking 3 tests from test")
        .prints("Failed 1 of 3 tests");
    let ran = ran
        .prints("Input\n  1 2\nOutput\n  1 | 2\n")
        .prints("Expected\n  1 | 3\n")
        .prints("standard error\n  hm\n");
    ran.prints("Output for test/mine.in\n  9\n").prints("MiB  test/sample-1.in\n");
    sandbox.run("replay --last").exits(1).prints("expected `3`");
    sandbox.write("sol.py", ADD);
    assert_eq!(sandbox.run("replay sol.py --last --json").exits(0).report()["compared"], 1);
    sandbox.run("test sol.py").exits(0).prints("there is no answer to test/mine.in");
    sandbox.run("test sol.py --strict").exits(1);
    // Of the passing runs only the last has a folder, unless the user has added to one.
    assert_eq!(sandbox.list("reports").len(), 4);
    sandbox.write("reports/latest/notes.txt", "mine");
    sandbox.run("test sol.py").exits(0);
    assert_eq!(sandbox.list("reports").len(), 5);
}

#[test]
fn the_checked_build_runs_after_the_verdicts() {
    let source = "#include <stdio.h>\nint a[2], b[9];\nint main() { int n; scanf(\"%d\", &n); a[n] = 1; printf(\"%d\", n + b[8]); }";
    let files = [("A.c", source), ("A_1.in", "2\n"), ("A_1.ans", "2\n")];
    let Some(sandbox) = Sandbox::with_scripts(&files).filter(|_| !lacks("gcc")) else { return };
    let ran = sandbox.run("test A.c").exits(1).prints("undefined behaviour");
    assert!(ran.stdout.starts_with("AC "), "{}", ran.stdout);
    sandbox.run("test A.c --no-sanitize").exits(0);
}

#[test]
fn checkers_and_interactors_judge_the_tests() {
    if lacks("python3") {
        return;
    }
    let sandbox = Sandbox::with_example("guess-number");
    let input = sandbox.run("gen --format input.fmt highest-1-0").exits(0).stdout;
    sandbox.write("test/1.in", input);
    sandbox.write("test/0.in", "? x\n");
    assert_eq!(sandbox.run("test right.py --json").exits(0).report()["compared"], 1);
    let files = [("A.py", "print(0.3334)"), ("A_1.in", "1\n"), ("A_1.ans", "0.3333\n")];
    let Some(sandbox) = Sandbox::with_scripts(&files) else { return };
    sandbox.run("test A.py").exits(1);
    sandbox.run("test A.py --eps 1e-3").exits(0);
    sandbox.write("check.py", "exit(1)");
    sandbox.write("A_check.py", "import sys\nexit(not open(sys.argv[2]).read().startswith('0.3'))");
    sandbox.run("test A.py").exits(0).notes("--checker A_check.py");
}

#[test]
fn a_search_starts_from_the_tests_and_its_failure_becomes_one() {
    let wrong = "a, b = map(int, input().split())\nprint(a + b + (a == 7))\n";
    let cph = r#"{"url":"kept","tests":[{"id":7,"input":"4 4","output":"8"}]}"#;
    for (files, kept) in [
        (&[("test/sample-1.in", "4 4\n"), ("test/sample-1.out", "8\n")][..], "test/sample-2.out"),
        (&[("in/09.txt", "4 4\n"), ("out/09.txt", "8\n")], "out/10.txt"),
        (&[("A.in", "4 4\n"), ("A.out", "8\n")], "A_1.ans"),
        (&[(".cph/.A.py_0.prob", cph)], ".cph/.A.py_0.prob"),
    ] {
        let Some(sandbox) = Sandbox::with_scripts(files) else { return };
        for (name, text) in [("A.py", wrong), ("A_brute.py", ADD), ("A.fmt", "a,b:1..9")] {
            sandbox.write(name, text);
        }
        sandbox.run("test A.py").exits(0);
        sandbox.run("stress A.py --seed 1").exits(1).prints("paintfuzz keep A.py");
        sandbox.run("test A.py").exits(1).notes("taking 1 earlier failure");
        sandbox.run("keep A.py").exits(0).prints("with its answer");
        sandbox.run("keep").exits(0).prints("there already");
        let text = sandbox.read(kept);
        assert!(
            text == "8\n" || (text.contains(r#""input":"7 1\n""#) && text.contains("kept")),
            "{text}"
        );
        sandbox.shell("rm -r reports A_brute.py").exits(0);
        sandbox.run("test A.py").exits(1).prints("Failed 1 of 2 tests");
        sandbox.run("stress A.py --cases 1").exits(1).prints("got `9`, expected `8`");
    }
}

#[test]
fn a_search_guesses_from_the_tests_and_doubts_those_that_its_jury_refuses() {
    let wrong = "a, b = map(int, input().split())\nprint(a + b + (a == 7))\n";
    let files = [("sol.py", wrong), ("brute.py", ADD), ("in1.txt", "5 15\n"), ("ans1.txt", "20\n")];
    let Some(sandbox) = Sandbox::with_scripts(&files) else { return };
    assert_eq!(
        sandbox.run("stress sol.py --seed 1 --json").exits(1).failure("validity"),
        "guessed"
    );
    sandbox.write("sol.py", ADD);
    let run = |flags: &str| sandbox.run(&format!("stress sol.py {flags} --cases 5 --out other"));
    run("--ref brute.py --format a,b:0..9").exits(0).prints("a test was left out: in1.txt: line 1");
    sandbox.write("ans1.txt", "21\n");
    run("--ref brute.py --format a,b:0..99").exits(0).prints("a test was left out");
    sandbox.write("ans1.txt", "20\n");
    sandbox.write("brute.py", "print(0)");
    run("--format a,b:0..99 --ref brute.py").exits(2).notes("the reference brute.py does not give");
}

#[test]
fn the_last_failure_is_each_solutions_own() {
    let files = [
        ("A.py", LARGER),
        ("A_brute.py", ADD),
        ("A.fmt", "a,b:1..9"),
        ("A_fixed.py", ADD),
        ("B.py", "print(0)"),
        ("B_brute.py", "print(input())"),
        ("B.fmt", "x:5..9"),
        ("C.py", ADD),
        ("brute.py", "exit(1)"),
        ("input.fmt", "s:[a-z]"),
    ];
    let Some(sandbox) = Sandbox::with_scripts(&files) else { return };
    sandbox.run("stress A.py").exits(1).notes("--ref A_brute.py --format A.fmt");
    sandbox.run("replay A_fixed.py --last").exits(0);
    sandbox.run("stress B.py").exits(1);
    sandbox.run("replay C.py --last").exits(2).notes("C.py has no failure");
    sandbox.run("replay ./A.py --last").exits(1).prints("expected `2`");
    sandbox.run("replay B.py --last").exits(1).prints("expected `5`");
}

#[test]
fn spacing_counts_if_asked_and_is_otherwise_mentioned() {
    let files =
        [("A.py", "print('*  ')\nprint('***')"), ("A_1.in", "2\n"), ("A_1.ans", " *\r\n***\r\n")];
    let Some(sandbox) = Sandbox::with_scripts(&files) else { return };
    sandbox.run("test A.py").exits(0).prints("on line 1; if those count, pass --exact");
    sandbox.run("test A.py --exact").exits(1).prints("white space");
    sandbox.write("A_1.ans", "*\r\n***\r\n");
    assert!(!sandbox.run("test A.py --exact").exits(0).stdout.contains("spacing"));
}

#[test]
fn settings_come_from_the_nearest_file_and_their_headers_are_watched() {
    let source =
        "#include <stdio.h>\n#include <lib/all>\nint main() { printf(\"%d\", PART + REST); }";
    let files = [
        ("day/A.c", source),
        ("day/A_1.in", "\n"),
        ("day/A_1.ans", "3\n"),
        ("include/lib/all", "#include <lib/part.h>\n"),
        ("include/lib/part.h", "#define PART 1\n"),
        ("paintfuzz.toml", "\u{feff}[c]\r\nflags = '-DREST=2'\r\ninclude = ['include']\r\n"),
        ("day/paintfuzz.toml", "[python]\ncompiler = 'none'\n"),
        ("screen", ""),
    ];
    let Some(sandbox) = Sandbox::with_scripts(&files).filter(|_| !lacks("gcc")) else { return };
    let script = "cd day; exec $0 test A.c --no-sanitize --watch >> ../screen 2>&1";
    let child = sandbox.command("sh").args(["-c", script, BINARY]).spawn().unwrap();
    wait_until(|| sandbox.read("screen").contains("Waiting for a file"));
    assert!(sandbox.read("screen").contains("Passed 1 test"), "{}", sandbox.read("screen"));
    sandbox.write("include/lib/part.h", "#define PART 50\n");
    wait_until(|| sandbox.read("screen").contains("got `52`"));
    signal(&child, Signal::TERM);
    Ran::from(child).exits(130);
    sandbox.write("paintfuzz.toml", "[c]\nflag = '-O0'\n");
    sandbox.run("test day/A.c").exits(2).notes("paintfuzz.toml").notes("line 2").notes("`flags`");
}

#[test]
fn a_round_sees_a_packages_module_and_ends_with_its_watcher() {
    let files =
        [("sol.py", "from lib import part\n"), ("lib/part.py", "exit(1)\n"), ("screen", "")];
    let Some(sandbox) = Sandbox::with_scripts(&files) else { return };
    let script = "exec $0 stress sol.py --format n:1..1e9 --time 1h --watch >> screen 2>&1";
    let mut child = sandbox.command("sh").args(["-c", script, BINARY]).spawn().unwrap();
    wait_until(|| sandbox.read("screen").contains("Waiting for a file"));
    sandbox.write("lib/part.py", "print(input())\n");
    wait_until(|| sandbox.read("screen").matches("testing sol.py").count() == 2);
    child.kill().unwrap();
    child.wait().unwrap();
    wait_until(|| sandbox.read("screen").contains("Interrupted"));
}

#[test]
fn patterns_and_flags_work_where_they_have_a_meaning() {
    let files = [
        ("sol.py", LARGER),
        ("right.py", ADD),
        ("odd.py", "assert int(input().split()[0]) % 7 == 3"),
        ("t/1.in", "1 2\n"),
        ("t/2.in", "3 40\n"),
        ("empty.txt", "\n"),
    ];
    let Some(sandbox) = Sandbox::with_scripts(&files) else { return };
    for line in ["--format a,b:1..9 t/*.in", "t/*.in t/*.in --format a,b:1..9"] {
        sandbox
            .shell(&format!("$0 validate {line}"))
            .exits(1)
            .prints("t/1.in: valid")
            .prints("t/2.in: line 1");
    }
    sandbox.shell("$0 stress --sample t/*.in right.py --cases 9").exits(0).prints("1..100");
    let made = sandbox.run("gen --format a,b:1..99 --validator odd.py --seed 1").exits(0).stdout;
    assert_eq!(made.split(' ').next().unwrap().parse::<u32>().unwrap() % 7, 3);
    for command in ["shrink", "replay"] {
        let run = |input| {
            sandbox.run(&format!("{command} sol.py --ref right.py --jobs 1 --input {input}"))
        };
        run("t/2.in").exits(1);
        run("empty.txt").exits(2).notes("empty.txt is empty");
    }
    sandbox.run("export set --format a,b:1..9 --ref right.py --jobs 1").exits(0);
}
