//! Every fault of the jury is exit 2, names the program and saves the input.

use crate::sandbox::{Sandbox, lacks};

/// A problem whose input is its seed, and whose answer is the same number.
fn echo() -> Option<Sandbox> {
    Sandbox::with_scripts(&[
        ("gen.py", "import sys; print(sys.argv[1])"),
        ("ref.py", "print(input())"),
        ("sol.py", "print(input())"),
        ("wrong.py", "print(0)"),
    ])
}

/// Runs `stress` with `arguments`, expects `program` to be blamed, and gives the saved input.
#[track_caller]
fn blames(sandbox: &Sandbox, arguments: &str, program: &str, words: &str) -> String {
    let report = sandbox
        .run(&format!("stress {arguments} --seed 1 --cases 40 --json"))
        .exits(2)
        .notes(words)
        .report();
    assert_eq!(
        (&report["jury_fault"]["program"], &report["failures"]),
        (&program.into(), &serde_json::json!([]))
    );
    sandbox.read(report["jury_fault"]["input"].as_str().unwrap())
}

fn seed(input: &str) -> u32 {
    input.trim().parse().unwrap()
}

#[test]
fn a_generator_that_crashes_or_prints_nothing() {
    let Some(sandbox) = echo() else { return };
    sandbox.write("gen.py", "print('half')\n1 / 0");
    let input = blames(
        &sandbox,
        "sol.py --ref ref.py --gen gen.py",
        "gen.py",
        "the generator gen.py failed: ended with exit code 1 (ZeroDivisionError)",
    );
    assert_eq!(input, "half\n");
    sandbox.write("gen.py", "");
    blames(&sandbox, "sol.py --ref ref.py --gen gen.py", "gen.py", "printed nothing");
}

#[test]
fn an_input_that_the_validator_refuses() {
    let Some(sandbox) = echo() else { return };
    for valid in [0, 42] {
        sandbox
            .write("val.py", format!("exit({valid} if int(input()) % 9 else 'n is out of range')"));
        let input = blames(
            &sandbox,
            "sol.py --gen gen.py --validator val.py",
            "val.py",
            "n is out of range",
        );
        assert_eq!(seed(&input) % 9, 0);
    }
}

#[test]
fn a_reference_that_crashes_even_where_the_solution_does_too() {
    let Some(sandbox) = echo() else { return };
    sandbox.write("ref.py", "n = int(input()); assert n % 9; print(n)");
    sandbox.write("crash.py", "n = int(input()); assert n % 9; print(n)");
    for solution in ["sol.py", "crash.py"] {
        let input = blames(
            &sandbox,
            &format!("{solution} --ref ref.py --gen gen.py"),
            "ref.py",
            "AssertionError",
        );
        assert_eq!(seed(&input) % 9, 0);
    }
    sandbox.write("ref.py", "import threading; threading.Thread(target=lambda: 1 / 0).start()");
    blames(
        &sandbox,
        "sol.py --ref ref.py --gen gen.py",
        "ref.py",
        "a thread threw ZeroDivisionError",
    );
}

#[test]
fn a_slow_reference_skips_comparisons_and_one_that_never_answers_is_at_fault() {
    let Some(sandbox) = echo() else { return };
    sandbox.write("ref.py", "n = int(input())\nwhile n % 5 == 0: pass\nprint(n)");
    let stress = "sol.py --ref ref.py --gen gen.py --ref-time-limit 150ms";
    // Seeds are consecutive, so a fifth of them are multiples of 5.
    let ran = sandbox
        .run(&format!("stress {stress} --seed 1 --cases 20 --json"))
        .exits(0)
        .prints("could not answer 4 cases");
    assert_eq!(ran.report()["compared"], 16);
    sandbox.write("ref.py", "while True: pass");
    assert!(seed(&blames(&sandbox, stress, "ref.py", "never answered")) > 0);
    sandbox.run(&format!("stress {stress} --cases 1")).exits(2).notes("never answered");
}

#[test]
fn a_reference_that_is_random_or_has_undefined_behaviour() {
    let Some(sandbox) = echo().filter(|_| !lacks("gcc")) else { return };
    sandbox.write("ref.py", "import random; print(random.random())");
    blames(
        &sandbox,
        "sol.py --ref ref.py --gen gen.py",
        "ref.py",
        "different answers to the same input",
    );
    sandbox.write("ref.c", "#include <stdio.h>\nint main(void) {\n  int n; scanf(\"%d\", &n);\n  printf(\"%d\\n\", n * 2000000000 * 2);\n}");
    blames(&sandbox, "sol.py --ref ref.c --gen gen.py", "ref.c", "signed integer overflow");
}

#[test]
fn a_checker_that_crashes_or_refuses_the_reference() {
    let Some(sandbox) = echo() else { return };
    let texts = "import sys\ni, o, a = (open(name).read() for name in sys.argv[1:])\n";
    for (solution, reference, body, words) in [
        ("wrong.py", "--ref ref.py", "assert o == a", "AssertionError"),
        ("sol.py", "--ref ref.py", "exit(3)", "exit code 3"),
        ("sol.py", "--ref ref.py", "import os; os.abort()", "SIGABRT"),
        ("sol.py", "--ref ref.py", "exit(1)", "refuses the reference's own answer"),
        ("sol.py", "--ref ref.py", "exit(int(i) % 30 == 0)", "refuses the reference's own answer"),
        ("sol.py", "", "exit(o != a)", "needs a reference"),
    ] {
        sandbox.write("check.py", format!("{texts}{body}"));
        let input = blames(
            &sandbox,
            &format!("{solution} {reference} --gen gen.py --checker check.py"),
            "check.py",
            words,
        );
        assert!(seed(&input) > 0);
    }
    for (code, verdict) in [(1, "WA"), (2, "PE")] {
        sandbox.write(
            "check.py",
            format!("{texts}if o != a: print('not it', file=sys.stderr); exit({code})"),
        );
        let ran = sandbox
            .run("stress wrong.py --ref ref.py --gen gen.py --checker check.py --json")
            .exits(1);
        assert_eq!([ran.failure("verdict"), ran.failure("message")], [verdict, "not it"]);
    }
    sandbox.write("check.py", "print('WA')");
    sandbox
        .run("stress wrong.py --gen gen.py --checker check.py --cases 3")
        .exits(0)
        .prints("accepts nonsense");
}

#[test]
fn a_reference_that_prints_nothing_neither_passes_nor_blames_a_solution() {
    let Some(sandbox) = echo() else { return };
    sandbox.write("mute.py", "def main(): print(input())");
    sandbox.write("file.py", "open('output.txt', 'w').write(input())");
    for solution in ["sol.py", "mute.py"] {
        let with = |reference| format!("{solution} --ref {reference} --gen gen.py");
        blames(&sandbox, &with("mute.py"), "mute.py", "printed nothing in ");
        blames(&sandbox, &with("file.py"), "file.py", "It wrote output.txt");
    }
    let short = "stress mute.py --ref mute.py --gen gen.py --cases 3";
    sandbox.run(short).exits(0).prints("never printed anything").prints("are the same program");

    // An answer that is empty only now and then is an answer.
    sandbox.write("ref.py", "n = int(input())\nif n % 7 == 0: print(n)");
    sandbox.run("stress sol.py --ref ref.py --gen gen.py --seed 1").exits(1).prints("nothing more");
}

#[test]
fn a_checker_that_takes_other_arguments_or_accepts_an_empty_output() {
    let Some(sandbox) = echo() else { return };
    sandbox.write("check.py", "import argparse; argparse.ArgumentParser().parse_args()");
    blames(&sandbox, "sol.py --checker check.py --gen gen.py", "check.py", "does not take INPUT");
    let zipped = "import sys; exit(any(a != b for a, b in zip(*map(open, sys.argv[2:]))))";
    sandbox.write("check.py", zipped);
    let stress = "stress sol.py --ref ref.py --checker check.py --gen gen.py --cases 3";
    sandbox.run(stress).exits(0).prints("accepts an empty output");
}

#[test]
fn without_a_jury_a_lost_thread_is_a_crash_and_half_a_module_is_not() {
    let Some(sandbox) = echo() else { return };
    let stress = "stress sol.py --gen gen.py --cases 3";
    sandbox.write("sol.py", "import threading; threading.Thread(target=lambda: 1 / 0).start()");
    sandbox.run(stress).exits(1).prints("RE: ").prints("a thread threw ZeroDivisionError");
    sandbox
        .write("sol.py", "import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc()");
    sandbox.run(stress).exits(0);
    sandbox.write(
        "half.py",
        "try: import its_core\nexcept ImportError: raise ImportError('\\nadvice')",
    );
    sandbox.write("sol.py", "import half");
    sandbox.run(stress).exits(2).notes("not installed whole");
}

#[test]
fn a_kattis_checker_and_the_jury_of_judge_are_audited_too() {
    let Some(sandbox) = Sandbox::with_scripts(&[
        ("echo.py", "print(input())\n"),
        ("refuse.py", "raise SystemExit(43)\n"),
        ("dice.py", "import os\nprint(os.urandom(8).hex())\n"),
        ("tests/1.in", "1\n"),
    ]) else {
        return;
    };
    sandbox
        .run("stress echo.py --ref echo.py --format x:1..9 --kattis --checker refuse.py")
        .exits(2)
        .notes("refuses the reference's own answer");
    sandbox.run("judge echo.py --ref dice.py --tests tests").exits(2).prints("different answers");
}
