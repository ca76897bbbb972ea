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
            .says(words);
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
            .says(words);
        assert_eq!((&*cms.stdout, cms.stderr.lines().count()), (score, 1));
    }
    for (protocol, valid, invalid) in [("testlib", 0, 3), ("kattis", 42, 43)] {
        let validate = format!("validate floors --protocol {protocol} --testset tests");
        sandbox.feed(&validate, "1 1\n.\n").exits(valid);
        sandbox.feed(&validate, "1 1\n.").exits(invalid).says("no final newline");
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
    ran.exits(0).says("floors.c (C) OK: AC").says("floors_through_furniture.cpp (C++) OK: WA");
}
