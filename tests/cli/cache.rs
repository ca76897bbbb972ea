//! The build cache never runs an old program, or a damaged one.

use crate::sandbox::{Sandbox, lacks};

/// Asserts that the solution is the one that ends with `code`.
#[track_caller]
fn exits_with(sandbox: &Sandbox, arguments: &str, code: u8) {
    sandbox
        .run(&format!("replay floors --no-shrink {arguments}"))
        .exits(1)
        .prints(&format!("exit code {code}\n"));
}

fn entries(sandbox: &Sandbox, kind: &str) -> Vec<String> {
    sandbox.list("cache/paintfuzz").into_iter().filter(|name| name.starts_with(kind)).collect()
}

#[test]
fn a_changed_source_header_flag_or_compiler_rebuilds_and_nothing_else_does() {
    if lacks("gcc") {
        return;
    }
    let sandbox = Sandbox::new();
    let builds = |code: u8, flags: &str, builds: usize| {
        exits_with(&sandbox, &format!("sol.c {flags}"), code);
        // Each failure is also built under the sanitizers.
        assert_eq!(entries(&sandbox, "c-").len(), 2 * builds);
    };
    let source = |extra: u8| {
        format!(
            "#include \"code.h\"\n#ifndef MORE\n#define MORE {extra}\n#endif\nint main(void) {{ return CODE + MORE; }}"
        )
    };
    sandbox.write("sol.c", source(0));
    sandbox.write("code.h", "#define CODE 10");
    builds(10, "", 1);
    let inodes = || sandbox.shell("ls -i cache/paintfuzz/*/plain").stdout;
    let before = inodes();
    builds(10, "", 1);
    assert_eq!(inodes(), before);
    sandbox.write("code.h", "#define CODE 20");
    builds(20, "", 2);
    sandbox.write("sol.c", source(1));
    builds(21, "", 3);
    builds(22, "--flags -DMORE=2", 4);
    sandbox.shell("printf '#!/bin/sh\\nexec gcc -DMORE=3 \"$@\"' > cc && chmod +x cc").exits(0);
    builds(23, "--compiler ./cc", 5);
}

#[test]
fn a_changed_library_or_object_rebuilds_however_it_is_named() {
    if lacks("gcc") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("sol.c", "int code(void); int main(void) { return code(); }");
    sandbox.write(
        "sol.rs",
        "extern \"C\" { fn code() -> i32; } fn main() { std::process::exit(unsafe { code() }) }",
    );
    sandbox.shell("printf '#!/bin/sh\\nexec gcc \"$@\" -L. -lcode' > cc && chmod +x cc").exits(0);
    for code in [5, 6] {
        sandbox.shell(&format!("echo 'int code(void) {{ return {code}; }}' > code.c && gcc -c code.c && ar rc libcode.a code.o")).exits(0);
        for how in [
            "sol.c --flags '-L. -lcode'",
            "sol.c --flags -Wl,code.o",
            "sol.c --compiler ./cc",
            "sol.rs --flags '-L. -lcode'",
        ] {
            exits_with(&sandbox, how, code);
        }
    }
}

#[test]
fn a_changed_second_java_file_rebuilds() {
    if lacks("javac") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write(
        "Main.java",
        "public class Main { public static void main(String[] a) { System.exit(Code.get()); } }",
    );
    for code in [5, 6] {
        sandbox
            .write("Code.java", format!("class Code {{ static int get() {{ return {code}; }} }}"));
        exits_with(&sandbox, "Main.java --flags '-sourcepath .'", code);
    }
}

#[test]
fn a_changed_rust_module_rebuilds_even_if_the_list_of_inputs_is_lost() {
    let sandbox = Sandbox::new();
    sandbox.write("sol.rs", "mod code; fn main() { std::process::exit(code::CODE) }");
    let forgetful = "#!/bin/sh\nrustc \"$@\" || exit\nfor word; do [ -d \"$word\" ] && : > \"$word/solution.d\"; done; exit 0";
    sandbox.write("forgetful", forgetful);
    sandbox.shell("chmod +x forgetful").exits(0);
    for code in [5, 6] {
        sandbox.write("code.rs", format!("pub const CODE: i32 = {code};"));
        exits_with(&sandbox, "sol.rs --no-sanitize", code);
        exits_with(&sandbox, "sol.rs --no-sanitize --compiler ./forgetful", code);
    }
    assert_eq!(entries(&sandbox, "rust-").len(), 1);
}

#[test]
fn a_damaged_entry_is_built_again() {
    if lacks("gcc") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.copy("examples/right/floors.c", "sol.c");
    for damage in [
        "true",
        "truncate -s 900 $e/plain",
        ": > $e/server",
        "rm $e/plain",
        "chmod -x $e/plain",
        "rm $e/manifest.json",
        "echo [] > $e/manifest.json",
    ] {
        sandbox.shell(&format!("for e in cache/paintfuzz/c-*; do {damage}; done")).exits(0);
        let report = sandbox.run("stress floors sol.c --cases 50 --json").exits(0).report();
        assert_eq!(report["warnings"], serde_json::json!([]), "{damage}");
    }
}

#[test]
fn a_header_is_precompiled_at_the_first_edit_and_an_edit_still_counts() {
    if lacks("g++") {
        return;
    }
    let sandbox = Sandbox::new();
    // One is for the sanitizers.
    for (code, headers) in [(5, 0), (6, 2), (7, 2)] {
        let source = format!(
            "// version {code}\n#include <bits/stdc++.h>\nint main() {{ return std::vector<int>({code}).size(); }}"
        );
        sandbox.write("sol.cpp", source);
        exits_with(&sandbox, "sol.cpp", code);
        let made = entries(&sandbox, "header-").into_iter().filter(|name| !name.contains('.'));
        assert_eq!(made.count(), headers);
    }
}
