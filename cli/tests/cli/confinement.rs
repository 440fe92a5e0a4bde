//! A library's programs and their compilers are confined. Each attempt here succeeds from the user's own program.

use std::io::{ErrorKind, Write};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::{env, fs, io};

use crate::sandbox::{Sandbox, assert_has, needs};

const FOLDER: &str = "home/library/testcase/boj/1";
const SECRET: &str = "home/notes.txt";

/// Prints 1 for each attempt that works. It reads the home folder's path and two ports.
const PYTHON: &str = r#"import os, socket
home, tcp, udp = input().split()
def works(attempt):
    try:
        attempt()
        return 1
    except PermissionError:
        return 0
print(*map(works, [
    lambda: open('scratch.txt', 'w').write('x'),
    lambda: open(home + '/library/testcase/boj/1/sample_1.in').read(),
    lambda: open(home + '/new.txt', 'w'),
    lambda: open(home + '/library/testcase/boj/1/new.txt', 'w'),
    lambda: open(home + '/notes.txt').read(),
    lambda: os.listdir(home),
    lambda: os.chmod(home + '/notes.txt', 0o600),
    lambda: os.symlink(home, 'link'),
    lambda: socket.create_connection(('127.0.0.1', int(tcp))),
    lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', int(udp))),
]))
"#;
/// Each reads a file's name, and prints whether it can be read.
const READERS: [(&str, &str); 3] = [
    ("c", "#include <stdio.h>\nint main() { char f[999]; scanf(\"%s\", f); printf(\"%d\", !!fopen(f, \"r\")); }"),
    (
        "java",
        "class A { public static void main(String[] a) { String f = new java.util.Scanner(System.in).next();
            try { new java.io.FileReader(f); System.out.print(1); } catch (Exception e) { System.out.print(0); } } }",
    ),
    (
        "js",
        "const fs = require('fs'), f = fs.readFileSync('/dev/stdin', 'utf8').trim();
        try { fs.readFileSync(f); process.stdout.write('1'); } catch { process.stdout.write('0'); }",
    ),
];

/// A library in the home folder, with this reference. `None` on a system that cannot confine it.
fn library_with(reference: &str, source: &str) -> Option<Sandbox> {
    let sandbox = Sandbox::new().with_path_in("HOME", "home");
    sandbox.write(SECRET, "a secret").write(&format!("{FOLDER}/{reference}"), source);
    sandbox.write(&format!("{FOLDER}/metadata.yaml"), "title: One");
    sandbox.write(&format!("{FOLDER}/sample_1.in"), "1\n").write(&format!("{FOLDER}/sample_1.out"), "1\n");
    let added = sandbox.run("library add home/library");
    if added.stderr.contains("--allow-unconfined") {
        assert!(env::var_os("CI").is_none(), "this system cannot confine a program, and CI may skip nothing");
        io::stderr().write_all(b"skipped a test of confinement: this system has no Landlock\n").unwrap();
        return None;
    }
    added.exits(0);
    Some(sandbox)
}

#[test]
fn a_librarys_program_cannot_write_outside_read_the_home_folder_or_reach_a_server() {
    needs!("python3");
    let Some(sandbox) = library_with("correct.py", PYTHON) else { return };
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    tcp.set_nonblocking(true).and(udp.set_nonblocking(true)).unwrap();
    let [tcp_port, udp_port] = [tcp.local_addr(), udp.local_addr()].map(|address| address.unwrap().port());
    let input = format!("{} {tcp_port} {udp_port}\n", sandbox.path("home").display());

    // The first runs are made both warm and cold, and a difference is a warning.
    let confined = sandbox.feed("solve -p 1", &input).exits(0);
    assert_eq!([confined.stdout, confined.stderr], ["1 1 0 0 0 0 0 0 0 0\n", ""]);
    assert_eq!(sandbox.list("home"), ["library", "notes.txt"]);
    assert_eq!([tcp.accept().err(), udp.recv(&mut [0]).err()].map(|it| it.unwrap().kind()), [ErrorKind::WouldBlock; 2]);

    let own = sandbox.write("own.py", PYTHON).feed("solve -p 1 --solution own.py", &input).exits(0);
    assert_eq!(own.stdout, "1 1 1 1 1 1 1 1 1 1\n");
    assert!(tcp.accept().is_ok() && sandbox.path("home/new.txt").exists());
}

#[test]
fn a_librarys_program_sees_no_variable_but_its_tools_settings() {
    needs!("python3");
    let source = "import os\nprint(*(name in os.environ for name in input().split()))";
    let Some(sandbox) = library_with("correct.py", source) else { return };
    let (sandbox, names) = (sandbox.with_path_in("CLOUD_TOKEN", "x"), "CLOUD_TOKEN PATH HOME\n");
    assert_eq!(sandbox.feed("solve -p 1", names).exits(0).stdout, "False True True\n");
    let own = sandbox.write("own.py", source).feed("solve -p 1 --solution own.py", names);
    assert_eq!(own.exits(0).stdout, "True True True\n");
}

#[test]
fn each_warm_host_runs_confined() {
    needs!("gcc", "javac", "node");
    for (extension, source) in READERS {
        let Some(sandbox) = library_with(&format!("correct.{extension}"), source) else { return };
        for (file, can_read) in [(SECRET.to_owned(), "0"), (format!("{FOLDER}/sample_1.in"), "1")] {
            let ran = sandbox.feed("solve -p 1", sandbox.path(&file).to_str().unwrap()).exits(0);
            assert_eq!([ran.stdout, ran.stderr], [can_read, ""], "{extension}");
        }
    }
}

#[test]
fn a_compiler_cannot_read_the_home_folder() {
    needs!("gcc");
    let source = "#include <stdio.h>\nint main() { puts(\n#include \"../../../../notes.txt\"\n); }";
    let Some(sandbox) = library_with("correct.c", source) else { return };
    let refused = sandbox.write(SECRET, "\"a secret\"").feed("solve -p 1", "1").exits(2);
    assert_has(&refused.stderr, &["notes.txt: Permission denied"]);
    let own =
        sandbox.write("home/a/b/c/d/own.c", format!("{source} ")).feed("solve -p 1 --solution home/a/b/c/d/own.c", "1");
    assert_eq!(own.exits(0).stdout, "a secret\n");
}

#[test]
fn a_toolchain_in_the_home_folder_works_and_opens_no_more_of_it() {
    needs!("sh");
    let Some(sandbox) = library_with("correct.py", "") else { return };
    let [tool, shim] = ["home/.tools/1.0/bin/tool", "home/.local/bin/tool"];
    sandbox.write(tool, "#!/bin/sh\nread f\ncat ~/.tools/1.0/share/data ~/.local/share/keys ~/notes.txt; true");
    sandbox
        .write("home/.tools/1.0/share/data", "data")
        .write("home/.local/share/keys", "keys")
        .write("home/.local/bin/x", "");
    fs::set_permissions(sandbox.path(tool), fs::Permissions::from_mode(0o755)).unwrap();
    symlink(sandbox.path(tool), sandbox.path(shim)).unwrap();
    let table = format!("[python]\nfamily = 'plain'\nrun = ['{}']", sandbox.path(shim).display());
    assert_eq!(sandbox.write("config/stress/languages.toml", table).feed("solve -p 1", "1\n").exits(0).stdout, "data");
}
