//! Solutions that are functions, as on Programmers and LeetCode.

use crate::sandbox::{Sandbox, assert_has, edited, needs};

/// Every type goes in, and comes back as one list of strings or as nodes.
const EXAMPLES: &str = r#"
Input: t = [1,null,2,3], lists = [[4,5],[]], g = [["a","\""]], s = "빵  \\", x = 2, big = 9007199254740991, yes = true
Output: [[1,null,2,3], [4,5], [], [], [7]]
Input: t = [], lists = [], g = [], s = "", x = 0.5, big = 0, yes = false
Output: [[], [], [0]]
"#;

/// Each returns the tree, the lists as trees that lean right, an empty tree, and a count of the right arguments.
const LEETCODE: [(&str, &str, &str); 4] = [
    (
        "python3",
        "a.py",
        r#"class Solution:
    def run(self, t: Optional[TreeNode], lists: List[ListNode], g, s: str, x: float, big: int, yes) -> List[TreeNode]:
        print("debug")
        right = [len(lists) == 2, g == [["a", '"']], s == "빵  \\", str(x) == "2.0", big == 2**53 - 1, yes, t]
        return [t, *map(self.tree, deque(lists)), None, TreeNode(sum(map(bool, right)))]
    def tree(self, node):
        return node and TreeNode(node.val, self.tree(node.next))
print(Solution().run(None, [], [], "", 0, 0, False))"#,
    ),
    (
        "javac",
        "a.java",
        r#"package a.b; class Solution {
    public List<TreeNode> run(TreeNode t, ListNode[] lists, char[][] g, String s, double x, long big, boolean yes) {
        System.out.println("debug");
        List<TreeNode> all = new ArrayList<>(Arrays.asList(t));
        for (ListNode node : lists) all.add(tree(node));
        boolean right = yes && g[0][1] == '"' && s.equals("빵  \\") && x == 2 && big == (1L << 53) - 1;
        Collections.addAll(all, null, new TreeNode(right ? 7 : 0));
        return all;
    }
    TreeNode tree(ListNode node) { return node == null ? null : new TreeNode(node.val, tree(node.next), null); }
}"#,
    ),
    (
        "g++",
        "a.cpp",
        r#"typedef long long ll; class Solution { public:
    vector<TreeNode*> run(TreeNode* t, vector<ListNode*>& lists, vector<vector<char>>& g, string s, double x, ll big, bool yes) {
        ios::sync_with_stdio(false); cout << "debug"; puts("debug");
        vector<TreeNode*> all{t};
        for (auto node : lists) all.push_back(tree(node));
        bool right = yes && g[0][1] == '"' && s == "빵  \\" && x == 2 && big == (1LL << 53) - 1;
        all.insert(all.end(), {nullptr, new TreeNode(right ? 7 : 0)});
        return all;
    }
    TreeNode* tree(ListNode* node) { return node ? new TreeNode(node->val, tree(node->next)) : nullptr; }
};
int main() { puts("a leftover test"); }"#,
    ),
    (
        "node",
        "a.js",
        r#"const tree = (node) => node && new TreeNode(node.val, tree(node.next));
/**
 * @param {TreeNode} t
 * @param {ListNode[]} lists
 * @return {TreeNode[]}
 */
var run = function(t, lists, g, s, x, big, yes) {
    console.log("debug");
    const right = yes && g[0][1] === '"' && s === "빵  \\" && x === 2 && big === 2 ** 53 - 1;
    return [t, ...lists.map(tree), null, new TreeNode(right ? 7 : 0)];
};"#,
    ),
];

/// Each adds to its first argument what is left over from an earlier call, which must be nothing.
const IN_PLACE: [(&str, &str); 4] = [
    ("b.py", "seen = []\ndef grow(a, s):\n    a[:] = [s + it for it in a + seen]\n    seen.append(s)"),
    (
        "b.java",
        "class Solution { static String seen = \"\"; public void solution(List<String> a, String s) { \
         a.replaceAll(it -> s + it + seen); seen = s; } }",
    ),
    (
        "b.cpp",
        "#include <string>\n#include <vector>\nusing namespace std; string dup, y1;\n\
         void solution(vector<string> &a, string s) { for (auto &it : a) it = s + it + dup; dup = s; }",
    ),
    ("b.js", "/** @return {void} */\nfunction grow(a, s) {\n  a.forEach((it, at) => (a[at] = s + it));\n}"),
];

#[test]
fn every_type_goes_in_and_comes_out_in_each_language() {
    for (tool, file, source) in LEETCODE {
        needs!(tool);
        let sandbox = Sandbox::new();
        sandbox.write(file, source).write("examples.txt", EXAMPLES);
        assert_eq!(sandbox.passes(&format!("{file} --samples examples.txt -n 0"))["fixed_cases"], 2, "{file}");
    }
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "it needs libstdc++")]
fn a_method_that_returns_nothing_is_judged_by_its_first_argument() {
    needs!("python3", "javac", "g++", "node");
    let sandbox = Sandbox::new();
    sandbox.write("right.py", "def solution(a, s): return [s + it for it in a]");
    sandbox.write("gen.py", "import random\nprint(random.choices(['\\t\"', ' é', '\\x01'], k=2))\nprint(repr('x'))");
    for (file, source) in IN_PLACE {
        let report = sandbox.write(file, source).passes(&format!("{file} right.py gen.py -n 6 --seed 1"));
        assert_eq!((&report["cases"], &report["warnings"]), (&6.into(), &serde_json::json!([])), "{file}");
    }
}

#[test]
fn a_failure_is_shrunk_and_shown_by_name() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("right.py", "def solution(n, a): return sorted(a)");
    sandbox.write("wrong.py", "def solution(n, a): return sorted(set(a))");
    sandbox.write("valid.py", "n, a = map(eval, open(0))\nassert n == len(a) and min(a) >= 1");
    sandbox
        .write("gen.py", "import random\nn = random.randint(5, 9)\nprint(n)\nprint(random.choices(range(1, 9), k=n))");
    let report = sandbox.run("wrong.py right.py gen.py --seed 1 --no-save").exits(1).stdout;
    assert_has(&report, &["n = 5\na = [1, 1, 1, 1, 1]\n", "- [1, 1, 1, 1, 1]\n+ [1]\n"]);
    let shrink = "shrink -s wrong.py -r right.py --validator valid.py --no-save --json";
    let found = sandbox.feed(shrink, "n = 4\na = [70, 2, 9, 2]").exits(1).json()["counterexample"].take();
    assert!(found["input"] == "2\n[1, 1]\n" && found["parameters"][1] == "a", "{found}");
}

#[test]
fn what_cannot_be_called_is_trouble_and_not_a_failure() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let two = "def half(n: int): return n // 2\ndef twice(n: int): return 2 * n";
    sandbox.write("two.py", two).write("examples.txt", "n\tresult\n4\t8");
    sandbox.refuses("two.py --samples examples.txt", &["half and twice", "--function"]);
    sandbox.passes("two.py --samples examples.txt --function twice -n 0");
    sandbox.write("one.py", "def twice(n): return n + n").passes("one.py two.py --samples examples.txt -n 0");
    sandbox.refuses("one.py --samples examples.txt --function thrice", &["--function thrice"]);
    sandbox.write("text.py", edited(two, "twice(n: int)", "twice(n: list[int])"));
    sandbox.refuses("text.py --samples examples.txt --function twice", &["4 is no integer[], which `n` needs"]);
    sandbox.write("gen.py", "print(1, 2)").refuses("one.py one.py gen.py", &["one JSON value on a line"]);
    sandbox.write("map.cpp", "int solution(map<int, int> m) {}").refuses("map.cpp one.py gen.py", &["`map<int,int>`"]);
}

#[test]
fn inputs_come_from_a_spec_or_from_a_guess() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox
        .write("right.py", "def solution(a): return len(a)")
        .write("wrong.py", "def solution(a): return len(a) - any(x == y for x, y in zip(a, a[1:]))");
    sandbox
        .write("numbers.txt", "a\tresult\n[4, 30, 4]\t3\n[9]\t1")
        .write("times.txt", "a\tresult\n[\"9:30\", \"12:00\"]\t2");
    let runs = [
        ("--spec 'n: 1..9; a[n]: 5..7'", "spec", "[5, 5]\n", false),
        ("--samples numbers.txt", "spec", "[4, 4]\n", true),
        ("--samples times.txt", "mutation", "\", \"", true),
    ];
    for (source, maker, input, is_a_guess) in runs {
        let search = format!("wrong.py right.py {source} --seed 1 --no-save");
        let found = if is_a_guess { sandbox.differs(&search) } else { sandbox.finds(&search) };
        assert!(found["made_by"] == maker && found["rests_on_guess"] == is_a_guess, "{found}");
        assert!(found["expected"] == "2\n" && found["input"].as_str().unwrap().contains(input), "{found}");
    }
}

#[test]
fn nobody_is_blamed_on_a_guessed_input_that_the_reference_cannot_answer() {
    needs!("python3");
    let sandbox = Sandbox::new();
    // The statement forbids a base of 1, on which the reference runs out of memory.
    sandbox.write("right.py", "def solution(base): return base if base > 1 else len(bytearray(1 << 50))");
    sandbox.write("also.py", "def solution(base): return base + 0 // (base - 1)");
    sandbox.write("examples.txt", "base\tresult\n2\t2\n9\t9");
    let report = sandbox.passes("also.py right.py --samples examples.txt -n 20 --seed 1");
    assert!(report["tried"]["unjudged"].as_u64() > Some(0), "{report}");
}

#[test]
fn a_bare_number_in_a_table_may_be_a_string_unless_a_type_says_otherwise() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("bare.txt", "n\tresult\n12\t12\n").write("quoted.txt", "n\tresult\n12\t\"12\"\n");
    sandbox.write("text.py", "def solution(n): return str(n)").write("number.py", "def solution(n): return n");
    sandbox.write("typed.py", "def solution(n) -> int: return str(n)");
    let run = |programs, table| sandbox.run(&format!("{programs} --samples {table}.txt -n 0 --no-save"));
    assert_has(&run("text.py", "bare").exits(0).stderr, &["returns a string where an example shows a bare number"]);
    run("text.py text.py", "bare").exits(0);
    for (programs, table) in
        [("number.py", "quoted"), ("typed.py", "bare"), ("text.py number.py", "bare"), ("number.py text.py", "bare")]
    {
        run(programs, table).exits(1);
    }
}
