//! A rewound run cannot tell that it is not a fresh process.

use crate::sandbox::{Sandbox, lacks};

/// It prints its input only if nothing is left of an earlier run, and then leaves all that it can.
const FORGETFUL: &str = r#"
#include <cfenv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <sys/mman.h>
#include <thread>
#include <unistd.h>
#include <vector>
long far_apart[1 << 24], given = 7;
thread_local int own = 3;
__attribute__((noinline)) int deep(int n) { volatile char frame[1 << 20]; return frame[n % 4096]++; }
int main() {
    std::ios::sync_with_stdio(false);
    long n;
    std::cin >> n;
    int *heap = (int *)calloc(1 << 18, sizeof(int));
    bool is_fresh = far_apart[n % 61 << 18]++ == 0 && given++ == 7 && own++ == 3 && deep(n) == 0
        && heap[n % 1000]++ == 0 && rand() == 1804289383 && fegetround() == FE_TONEAREST
        && clock() < CLOCKS_PER_SEC / 10;
    fesetround(FE_UPWARD);
    if (n % 97 == 0) is_fresh &= signal(SIGINT, SIG_IGN) == SIG_DFL;
    if (n % 97 == 1) is_fresh &= dup(0) < 20 && fopen("litter", "wx");
    if (n % 97 == 2) std::thread([] {}).join();
    if (n % 97 == 3) is_fresh &= mmap((void *)(1L << 40), 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == (void *)(1L << 40);
    if (n % 97 == 4) is_fresh &= std::vector<char>(80 << 20).back() == 0;
    if (n % 97 == 5) try { throw n; } catch (long) {}
    if (n % 97 == 6) while (clock() < CLOCKS_PER_SEC / 40) {}
    std::cout << (is_fresh ? n : -1) << '\n';
}
"#;

const ECHO: &str =
    "#include <stdio.h>\nint main(void) { long n; scanf(\"%ld\", &n); printf(\"%ld\\n\", n); }";
const STRESS: &str = "stress sol.cpp --ref echo.c --format n:1..1e9 --seed 1 --cases 900 --no-sanitize --jobs 1 --json";

fn beside_an_echo(solution: &str) -> Option<Sandbox> {
    let sandbox = (!lacks("g++")).then(Sandbox::new)?;
    sandbox.write("echo.c", ECHO);
    sandbox.write("sol.cpp", solution);
    Some(sandbox)
}

#[test]
fn nothing_outlasts_a_run() {
    let Some(sandbox) = beside_an_echo(FORGETFUL) else { return };
    let report = sandbox.run(STRESS).exits(0).report();
    assert_eq!([&report["warnings"], &report["notes"]], [&serde_json::json!([]); 2]);
}

/// Only a rewinder has this in its environment.
fn when_rewound(step: &str) -> String {
    let main = ECHO.replace("printf", &format!("if (getenv(\"PAINTFUZZ_REWIND\")) {step}; printf"));
    format!("#include <stdlib.h>\n{main}")
}

#[test]
fn a_difference_stops_the_rewinding_and_blames_no_one() {
    for (step, cause) in
        [("n++", "differed from a fresh one"), ("n += n % 50 == 49", "only when it was rewound")]
    {
        let Some(sandbox) = beside_an_echo(&when_rewound(step)) else { return };
        sandbox.run(STRESS).exits(0).notes("sol.cpp stopped being rewound").notes(cause);
    }
}

#[test]
fn a_rare_random_failure_is_the_solutions_own() {
    let toss = "#include <sys/random.h>\nint toss(void) { unsigned bits; getrandom(&bits, 4, 0); return bits % 700 == 0; }\n";
    let Some(sandbox) =
        beside_an_echo(&(toss.to_owned() + &ECHO.replace("printf", "n += toss(); printf")))
    else {
        return;
    };
    let report = sandbox.run(&STRESS.replace("900", "50000")).exits(1).report();
    assert_eq!(report["failures"][0]["flaky"], true);
}

#[test]
fn a_crash_or_a_hang_that_comes_late_is_judged_in_a_process_of_its_own() {
    for (step, verdict) in [
        ("abort()", "RE"),
        ("*(volatile int *)0 = 1", "RE"),
        ("for (volatile int on = 1; on;)", "TLE"),
    ] {
        let main = ECHO.replace("printf", &format!("if (n == 300) {step}; printf"));
        let Some(sandbox) = beside_an_echo(&format!("#include <stdlib.h>\n{main}")) else { return };
        let ran = sandbox
            .run(&format!(
                "{} --time-limit 200ms",
                STRESS.replace("1..1e9 ", "1..999 ").replace("--cases 900", "--time 100s")
            ))
            .exits(1);
        assert_eq!(
            (&*ran.failure("verdict"), &*sandbox.read(ran.failure("input"))),
            (verdict, "300\n")
        );
    }
}
