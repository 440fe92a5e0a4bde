use super::crash::{cause, with_file_renamed};
use crate::{Cost, Ending, Run};

#[test]
fn each_runtime_names_its_cause() {
    let reports = [
        ("Traceback (most recent call last):\n  File \"a.py\"\nKeyError: 3\n", "KeyError: 3"),
        ("Traceback (most recent call last):\n  File \"a.py\"\n_queue.Empty\n", "_queue.Empty"),
        ("Exception in thread \"main\" java.lang.StackOverflowError\n\tat A.f\n", "java.lang.StackOverflowError"),
        ("terminate called after throwing an instance of 'std::out_of_range'\n", "std::out_of_range"),
        ("thread 'main' (7) panicked at a.rs:2:5:\nno way\nnote: run", "panicked at a.rs:2:5: no way"),
        ("a.js:1\n^\n\nTypeError: x is not a function\n    at main\n", "TypeError: x is not a function"),
        ("a.cpp:4:9: runtime error: signed integer overflow\n", "runtime error: signed integer overflow"),
    ];
    for (stderr, expected) in reports {
        assert_eq!(cause(stderr).as_deref(), Some(expected));
    }
    assert_eq!(cause("debug: dist = 3\n"), None);
}

#[test]
fn a_failed_assertion_is_told_from_a_lack_of_room_and_from_any_other_crash() {
    let reports = [
        ("Traceback (most recent call last):\n  File \"a.py\"\nAssertionError\n", [true, false]),
        ("Exception in thread \"main\" java.lang.AssertionError: n\n", [true, false]),
        ("main: a.c:3: main: Assertion `n > 0' failed.\n", [true, false]),
        ("AssertionError [ERR_ASSERTION]: no\n", [true, false]),
        ("thread 'main' panicked at a.rs:2:5:\nassertion `left == right` failed\n", [true, false]),
        ("stl_vector.h:1123: operator[]: Assertion '__n < this->size()' failed.\n", [false, false]),
        ("RecursionError: maximum recursion depth exceeded\n", [false, true]),
        ("terminate called after throwing an instance of 'std::length_error'\n", [false, true]),
        ("Exception in thread \"main\" java.lang.OutOfMemoryError: Java heap space\n", [false, true]),
        ("IndexError: list index out of range\n", [false, false]),
    ];
    for (stderr, expected) in reports {
        let run = Run {
            ending: Ending::Exited(1),
            stdout: Vec::new().into(),
            stderr: stderr.to_owned(),
            draws: Vec::new(),
            differing_run: None,
            notes: Default::default(),
            read_stdin: true,
            cost: Cost::default(),
        };
        assert_eq!([run.failed_assertion(), run.ran_out_of_room()], expected, "{stderr}");
    }
}

#[test]
fn a_java_trace_names_the_users_file_and_leaves_the_librarys() {
    let trace = "\tat java.base/java.util.Stack.peek(Stack.java:3)\n\tat Stack.main(Stack.java:5)\n";
    assert_eq!(with_file_renamed(trace, "Stack.java", "a/1.java".as_ref()), trace.replace("Stack.java:5", "1.java:5"));
}
