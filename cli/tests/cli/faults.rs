//! Ctrl-C, `kill -9`, runs side by side, a full disk and a damaged cache.

use std::time::Duration;
use std::{fs, thread};

use nix::sys::signal::Signal;
use serde_json::json;

use crate::sandbox::{Ran, Sandbox, assert_has, edited, needs, program, signal, wait_until};

const SEARCH: &str = "--problem hide-and-seek --solution a.c --max-size 99 --generated-only --seed 1";

/// Its mistake is no known bug, since these tests run it often and a diagnosis takes long.
fn with_a_wrong_program() -> Sandbox {
    let sandbox = Sandbox::new().with_path_in("STRESS_CACHE", "cache");
    sandbox
        .write("a.c", edited(&program("hide-and-seek/correct.c"), "ways[to] += ways[at]", "ways[to] += 2 * ways[at]"));
    sandbox
}

/// A program that is wrong while K is above 20, and that otherwise leaves a file and hangs with a child.
fn with_a_program_that_stalls() -> Sandbox {
    let sandbox = Sandbox::new();
    let stall = format!("    os.fork()\n    open({:?}, 'w')\n    time.sleep(999)\n", sandbox.path("stalled"));
    sandbox.write("a.py", format!("import os, time\nif int(input().split()[1]) <= 20:\n{stall}"));
    sandbox
}

#[test]
fn ctrl_c_reports_what_was_done() {
    needs!("python3");
    let sandbox = with_a_program_that_stalls();
    let child =
        sandbox.start("--problem hide-and-seek --solution a.py --max-size 9 --time-limit 500s --generated-only");
    wait_until("it stalls", || sandbox.path("stalled").exists());
    signal(&child, Signal::SIGINT);
    assert_has(&Ran::of(child).exits(130).stdout, &["Interrupted", "0 generated cases", "seed"]);
}

#[test]
fn ctrl_c_keeps_the_best_counterexample_so_far() {
    needs!("python3");
    let sandbox = with_a_program_that_stalls();
    let child =
        sandbox.write("pair", "70000 90000").start("shrink --problem hide-and-seek --solution a.py pair --json");
    wait_until("it stalls", || sandbox.path("stalled").exists());
    signal(&child, Signal::SIGINT);
    let report = Ran::of(child).exits(130).json();
    let found = &report["counterexample"];
    assert_eq!(json!([report["status"], found["shrink"]["finished"]]), json!(["interrupted", false]));
    assert_eq!(found["input"], sandbox.read(found["saved"].as_str().unwrap()));
}

#[test]
fn kill_9_ends_a_program_and_its_children() {
    needs!("python3");
    for pace in ["", "--cold"] {
        let sandbox = with_a_program_that_stalls();
        let child = sandbox.start(&format!("--problem hide-and-seek --solution a.py --time-limit 500s {pace}"));
        wait_until("it stalls", || sandbox.path("stalled").exists());
        assert!(sandbox.processes().len() > 2);
        signal(&child, Signal::SIGKILL);
        assert_eq!(Ran::of(child).status, None);
        wait_until("nothing is left", || sandbox.leftovers().is_empty());
    }
}

#[test]
fn kill_9_at_any_point_leaves_the_corpus_and_the_cache_usable() {
    needs!("gcc");
    let sandbox = with_a_wrong_program();
    sandbox.write("corpus/hide-and-seek/first.in", "5 17\n");
    // Ever later, until a run gets to its end.
    for millis in (0..).map(|step: u64| step * step) {
        let child = sandbox.start(SEARCH);
        thread::sleep(Duration::from_millis(millis));
        signal(&child, Signal::SIGKILL);
        let status = Ran::of(child).status;
        wait_until("no process is left", || sandbox.processes().is_empty());
        sandbox.passes("replay");
        if status.is_some() {
            assert_eq!(status, Some(1));
            break;
        }
    }
    assert_eq!(sandbox.passes("replay")["cases"], 2);
    // A kill just before a supervisor starts leaves the scratch folder that it would have removed.
    fs::remove_dir_all(sandbox.path("../tmp")).unwrap();
}

#[test]
fn runs_at_the_same_moment_share_a_corpus_and_a_cache() {
    needs!("gcc");
    let sandbox = with_a_wrong_program();
    for child in [(); 4].map(|()| sandbox.start(SEARCH)) {
        assert_eq!(Ran::of(child).exits(1).stderr, "");
    }
    assert_eq!(sandbox.list("corpus/hide-and-seek").len(), 3);
    sandbox.passes("replay");
}

#[test]
fn a_damaged_cache_entry_heals() {
    needs!("gcc");
    let sandbox = with_a_wrong_program();
    let found = sandbox.finds(SEARCH);
    let fork_server = (!cfg!(feature = "as-macos")).then_some("host.o");
    for harmed in ["main", ".seal"].into_iter().chain(fork_server) {
        let files = sandbox.list("cache").into_iter().map(|entry| sandbox.path(&format!("cache/{entry}/{harmed}")));
        assert!(files.filter(|file| file.exists()).map(|file| fs::write(file, "\x7fELF").unwrap()).count() > 0);
        assert_eq!(sandbox.finds(SEARCH), found);
    }
}

#[test]
fn a_full_disk_gives_a_clear_message() {
    needs!("gcc");
    let sandbox = with_a_wrong_program();
    // With no room for a single byte in any file, each write fails as on a full disk.
    let script = "trap '' XFSZ; ulimit -f 0; exec \"$0\" --problem hide-and-seek --solver zero-excluded";
    let ran = Ran::of(sandbox.tool("sh").args(["-c", script, env!("CARGO_BIN_EXE_stress")]).spawn().unwrap()).exits(1);
    assert_has(&ran.stderr, &["not saved", "File too large"]);
    assert_has(&ran.stdout, &["\n1 0\n"]);
    assert_eq!(sandbox.list("corpus/hide-and-seek"), [""; 0]);

    let full = fs::File::create("/dev/full").unwrap();
    let ran = Ran::of(sandbox.command(SEARCH).stdout(full).spawn().unwrap()).exits(2);
    assert_has(&ran.stderr, &["standard output", "No space left"]);

    fs::remove_dir_all(sandbox.path("cache")).unwrap();
    sandbox.write("cache", "").refuses(SEARCH, &["build cache", "STRESS_CACHE"]);
}
