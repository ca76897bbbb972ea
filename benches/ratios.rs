//! The whole program against plain baselines: `cargo bench --bench ratios`.
//!
//! Each figure is the median of ratios between runs that take turns, so that a machine whose
//! speed drifts moves both sides alike.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const PAINTFUZZ: &str = env!("CARGO_BIN_EXE_paintfuzz");
const CPP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/right/bojanje.cpp");
const PYTHON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/right/floors.py");

/// How many turns each side gets, when a turn is one process and when it is seconds of cases.
const SHORT_TURNS: usize = 201;
const LONG_TURNS: usize = 5;

/// One side's seconds, or its runs a second.
type Measure<'a> = &'a dyn Fn() -> Result<f64>;

#[derive(Clone, Copy)]
enum Target {
    AtMost(f64),
    AtLeast(f64),
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    println!("| Work | Baseline | Ratio | Target | |\n|---|---|---|---|---|");
    single_commands()?;
    stress_runs()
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
            1.5,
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
    let python = output("python3", &["-c", "import sys; print(sys.executable, end='')"])?;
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
    print_row("`stress sol.cpp`, sizes ≤ 6, one job", "the same", ratio, Target::AtLeast(4.0));
    let bare_python = || starts_per_second(&python, &["-c", "pass"]);
    let ratio = compare(
        LONG_TURNS,
        &|| cases_per_second(&["floors", PYTHON, "--jobs", "1"]),
        &bare_python,
    )?;
    print_row(
        "`stress sol.py`, sizes ≤ 6, one job",
        "bare starts of that Python",
        ratio,
        Target::AtLeast(0.9),
    );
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
    let mut command = command(program, arguments)?;
    let started = Instant::now();
    ensure!(command.stdout(Stdio::null()).status()?.success(), "{program} {arguments:?} failed");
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
