//! Being another judge's checker and validator.

use crate::sandbox::{Sandbox, lacks};

fn jury() -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, text) in [
        ("in", "1 2\n..\n"),
        ("ans", "1 1\n"),
        ("right", "1 2\n"),
        ("wrong", ""),
        ("garbled", "1 a"),
        ("feedback/.keep", ""),
    ] {
        sandbox.write(name, text);
    }
    sandbox
}

#[test]
fn each_protocol_gives_its_own_answers() {
    let sandbox = jury();
    for (output, testlib, kattis, score, words) in [
        ("right", 0, 42, "1.0\n", "1 pour"),
        ("wrong", 1, 43, "0.0\n", "left bare"),
        ("garbled", 2, 43, "0.0\n", "plain integer"),
    ] {
        sandbox
            .run(&format!("check floors --protocol testlib in {output} ans"))
            .exits(testlib)
            .notes(words);
        sandbox
            .run(&format!("check floors in {output} ans report --protocol testlib"))
            .exits(testlib);
        sandbox
            .feed(
                "check floors --protocol kattis in ans feedback/ --flag value",
                &sandbox.read(output),
            )
            .exits(kattis);
        assert!(
            sandbox.read("report").contains(words)
                && sandbox.read("feedback/judgemessage.txt").contains(words)
        );
        let cms = sandbox
            .run(&format!("check floors --protocol cms in ans {output}"))
            .exits(0)
            .notes(words);
        assert_eq!((&*cms.stdout, cms.stderr.lines().count()), (score, 1));
    }
    for (protocol, valid, invalid) in [("testlib", 0, 3), ("kattis", 42, 43)] {
        let validate = format!("validate floors --protocol {protocol} --testset tests");
        sandbox.feed(&validate, "1 1\n.\n").exits(valid);
        sandbox.feed(&validate, "1 1\n.").exits(invalid).notes("no final newline");
    }
}

#[test]
fn our_trouble_and_the_jurys_are_never_the_contestants() {
    let sandbox = jury();
    for arguments in [
        "floors --protocol testlib in right wrong",
        "floors --protocol testlib garbled right ans",
        "floors --protocol testlib in right missing",
        "floors --protocol testlib in right",
        "floors --protocol=testlib",
        "flors --protocol testlib in right ans",
        "floors --protocol testlb in right ans",
        "floors --protocol kattis in wrong feedback",
        "floors --protocol kattis in ans no/such/folder",
        "floors --protocol cms in garbled right",
    ] {
        assert_eq!(sandbox.run(&format!("check {arguments}")).exits(3).stdout, "", "{arguments}");
    }
}

#[test]
fn kattis_problemtools_judges_through_the_example_package() {
    if lacks("verifyproblem") || lacks("g++") {
        return;
    }
    let sandbox = Sandbox::new();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/kattis-package.sh");
    let ran = sandbox.shell(&format!(
        "PATH=\"$(dirname $0):$PATH\"; sh '{script}' floors && verifyproblem floors -p config data validators submissions"
    ));
    ran.exits(0).prints("floors.c (C) OK: AC").prints("floors_through_furniture.cpp (C++) OK: WA");
    // DOMjudge makes only these two files executable.
    let domjudge = "cd floors/output_validators/paintfuzz && chmod -x * && chmod +x build run && ./build \
                    && ./run ../../data/sample/1.in ../../data/sample/1.ans . < ../../data/sample/1.ans";
    sandbox.shell(domjudge).exits(42);
    assert!(sandbox.read("floors/problem.yaml").contains("memory: 256"));
}

#[test]
fn testlibs_options_and_report_files_are_as_testlib_has_them() {
    let sandbox = jury();
    let check =
        |arguments: &str| sandbox.run(&format!("check floors --protocol testlib {arguments}"));
    check("--testset tests in right --group 1 ans report").exits(0).notes("ok 1 pour");
    assert_eq!(sandbox.read("report"), "1 pour");
    check("in missing ans --testset tests").exits(2).notes("wrong output format");
    sandbox.write("tag", "<");
    check("in tag ans report -appes --group 2").exits(2);
    let result =
        "<result outcome = \"presentation-error\">line 1: `&lt;` is not a plain integer</result>\n";
    assert!(sandbox.read("report").ends_with(result), "{}", sandbox.read("report"));

    sandbox
        .feed("validate floors --protocol testlib --testOverviewLogFileName log", "1 2\n..\n")
        .exits(0);
    assert_eq!(sandbox.read("log"), "\"m\": min-value-hit\n\"n\":\n\"obstacles\": min-value-hit\n");
}

#[test]
fn a_validator_does_not_pass_a_file_that_is_not_there() {
    for arguments in ["testlib typo.in", "testlib --group 1 typo", "kattis typo.in"] {
        jury()
            .feed(&format!("validate floors --protocol {arguments}"), "1 1\n.\n")
            .exits(3)
            .notes("cannot read typo");
    }
}

#[test]
fn cms_gets_a_message_that_it_takes() {
    let sandbox = jury();
    sandbox.write("odd", "\u{7f}\u{a9}\u{bf}");
    let ran = sandbox.run("check floors --protocol cms in ans odd output.txt").exits(0);
    assert!(ran.stdout == "0.0\n" && ran.stderr.bytes().all(|byte| byte < 0x7f), "{}", ran.stderr);
}
