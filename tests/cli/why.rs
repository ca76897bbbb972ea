//! What is said of a failure's cause.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn a_threshold_a_free_value_and_a_wrap_are_told_once_and_last() {
    let files = [
        ("sol.py", "n, k = map(int, input().split())\nprint((n * n + 2**31) % 2**32 - 2**31, k)\n"),
        ("brute.py", "n, k = map(int, input().split())\nprint(n * n, k)\n"),
        ("input.fmt", "n:1..1e5 k:1..9"),
    ];
    let Some(sandbox) = Sandbox::with_scripts(&files) else { return };
    let ran = sandbox.run("stress sol.py --seed 1 --cases 3000").exits(1);
    let screen: Vec<_> = ran.stdout.lines().rev().take(20).collect();
    assert!(screen.iter().any(|line| line.starts_with("WA: ")), "{}", ran.stdout);
    assert_eq!(ran.stdout.matches("wrong answer").count(), 1);
    // 46340 is the square root of 2^31, rounded down.
    ran.prints("passes at n = 46340, and fails at 46341")
        .prints("46341 1   # n k; fails with any k tried")
        .prints("2^32");
    let report: serde_json::Value =
        serde_json::from_str(&sandbox.read("reports/latest/report.json")).unwrap();
    let why = &report["failures"][0]["why"];
    assert_eq!(why["outputs"], json!({"kind": "wrapping", "bits": 32}));
    assert_eq!(why["nearest_pass"]["input"], "46340 1\n");
    assert_eq!(why["free_values"][0]["name"], "k");
    let page = sandbox.read("reports/latest/report.html");
    assert!(page.contains("fails at 46341") && page.contains("got <code>-2147479015</code>"));
}

#[test]
fn one_bad_value_is_no_threshold_and_a_count_can_be_one() {
    let files = [
        ("one.py", "assert int(input()) != 50"),
        ("long.py", "assert int(input()) <= 30"),
        ("odd.py", "assert int(input()) % 2 == 0"),
    ];
    let Some(sandbox) = Sandbox::with_scripts(&files) else { return };
    let why = |line: &str| {
        sandbox.run(&format!("stress {line} --seed 1 --cases 3000 --json")).exits(1).report()["failures"][0]["why"].take()
    };
    assert_eq!(why("one.py --format n:1..99")["nearest_pass"]["threshold"], false);
    assert_eq!(why("odd.py --format n:1..99")["free_values"], json!([]));
    let pass = why("long.py --format 'n:1..99; a[n]:1..9'")["nearest_pass"].take();
    assert_eq!(
        [&pass["passes_at"], &pass["fails_at"], &pass["threshold"]],
        [&json!("30"), &json!("31"), &json!(true)]
    );
}

#[test]
fn another_construction_suggests_a_checker() {
    let files = [("A.py", "print('YES\\n1 4')"), ("A_1.in", "5\n"), ("A_1.ans", "YES\n2 3\n")];
    let Some(sandbox) = Sandbox::with_scripts(&files) else { return };
    sandbox.run("test A.py").exits(1).prints("this needs a `--checker`");
}
