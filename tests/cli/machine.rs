//! What the machine lacks is never the solution's fault, and no process outlives a run.

use rustix::process::{Pid, Signal};

use crate::sandbox::{Ran, Sandbox, lacks, output_of, signal, wait_until};

/// Runs `script` with mounts of its own, if this user may have them.
fn with_own_mounts(sandbox: &Sandbox, script: &str) -> Option<Ran> {
    if sandbox.shell("unshare -rm mount -t tmpfs none tmp").code != 0 {
        crate::sandbox::skip("this user cannot make a mount namespace");
        return None;
    }
    sandbox.write("script", script);
    Some(sandbox.shell("unshare -rm sh -c \"$(cat script)\" \"$0\""))
}

#[test]
fn right_solutions_pass_under_low_limits() {
    let Some(sandbox) = Sandbox::with_oddity() else { return };
    for (limit, oddity) in [("-v 4000000", "THREADED"), ("-n 64", "NONE")] {
        let stress = format!(
            "$0 stress floors sol.cpp --flags -D{oddity} --memory-limit 4096 --cases 40 --jobs 2 --json"
        );
        let report = sandbox.shell(&format!("ulimit {limit}; {stress}")).exits(0).report();
        // The sanitizers need terabytes of address space, and the run must say that it had none.
        assert_eq!(report["warnings"], report["not_covered"], "{limit}");
        assert_eq!(report["warnings"].to_string().contains("`ulimit -v`"), limit.starts_with("-v"));
    }
}

#[test]
fn what_a_limit_of_the_shell_breaks_is_named() {
    let Some(sandbox) = Sandbox::with_oddity() else { return };
    for (limit, flags, words) in [
        ("-v 4000000", "--sanitize", "`ulimit -v`"),
        ("-s 8192", "--flags -DDEEP", "a stack of 8 MiB, where a judge gives 256 MiB"),
        ("-v 1500000", "--flags -DHOG --memory-limit 4096", "`ulimit -v`"),
    ] {
        sandbox
            .shell(&format!("ulimit {limit}; $0 replay floors sol.cpp {flags}"))
            .exits(2)
            .notes(words);
    }
}

#[test]
fn a_missing_module_is_named() {
    let Some(sandbox) = Sandbox::with_scripts(&[("sol.py", "import no_such_module")]) else {
        return;
    };
    sandbox
        .run("stress floors sol.py")
        .exits(2)
        .notes("a Python module is not installed")
        .notes("no_such_module");
}

#[test]
fn a_full_disk_is_named_and_a_cache_that_cannot_execute_is_not_used() {
    let Some(sandbox) = Sandbox::with_oddity() else { return };
    let noexec = "mkdir -p cache; mount -t tmpfs -o noexec none cache";
    let Some(ran) = with_own_mounts(&sandbox, &format!("{noexec}; $0 replay floors sol.cpp"))
    else {
        return;
    };
    ran.exits(0);
    let script = format!("{noexec}; mount -t tmpfs -o noexec none tmp; $0 replay floors sol.cpp");
    with_own_mounts(&sandbox, &script).unwrap().exits(2).notes("mounted noexec");
    let script = "mount -t tmpfs -o size=64k none tmp; $0 replay floors -- sh -c 'head -c 99999 /dev/zero > f 2>&-'";
    with_own_mounts(&sandbox, script).unwrap().exits(2).notes("is full");
}

#[test]
fn a_loop_is_ended_without_proc_and_ps() {
    let script = "mount -t tmpfs none /proc; PATH=/nowhere $0 replay floors --time-limit 100ms --no-shrink -- /bin/sh -c 'while :; do :; done'";
    if let Some(ran) = with_own_mounts(&Sandbox::new(), script) {
        ran.exits(1).prints("TLE: ");
    }
}

#[test]
fn a_server_that_does_not_start_is_dropped_with_a_warning() {
    if lacks("musl-gcc") || lacks("gcc") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.copy("examples/right/floors.c", "sol.c");
    // This stands in for a library that never runs the server: the program just starts, and ends.
    sandbox.write("mute", "#!/bin/sh\ncase \"$*\" in *-c*server.c*) exec gcc -Dsection=deprecated \"$@\";; esac; exec gcc \"$@\"");
    sandbox.shell("chmod +x mute").exits(0);
    for (compiler, words) in [("musl-gcc", "cannot be linked"), ("./mute", "does not start")] {
        let ran =
            sandbox.run(&format!("stress floors sol.c --compiler {compiler} --cases 40")).exits(0);
        ran.prints("the fast path was switched off for sol.c").prints(words);
    }
}

#[test]
fn a_solution_may_remove_its_folder() {
    let solve = format!("-- sh -c 'rmdir \"$PWD\"; {} solve floors'", crate::sandbox::BINARY);
    Sandbox::new().run(&format!("replay floors {solve}")).exits(0);
}

#[test]
fn what_one_case_leaves_running_is_not_charged_to_the_next() {
    let Some(sandbox) = Sandbox::with_oddity() else { return };
    sandbox.run("stress floors sol.cpp --flags -DLEAVES_A_SPINNER --time-limit 400ms --no-corpus --cases 6 --jobs 1 --json").exits(0);
    let slowest =
        sandbox.run("replay floors sol.cpp --flags -DLEAVES_A_SPINNER --json").exits(0).report();
    assert!(slowest["problems"][0]["slowest"]["amount"].as_u64().unwrap() < 1_000_000, "{slowest}");
}

#[test]
fn the_memory_of_all_processes_counts() {
    let Some(sandbox) = Sandbox::with_oddity() else { return };
    let replay = "replay floors sol.cpp --flags -DFOUR_HOGS --case empty-1-1 --memory-limit";
    sandbox.run(&format!("{replay} 100")).exits(1).prints("MLE: ");
    sandbox.run(&format!("{replay} 256")).exits(0);
}

#[test]
fn neither_a_solution_nor_a_compiler_outlives_a_hang_up_or_a_kill() {
    // Under `nohup` a child would inherit that hang-ups are ignored. It inherits no handler.
    signal_hook::flag::register(signal_hook::consts::SIGHUP, std::sync::Arc::default()).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("linger", "#!/bin/sh\nsleep 600 &\necho $! >> \"$ODDITY_LOG\"\nwait");
    sandbox.write("sol.rs", "");
    sandbox.shell("chmod +x linger").exits(0);
    for (ending, solution) in [Signal::HUP, Signal::KILL]
        .into_iter()
        .flat_map(|e| [(e, "linger"), (e, "sol.rs --compiler ./linger")])
    {
        sandbox.write("log", "");
        let child = sandbox.start(&format!("replay floors {solution} --time-limit 1m"));
        wait_until(|| sandbox.read("log").contains('\n'));
        signal(&child, ending);
        output_of(child);
        let pids: Vec<_> = sandbox
            .read("log")
            .lines()
            .map(|pid| Pid::from_raw(pid.parse().unwrap()).unwrap())
            .collect();
        wait_until(|| pids.iter().all(|&pid| rustix::process::test_kill_process(pid).is_err()));
    }
}

#[test]
fn the_kernel_holds_a_backstop_on_cpu_time() {
    let ran = Sandbox::new()
        .run("replay floors --time-limit 2s --no-shrink -- sh -c 'echo limit $(ulimit -t)'");
    ran.exits(1).prints("limit 11\n");
}
