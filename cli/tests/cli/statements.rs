//! A problem's page in place of a spec.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_has, edited, needs};

const PAGE: &str = "Time Limit: 2 sec / Memory Limit: 256 MB

Problem Statement
Print the sum of N numbers.

Constraints
1 ≤ N ≤ 100
0 ≤ A_i ≤ 1000

Input
N
A_1 A_2 ... A_N

Output
Print the sum.

Sample Input 1
2
3 4

Sample Output 1
7
";
const SUM: &str = "n = int(input())\na = list(map(int, input().split()))\nprint(sum(a))\n";
const PROMISE: &str = "The product of the numbers is a perfect cube or has an even digit sum.";

/// A solution that is wrong only at the greatest N.
fn summing(page: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("page.txt", page).write("brute.py", SUM).write("sol.py", edited(SUM, "sum(a)", "sum(a[:99])"));
    sandbox
}

#[test]
fn a_page_that_is_read_whole_convicts_however_it_is_given() {
    needs!("python3");
    let (sandbox, search) = (summing(PAGE), "sol.py brute.py --seed 1 --no-save --no-shrink --json");
    let is_convicted = |ran: crate::sandbox::Ran, name: &str| {
        let report = ran.exits(1).json();
        assert!(report["counterexample"]["input"].as_str().unwrap().starts_with("100\n"));
        assert_eq!(json!([report["rests_on"]["statement"], report["unread"]]), json!([name, []]));
    };
    is_convicted(sandbox.run(&format!("{search} --statement page.txt")), "page.txt");
    is_convicted(sandbox.run(&format!("{search} --samples page.txt")), "page.txt");
    is_convicted(sandbox.feed(&format!("{search} --statement -"), PAGE), "-");
    is_convicted(sandbox.write("README.md", PAGE).run(search), "README.md");
    for command in ["test sol.py", "test sol.py page.txt"] {
        assert_eq!(sandbox.passes(command)["cases"][0]["expected"], "7\n");
    }
}

#[test]
fn an_unread_line_makes_a_failure_a_difference_and_a_pass_names_it() {
    needs!("python3");
    let sandbox = summing(&edited(PAGE, "\n\nInput\n", &format!("\n{PROMISE}\n\nInput\n")));
    let search = "sol.py brute.py --statement page.txt --seed 1 --no-shrink";
    assert_has(&sandbox.run(search).exits(3).stdout.replace('\n', " "), &["Not read:", PROMISE, "--require"]);
    let passed = sandbox.run(&format!("{search} --require 'N <= 9' -n 30")).exits(0).stdout.replace('\n', " ");
    assert_has(&passed, &["were not used", PROMISE]);

    let written = sandbox.passes("init page.txt");
    assert_eq!(written["unread"], json!([PROMISE]));
    assert_has(&sandbox.read("input.spec"), &["# 1 ≤ N ≤ 100", PROMISE]);
    sandbox.finds(search);
}

#[test]
fn the_page_says_how_to_compare() {
    needs!("python3");
    let search = "sol.py brute.py --statement page.txt --seed 1 -n 20";
    let near =
        summing(&edited(PAGE, "Print the sum.", "An absolute or relative error of at most 10^{-6} is accepted."));
    near.write("sol.py", edited(SUM, "sum(a)", "sum(a) + 1e-9")).passes(search);

    let several = summing(&edited(PAGE, "Print the sum.", "If there are multiple answers, print any of them."));
    let report = several.write("sol.py", "print(0)").run(&format!("{search} --json")).exits(3).json();
    assert_eq!(report["counterexample"]["differs_because"], "several-answers");
    several.run("test sol.py page.txt").exits(3);
    assert_eq!(
        several.write("sol.py", edited(SUM, "sum(a)", "1 // (n - 1)")).finds(search)["verdict"],
        "runtime-error"
    );
}

#[test]
fn a_function_is_drawn_for_from_its_page() {
    needs!("python3");
    let page =
        "Example 1:\n\nInput: nums = [1,2]\nOutput: 3\n\nConstraints:\n\n1 <= nums.length <= 4\n7 >= nums[i] >= 1\n";
    let sandbox = Sandbox::new();
    sandbox.write("page.md", page).write("sol.py", "class Solution:\n    def total(self, nums): return sum(nums)\n");
    let printed =
        sandbox.run("gen --statement page.md --solution sol.py --require 'distinct(nums)' --seed 1 --count 30");
    let lists: Vec<Vec<u8>> = printed.exits(0).stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let is_legal = |list: &Vec<u8>| {
        list.iter().all(|item| (1..=7).contains(item) && list.iter().filter(|it| *it == item).count() == 1)
    };
    assert!(lists.iter().all(is_legal) && lists.iter().map(Vec::len).max() == Some(4), "{lists:?}");
}

#[test]
fn a_rule_that_is_unread_is_kept_by_inputs_that_are_like_the_examples() {
    needs!("python3");
    let page = "Example 1:\nInput: a = [3, 1, 4, 2]\nOutput: [1, 3, 0, 2]\nExample 2:\nInput: a = [2, 5, 1, 3, 4]\n\
        Output: [2, 0, 3, 4, 1]\nConstraints:\n1 <= a.length <= 9\n1 <= a[i] <= 1000\nEach search is guaranteed to succeed.\n";
    let sandbox = Sandbox::new();
    sandbox
        .write("page.txt", page)
        .write("sol.py", "def find(a):\n    return sorted(range(len(a)), key=a.__getitem__)\n");
    // It crashes on all but permutations, and the stated bounds alone give far too few of those for a pass.
    sandbox.write("brute.py", "def find(a):\n    return [a.index(x + 1) for x in range(len(a))]\n");
    let tried = &sandbox.passes("sol.py brute.py --statement page.txt --seed 1 -n 900")["tried"];
    assert!(tried["made_by"]["mutation"].as_u64() > Some(0), "{tried}");
}

#[test]
fn a_page_that_is_of_no_use_says_what_it_lacks_and_anothers_readme_is_left_alone() {
    needs!("python3");
    let (sandbox, search) = (summing("My notes on sums.\n"), "sol.py brute.py --statement page.txt");
    sandbox.refuses(search, &["page.txt", "no problem statement"]);
    sandbox.write("page.txt", PAGE.split("Sample Input").next().unwrap()).refuses(search, &["no samples"]);
    sandbox.write("README.md", edited(PAGE, "\n7\n", "\n12\n")).write("1.in", "1\n5\n").write("1.out", "5\n");
    assert!(sandbox.passes("sol.py brute.py -n 8")["rests_on"]["statement"].is_null());
}
