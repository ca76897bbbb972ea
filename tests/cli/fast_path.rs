//! On the fast path, every case meets a fresh program, and its verdict is a plain process's.

use crate::sandbox::{Sandbox, lacks};

/// Runs `solution`, which must print its input, and asserts that nearly all of its runs were on
/// the fast path. It logs how each run was started.
#[track_caller]
fn echoes_on_the_fast_path(sandbox: &Sandbox, solution: &str) {
    sandbox.write("gen.py", "import sys; print(sys.argv[1])");
    sandbox.write("ref.py", "print(input())");
    sandbox.write("log", "");
    let ran = sandbox.run(&format!(
        "stress {solution} --ref ref.py --gen gen.py --cases 40 --jobs 1 --time-limit 10s --json"
    ));
    assert_eq!(ran.exits(0).report()["warnings"], serde_json::json!([]), "{solution}");
    let log = sandbox.read("log");
    assert!(log.lines().filter(|line| line.starts_with("fast")).count() >= 39, "{solution}: {log}");
}

const PYTHON_PROGRAMS: [&str; 8] = [
    "import sys\nassert __name__ == '__main__' and len(sys.argv) == 1 and sys.argv[0].endswith('sol.py')\n\
     assert not hasattr(sys, 'seen')\nsys.seen = 1\nprint(input())",
    "import os; os.write(1, os.read(0, os.fstat(0).st_size))",
    "print(open(0).read())\nraise SystemExit",
    "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.002), print(input()))).start()",
    "import atexit, io, sys\nsys.stdout = kept = io.StringIO()\natexit.register(lambda: sys.__stdout__.write(kept.getvalue()))\nprint(input())",
    "never_closed = open(1, 'w', closefd=False)\nnever_closed.write(input())",
    "import pickle\nclass Box: text = input()\nprint(pickle.loads(pickle.dumps(Box())).text)",
    "import random, os\nmark = str(random.random())\nassert mark not in open(os.environ['ODDITY_LOG']).read()\n\
     print(mark, file=open(os.environ['ODDITY_LOG'], 'a'))\nprint(input())",
];

#[test]
fn python_and_pypy() {
    if lacks("python3") || lacks("pypy3") {
        return;
    }
    let log = "import os\nwith open(os.environ['ODDITY_LOG'], 'a') as log:\n    \
               print('fast' if b'fork-server' in open('/proc/self/cmdline', 'rb').read() else 'plain', file=log)\n";
    let sandbox = Sandbox::new();
    for (program, python) in
        PYTHON_PROGRAMS.iter().flat_map(|program| [(program, "python3"), (program, "pypy3")])
    {
        sandbox.write("sol.py", format!("{log}{program}"));
        echoes_on_the_fast_path(&sandbox, &format!("sol.py --compiler {python}"));
    }
}

#[test]
fn python_recurses_as_deep_as_a_plain_process() {
    let depth = "import sys\nsys.setrecursionlimit(sys.getrecursionlimit() + 77)\ndef down(n):\n    try: return down(n + 1)\n    except RecursionError: return n\nprint(down(0))";
    let Some(sandbox) =
        Sandbox::with_scripts(&[("sol.py", depth), ("gen.py", "import sys; print(sys.argv[1])")])
    else {
        return;
    };
    sandbox.write("ref.py", format!("print({})", sandbox.shell("python3 sol.py").stdout.trim()));
    let report =
        sandbox.run("stress sol.py --ref ref.py --gen gen.py --cases 9 --json").exits(0).report();
    assert_eq!(report["warnings"], serde_json::json!([]));
}

#[test]
fn java() {
    if lacks("javac") || lacks("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    for body in [
        "if (runs++ == 0) try (PrintWriter out = new PrintWriter(System.out)) { out.print(IN.next()); }",
        "try { System.out.print(IN.next()); System.exit(0); } finally { System.out.print(\" too late\"); }",
        "new Thread(null, () -> System.out.println(IN.next()), \"deep\", 1 << 26).start();",
        "try (InputStream in = new FileInputStream(FileDescriptor.in); OutputStream out = new FileOutputStream(FileDescriptor.out)) \
         { for (int b; (b = in.read()) >= 0; ) out.write(b); }",
        "new Thread(() -> { System.out.println(IN.next()); System.exit(0); }).start(); Thread.sleep(600000);",
    ] {
        let log = "try (Writer log = new FileWriter(System.getenv(\"ODDITY_LOG\"), true)) \
                   { log.write(System.getenv(\"PAINTFUZZ_CONTROL\") == null ? \"plain\\n\" : \"fast\\n\"); }";
        let source = format!(
            "import java.io.*; public class Main {{ static int runs; static final java.util.Scanner IN = new java.util.Scanner(System.in);\n\
             public static void main(String[] a) throws Exception {{ {log} {body} }} }}"
        );
        sandbox.write("Main.java", source);
        echoes_on_the_fast_path(&sandbox, "Main.java");
    }
}

#[test]
fn limits_are_judged_on_plain_processes() {
    // A warm JVM has no memory of its own to show, and a forked Python none of its start's time.
    let hog = "public class Main { public static void main(String[] a) { \
               if (new java.util.Scanner(System.in).nextInt() % 20 == 0) System.out.print(new long[1 << 24].length); } }";
    let slow = "import time\nif int(input()) % 20 == 0:\n    while time.process_time() < 0.5: pass";
    let scripts =
        [("gen.py", "import sys; print(sys.argv[1])"), ("Main.java", hog), ("sol.py", slow)];
    let Some(sandbox) = Sandbox::with_scripts(&scripts).filter(|_| !lacks("javac")) else { return };
    sandbox
        .run("stress Main.java --gen gen.py --memory-limit 64 --cases 20")
        .exits(1)
        .prints("MLE: ");
    sandbox
        .run("stress sol.py --gen gen.py --time-limit 200ms --cases 20")
        .exits(1)
        .prints("TLE: ");
}

#[test]
fn python_meets_many_orders_of_a_set_in_a_short_run() {
    let Some(sandbox) = Sandbox::with_scripts(&[("gen.py", "import sys; print(sys.argv[1])")])
    else {
        return;
    };
    let log = sandbox.path("hashes");
    sandbox.write("sol.py", format!("print(hash('a'), file=open({log:?}, 'a'))"));
    sandbox.run("stress sol.py --gen gen.py --cases 100 --jobs 1").exits(0);
    let hashes = sandbox.read("hashes");
    let distinct: std::collections::HashSet<_> = hashes.lines().collect();
    assert!(distinct.len() >= 10, "{distinct:?}");
}
