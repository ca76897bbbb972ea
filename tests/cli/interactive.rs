//! Guessing a number, against interactors of both protocols.

use crate::sandbox::Sandbox;

fn sandbox([right, wrong]: [u8; 2]) -> Option<Sandbox> {
    let interactor = format!(
        "import sys\nsecret = int(open(sys.argv[1]).read())\nfor _ in range(7):\n    guess = int(input())\n    \
         print('less' if secret < guess else 'more' if secret > guess else 'right', flush=True)\n    \
         if guess == secret:\n        sys.exit({right})\nprint('too many guesses', file=sys.stderr)\nsys.exit({wrong})\n"
    );
    let search = |step: u8| {
        format!(
            "low, high = 1, 100\nwhile True:\n    guess = (low + high) // 2\n    print(guess, flush=True)\n    reply = input()\n    \
        if reply == 'right':\n        break\n    low, high = (low, guess - 1) if reply == 'less' else (guess + {step}, high)\n"
        )
    };
    Sandbox::with_scripts(&[
        ("talk.py", &interactor),
        ("right.py", &search(1)),
        ("stuck.py", &search(0)),
        ("unflushed.py", "import os\nprint(50)\nos.read(0, 9)\n"),
        ("crash.py", "print(1, flush=True)\ninput()\n1 // 0\n"),
        ("broken.py", "raise KeyError"),
    ])
}

#[test]
fn the_side_that_fails_first_is_blamed_in_either_protocol() {
    for (codes, flag) in [([0, 1], ""), ([42, 43], "--kattis")] {
        let Some(sandbox) = sandbox(codes) else { return };
        let run = |solution, interactor| {
            sandbox.run(&format!("stress {solution} --interactor {interactor} {flag} --format x:90..100 --no-corpus --json"))
        };
        assert_eq!(run("right.py", "talk.py").exits(0).report()["compared"], 11);
        // It guesses 50, 75, 87, 93, 89, 90 and 91, so 92 is the first secret that it misses.
        // It crashes too, once the interactor has gone.
        let ran = run("stuck.py", "talk.py")
            .exits(1)
            .prints("too many guesses")
            .notes("> 91\n  < more\n  > 91");
        assert_eq!(ran.failure("verdict"), "WA");
        // The interactor crashes too, at the end of its input.
        assert_eq!(run("crash.py", "talk.py").exits(1).failure("verdict"), "RE");
        run("right.py", "broken.py").exits(2).prints("the interactor broken.py failed");
    }
}

#[test]
fn two_sides_that_wait_are_told_to_flush() {
    let Some(sandbox) = sandbox([0, 1]) else { return };
    let line = "replay unflushed.py --interactor talk.py --input - --no-shrink --time-limit 60";
    sandbox.feed(line, "7\n").exits(1).prints("wait for each other; flush");
}

#[test]
fn a_package_may_be_interactive() {
    let Some(sandbox) = sandbox([42, 43]) else { return };
    sandbox.write("p/problem.yaml", "validation: custom interactive\n");
    sandbox.write("p/data/secret/1.in", "100\n");
    sandbox.write("p/data/secret/1.ans", "");
    for (file, place) in [
        ("talk.py", "output_validators"),
        ("right.py", "submissions/accepted"),
        ("stuck.py", "submissions/wrong_answer"),
    ] {
        sandbox.write(&format!("p/{place}/{file}"), sandbox.read(file));
    }
    sandbox.run("judge p").exits(0).prints("2 of 2 solutions as expected");
    sandbox.run("stress p stuck.py").exits(1).prints("Dialogue");
}

#[test]
fn a_solution_sees_the_end_of_an_output_that_the_interactor_closes() {
    let Some(sandbox) = Sandbox::with_scripts(&[
        (
            "talk.py",
            "import os, sys\nos.write(1, b'1 2\\n')\nos.close(1)\nsys.exit(input() != '3')\n",
        ),
        ("sum.py", "import sys\nprint(sum(map(int, sys.stdin.read().split())))\n"),
    ]) else {
        return;
    };
    let ran = sandbox.feed("replay sum.py --interactor talk.py --input -", "0\n").exits(0);
    ran.prints("< 1 2\n  > 3");
}
