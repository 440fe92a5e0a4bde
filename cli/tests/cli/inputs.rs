//! Inputs as people paste and save them.

use crate::sandbox::{Sandbox, assert_has, needs};

const SAMPLE: &str = "4\n4 3 2 1\n0 0 0 0\n0 0 9 0\n1 2 3 4\n";

fn forms() -> Vec<Vec<u8>> {
    let crlf = SAMPLE.replace('\n', "\r\n");
    let utf16 = format!("\u{FEFF}{crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{FEFF}{SAMPLE}"),
        SAMPLE.replace(' ', "\t"),
        SAMPLE.replace(' ', "\u{A0}"),
        SAMPLE.replace('\n', " \n\n"),
        SAMPLE.replace('\n', " "),
        SAMPLE.trim_end().to_owned(),
        crlf,
    ];
    texts.into_iter().map(String::into_bytes).chain([utf16]).collect()
}

#[test]
fn every_form_of_an_input_has_the_same_answer() {
    for form in forms() {
        assert_eq!(Sandbox::new().feed("solve --problem shark", form).exits(0).stdout, "14\n");
    }
}

#[test]
fn a_solution_gets_the_judges_layout_whatever_the_form() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("echo.py", "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())\n");
    for form in forms() {
        assert_eq!(sandbox.feed("solve --problem shark --solution echo.py", form).exits(0).stdout, SAMPLE);
    }
}

#[test]
fn an_invalid_input_is_refused_with_its_line_and_cause() {
    let inputs: [(&str, &str, &[&str]); 7] = [
        ("shark", "2\n9 0\n0", &["line 3"]),
        ("shark", "2\n9 0\n0 0\n1\n", &["line 4"]),
        ("shark", "2\n9 0\n0 9\n", &["line 3", "shark"]),
        ("shark", "21\n", &["line 1", "21"]),
        ("hide-and-seek", "\x1b[2J 1", &["line 1"]),
        ("bread", "2 1\n1 0\n0 0\n1 1\n", &["line 4", "camp"]),
        ("bread", "2 2\n1 0\n1 0\n2 2\n", &["line 4"]),
    ];
    for command in ["solve", "shrink", "explain"] {
        for (problem, input, words) in inputs {
            let ran = Sandbox::new().feed(&format!("{command} --problem {problem}"), input).exits(2);
            assert_has(&ran.stderr, words);
            assert!(ran.stdout.is_empty() && !ran.stderr.contains('\x1b'), "{ran:?}");
        }
    }
}

#[test]
fn an_endless_input_is_refused_at_the_cap() {
    Sandbox::new().refuses("solve --problem shark /dev/zero", &["larger than 1 MB"]);
}
