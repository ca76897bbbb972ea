//! Inputs that have a history or a shape.

use crate::sandbox::{Sandbox, lacks};

#[test]
fn a_history_is_shrunk_to_the_lines_that_matter() {
    if lacks("python3") {
        return;
    }
    let sandbox = Sandbox::with_example("multiset");
    let ran = sandbox
        .run("stress wrong.py --ref right.py --format input.fmt --seed 1 --cases 3000 --json")
        .exits(1);
    let shrunk = sandbox.read(ran.failure("input"));
    // Two copies are added and erased, and another value is there to be asked for.
    assert!(shrunk.starts_with("6\n"), "{shrunk}");
    sandbox.shell(&format!("python3 validator.py < {}", ran.failure("input"))).exits(0);
}

#[test]
fn a_polygon_is_shrunk_to_a_triangle_and_drawn() {
    if lacks("python3") {
        return;
    }
    let sandbox = Sandbox::with_example("polygon-area");
    let ran = sandbox
        .run("stress wrong.py --ref right.py --format input.fmt --seed 1 --cases 3000 --json")
        .exits(1);
    sandbox.shell(&format!("python3 validator.py < {}", ran.failure("input"))).exits(0);
    let page = sandbox.read(ran.failure("input").replace("shrunk.in", "report.html"));
    assert_eq!(["<polygon ", r#"r="4""#].map(|part| page.matches(part).count()), [1, 3]);
}

#[test]
fn what_only_a_validator_knows_is_grown_to_medium_sizes() {
    // The values differ, and a hash of each must be odd. So no fresh input is long,
    // and copying a line does not help.
    let validator = "import zlib\na = [input() for _ in range(int(input()))]\n\
        assert len(set(a)) == len(a) and all(zlib.adler32(x.encode() * 3) % 7 % 2 for x in a)\n";
    let scripts = [("sol.py", "assert int(input()) < 30"), ("validator.py", validator)];
    let Some(sandbox) = Sandbox::with_scripts(&scripts) else { return };
    let problem = "sol.py --format 'n:1..500; n*(x:1..1e9)' --validator validator.py --json";
    let ran = sandbox.run(&format!("stress {problem} --seed 1 --cases 3000")).exits(1);
    assert!(ran.failure("case_id").starts_with("grown-"), "{}", ran.stdout);
    sandbox
        .run(&format!("replay {problem} --no-shrink --case {}", ran.failure("case_id")))
        .exits(1);
}
