//! The whole program against plain baselines: `cargo bench --bench ratios [-- GROUP...]`.
//!
//! Each figure is the median of ratios between runs that take turns, so that a machine whose
//! speed drifts moves both sides alike.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const PAINTFUZZ: &str = env!("CARGO_BIN_EXE_paintfuzz");
const CPP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/right/bojanje.cpp");
const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");

/// How many turns each side gets, when a turn is one process and when it is seconds of cases.
const SHORT_TURNS: usize = 201;
const LONG_TURNS: usize = 5;

/// One side's seconds, or its runs a second.
type Measure<'a> = &'a dyn Fn() -> Result<f64>;

type Group = fn() -> Result<()>;

#[derive(Clone, Copy)]
enum Target {
    AtMost(f64),
    AtLeast(f64),
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    println!("| Work | Baseline | Ratio | Target | |\n|---|---|---|---|---|");
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let groups: [(&str, Group); 9] = [
        ("commands", single_commands),
        ("stress", stress_runs),
        ("languages", languages),
        ("own", own_problem),
        ("format", formats),
        ("generating", generating),
        ("edit", after_an_edit),
        ("test", testing),
        ("judge", judging),
    ];
    let mut groups = groups
        .into_iter()
        .filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|word| word == name));
    groups.try_for_each(|(_, measure)| measure())
}

fn single_commands() -> Result<()> {
    fs::write("canvas", output(PAINTFUZZ, &["gen", "bojanje", "shuffled-staircase-2000-1"])?)?;
    fs::write("room", output(PAINTFUZZ, &["gen", "floors", "both-segments-500-1"])?)?;
    // Strokes that are painted over bring the answer up to the limit.
    let answer = output(PAINTFUZZ, &["solve", "bojanje", "canvas"])?;
    let strokes: Vec<&str> = answer.lines().skip(1).collect();
    let padding = vec![strokes[0]; 4000 - strokes.len()];
    fs::write("strokes", format!("4000\n{}\n", [padding, strokes].concat().join("\n")))?;

    for (work, arguments, limit) in [
        (
            "`solve bojanje`, a shuffled 2000×2000 staircase",
            &["solve", "bojanje", "canvas"][..],
            1.1,
        ),
        ("`solve floors`, 500×500 with 500 obstacles", &["solve", "floors", "room"], 2.0),
        (
            "`check bojanje`, full size, 4000 strokes",
            &["check", "bojanje", "canvas", "strokes"],
            3.0,
        ),
    ] {
        let ratio = compare(SHORT_TURNS, &|| seconds(PAINTFUZZ, arguments), &|| {
            seconds("wc", &["-l", arguments[2]])
        })?;
        print_row(work, "`wc -l`", ratio, Target::AtMost(limit));
    }

    fs::write("cell", "1\n1\n")?;
    output("g++", &["-O2", &format!("{EXAMPLES}/right/bojanje_tuned.cpp"), "-o", "tuned"])?;
    for (work, file) in [
        ("`solve bojanje`, one cell: starting up", "cell"),
        ("`solve bojanje`, that staircase", "canvas"),
    ] {
        let on_stdin = |program, arguments: &[&str]| {
            let mut command = command(program, arguments)?;
            timed(command.stdin(File::open(file)?))
        };
        let ratio = compare(SHORT_TURNS, &|| on_stdin(PAINTFUZZ, &["solve", "bojanje"]), &|| {
            on_stdin("./tuned", &[])
        })?;
        print_row(work, "a tuned C++ solution", ratio, Target::AtMost(1.0));
    }

    let mut slowest = (0.0, "");
    let list = output(PAINTFUZZ, &["gen", "bojanje", "--list"])?;
    for family in list.lines().skip(1).filter_map(|line| line.split(' ').next()) {
        let arguments = ["gen", "bojanje", &format!("{family}-2000-1")];
        let ratio = compare(SHORT_TURNS / 4, &|| seconds(PAINTFUZZ, &arguments), &|| {
            seconds("cat", &["canvas"])
        })?;
        if ratio > slowest.0 {
            slowest = (ratio, family);
        }
    }
    let work = format!("`gen bojanje`, full size, slowest family (`{}`)", slowest.1);
    print_row(&work, "`cat`", slowest.0, Target::AtMost(5.0));
    Ok(())
}

fn stress_runs() -> Result<()> {
    output("g++", &["-O2", CPP, "-o", "dynamic"])?;
    fs::write("small", output(PAINTFUZZ, &["gen", "bojanje", "strokes-4-1"])?)?;
    let spawns = || starts_per_second("./dynamic", &[]);
    let built_in = || cases_per_second(&["--jobs", "1"]);

    let ratio = compare(LONG_TURNS, &built_in, &spawns)?;
    print_row(
        "`stress`, built-in solvers, sizes ≤ 6, one job",
        "bare spawns of a C++ solution",
        ratio,
        Target::AtLeast(400.0),
    );
    let ratio =
        compare(LONG_TURNS, &|| cases_per_second(&["bojanje", CPP, "--jobs", "1"]), &spawns)?;
    print_row("`stress sol.cpp`, sizes ≤ 6, one job", "the same", ratio, Target::AtLeast(20.0));
    let ratio = compare(LONG_TURNS, &|| cases_per_second(&["--jobs", "2"]), &built_in)?;
    print_row(
        "`stress`, built-in solvers, sizes ≤ 6, two jobs",
        "one job",
        ratio,
        Target::AtLeast(1.8),
    );

    let full_schedule = |jobs| stress(&["--seed", "1", "--cases", "150000", "--jobs", jobs]);
    let ratio = compare(LONG_TURNS, &|| full_schedule("2"), &|| full_schedule("1"))?;
    print_row(
        "`stress`, built-in solvers, all sizes, two jobs",
        "one job",
        ratio,
        Target::AtLeast(1.8),
    );
    Ok(())
}

fn languages() -> Result<()> {
    fs::write("small", "1 1\n.\n")?;
    fs::write("Empty.java", "class Empty { public static void main(String[] arguments) {} }")?;
    output("javac", &["Empty.java"])?;
    let real = |python| output(python, &["-c", "import sys; print(sys.executable, end='')"]);
    for (work, file, compiler, runtime, nothing) in [
        ("sol.py", "floors.py", "python3", real("python3")?, &["-c", "pass"][..]),
        ("sol.py --compiler pypy3", "floors.py", "pypy3", real("pypy3")?, &["-c", "pass"]),
        ("Main.java", "floors.java", "javac", "java".to_owned(), &["-XX:+UseSerialGC", "Empty"]),
    ] {
        let arguments =
            ["floors", &format!("{EXAMPLES}/right/{file}"), "--compiler", compiler, "--jobs", "1"];
        let ratio = compare(LONG_TURNS, &|| cases_per_second(&arguments), &|| {
            starts_per_second(&runtime, nothing)
        })?;
        print_row(
            &format!("`stress {work}`, sizes ≤ 6, one job"),
            "bare starts of that runtime",
            ratio,
            Target::AtLeast(10.0),
        );
    }
    Ok(())
}

/// Against the loop that contestants write, with everything compiled beforehand.
fn own_problem() -> Result<()> {
    const LOOP: &str = r#"end=$((${EPOCHREALTIME/./} + 2000000))
        for ((i = 1; ${EPOCHREALTIME/./} < end; i++)); do
            "$@" $i > in; ./right < in > out; ./brute < in > ans; diff out ans || exit
        done; echo -n $((i - 1))"#;
    let file = |name: &str| format!("{EXAMPLES}/max-subarray/{name}");
    for name in ["right", "brute", "gen"] {
        output("g++", &["-O2", &file(&format!("{name}.cpp")), "-o", name])?;
    }
    let python = output("python3", &["-c", "import sys; print(sys.executable, end='')"])?;
    for (generator, command) in
        [("gen.cpp", &["./gen"][..]), ("gen.py", &[&python, &file("gen.py")])]
    {
        let arguments = [
            &file("right.cpp"),
            "--ref",
            &file("brute.cpp"),
            "--gen",
            &file(generator),
            "--jobs",
            "1",
            "--time",
            "3s",
        ];
        let looped = || {
            Ok(output("bash", &[&["-c", LOOP, "loop"], command].concat())?.parse::<f64>()? / 2.0)
        };
        let ratio = compare(LONG_TURNS, &|| stress(&arguments), &looped)?;
        let work = format!("`stress sol.cpp --ref brute.cpp --gen {generator}`, one job");
        print_row(&work, "a bash loop of the three and `diff`", ratio, Target::AtLeast(5.0));
    }
    Ok(())
}

fn formats() -> Result<()> {
    let file = |name: &str| format!("{EXAMPLES}/max-subarray/{name}");
    fs::write("small", "3\n1 -2 3\n")?;
    let arguments = [
        &*file("right.cpp"),
        "--ref",
        &file("brute.cpp"),
        "--format",
        &file("input.fmt"),
        "--jobs",
        "1",
    ];
    output("g++", &["-O2", &file("brute.cpp"), "-o", "bare"])?;
    let ratio = compare(LONG_TURNS, &|| cases_per_second(&arguments), &|| {
        starts_per_second("./bare", &[])
    })?;
    print_row(
        "`stress sol.cpp --ref brute.cpp --format`, sizes ≤ 6, one job",
        "bare spawns of the reference (`<iostream>`)",
        ratio,
        Target::AtLeast(10.0),
    );
    Ok(())
}

fn generating() -> Result<()> {
    const TREE: &str = "n:2..2e6; tree(n)";
    const GRAPH: &str = "n,m:1..2e6; graph(n,m) simple connected";
    const QUERIES: &str = "q:1..2e6; q*(1 x:1..1e9 into @s | 2 y from @s | 3 k:1..len(@s))";
    const SIMPLE: &str = "n:3..1e6; polygon(n):-1e9..1e9";
    const CONVEX: &str = "n:3..1e6; polygon(n):-1e9..1e9 convex";
    for (what, format, family, size, target) in [
        ("a tree of 2e5 edges", TREE, "caterpillar", 200_000, 10.0),
        ("a sparse connected graph of 2e5 edges", GRAPH, "sparse", 200_000, 10.0),
        ("a dense connected graph of 2e5 edges", GRAPH, "dense", 200_000, 10.0),
        ("2e5 queries on a multiset", QUERIES, "waves", 200_000, 40.0),
        ("a simple polygon of 1e5 corners", SIMPLE, "mixed", 100_000, 40.0),
        ("a convex polygon of 1e5 corners", CONVEX, "mixed", 100_000, 40.0),
    ] {
        let case = |size: usize, seed: usize| {
            ["gen", "--format", format, &format!("{family}-{size}-{seed}")].map(str::to_owned)
        };
        let run = |words: &[String]| {
            seconds(PAINTFUZZ, &words.iter().map(String::as_str).collect::<Vec<_>>())
        };
        // Seeds differ in how much is shuffled and sorted, so the dearest of several counts.
        let mut worst = 0_f64;
        for words in (1..=6).map(|seed| case(size, seed)) {
            fs::write("input", output(PAINTFUZZ, &words.each_ref().map(String::as_str))?)?;
            worst = worst
                .max(compare(SHORT_TURNS / 8, &|| run(&words), &|| seconds("cat", &["input"]))?);
        }
        let work = format!("`gen --format`, {what}, slowest of six seeds");
        print_row(&work, "`cat`", worst, Target::AtMost(target));
        let (usual, large) = (case(size, 1), case(10 * size, 1));
        let ratio = compare(LONG_TURNS, &|| run(&large), &|| run(&usual))?;
        print_row("the same at ten times the size", "that size", ratio, Target::AtMost(15.0));
    }

    for size in ["200000", "2000000"] {
        fs::write(
            size,
            output(PAINTFUZZ, &["gen", "--format", TREE, &format!("caterpillar-{size}-1")])?,
        )?;
    }
    for (work, command) in
        [("`validate --format`", &["validate", "--format", TREE][..]), ("`guess`", &["guess"])]
    {
        let run = |file| seconds(PAINTFUZZ, &[command, &[file]].concat());
        let ratio = compare(LONG_TURNS, &|| run("2000000"), &|| run("200000"))?;
        print_row(
            &format!("{work}, a tree of 2e6 edges"),
            "2e5 edges",
            ratio,
            Target::AtMost(15.0),
        );
    }
    Ok(())
}

/// From the command to the verdict on the last of three samples, for a source that has just been saved.
fn testing() -> Result<()> {
    const SOURCE: &str = "#include <bits/stdc++.h>\nusing namespace std;\n\
        int main() { int n; cin >> n; vector<long long> a(n); for (auto &x : a) cin >> x;\n\
        sort(a.begin(), a.end()); cout << a[n / 2] << '\\n'; }";
    fs::create_dir("test")?;
    for sample in 1..=3 {
        fs::write(format!("test/sample-{sample}.in"), format!("3\n9 {sample} 0\n"))?;
        fs::write(format!("test/sample-{sample}.out"), format!("{sample}\n"))?;
    }
    let cache = tempfile::tempdir()?;
    let verdicts = || {
        let now = std::time::SystemTime::UNIX_EPOCH.elapsed()?.as_nanos();
        fs::write("A.cpp", format!("{SOURCE}\nconst char *version = \"{now}\";\n"))?;
        let started = Instant::now();
        let mut run = command(PAINTFUZZ, &["test", "A.cpp"])?
            .env("XDG_CACHE_HOME", cache.path())
            .stdout(Stdio::piped())
            .spawn()?;
        let mut lines = BufReader::new(run.stdout.take().context("it has no output")?).lines();
        lines.nth(2).context("it gave fewer than three verdicts")??;
        let time = started.elapsed().as_secs_f64();
        ensure!(run.wait()?.success(), "the right solution did not pass");
        Ok(time)
    };
    // The first edit makes the precompiled headers.
    verdicts()?;
    verdicts()?;
    let compile = || seconds("g++", &["-O2", "A.cpp", "-o", "a.out"]);
    let work = "`test` after an edit, to the verdicts on three samples";
    print_row(
        work,
        "one `g++ -O2`",
        compare(LONG_TURNS, &verdicts, &compile)?,
        Target::AtMost(0.4),
    );
    let with_oj = || Ok(compile()? + seconds("oj", &["test"])?);
    print_row(
        "the same",
        "that and `oj test`",
        compare(LONG_TURNS, &verdicts, &with_oj)?,
        Target::AtMost(1.0),
    );
    fs::remove_dir_all("test")?;
    Ok(())
}

/// From the command to its end, for a solution that has just been changed and fails at once.
fn after_an_edit() -> Result<()> {
    let wrong = fs::read_to_string(format!("{EXAMPLES}/wrong/bojanje_rounds.cpp"))?;
    let edited = |cache: &Path| {
        let now = std::time::SystemTime::UNIX_EPOCH.elapsed()?.as_nanos();
        fs::write(
            "edited.cpp",
            format!("#include <bits/stdc++.h>\n{wrong}\nconst char *version = \"{now}\";\n"),
        )?;
        let started = Instant::now();
        let status = command(PAINTFUZZ, &["stress", "bojanje", "edited.cpp"])?
            .env("XDG_CACHE_HOME", cache)
            .stdout(Stdio::null())
            .status()?;
        ensure!(status.code() == Some(1), "the wrong solution was not caught");
        Ok(started.elapsed().as_secs_f64())
    };
    let compile = || seconds("g++", &["-O2", "edited.cpp", "-o", "edited"]);
    let ratio = compare(3, &|| edited(tempfile::tempdir()?.path()), &compile)?;
    print_row(
        "`stress` with `<bits/stdc++.h>` and an empty cache",
        "one `g++ -O2`",
        ratio,
        Target::AtMost(2.5),
    );
    // The first edit makes the precompiled headers.
    let cache = tempfile::tempdir()?;
    edited(cache.path())?;
    edited(cache.path())?;
    let ratio = compare(LONG_TURNS, &|| edited(cache.path()), &compile)?;
    print_row(
        "the same after an edit, with the headers in the cache",
        "the same",
        ratio,
        Target::AtMost(0.6),
    );
    Ok(())
}

/// One turn for each legacy package in `PACKAGES`, a list like `PATH`. Each starts with no cache.
fn judging() -> Result<()> {
    let packages = std::env::var_os("PACKAGES").unwrap_or(format!("{EXAMPLES}/largest").into());
    let (mut ours, mut theirs) = (0.0, 0.0);
    for package in std::env::split_paths(&packages) {
        let cache = tempfile::tempdir()?;
        // Either may well find a verdict that differs, which is exit code 1.
        let time = |program, arguments: &[&str]| {
            let (mut command, started) = (command(program, arguments)?, Instant::now());
            command.env("XDG_CACHE_HOME", cache.path()).stdout(Stdio::null());
            ensure!(
                matches!(command.status()?.code(), Some(0 | 1)),
                "{program} {arguments:?} failed"
            );
            Ok(started.elapsed().as_secs_f64())
        };
        let package = package.to_str().context("a package's path is not UTF-8")?;
        let own = time(PAINTFUZZ, &["judge", package])?;
        let other = time("verifyproblem", &[package, "-p", "submissions"])?;
        eprintln!("{package}: {own:.1} s against {other:.1} s");
        (ours, theirs) = (ours + own, theirs + other);
    }
    let baseline = "`verifyproblem -p submissions`";
    print_row("`judge`, with a cold cache", baseline, theirs / ours, Target::AtLeast(2.0));
    Ok(())
}

fn compare(turns: usize, work: Measure<'_>, baseline: Measure<'_>) -> Result<f64> {
    let mut ratios = (0..turns).map(|_| Ok(work()? / baseline()?)).collect::<Result<Vec<_>>>()?;
    ratios.sort_by(f64::total_cmp);
    Ok(ratios[turns / 2])
}

fn print_row(work: &str, baseline: &str, ratio: f64, target: Target) {
    let (target, is_met) = match target {
        Target::AtMost(limit) => (format!("≤ {limit}× its time"), ratio <= limit),
        Target::AtLeast(limit) => (format!("≥ {limit}× its rate"), ratio >= limit),
    };
    let decimals = if ratio < 100.0 { 2 } else { 0 };
    println!(
        "| {work} | {baseline} | {ratio:.decimals$}× | {target} | {} |",
        if is_met { "met" } else { "missed" }
    );
}

/// The program is looked up now, so that no search of the path is timed.
fn command(program: &str, arguments: &[&str]) -> Result<Command> {
    let mut command =
        Command::new(which::which(program).with_context(|| format!("`{program}` is needed"))?);
    // Cargo's search path for libraries would slow every dynamic program down.
    command.args(arguments).env_remove("LD_LIBRARY_PATH").stderr(Stdio::null());
    Ok(command)
}

fn output(program: &str, arguments: &[&str]) -> Result<String> {
    let output = command(program, arguments)?.output()?;
    ensure!(output.status.success(), "{program} {arguments:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

fn seconds(program: &str, arguments: &[&str]) -> Result<f64> {
    timed(&mut command(program, arguments)?)
}

fn timed(command: &mut Command) -> Result<f64> {
    let started = Instant::now();
    ensure!(command.stdout(Stdio::null()).status()?.success(), "{command:?} failed");
    Ok(started.elapsed().as_secs_f64())
}

fn starts_per_second(program: &str, arguments: &[&str]) -> Result<f64> {
    let mut command = command(program, arguments)?;
    let (started, mut starts) = (Instant::now(), 0.0);
    while started.elapsed() < Duration::from_secs(1) {
        ensure!(
            command.stdin(File::open("small")?).stdout(Stdio::null()).status()?.success(),
            "{program} failed"
        );
        starts += 1.0;
    }
    Ok(starts / started.elapsed().as_secs_f64())
}

fn cases_per_second(arguments: &[&str]) -> Result<f64> {
    stress(&[arguments, &["--max-size", "6", "--time", "3s"]].concat())
}

/// The rate that a run reports, which leaves out building the solution.
fn stress(arguments: &[&str]) -> Result<f64> {
    let report: Value =
        serde_json::from_str(&output(PAINTFUZZ, &[&["stress", "--json"], arguments].concat())?)?;
    let field =
        |name: &str| report[name].as_f64().with_context(|| format!("the report has no {name}"));
    Ok(field("cases")? / field("seconds")?)
}
