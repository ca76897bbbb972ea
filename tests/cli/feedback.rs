//! Searches that follow what the solution does.

use crate::sandbox::{Sandbox, lacks};

/// It prints the sum of an array. `STEP` stands for what else it does.
const SUM: &str = "#include <stdio.h>\nlong a[200000];\nint unused(int n) { return n + 1; }\n\
                   int main(void) {\nlong n, sum = 0; scanf(\"%ld\", &n);\n\
                   for (int i = 0; i < n; i++) scanf(\"%ld\", a + i), sum += a[i];\n\
                   STEP\nprintf(\"%ld\\n\", sum); }\n";
const STRESS: &str =
    "stress sol.c --ref sum.c --format 'n:1..2e5; a[n]:1..1e9' --seed 1 --no-sanitize --json";

fn summing(step: &str) -> Option<Sandbox> {
    let sandbox = (!lacks("gcc")).then(Sandbox::new)?;
    sandbox.write("sum.c", SUM.replace("STEP", ""));
    sandbox.write("sol.c", SUM.replace("STEP", step));
    Some(sandbox)
}

#[test]
fn comparisons_lead_through_a_chain_of_rare_branches_at_any_number_of_jobs() {
    let step = "if (n > 2 && a[0] + a[1] == 7777 * (n + 40001))\nif (a[2] - a[0] == 333 * n * n + 4321) sum++;";
    let Some(sandbox) = summing(step) else { return };
    let found = |jobs| {
        let ran = sandbox
            .run(&format!("{STRESS} --max-size 30 --cases 60000 --no-corpus --jobs {jobs}"))
            .exits(1);
        (ran.report()["cases"].clone(), ran.failure("case"))
    };
    let alone = found(1);
    assert!(alone.1.starts_with("an input bred from"), "{alone:?}");
    assert_eq!(alone, found(3));
}

#[test]
fn an_input_that_reaches_new_code_goes_to_the_checked_build() {
    let step = "static volatile long t[4], spare[4];\nif (n > 2 && a[0] + a[1] == 7777 * 40001)\nt[3 + (n > 2)] = 1;";
    let Some(sandbox) = summing(step) else { return };
    let line = STRESS.replace("--no-sanitize", "--max-size 30 --cases 20000");
    assert_eq!(sandbox.run(&line).exits(1).report()["failures"][0]["by_luck"], true);
}

#[test]
fn python_is_traced_too() {
    let read = "a, b = map(int, input().split())\n";
    let solution =
        format!("{read}if a - b == 3571 * 9973:\n    print(0)\nelse:\n    print(a + b)\n");
    let Some(sandbox) = Sandbox::with_scripts(&[("sol.py", &solution)]).filter(|_| !lacks("gcc"))
    else {
        return;
    };
    sandbox.write("sum.c", "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }");
    let ran = sandbox
        .run("stress sol.py --ref sum.c --format a,b:1..1e9 --seed 1 --cases 5000 --json")
        .exits(1);
    let numbers: Vec<i64> = sandbox
        .read(ran.failure("input"))
        .split_whitespace()
        .map(|it| it.parse().unwrap())
        .collect();
    assert_eq!(numbers[0] - numbers[1], 3571 * 9973);
}

#[test]
fn a_pass_names_the_lines_that_never_ran_and_answers_that_were_alike() {
    let step = "if (sum < n)\nputs(\"impossible\");\nif (n == 2)\nsum++;\nsum = 0; puts(\"0\"); fclose(stdout);";
    let Some(sandbox) = summing(step) else { return };
    let line = STRESS.replace("--ref sum.c", "--max-size 30 --cases 3000");
    let ran = sandbox.run(&line).exits(0).notes("Line 8 never ran").notes("Every answer was 0");
    assert_eq!(ran.report()["problems"][0]["lines_never_run"], serde_json::json!([8]));
}

/// Quadratic only on an array that goes up and then down, with all its values different.
const SLOW_ON_MOUNTAINS: &str = "long top = 0; while (top + 1 < n && a[top] < a[top + 1]) top++;\n\
    long end = top; while (end + 1 < n && a[end] > a[end + 1]) end++;\n\
    volatile long pairs = 0; for (long i = 0; i < top; i++) for (long j = top; j < end; j++) pairs++;";

#[test]
fn growth_that_shows_at_a_small_size_is_followed_to_a_time_out_and_scaled_down() {
    let Some(sandbox) = summing(SLOW_ON_MOUNTAINS) else { return };
    let line = STRESS.replace("1..1e9", "1..1e13");
    let ran = sandbox.run(&format!("{line} --slowest --cases 200 --time-limit 300ms")).exits(1);
    assert_eq!(ran.failure("verdict"), "TLE");
    let tokens = ran.report()["failures"][0]["shape"]["tokens"].as_u64().unwrap();
    assert!((10_000..190_000).contains(&tokens), "{tokens}");
}

#[test]
fn the_slowest_input_is_saved() {
    let Some(sandbox) = summing("for (volatile long i = 0; n == 17 && i < 30000000; i++) {}")
    else {
        return;
    };
    let report = sandbox.run(&format!("{STRESS} --max-size 17 --cases 150")).exits(0).report();
    assert!(sandbox.read(report["slowest_input"].as_str().unwrap()).starts_with("17\n"));
}
