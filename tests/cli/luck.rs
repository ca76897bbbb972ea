//! Programs that are right by luck, which only the checked build shows.

use crate::sandbox::{Sandbox, lacks};

/// Each prints the number that it reads. `STEP` stands for what it does on the way.
const ECHO: &str = "#include <stdio.h>\n#include <stdlib.h>\nint a[100], spare[100];\n\
                    int main(void) {\nint n; if (scanf(\"%d\", &n) != 1) return 1;\n\
                    STEP\nprintf(\"%d\\n\", n); return 0; }\n";
const STRESS: &str = "stress sol.c --format n:1..100 --seed 1 --cases 100 --json";

fn echo(step: &str) -> Option<Sandbox> {
    let sandbox = (!lacks("gcc")).then(Sandbox::new)?;
    sandbox.write("sol.c", ECHO.replace("STEP", step));
    Some(sandbox)
}

#[test]
fn a_write_past_an_array_fails_in_plain_words_and_replays() {
    let Some(sandbox) = echo("a[n] = 1;") else { return };
    let ran = sandbox.run(STRESS).exits(1).notes("by luck");
    let failure = &ran.report()["failures"][0];
    assert_eq!(failure["message"], "line 6 writes a[100], and a has 100 elements");
    assert_eq!((&failure["verdict"], &failure["by_luck"]), (&"RE".into(), &true.into()));
    assert_eq!(sandbox.read(ran.failure("input")), "100\n");
    sandbox.run("replay --last").exits(1).prints("writes a[100]");
    sandbox.run(&format!("{STRESS} --no-sanitize")).exits(0);
    sandbox.write("tests/1.in", "100\n");
    sandbox.write("tests/1.ans", "100\n");
    sandbox.run("judge sol.c --tests tests").exits(0);
    // A timed run lists every input, and must still bring the bound to the checked build.
    sandbox.run("stress sol.c --format n:1..100 --no-corpus --time 20s").exits(1);
}

#[test]
fn an_output_that_rests_on_unset_memory_fails() {
    for step in [
        "int x; if (n < 7) x = 1; if (n > 6 && !x) n = 0;",
        "int x; if (n < 7) x = 0; if (x) n = 0;",
        "int x; if (n < 7) x = 0; if (x) abort();",
        "int *p = malloc(400); if (n > 6 && p[50]) n = 0;",
    ] {
        let Some(sandbox) = echo(step) else { return };
        let ran = sandbox.run(STRESS).exits(1).notes("before setting it");
        assert_eq!(sandbox.read(ran.failure("input")), "7\n");
    }
}

#[test]
fn a_loop_from_an_unset_counter_fails() {
    let step = "for (int i; i < n; i++) for (volatile int j = 0; j < 999; j++) {}";
    let Some(sandbox) = echo(step) else { return };
    let ran = sandbox.run(STRESS).exits(1).notes("before setting it");
    assert_eq!(sandbox.read(ran.failure("input")), "1\n");
}

#[test]
fn an_overflow_is_a_warning_with_a_small_input_unless_the_run_is_strict() {
    let Some(sandbox) = echo("a[0] = n * 100000000;") else { return };
    let report = sandbox.run(STRESS).exits(0).notes("line 6 overflows").report();
    // 21 times that is the last to fit in 31 bits.
    assert_eq!(report["suspicions"][0]["input"], "22\n");
    sandbox.run(&format!("{STRESS} --strict")).exits(1).notes("line 6 overflows");
}

#[test]
fn an_overflow_within_the_library_is_led_back_to_the_source() {
    if lacks("g++") {
        return;
    }
    let sandbox = Sandbox::new();
    let source = "#include <cstdio>\n#include <numeric>\nint main() { int a[2] = {2147483600};\n\
                  scanf(\"%d\", a + 1);\nprintf(\"%d\", std::accumulate(a, a + 2, 0)); }";
    sandbox.write("sol.cpp", source);
    let report = sandbox.run(&STRESS.replace("sol.c", "sol.cpp")).exits(0).report();
    assert_eq!(report["suspicions"][0]["input"], "48\n");
    assert_eq!(report["suspicions"][0]["sanitizer"]["line"], 5);
}

#[test]
fn rusts_overflow_is_a_warning_too() {
    let sandbox = Sandbox::new();
    let read = "let n: i32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();";
    sandbox
        .write("sol.rs", format!("fn main() {{ {read}\nprintln!(\"{{}}\", n * 100_000_000); }}"));
    let report = sandbox.run(&STRESS.replace("sol.c", "sol.rs")).exits(0).report();
    assert_eq!(report["suspicions"][0]["input"], "22\n");
    assert_eq!(report["suspicions"][0]["sanitizer"]["line"], 2);
}

#[test]
fn leaks_chance_and_harmless_slips_do_not_count() {
    let step = "int empty[n - 1]; (void)empty; spare[0] = malloc(9) != 0; \
                printf(\"%d \", (int)((unsigned long)&n >> 12 & 1));";
    let Some(sandbox) = echo(step) else { return };
    let report = sandbox.run(STRESS).exits(0).report();
    assert!(report["problems"][0]["checked"].as_u64() > Some(90));
    assert_eq!(report["suspicions"], serde_json::json!([]));
}
