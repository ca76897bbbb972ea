//! `stress`, `exhaust` and `merge`, on the built-in solvers and the mutants.

use rustix::process::Signal;

use crate::sandbox::{Ran, Sandbox, lacks, signal, wait_until};

#[test]
fn a_run_reaches_the_limits_and_saves_what_it_prints() {
    let sandbox = Sandbox::new();
    let ran =
        sandbox.run("stress --seed 7 --cases 301 --json").exits(0).notes("3999 of 4000 strokes");
    let report = ran.report();
    assert_eq!(
        (&report["format"], &report["seed"], &report["cases"]),
        (&1.into(), &"7".into(), &301.into())
    );
    assert_eq!(
        (&report["problems"][0]["largest_size"], &report["problems"][1]["largest_size"]),
        (&2000.into(), &500.into())
    );
    assert_eq!(
        sandbox.read(format!("reports/{}/report.json", sandbox.list("reports")[0])),
        ran.stdout
    );
    assert!(!ran.stderr.contains('\x1b'));
}

#[test]
fn a_failure_is_shrunk_saved_and_replayed_by_the_printed_command() {
    let sandbox = Sandbox::new();
    let ran = sandbox
        .run("stress floors --mutant enclosed-cell --seed 1 --out 'a b' --json")
        .exits(1)
        .notes("smallest possible");
    assert_eq!(sandbox.read(ran.failure("input")), "3 3\n.x.\nx.x\n.x.\n");
    sandbox.shell(&ran.failure("replay")).exits(1).prints("cell (2, 2) is left bare");
}

#[test]
fn shrink_prints_only_the_smaller_input() {
    let sandbox = Sandbox::new();
    let shrink = "shrink floors --mutant touching-pieces --input -";
    assert_eq!(sandbox.feed(shrink, "2 4\r\n....\r\n.XX.\r\n").exits(1).stdout, "1 2\nxx\n");
    assert_eq!(sandbox.feed(shrink, "1 1\n.\n").exits(0).notes("nothing to shrink").stdout, "");
}

#[test]
fn an_interrupted_run_saves_its_report() {
    let sandbox = Sandbox::new();
    let script = "exec $0 stress floors --time 1h --json 2> progress";
    let child = sandbox.command("sh").args(["-c", script, crate::sandbox::BINARY]).spawn().unwrap();
    wait_until(|| sandbox.path("progress").exists() && sandbox.read("progress").contains("cases"));
    signal(&child, Signal::INT);
    assert_eq!(Ran::from(child).exits(130).report()["interrupted"], true);
    assert_eq!(
        sandbox.list(&format!("reports/{}", sandbox.list("reports")[0])),
        ["report.html", "report.json"]
    );
}

#[test]
fn a_bad_out_folder_fails_before_the_run_and_a_lost_one_still_prints_the_case() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    sandbox.run("stress --time 1h --out file/reports").exits(2).notes("choose another with --out");
    // This solution puts a file where the run's folder was.
    let spoil = format!("rm -rf {0}; touch {0}", sandbox.path("out").display());
    let ran = sandbox.run(&format!("stress floors --out out --jobs 1 -- sh -c '{spoil}'")).exits(2);
    ran.notes("cannot write out/").prints("The whole input, which was not saved\n1 1\n.\n");
}

#[test]
fn exhaust_prints_the_ground_truth() {
    let sandbox = Sandbox::new();
    sandbox.run("exhaust bojanje --max-size 3").exits(0).prints("19683  1347");
    sandbox.run("exhaust floors").exits(0).prints("1 320 9069 30104 20363 4994 651 32 2");
}

#[test]
fn shards_run_by_gnu_parallel_merge_into_the_unsharded_run() {
    if lacks("parallel") {
        return;
    }
    let sandbox = Sandbox::new();
    let stress = "stress --seed 5 --cases 6000 --max-size 30";
    sandbox
        .shell(&format!("parallel --will-cite $0 {stress} --shard {{}}/3 --out shards ::: 1 2 3"))
        .exits(0);
    let [merged, whole] = ["merge shards", stress]
        .map(|line| sandbox.run(&format!("{line} --json")).exits(0).report());
    assert_eq!(merged["cases"], 6000);
    (0..2).for_each(|_| drop(sandbox.run("merge shards --out shards").exits(0)));
    for problem in 0..2 {
        for (family, tally) in whole["problems"][problem]["families"].as_object().unwrap() {
            if family != "climbing" {
                assert_eq!(&merged["problems"][problem]["families"][family], tally, "{family}");
            }
        }
    }
}

#[test]
fn merge_names_a_missing_repeated_or_foreign_shard() {
    let sandbox = Sandbox::new();
    for (name, seed, shard) in [("one", 1, "1/3"), ("two", 1, "2/3"), ("alien", 2, "3/3")] {
        sandbox
            .run(&format!("stress floors --cases 9 --seed {seed} --shard {shard} --out {name}"))
            .exits(0);
    }
    let ran = sandbox.run("merge alien one two two").exits(2);
    ran.notes("shard 3/3 is missing")
        .notes("shard 2/3 is repeated")
        .notes("foreign shard (3/3): its seed is 2, not 1");
    sandbox.write("future.json", r#"{"format": 2}"#);
    sandbox.run("merge future.json").exits(2).notes("future.json: it has format 2");
}

#[test]
fn merge_takes_failures_along_from_folders_that_have_moved() {
    let sandbox = Sandbox::new();
    for shard in ["1/2", "2/2"] {
        sandbox
            .run(&format!("stress floors --mutant last-cell --seed 1 --shard {shard} --out there"))
            .exits(1);
    }
    std::fs::rename(sandbox.path("there"), sandbox.path("here")).unwrap();
    let merged = sandbox.run("merge here --json").exits(1);
    std::fs::remove_dir_all(sandbox.path("here")).unwrap();
    assert_eq!(sandbox.read(merged.failure("input")), "1 2\nx.\n");
    sandbox.shell(&merged.failure("replay")).exits(1);
}

#[test]
fn runs_that_share_a_folder_each_keep_their_own() {
    let sandbox = Sandbox::new();
    let children: Vec<_> =
        (0..6).map(|_| sandbox.start("stress floors --seed 1 --cases 3")).collect();
    children.into_iter().for_each(|child| drop(Ran::from(child).exits(0)));
    assert_eq!(sandbox.list("reports").len(), 6 + ["latest"].len());
}
