//! A run claims no more than it has shown, and tells the real reason.

use crate::sandbox::{Sandbox, lacks};

const SOLVE: &str = "import sys\nfor row, line in enumerate(sys.stdin.read().split()[2:], 1):\n    \
    for at in range(len(line)):\n        if ('x' + line)[at:at + 2] == 'x.': print(row, at + 1)\n";

#[test]
fn a_run_that_judged_nothing_does_not_pass_and_a_short_one_says_what_it_missed() {
    let sandbox = Sandbox::new();
    assert!(
        !sandbox
            .run("stress --time 1ns")
            .exits(2)
            .notes("no case was judged")
            .stdout
            .contains("Passed")
    );
    sandbox
        .run("stress floors --seed 1 --cases 1 --shard 2/2")
        .exits(0)
        .prints("warning: shard 2/2 judged no case");
    let warnings =
        sandbox.run("stress floors --cases 3 --json").exits(0).report()["warnings"].to_string();
    assert!(
        warnings.contains("only 3 of the") && warnings.contains("full size of 500"),
        "{warnings}"
    );
    assert!(
        !sandbox.run("stress floors --cases 99 --max-size 5").exits(0).stdout.contains("warning")
    );
}

#[test]
fn a_slow_starter_gets_small_cases_before_large_ones() {
    let Some(sandbox) = Sandbox::with_scripts(&[("sol.py", SOLVE)]) else { return };
    let report = sandbox.run("stress floors sol.py --cases 30 --json").exits(0).report();
    assert!(report["problems"][0]["largest_size"].as_u64().unwrap() <= 16, "{report}");
}

#[test]
fn a_pass_near_a_limit_and_a_limit_in_milliseconds_are_warned_of() {
    let Some(sandbox) = Sandbox::with_oddity() else { return };
    let replay = "replay floors sol.cpp --flags -DSLOW_WHEN_LARGE --case tight-500-1 --time-limit";
    sandbox.run(&format!("{replay} 0.8")).exits(0).prints("came near the time limit");
    sandbox.run(&format!("{replay} 2000")).exits(0).prints("write `--time-limit 2000ms`");
}

#[test]
fn a_failure_on_the_files_own_bytes_is_told_with_its_cause() {
    let strict = format!(
        "import sys, io\ntext = sys.stdin.buffer.read()\nassert b'\\r' not in text\nsys.stdin = io.StringIO(text.decode())\n{SOLVE}"
    );
    let Some(sandbox) =
        Sandbox::with_scripts(&[("sol.py", &strict), ("windows.in", "1 2\r\n..\r\n")])
    else {
        return;
    };
    for command in ["replay floors", "shrink floors", "replay"] {
        let ran = sandbox.run(&format!("{command} sol.py --input windows.in")).exits(0);
        let cause = "which has CRLF line ends, it gets RE";
        // `shrink` keeps standard output for the input.
        let _ = if command == "shrink floors" { ran.notes(cause) } else { ran.prints(cause) };
    }
}

#[test]
fn shards_of_different_commands_do_not_merge() {
    let sandbox = Sandbox::new();
    for shard in [1, 2] {
        sandbox
            .write("sol.sh", format!("{} solve floors # version {shard}", crate::sandbox::BINARY));
        sandbox
            .run(&format!(
                "stress floors --seed 1 --cases 4 --shard {shard}/2 --out parts -- sh sol.sh"
            ))
            .exits(0);
    }
    sandbox.run("merge parts").exits(2).notes("its solution is");
}

#[test]
fn chance_and_unset_memory_are_not_taken_for_certainty() {
    let Some(sandbox) = Sandbox::with_oddity() else { return };
    let ran = sandbox
        .run("stress floors sol.cpp --flags -DSEEDED_BY_THE_CLOCK --json")
        .exits(1)
        .prints("flaky");
    assert_eq!(ran.report()["failures"][0]["smallest"], false);
    let ran = sandbox
        .run("stress floors sol.cpp --flags -DUNSET_MEMORY --json --no-corpus")
        .exits(1)
        .prints("memory that it never set");
    assert_eq!(ran.report()["failures"][0]["smallest"], false);
}

#[test]
fn an_interpreted_program_that_follows_the_clock_is_run_again_in_other_seconds() {
    let sol =
        format!("import random, time\nrandom.seed(1)\nif int(time.time()) % 2: exit()\n{SOLVE}");
    let Some(sandbox) = Sandbox::with_scripts(&[("sol.py", &sol)]) else { return };
    let ran = sandbox.run("stress floors sol.py --json").exits(1);
    assert_eq!(
        (&ran.report()["failures"][0]["flaky"], &ran.report()["failures"][0]["smallest"]),
        (&true.into(), &false.into())
    );
}

/// A script that counts its runs on each input in `$count`, and then does `body`.
fn counting(sandbox: &Sandbox, body: &str) {
    let start = "input=$(cat); mark=$(echo \"$input\" | cksum); echo \"$mark\" >> \"$ODDITY_LOG\"\n\
                 count=$(grep -c \"$mark\" \"$ODDITY_LOG\"); rows=${input%% *}";
    sandbox.write(
        "sol.sh",
        format!("{start}\n{body}\necho \"$input\" | {} solve floors", crate::sandbox::BINARY),
    );
}

#[test]
fn another_fault_is_no_repeat() {
    let sandbox = Sandbox::new();
    counting(&sandbox, "exit $((1 + count % 2))");
    let ran = sandbox
        .run("replay floors --case empty-1-1 --json -- sh sol.sh")
        .exits(1)
        .prints("in another way");
    assert_eq!(
        ran.report()["failures"][0]["repeats"],
        serde_json::json!({"failed": 10, "runs": 20})
    );
}

#[test]
fn a_shrunk_input_that_does_not_repeat_gives_way_to_the_smallest_that_does() {
    let sandbox = Sandbox::new();
    counting(&sandbox, "[ $rows -ge 5 ] && exit 1; [ $rows = 4 ] && [ $count = 1 ] && exit 1");
    sandbox.write("big.in", format!("40 1\n{}", ".\n".repeat(40)));
    let ran = sandbox
        .run("replay floors --input big.in --json -- sh sol.sh")
        .exits(1)
        .prints("did not repeat");
    let failure = &ran.report()["failures"][0];
    assert!((5..=9).contains(&failure["shape"]["rows"].as_u64().unwrap()), "{failure}");
    assert_eq!((&failure["smallest"], &failure["flaky"]), (&false.into(), &false.into()));
}

#[test]
fn an_input_that_changed_at_the_same_size_is_said_to_be_shrunk() {
    let ran = Sandbox::new().feed("replay floors --input - -- false", "1 1\nx\n");
    ran.exits(1).prints("Found on standard input.\nShrunk to a simpler input of the same size");
}

#[test]
fn an_edit_during_a_run_does_not_change_it() {
    let vandal = format!(
        "import helper\nfor name in __file__, helper.__name__ + '.py':\n    \
        open(__import__('os').path.join(__file__[:-6], name), 'w').write('exit(1)')\n{SOLVE}"
    );
    let Some(sandbox) = Sandbox::with_scripts(&[("sol.py", &vandal), ("helper.py", "")]) else {
        return;
    };
    sandbox.run("stress floors sol.py --cases 60").exits(0);
    assert_eq!([sandbox.read("sol.py"), sandbox.read("helper.py")], ["exit(1)"; 2]);
}

#[test]
fn a_solution_finds_what_a_judge_would_give_it() {
    let sol = format!("import os\nos.environ['ONLINE_JUDGE']\n{SOLVE}");
    let Some(sandbox) = Sandbox::with_scripts(&[("sol.py", &sol)]).filter(|_| !lacks("javac"))
    else {
        return;
    };
    sandbox.run("replay floors sol.py").exits(0);
    let main = |class: &str, code: &str| {
        format!(
            "class {class} {{ public static void main(String[] a) {{ System.exit({code}); }} }}\n"
        )
    };
    let in_english = "String.format(\"%.1f\", 0.5).equals(\"0.5\") ? 7 : 1";
    for (file, source) in [
        ("Sol.java", (main("Gen", "1") + &main("Sol", "7")).into_bytes()),
        ("a.java", (main("Aide", "1") + &main("Main", "7")).into_bytes()),
        (
            "b.java",
            ("class Algo { void main() {} }\n".to_owned() + &main("Zed", "7") + &main("Bee", "1"))
                .into_bytes(),
        ),
        ("c.java", [&b"// \xc7\xae\xc0\xcc\n"[..], main("Main", in_english).as_bytes()].concat()),
        (
            "d.java",
            format!("\u{feff}{}", main("Main", "7"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
        ),
    ] {
        sandbox.write(file, source);
        sandbox
            .shell(&format!(
                "JAVA_TOOL_OPTIONS=-Duser.language=de $0 replay floors {file} --no-shrink"
            ))
            .exits(1)
            .prints("exit code 7");
    }
}

#[test]
fn a_failure_within_baekjoons_allowance_says_so() {
    let Some(sandbox) =
        Sandbox::with_scripts(&[("sol.py", &format!("kept = b'x' * (340 << 20)\n{SOLVE}"))])
    else {
        return;
    };
    let replay = "replay floors sol.py --case empty-1-1 --no-shrink";
    sandbox
        .run(replay)
        .exits(1)
        .prints("MLE: ")
        .prints("Baekjoon allows this language 8s and 544 MiB");
    assert!(
        !sandbox.run(&format!("{replay} --memory-limit 256")).exits(1).stdout.contains("Baekjoon")
    );
}

#[test]
fn an_exception_in_a_thread_is_shown() {
    let sol = "import threading\nthreading.Thread(target=lambda: [][1]).start()";
    let Some(sandbox) = Sandbox::with_scripts(&[("sol.py", sol)]) else { return };
    sandbox.run("replay floors sol.py").exits(1).prints("WA: ").prints("IndexError");
}

#[test]
fn named_files_are_told_and_can_be_asked_for() {
    let Some(sandbox) = Sandbox::with_oddity() else { return };
    let source = sandbox.read("sol.cpp");
    sandbox.copy("examples/right/floors.c", "sol.c");
    let opening = "int main(void) {\n#define TASK \"room\"\nfreopen(TASK \".in\", \"r\", stdin); freopen(TASK \".out\", \"w\", stdout);";
    sandbox.write("files.c", sandbox.read("sol.c").replace("int main(void) {", opening));
    let ran = sandbox
        .run("stress floors files.c --json")
        .exits(1)
        .prints("pass `--files room.in room.out`");
    assert_eq!(ran.report()["failures"][0]["smallest"], false);
    sandbox.run("stress floors files.c --cases 99 --files room.in room.out").exits(0);
    sandbox
        .run("replay floors sol.c --files - room.out")
        .exits(1)
        .prints("did not write the file room.out");
    // A name in code that does not run is no reason.
    sandbox.write(
        "sol.cpp",
        source + "\n#ifndef ONLINE_JUDGE\nauto file = freopen(\"in.txt\", \"r\", stdin);\n#endif",
    );
    assert!(
        !sandbox.run("replay floors sol.cpp --flags -DUNREAD").exits(1).stdout.contains("in.txt")
    );
}

#[test]
fn the_replay_command_works_for_any_name() {
    let sandbox = Sandbox::new();
    let script = "name=$(printf -- '-a\\033\\377\\n b'); printf '#!/bin/sh\\nexit 7' > \"./$name\"; chmod +x \"./$name\"\n\
                  $0 replay floors \"./$name\" | tail -n 1 > again; sh again";
    sandbox.shell(script).exits(1).prints("exit code 7");
}
