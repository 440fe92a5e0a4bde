//! Minimizing the input of a problem of the user's own, by each of the three methods.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has, edited, needs, program};

const ARRAYS: &str = "--solution solution.cpp --reference right.cpp --generated-only";
const GRAPHS: &str = "--solution last_edge_wins.cpp --reference paths.cpp --generated-only";

fn with_both_problems() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("examples/max-subarray", ".").copy("cli/tests/programs/shrinking", ".");
    sandbox.write("right.cpp", edited(&sandbox.read("solution.cpp"), "if (x < 0)", "if (here < 0)"));
    sandbox.write(
        "last_edge_wins.cpp",
        edited(&program("shrinking/paths.cpp"), "std::min(length[a][b], weight)", "weight"),
    );
    sandbox
}

#[track_caller]
fn assert_smallest(array: &Value, graph: &Value, method: &str) {
    assert_eq!(array["input"], "3\n2 -1 2\n");
    assert_eq!(graph["input"], "2 2\n1 2 1\n1 2 2\n");
    assert_eq!([&array["shrink"]["methods"][0], &graph["shrink"]["methods"][0]], [method; 2]);
}

fn replays(arrays: &str, graphs: &str) {
    needs!("g++", "python3");
    let sandbox = with_both_problems();
    let [array, graph] = [(ARRAYS, arrays), (GRAPHS, graphs)]
        .map(|(problem, source)| sandbox.finds(&format!("{problem} --generator {source} --seed 1")));
    assert_smallest(&array, &graph, "draws");
    assert_eq!(array["validated"], false);
    assert_has(&array["shrink"]["advice"], &["--validator"]);
}

#[test]
fn the_draws_of_python_are_replayed() {
    replays("gen.py", "graphs.py");
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux records the draws of C++")]
fn the_draws_of_the_mersenne_twisters_are_replayed() {
    replays("arrays.cpp --include mt19937", "graphs.cpp --include mt19937_64");
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux records the draws of C++")]
fn the_draws_of_testlib_and_rand_are_replayed() {
    replays("arrays.cpp --include testlib", "graphs.cpp --include rand");
}

#[test]
fn a_pasted_input_is_edited_under_a_validator_and_never_without() {
    needs!("g++", "python3");
    let sandbox = with_both_problems();
    let shrink = |problem: &str, generator, validator| {
        let original =
            sandbox.finds(&format!("{problem} --generator {generator} --seed 1 --no-shrink"))["input"].take();
        sandbox.write("pasted", original.as_str().unwrap().replace('\n', "\r\n"));
        let shrink = format!("shrink pasted {}", edited(problem, "--generated-only", ""));
        assert_eq!(sandbox.finds(&shrink)["input"], original);
        sandbox.finds(&format!("{shrink} --validator {validator}"))
    };
    let (array, graph) = (shrink(ARRAYS, "gen.py", "validator.py"), shrink(GRAPHS, "graphs.py", "graph_validator.py"));
    assert_smallest(&array, &graph, "text");
    assert_eq!(array["validated"], true);
}

#[test]
fn a_generator_of_fixed_size_leaves_the_cutting_to_the_validator() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    let main = "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **words)";
    sandbox
        .write("gen.c", format!(r#"{main} {{ puts("30000"); for (n = 30000; n--;) printf("%d\n", rand() % 999); }}"#));
    sandbox.write(
        "ok.c",
        format!(r#"{main} {{ int x; scanf("%d", &n); while (scanf("%d", &x) > 0) n--; return n != 0; }}"#),
    );
    sandbox.write("a.c", format!(r#"{main} {{ scanf("%d", &n); return n > 1; }}"#));
    let found =
        sandbox.finds("--solution a.c --generator gen.c --validator ok.c --from generator --seed 1 --shrink-time 2m");
    assert_eq!(found["input"], "2\n0\n0\n");
    assert!(found["shrink"]["runs"].as_u64().unwrap() < 1000, "{found}");
}

#[test]
fn a_generator_with_its_own_arithmetic_gets_more_seeds() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    let main = "#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char **words)";
    sandbox.write("gen.c", format!("{main} {{ printf(\"%d\\n\", atoi(words[1]) % 97); }}"));
    sandbox.write("a.c", format!("{main} {{ scanf(\"%d\", &count); return count > 10; }}"));
    let found = sandbox.finds("--solution a.c --generator gen.c --seed 1");
    assert_eq!(json!([found["input"], found["shrink"]["methods"]]), json!(["11\n", ["seeds"]]));
}

#[test]
fn a_candidate_that_a_helper_fails_on_is_only_discarded() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("gen.py", "import random\nprint(random.randint(0, 10**6))\n").write("a.py", "print(0)\n");
    sandbox.write("brute.py", "n = int(input())\nassert n >= 3\nprint(n)\n");
    let search = "--solution a.py --reference brute.py --generator gen.py --seed 1";
    assert_eq!(sandbox.finds(search)["input"], "3\n");
    sandbox.write("validator.py", "assert int(input()) >= 9\n");
    assert_eq!(
        sandbox.finds(&format!("{search} --validator validator.py --generated-only --from generator"))["input"],
        "9\n"
    );
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux records the draws of C")]
fn an_input_of_ten_megabytes_is_judged_and_shrunk() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    let main = "#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **words)";
    let numbers = "for (int i = 0; i < n; i++) printf(\"%d00000000\\n\", 1000000000 + rand() % 1000000000);";
    sandbox.write("gen.c", format!("{main} {{ n = rand() % 2 ? 530000 : 2; printf(\"%d\\n\", n); {numbers} }}"));
    sandbox.write("a.c", format!("{main} {{ scanf(\"%d\", &n); return 1; }}"));
    let found = sandbox.finds("--solution a.c --generator gen.c --seed 1 --no-save --shrink-time 5m");
    assert!(found["original_input"].as_str().unwrap().len() > 10_000_000);
    assert_eq!(found["input"], "2\n100000000000000000\n100000000000000000\n");
    sandbox.refuses("shrink --solution a.c --generator gen.c /dev/zero", &["larger than 80 MB"]);
}
