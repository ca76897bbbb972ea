//! `replay` and `corpus add`.

use crate::sandbox::Sandbox;

#[test]
fn the_built_in_corpus_replays_in_an_empty_folder_and_stays_small() {
    let sandbox = Sandbox::new();
    sandbox.run("replay").exits(0).prints("2000 of 2000");
    sandbox.run("replay bojanje --mutant spare-stroke --no-shrink").exits(1).prints("4001 strokes");
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus"));
    assert!(
        files.into_iter().map(|file| file.unwrap().metadata().unwrap().len()).sum::<u64>()
            < 1_000_000
    );
}

#[test]
fn adding_skips_duplicates_and_never_overwrites() {
    let sandbox = Sandbox::new();
    let cases = || sandbox.run("replay floors --json").exits(0).report()["cases"].as_u64().unwrap();
    let before = cases();
    let add = "corpus add floors - --name mine --why 'A reason.'";
    sandbox.feed(add, "1 4\r\n.X.X").exits(0).prints("Added corpus/floors/mine.in");
    sandbox.feed(add, "1 4\n.x.x\n").exits(0).prints("Skipped: corpus/floors/mine.in");
    sandbox.feed(add, "1 1\nx\n").exits(0).prints("Skipped: corpus/floors/all-furniture.in");
    sandbox.feed(add, "1 4\nx.x.\n").exits(2).notes("another input has this name");
    assert_eq!(
        [sandbox.read("corpus/floors/mine.in"), sandbox.read("corpus/floors/mine.why")],
        ["1 4\n.x.x\n", "A reason.\n"]
    );
    assert_eq!(cases(), before + 1);
}

#[test]
fn an_artifact_is_stored_as_its_grid_and_a_large_case_as_its_id() {
    let sandbox = Sandbox::new();
    sandbox.write("artifacts/floors_differential/crash-1", [1, 2, 0, 1, 1, 1, 0, 0]);
    sandbox
        .run("corpus add floors artifacts/floors_differential/crash-1 --name crash --why w")
        .exits(0);
    assert_eq!(sandbox.read("corpus/floors/crash.in"), "2 3\n.xx\nx..\n");
    sandbox.run("corpus add bojanje --case blocks-2000-3 --name big --why w").exits(0);
    let digest = sandbox.shell("$0 gen bojanje blocks-2000-3 | sha256sum").stdout;
    assert_eq!(
        sandbox.read("corpus/bojanje/big.case"),
        format!("blocks-2000-3 {}\n", &digest[..64])
    );
}

#[test]
fn a_damaged_entry_is_an_error() {
    for (files, words) in [
        (
            &[("a.in", "2 1\n.\n"), ("a.why", "w")][..],
            "a.in: line 3, column 1: the input ends after 1 of 2 rows",
        ),
        (&[("a.in", "1 1\n.\n")], "a.in: it needs a .why file"),
        (&[("a.why", "w")], "a.why: it needs either an .in or a .case file"),
        (&[("a.case", "comb-90-1 00"), ("a.why", "w")], "a.case: comb-90-1 does not rebuild"),
        (&[("a.case", "cmob-90-1 00"), ("a.why", "w")], "a.case: there is no family"),
        (&[("a.txt", "")], "a.txt: a corpus holds only"),
    ] {
        let sandbox = Sandbox::new();
        files
            .iter()
            .for_each(|(name, content)| sandbox.write(&format!("corpus/floors/{name}"), content));
        sandbox.run("replay floors").exits(2).notes(words);
    }
}

#[test]
fn several_files_are_added_at_once_and_a_huge_case_file_is_refused_in_little_memory() {
    let sandbox = Sandbox::new();
    sandbox.write("crash-1", "1 4\n.x.x\n");
    sandbox.write("crash-2", "1 4\nx.x.\n");
    sandbox.shell("$0 corpus add floors crash-* --why w").exits(0);
    assert_eq!(sandbox.list("corpus/floors").len(), 4);
    sandbox.write("corpus/floors/junk.case", "a ".repeat(30_000_000));
    sandbox.write("corpus/floors/junk.why", "w");
    sandbox
        .shell("ulimit -v 50000; $0 replay floors")
        .exits(2)
        .notes("junk.case: expected a case id");
}
