//! Whole pages, from their text to their spec. All of them were written for these tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use stress_generator::json::parse_arguments;
use stress_statement::{Argument, InputLayout, PageError, Site, Statement, StatementSpec, is_statement};

fn of_standard_input(page: &str) -> Result<StatementSpec, PageError> {
    let statement = Statement::read(page)?;
    let samples: Vec<_> = statement.samples.iter().map(|it| &*it.input).collect();
    statement.spec(InputLayout::StandardInput { samples: &samples, guess: None })
}

fn of_a_function(page: &str, parameters: &str, examples: &[&str]) -> Result<StatementSpec, PageError> {
    let parameters: Vec<_> =
        parameters.split(' ').map(|name| Argument { name: name.to_owned(), nodes: None }).collect();
    let examples: Vec<_> = examples.iter().map(|it| parse_arguments(it).unwrap()).collect();
    Statement::read(page)?.spec(InputLayout::Function { parameters: &parameters, examples: &examples })
}

/// On one line, with no comments.
fn rules(spec: &StatementSpec) -> String {
    let lines = spec.text.lines().filter(|line| !line.starts_with('#') && !line.is_empty());
    lines
        .map(|line| line.split("  # ").next().unwrap().trim())
        .collect::<Vec<_>>()
        .join("; ")
        .replace("{; ", "{ ")
        .replace("; }", " }")
}

#[track_caller]
fn assert_whole(spec: Result<StatementSpec, PageError>, expected: &str) {
    let spec = spec.unwrap();
    assert_eq!((&*rules(&spec), &spec.unread), (expected, &Vec::new()));
}

fn printed(story: &str, constraints: &str, format: &str, sample: &str) -> String {
    format!(
        "{story}\nConstraints\n{constraints}\nInput\n{format}\nOutput\nPrint it.\nSample Input 1\n{sample}\nSample Output 1\n1\n"
    )
}

fn function(story: &str, constraints: &str) -> String {
    format!("{story}\nExample 1:\nOutput: 1\nConstraints:\n{constraints}\n")
}

#[test]
fn printed_formats_are_read() {
    let pages = [
        ("1 ≤ K ≤ N ≤ 10^5\n|A_i| ≤ 9", "N K\nA_1 A_2 … A_N", "2 1\n-3 4", "N: 1..1e5, K: 1..N; A[N]: -9..9"),
        (
            "2 ≤ N ≤ 99\n1 ≤ u_i < v_i ≤ N\nThe given graph is a tree.",
            "N\nu_1 v_1\n⋮\nu_{N-1} v_{N-1}",
            "3\n1 2\n1 3",
            "N: 2..99; repeat N-1 { u: 1..N-1, v: u+1..N } tree(u, v)",
        ),
        (
            "1 ≤ H, W ≤ 50\nc_{i,j} is `.` or `#`.",
            "H W\nc_{1,1}c_{1,2}…c_{1,W}\n:\nc_{H,1}c_{H,2}…c_{H,W}",
            "2 3\n..#\n#..",
            "H: 1..50, W: 1..50; c[H][W]: \"#.\"",
        ),
        (
            "1 ≤ T ≤ 10^4\n1 ≤ N ≤ 10^5\nS is a string of length N consisting of 0 and 1.\n\
             The sum of N over all test cases is at most 10^5.",
            "T\ncase_1\n⋮\ncase_T\nEach case is in the following format:\nN\nS",
            "2\n2\n10\n1\n1",
            "T: 1..10000; repeat T { N: 1..1e5; S[N]: \"01\" }; require sum(N) <= 1e5",
        ),
        (
            "1 ≤ Q ≤ 9\nFor each query of type 1, 1 ≤ x ≤ 5.\nFor each query of type 2, 7 ≤ x ≤ 8.",
            "Q\nquery_1\n⋮\nquery_Q\nEach query is in one of the following formats:\n1 x\n2 x",
            "2\n1 3\n2 7",
            "Q: 1..9; repeat Q { either { 1, x: 1..5 } or { 2, x2: 7..8 } }",
        ),
        (
            "1 ≤ x_i ≤ 9\n(x_1, y_1) ≠ (x_2, y_2)\n1 ≤ y_i ≤ 3",
            "x_1 y_1 x_2 y_2",
            "1 2 1 3",
            "x_1: 1..9, y_1: 1..3, x_2: 1..9, y_2: 1..3; require x_1 != x_2 or y_1 != y_2",
        ),
        ("N は 1 以上 9 以下\nP は (1, 2, …, N) の順列", "N\nP_1 … P_N", "2\n2 1", "N: 1..9; P[N]: 1..N distinct"),
        ("2 ≤ N ≤ 9\n1 ≤ P_i < i", "N\nP_2 … P_N", "3\n1 2", "N: 2..9; P[N-1]: 1..8; require P[i] < i+1"),
        ("1 ≤ N ≤ 9\n1 ≤ A_1 < A_2 < … < A_N ≤ 99", "N\nA_1 … A_N", "2\n1 5", "N: 1..9; A[N]: 1..99 increasing"),
        ("2 ≤ N ≤ 12\nN is prime.", "N", "3", "N: 2|3|5|7|11"),
        ("1 ≤ N < 10^100", "N", "3", "N: /[1-9][0-9]{0,99}/"),
        ("0 ≤ X < 10\nX is given to two decimal places.", "X", "1.50", "X: 0.00..9.99"),
    ];
    for (constraints, format, sample, expected) in pages {
        assert_whole(of_standard_input(&printed("A task.", constraints, format, sample)), expected);
    }
}

#[test]
fn prose_is_read() {
    let pages = [
        (
            "첫째 줄에 상자의 수 N(1 ≤ N ≤ 1,000)이 주어진다. 둘째 줄에 상자의 무게가 주어진다. 무게는 50보다 작거나 같은 자연수이다.",
            "3\n4 5 6",
            "N: 1..1000; v2[N]: 1..50",
        ),
        (
            "첫 줄에 N과 M이 주어진다. (2 ≤ N, M ≤ 9) 다음 줄에 서로 다른 정수 A_1, ..., A_N이 주어진다. (1 ≤ A_i ≤ 99)\n\
             다음 M개의 줄에 두 정수 l r이 주어진다. (1 ≤ l ≤ r ≤ N)",
            "3 2\n7 8 9\n1 2\n2 3",
            "N: 2..9, M: 2..9; A[N]: 1..99 distinct; repeat M { l: 1..N, r: l..N }",
        ),
        (
            "Each test contains multiple test cases. The first line contains t (1≤t≤100), the number of test cases.\n\
             The first line of each test case contains one integer n (1≤n≤50).\n\
             The second line contains n integers a1,a2,…,an (1≤ai≤n).",
            "2\n2\n1 2\n3\n1 1 3",
            "t: 1..100; repeat t { n: 1..50; a[n]: 1..n }",
        ),
    ];
    for (input, sample, expected) in pages {
        let page =
            format!("문제\n상자가 있다.\n입력\n{input}\n출력\n답을 출력한다.\n예제 입력 1\n{sample}\n예제 출력 1\n1");
        assert_whole(of_standard_input(&page), expected);
    }
}

#[test]
fn functions_are_read() {
    let pages = [
        (
            "",
            "1 <= k <= nums.length <= 10^5\n-9 <= nums[i] <= 9\nnums[i] != 0",
            "nums k",
            "[1, -2], 2",
            "nums_length: 1..1e5; k: 1..nums_length; nums[nums_length]: -9..-1|1..9",
        ),
        (
            "",
            "m == grid.length\nn == grid[i].length\n1 <= m * n <= 50\ngrid[i][j] is '0' or '1'.",
            "grid",
            "[[\"0\", \"1\"]]",
            "m: 1..50; n: 1..50; grid[m][n]: /[0]|[1]/; require m*n <= 50",
        ),
        (
            "There is an undirected graph, where edges[i] = [a, b].",
            "2 <= n <= 9\n1 <= edges.length <= n * (n - 1) / 2\n0 <= a, b < n\nAll the pairs (a, b) are unique.",
            "n edges",
            "3, [[0, 1], [2, 1]]",
            "n: 2..9; edges_length: 1..n*(n-1)/2; edges: repeat edges_length { a: 0..n-1, b: 0..n-1 } simple(a, b)",
        ),
        (
            "",
            "The number of nodes in the tree is in the range [1, 9].\n1 <= Node.val <= 50\nroot is a binary search tree.",
            "root",
            "[2, null, 3, null, null]",
            "root_length: 1..9; root[root_length]: 1..50 search_tree",
        ),
        (
            "",
            "1 <= a.length == b.length <= 9\n0 <= a[i] <= b[i] <= 50\nx is an element of a.",
            "a b x",
            "[1, 2], [1, 5], 2",
            "a_length: 1..9; x: 0..50; a[a_length]: 0..50; b[a_length]: 0..50; require a[i] <= b[i]; require x in a",
        ),
        (
            "",
            "n == g.length == g[i].length\n2 <= n <= 9\n0 <= g[i][j] <= 1\ng[i][i] == 0\ng[i][j] == g[j][i]",
            "g",
            "[[0, 1], [1, 0]]",
            "n: 2..9; g[n][n]: 0..1 diagonal(0) symmetric",
        ),
        (
            "You are given a sorted array nums of length n.",
            "1 <= n <= 9\n0 <= nums[i] <= 9",
            "nums",
            "[1, 2]",
            "n: 1..9; nums[n]: 0..9 sorted",
        ),
        (
            "",
            "1 <= g.length, g[i].length <= 3\n1 <= g[i][j] <= 9\nAll the values of g are unique.",
            "g",
            "[[1, 2], [3, 4]]",
            "g_length: 1..3; g_width: 1..3; g[g_length][g_width]: 1..9 distinct",
        ),
        (
            "",
            "배는 1개 이상 50개 이하입니다.\n각 배의 무게는 40kg 이상 240kg 이하입니다.",
            "boats",
            "[50, 70]",
            "boats_length: 1..50; boats[boats_length]: 40..240",
        ),
        (
            "",
            "1 ≤ words의 길이 ≤ 9\n1 ≤ words의 원소의 길이 ≤ 5\n문자열은 알파벳 소문자로만 이루어져 있습니다.",
            "words",
            "[\"a\", \"bc\"]",
            "words_length: 1..9; words[words_length][1..5]: \"a-z\"",
        ),
    ];
    for (story, constraints, parameters, example, expected) in pages {
        assert_whole(of_a_function(&function(story, constraints), parameters, &[example]), expected);
    }
}

#[test]
fn rarer_kinds_of_line_are_read() {
    let pages = [
        ("a[i] == -1 or 1 <= a[i] <= 9", "a", "[-1, 2]", "a[a_length]: -1|1..9"),
        ("0 <= a[i] <= 1\n1 <= k <= sum(a)", "a k", "[1, 1], 2", "k: 1..9;"),
        (
            "1 <= a[i].length <= 3\na[i] consists of digits.\na[i] has no leading zeros.",
            "a",
            r#"["0", "12"]"#,
            "/0|[1-9]",
        ),
        (
            "1 <= a[i].length <= 3\na[i] consists of digits.\nNo letter occurs more than once in a[i].",
            "a",
            r#"["0", "12"]"#,
            "distinct rows(distinct)",
        ),
        ("a consists of digits and special characters from \"!?#\".", "a", r#""1!""#, r#""!#0-9?""#),
        ("a는 소문자와 한 자리 자연수로 이루어져 있습니다.", "a", r#""x1""#, r#""1-9a-z""#),
        ("a[i] = [x_i, y_i]\n0 <= x_i, y_i <= 9\nEach x_i in a is unique.", "a", "[[1, 2]]", "distinct(x)"),
        (
            "a[i] = [x_i, y_i]\n0 <= x_i, y_i <= 9\nNo two towers share the same position.",
            "a",
            "[[1, 2]]",
            "distinct(x, y)",
        ),
        ("size_1 == a[i].length\n1 <= size_1 <= 4\n0 <= a[i][j] <= 9", "a", "[[1, 2]]", "a[a_length][size_1]"),
        ("0 <= a[i] <= 9\nmarks.length == 2\n0 <= markers[i] <= 5", "a marks", "[1], [1, 2]", "marks[2]: 0..5"),
        ("a의 원소의 개수(상자의 수)는 2 이상입니다.\n0 ≤ a의 원소 ≤ 9", "a", "[1, 2]", "a_length: 2..9"),
    ];
    for (constraints, parameters, example, expected) in pages {
        let page = function("", &format!("1 <= a.length <= 9\n{constraints}"));
        let spec = of_a_function(&page, parameters, &[example]).unwrap();
        assert!(spec.unread.is_empty() && rules(&spec).contains(expected), "{}", spec.text);
    }
}

#[test]
fn a_parameter_may_have_another_name_than_on_the_page() {
    let page = "Example 1:\nInput: count = 2\nOutput: 1\nConstraints:\n1 <= count <= 9";
    assert_whole(of_a_function(page, "c", &["2"]), "c: 1..9");
}

#[test]
fn the_widest_of_two_sets_of_bounds_is_taken() {
    let page = "제한사항\n1 ≤ m ≤ 5\n정확성 테스트 제한 사항\nk는 1 이상 20 이하이다.\n효율성 테스트 제한 사항\nk는 1 이상 9,000 이하이다.\n입출력 예\n";
    assert_whole(of_a_function(page, "m k", &["2, 3"]), "m: 1..5; k: 1..9000");
}

#[test]
fn what_is_not_read_is_listed_and_stays_near_the_samples() {
    let constraints = "1 ≤ N ≤ 1000\nA_i is a square.\nA_i are distinct.";
    let spec =
        of_standard_input(&printed("It is guaranteed that you can win.", constraints, "N\nA_1 … A_N", "3\n4 4 9"))
            .unwrap();
    assert_eq!(rules(&spec), "N: 1..1000; A[N]: 1..9");
    let unread =
        ["It is guaranteed that you can win.", "A_i is a square.", "A_i are distinct.", "no bounds are given for `A`"];
    assert_eq!(spec.unread, unread);
    assert!(spec.text.contains("# 1 ≤ N ≤ 1000\n") && spec.text.contains("#   A_i is a square.\n"), "{}", spec.text);
}

#[test]
fn a_size_that_is_not_given_keeps_the_shape_of_the_examples() {
    let shape = |parameters, examples: &[&str]| {
        let spec = of_a_function(&function("Count.", "1 <= a.length <= 9"), parameters, examples).unwrap();
        assert!(spec.unread.iter().any(|it| it.contains("as in the examples")), "{:?}", spec.unread);
        rules(&spec)
    };
    assert_eq!(shape("a", &["[[1, 2], [2, 3], [1, 3]]"]), "a_length: 1..9; a[a_length][2]: 1..3");
    assert_eq!(shape("a", &["[[1, 2], [2, 1]]", "[[1]]"]), "a_length: 1..9; a[a_length][a_length]: 1..2");
    assert_eq!(shape("a b", &["[1, 2, 2]\n[3, 1, 1]"]), "a_length: 1..9; a[a_length]: 1..2; b[a_length]: 1..3");
}

#[test]
fn values_with_no_bound_that_reach_a_number_in_the_examples_are_its_vertices() {
    let page = function("Count.", "2 <= n <= 500\n1 <= a.length <= 9");
    let edges = |examples: &[&str]| rules(&of_a_function(&page, "n a", examples).unwrap());
    assert!(edges(&["4\n[[1, 2], [2, 4], [1, 3]]", "9\n[[1, 2], [5, 3]]"]).ends_with("a[a_length][2]: 1..n"));
    assert!(edges(&["3\n[[0, 1], [1, 2], [0, 2]]"]).ends_with("a[a_length][2]: 0..n-1"));
    assert!(edges(&["4\n[[1, 2], [2, 4], [1, 3]]", "3\n[[1, 2], [5, 3]]"]).ends_with("a[a_length][2]: 1..5"));
}

#[test]
fn names_beside_their_amounts_are_distinct_if_they_are_in_every_example() {
    let bounds = "1 <= a.length == b.length <= 9\n1 <= a[i].length <= 5\n1 <= b[i] <= 9";
    let page = function("Count.", &format!("{bounds}\na[i] consists of lowercase English letters."));
    let read = |names| of_a_function(&page, "a b", &[&format!("{names}\n[1, 2, 3]")]).unwrap();
    let [keys, others] = [r#"["fig", "pear", "plum"]"#, r#"["fig", "pear", "fig"]"#].map(read);
    assert!(rules(&keys).contains("distinct") && keys.unread.is_empty(), "{} {:?}", keys.text, keys.unread);
    assert_eq!(keys.notes, ["no name comes twice in `a`, as in the examples"]);
    assert!(!rules(&others).contains("distinct"));
}

#[test]
fn what_the_story_asserts_in_passing_is_unread() {
    let unread = |story| {
        let page = function(story, "1 <= a.length <= 9\n0 <= a[i] <= 9");
        let spec = of_a_function(&page, "a", &["[1, 2]"]).unwrap();
        assert_eq!(rules(&spec), "a_length: 1..9; a[a_length]: 0..9", "{story}");
        spec.unread
    };
    let promises = [
        "Water lies between any two boats (that is, there are no touching boats).",
        "No two towers stand side by side.",
        "You are given a row in which no tower has a taller neighbour on both sides.",
        "There is only one tallest tower.",
        "The first tower is always the lowest.",
        "The fences do not overlap.",
        "The row was obtained by turning a neat row round.",
        "That is, all the tall ones will come before the short ones.",
        "Each colour appears exactly twice.",
        "All the heights are distinct.",
        "The towers are sorted by height.",
        "It is promised that the last tower can be seen.",
        "이길 수 있는 판만 주어집니다.",
        "탑이 무너지는 경우가 없습니다.",
        "울타리는 서로 겹치지 않습니다.",
        "가장 높은 탑은 하나뿐입니다.",
        "첫 탑은 항상 마지막 탑보다 작습니다.",
        "塔が重なることはありません。",
    ];
    for promise in promises {
        assert_eq!(unread(promise), [promise]);
    }
    let others = [
        "A row is calm if no two towers are equal.",
        "Paint them so that no two neighbours match.",
        "Repeat until there are no towers.",
        "No two chosen towers may be equal.",
        "There is no other way to move.",
        "Return a row such that there is exactly one peak.",
        "만약 탑이 낮으면 길은 존재하지 않습니다.",
    ];
    for other in others {
        assert_eq!(unread(other), [""; 0], "{other}");
    }
}

#[test]
fn a_rule_in_the_story_reaches_all_that_it_is_said_of() {
    let page = function("All the heights are distinct.", "1 <= a.length <= 9\n0 <= a[i] <= 9\nAll a[i] are unique.");
    assert_whole(of_a_function(&page, "a", &["[1, 2]"]), "a_length: 1..9; a[a_length]: 0..9 distinct");
    let page = function("You are given two distinct integers x and y.", "1 <= x, y <= 9");
    assert_whole(of_a_function(&page, "x y", &["1, 2"]), "x: 1..9; y: 1..9; require x != y");
    let constraints =
        "1 ≤ s의 길이 ≤ 5\n1 ≤ w의 길이 ≤ 9\n모든 단어의 길이는 같습니다.\n단어는 소문자로만 이루어져 있습니다.";
    assert_whole(
        of_a_function(&function("", constraints), "s w", &["\"ab\", [\"cd\", \"ef\"]"]),
        "s_length: 1..5; w_length: 1..9; s[s_length]: \"a-z\"; w[w_length][s_length]: \"a-z\"",
    );
}

#[test]
fn a_lost_exponent_is_restored_only_where_that_is_plain() {
    let cases = [
        ("1 <= n <= 105", "7", "n: 1..105", "may be 10^5"),
        ("1 <= n <= 105", "700", "n: 1..1e5", "is read as 10^5"),
        ("1 <= n <= 2 * 105", "7", "n: 1..2e5", "is read as 10^5"),
        ("-231 <= n <= 231 - 1", "7", "n: -2147483648..2147483647", "is read as 2^31"),
    ];
    for (constraint, example, expected, note) in cases {
        let spec = of_a_function(&function("", constraint), "n", &[example]).unwrap();
        assert_eq!(rules(&spec), expected);
        assert!(spec.notes[0].contains(note), "{:?}", spec.notes);
    }
    assert!(of_a_function("<h3>Constraints</h3><p>1 &le; n &le; 105</p>", "n", &["7"]).unwrap().notes.is_empty());
}

#[test]
fn inputs_of_gigabytes_are_held_to_a_total() {
    let page =
        printed("", "1 ≤ H, W ≤ 10^5\n0 ≤ A_{i,j} ≤ 9", "H W\nA_{1,1} … A_{1,W}\n⋮\nA_{H,1} … A_{H,W}", "1 2\n3 4");
    let spec = of_standard_input(&page).unwrap();
    assert_eq!(rules(&spec), "H: 1..1e5, W: 1..1e5; A[H][W]: 0..9; require H*W <= 1e6");
    assert_eq!((spec.unread.len(), spec.notes.len()), (0, 1));
}

#[test]
fn how_to_compare_is_read() {
    let read = |story: &str| {
        let statement = Statement::read(&function(story, "1 <= n <= 9")).unwrap();
        assert_eq!((statement.site, statement.is_for_a_function), (Some(Site::LeetCode), true));
        (statement.tolerance, statement.any_order, statement.several_answers)
    };
    assert_eq!(read("Answers within 10^-5 of the actual answer will be accepted."), (Some(1e-5), false, false));
    assert_eq!(read("절대/상대 오차는 10-6까지 허용한다."), (Some(1e-6), false, false));
    assert_eq!(read("Return the pairs in any order."), (None, true, false));
    assert_eq!(read("Find all the values that come twice."), (None, true, false));
    assert_eq!(read("Find all the values that come twice. They must be sorted."), (None, false, false));
    assert_eq!(read("Return a random divisor of n."), (None, false, true));
    assert_eq!(read("If there are many, return any of them."), (None, false, true));
    assert_eq!(read("답이 여러 개이면 아무거나 출력한다."), (None, false, true));
    assert_eq!(read("Find any valley and return its place."), (None, false, true));
    assert_eq!(read("Do the steps in any order. If there are many answers, return the least."), (None, false, false));
}

#[test]
fn a_page_that_lacks_a_part_says_which() {
    let message = |page| of_standard_input(page).unwrap_err().to_string();
    assert!(message("My notes.").contains("no problem statement: it has 2 words of text"));
    assert!(message("Add them.\nConstraints\n1 ≤ N ≤ 9").contains("has a description and constraints, but no samples"));
    assert!(message("Add them.\nSample Input\n1\nSample Output\n1").contains("and examples, but no constraints"));
    assert!(is_statement(&printed("", "1 ≤ N ≤ 9", "N", "1")) && is_statement(&function("", "1 <= n <= 9")));
    for other in ["# Notes\n\n## Examples\n\nSee below.", "Input: n = 1\nOutput: 2", "a\tresult\n1\t2", "3\n1 2 3\n"] {
        assert!(!is_statement(other), "{other}");
    }
}

const PIECES: &str = "1|0|9|105|10^9|2^{63}|10^{100}|99999999999999999999999999999999999999999|0.5|N|M|S|A_i|A_{i+1}|A_N|i|nums|\
    nums[i]|nums[0]|.length|≤|<|=|≠|≥|+|-|*|/|%|^|(|)|[|]|{|}|\\frac|\\sum|min(|,|…|_|$|`|'|\"|\n|.| |is|of length|between|and|\
    distinct|prime|consists of|digits|tree|sorted|a permutation|the sum of|의 길이|은|이상|이하|개|줄에|の長さ|<p>|</p>|<sup>|## |\u{200B}";

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Set `PROPTEST_CASES` for a longer run.
    #[test]
    fn no_page_makes_it_panic(pieces in prop::collection::vec(prop::sample::select(PIECES.split('|').collect::<Vec<_>>()), 0..14), place in 0..4usize) {
        let mut parts = ["A task.", "1 ≤ N ≤ 9\n1 ≤ A_i ≤ 9", "N\nA_1 … A_N\nS", "2\n1 2\nab"].map(str::to_owned);
        parts[place] += &format!("\n{}", pieces.join(if pieces.len() % 2 == 0 { " " } else { "" }));
        let page = printed(&parts[0], &parts[1], &parts[2], &parts[3]);
        for spec in [of_standard_input(&page), of_a_function(&page, "nums N S", &["[1, 2], 2, \"ab\""])].into_iter().flatten() {
            prop_assert!(!rules(&spec).is_empty());
        }
    }
}

#[test]
fn line_endings_make_no_difference() {
    let page = printed("", "1 ≤ N ≤ 9", "N", "1");
    let text = |ending| Statement::read(&page.replace('\n', ending)).unwrap().text().to_owned();
    assert_eq!([text("\r\n"), text("\r")], [text("\n"), text("\n")]);
}
