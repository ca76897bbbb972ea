//! `--format`, in every command that takes it.

use crate::sandbox::{Ran, Sandbox, lacks};

const ARRAY: &str = "--format 'n:1..2e5; a[n]:1..1e9'";
const SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";

fn shrunk(sandbox: &Sandbox, ran: &Ran) -> String {
    sandbox.read(ran.failure("input"))
}

#[test]
fn the_examples_are_shrunk_from_their_formats_alone() {
    if lacks("g++") || lacks("python3") {
        return;
    }
    let sandbox = Sandbox::with_example("max-subarray");
    let ran = sandbox.run("stress wrong.cpp --ref brute.cpp --format input.fmt --seed 1 --json");
    let ran = ran.exits(1).notes("  -1   # a[]").notes("smallest possible");
    assert_eq!(
        (shrunk(&sandbox, &ran), ran.failure("validity")),
        ("1\n-1\n".into(), "certain".into())
    );
    sandbox.shell(&ran.failure("replay")).exits(1);
}

#[test]
fn the_examples_own_validators_accept_all_that_their_formats_give() {
    if lacks("python3") {
        return;
    }
    for example in
        ["max-subarray", "tree-diameter", "two-sum", "average-speed", "multiset", "polygon-area"]
    {
        let line = "stress --format input.fmt --validator validator.py --seed 1 --cases 150 --max-size 3000 --json -- true";
        // An input that the validator refused would be left out of the count.
        assert_eq!(
            Sandbox::with_example(example).run(line).exits(0).report()["cases"],
            150,
            "{example}"
        );
    }
}

#[test]
fn a_run_reaches_the_limit_early_and_is_the_same_at_any_number_of_jobs() {
    let sandbox = Sandbox::new();
    let run = |jobs| {
        sandbox
            .run(&format!("stress {ARRAY} --seed 5 --cases 100 --jobs {jobs} --json -- true"))
            .exits(0)
            .report()["problems"][0]
            .take()
    };
    let (one, two) = (run(1), run(2));
    assert_eq!((&one["largest_size"], &one["families"]), (&200_000.into(), &two["families"]));
}

#[test]
fn a_brute_force_that_is_slow_or_breaks_on_large_inputs_only_limits_the_comparison() {
    let brute = |trouble: &str| {
        format!(
            "n = int(input())\nwhile n > 12:\n    {trouble}\nprint(sum(map(int, input().split())))\n"
        )
    };
    let scripts = [
        ("sol.py", SUM),
        ("slow.py", &brute("pass")),
        ("small.py", &brute("[][n]")),
        ("broken.py", "print(1 // (int(input()) - 2))"),
    ];
    let Some(sandbox) = Sandbox::with_scripts(&scripts) else { return };
    let run = |brute| {
        sandbox.run(&format!("stress sol.py --ref {brute} {ARRAY} --seed 1 --cases 250 --json"))
    };
    for (brute, warning) in
        [("slow.py", "outputs were compared up to size 1"), ("small.py", "IndexError")]
    {
        let problem = run(brute).exits(0).prints(warning).report()["problems"][0].take();
        assert!(
            problem["largest_compared"].as_u64() <= Some(12) && problem["largest_size"] == 200_000
        );
    }
    sandbox
        .run("stress broken.py --ref broken.py --format 'n:2..2; a[n]:1..9'")
        .exits(2)
        .notes("the reference broken.py failed");
}

#[test]
fn a_reference_that_overruns_its_array_blames_nobody() {
    let brute = "#include <stdio.h>\nlong long a[8], wall[999];\nint main() { int n; long long s = 0; scanf(\"%d\", &n);\n\
        for (int i = 0; i < n; i++) { scanf(\"%lld\", &a[i % 9]); s += i < 8 ? a[i] : 0; } printf(\"%lld\", s); }";
    let Some(sandbox) =
        Sandbox::with_scripts(&[("sol.py", SUM), ("brute.c", brute)]).filter(|_| !lacks("gcc"))
    else {
        return;
    };
    sandbox
        .run(&format!("stress sol.py --ref brute.c {ARRAY} --seed 1 --cases 200 --max-size 50"))
        .exits(0)
        .prints("the sanitizers found");
}

#[test]
fn stale_state_is_found_with_no_reference_and_numbered_tests_are_no_fault() {
    let solution = |reset: &str| {
        format!(
            "seen = set()\nfor test in range(int(input())):\n    {reset}\n    input()\n    seen.update(input().split())\n    print(f'Case #{{test + 1}}: {{len(seen)}}')\n"
        )
    };
    let total = "print(sum(int(input()) + len(input()) for _ in range(int(input()))))";
    let scripts = [
        ("stale.py", &*solution("pass")),
        ("right.py", &solution("seen.clear()")),
        ("total.py", total),
    ];
    let Some(sandbox) = Sandbox::with_scripts(&scripts) else { return };
    let run = |solution| {
        sandbox.run(&format!("stress {solution} --format 't:1..99; t*(n:1..9; a[n]:1..9)' --seed 1 --cases 150 --no-corpus --json"))
    };
    let ran = run("stale.py").exits(1).prints("run apart");
    assert_eq!(shrunk(&sandbox, &ran), "2\n1\n1\n1\n2\n");
    run("right.py").exits(0);
    run("total.py").exits(0);
}

#[test]
fn a_time_out_is_told_by_its_shape() {
    let walks = "import sys\nends = sys.stdin.read().split()[1:]\nwhile len(ends) > 100 and ends.count(max(ends[:2], key=ends.count)) * 2 == len(ends):\n    pass\n";
    let Some(sandbox) = Sandbox::with_scripts(&[("sol.py", walks)]) else { return };
    let line = "stress sol.py --format 'n:2..300; tree(n)' --time-limit 200ms --seed 1";
    sandbox.run(line).exits(1).prints("TLE").prints("(a star, n = ");
}

#[test]
fn a_validator_filters_the_format_and_a_generator_must_keep_it() {
    let scripts = [
        ("sol.py", "assert int(input()) < 40"),
        ("sevens.py", "assert int(input()) % 7 == 0"),
        ("never.py", "exit('no')"),
        ("gen.py", "print(2000)"),
    ];
    let Some(sandbox) = Sandbox::with_scripts(&scripts) else { return };
    let run = |flags| {
        sandbox.run(&format!("stress sol.py --format x:1..999 --seed 1 --cases 400 --json {flags}"))
    };
    let number: u32 =
        shrunk(&sandbox, &run("--validator sevens.py").exits(1)).trim().parse().unwrap();
    assert!((40..100).contains(&number) && number.is_multiple_of(7), "{number}");
    run("--validator never.py").exits(2).prints("refused every input");
    run("--gen gen.py")
        .exits(2)
        .prints("the generator gen.py breaks the format")
        .prints("at most 999");
}

#[test]
fn validate_is_strict_and_gen_follows_its_seed() {
    let sandbox = Sandbox::new();
    sandbox.write("input.fmt", "\u{feff}n:1..10^5\r\na[n]:−5..5\r\n");
    let text = sandbox.run("gen --format input.fmt --size 40 --seed 9").exits(0);
    assert!(text.stdout.starts_with("40\n"));
    assert_eq!(sandbox.run(&format!("gen --format input.fmt {}", text.stderr)).stdout, text.stdout);
    sandbox.feed("validate --format input.fmt", &text.stdout).exits(0);
    sandbox
        .feed("validate --format input.fmt", "1\n6\n")
        .exits(1)
        .prints("line 2, column 1: a[1] is `6`, but must be at most 5");
    sandbox.feed("validate --format input.fmt --protocol kattis", "1\n5 \n").exits(43);
    sandbox.run("gen --format missing.fmt").exits(2).notes("cannot read missing.fmt");
    sandbox.run("gen --format 'n:1..9; a[m]:1..9'").exits(2).notes("--format: line 1, column 11");
}

#[test]
fn a_users_large_file_is_read_leniently_and_shrunk() {
    let wrong =
        "input()\na = list(map(int, input().split()))\nprint(sum(a) + (777 in a and 5 in a))\n";
    let Some(sandbox) = Sandbox::with_scripts(&[("sol.py", wrong), ("ref.py", SUM)]) else {
        return;
    };
    let values: Vec<_> = (0..90_000).map(|index| (index * 7919 % 40_000 + 1).to_string()).collect();
    sandbox.write("big.in", format!("90000 \r\n{}", values.join("  ")));
    for format in [ARRAY, ""] {
        let ran =
            sandbox.run(&format!("shrink sol.py --ref ref.py --input big.in {format}")).exits(1);
        assert_eq!(ran.stdout, if format.is_empty() { "3\n1 5 777\n" } else { "2\n5 777\n" });
    }
}

#[test]
fn exhaust_and_the_corpus_take_a_format() {
    let Some(sandbox) = Sandbox::with_scripts(&[("sol.py", "input()\nassert input() != '3 1 2'")])
    else {
        return;
    };
    let flags = "sol.py --format 'n:1..9; p[n]:perm'";
    sandbox
        .run(&format!("exhaust {flags} --max-size 2"))
        .exits(0)
        .prints("every valid input up to size 2: 3 cases");
    sandbox.run(&format!("exhaust {flags} --max-size 4 --out other")).exits(1).prints("3 1 2");
    let add = "corpus add --format 'n:1..9; p[n]:perm' - --why 'A rotation.' --name rotation";
    sandbox.feed(add, "3\n3 1 1\n").exits(2).notes("must be distinct");
    sandbox.feed(add, "3\r\n3 1 2").exits(0);
    sandbox
        .run(&format!("stress {flags} --cases 1"))
        .exits(1)
        .prints("Found on corpus/custom/rotation.in");
}

#[test]
fn an_exported_set_reaches_every_bound_and_kills_the_wrong_solutions() {
    let rare = "n = int(input())\na = list(map(int, input().split()))\nprint(sum(a) + (n == 7 and a[0] == 4321))\n";
    let Some(sandbox) = Sandbox::with_scripts(&[("right.py", SUM), ("rare.py", rare)]) else {
        return;
    };
    let format = "--format 'n:1..500; a[n]:-9000..9000'";
    sandbox
        .run(&format!("export tests {format} --ref right.py --kill rare.py"))
        .exits(0)
        .prints("They reach every bound.")
        .prints("kills-rare");
    let names = sandbox.list("tests");
    let mut seen = Vec::new();
    for name in names.iter().filter(|name| name.ends_with(".in")) {
        let numbers: Vec<i64> = sandbox
            .read(format!("tests/{name}"))
            .split_whitespace()
            .map(|word| word.parse().unwrap())
            .collect();
        assert_eq!(
            sandbox.read(format!("tests/{}", name.replace(".in", ".ans"))).trim(),
            numbers[1..].iter().sum::<i64>().to_string()
        );
        seen.push(numbers);
    }
    assert!([1, 500].iter().all(|&n| seen.iter().any(|test| test[0] == n)));
    assert!([-9000, 9000].iter().all(|end| seen.iter().any(|test| test.contains(end))));
    assert!(seen.iter().any(|test| test[..2] == [7, 4321]));
    sandbox
        .run(&format!("export right.py more {format} --kill right.py --time 1s"))
        .exits(1)
        .prints("right.py survives");
}

#[test]
fn the_page_draws_a_tree_and_a_grid() {
    let sandbox = Sandbox::new();
    let line = "replay --format 'n:2..9; tree(n) w:1..99; n*(g:[.<]{2})' --input - --no-shrink --json -- false";
    let ran = sandbox.feed(line, "3\n1 2 77\n1 3 5\n.<\n..\n..\n").exits(1);
    let page = sandbox.read(ran.failure("input").replace("shrunk.in", "report.html"));
    assert_eq!(
        [r#"r="14""#, "<td class=", ">77</text>", "# u v w"].map(|part| page.matches(part).count()),
        [3, 6, 1, 1]
    );
}

#[test]
fn a_leading_zero_is_no_test_number_and_a_case_id_outlives_max_size() {
    let Some(sandbox) = Sandbox::with_scripts(&[
        (
            "clock.py",
            "for _ in range(int(input())):\n    print('%02d:%02d' % divmod(int(input()), 60))\n",
        ),
        ("seven.py", "assert input() + input() != '17'\n"),
    ]) else {
        return;
    };
    sandbox.run("stress clock.py --format 't:1..10; t*(m:0..1439)' --seed 1 --cases 60").exits(0);
    let problem = "seven.py --format 'n:1..9; a[n]:1..99' --json";
    let ran = sandbox.run(&format!("stress {problem} --max-size 1 --seed 1 --cases 999")).exits(1);
    sandbox.run(&format!("replay {problem} --case {}", ran.failure("case_id"))).exits(1);
}
