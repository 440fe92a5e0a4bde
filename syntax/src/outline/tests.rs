use super::*;
use crate::Language::{C, Cpp, Go, Java, JavaScript, Kotlin, Python};

/// The signature, with `!` after it if the file has code of its own.
fn chosen(language: Language, source: &str, wanted: Option<&str>) -> String {
    match find_function(&SyntaxTree::parse(language, source), wanted, true) {
        Ok(Some(function)) => {
            let methods: String = function.methods.iter().map(|method| format!(" .{}", method.name)).collect();
            let parameters = function.parameters.iter().map(|it| format!("{} {}", it.value_type, it.name));
            let mark = if function.has_own_code { "!" } else { "" };
            let returns = if function.form == CallForm::Design { "class".into() } else { function.returns.to_string() };
            format!("{returns} {}({}){methods}{mark}", function.name, parameters.collect::<Vec<_>>().join(", "))
        }
        Ok(None) => "a program".to_owned(),
        Err(cause) => cause,
    }
}

fn assert_chosen(sources: &[(Language, &str, &str)]) {
    for (language, source, signature) in sources {
        assert_eq!(chosen(*language, source, None), *signature, "{source}");
    }
}

#[test]
fn the_sizes_of_a_c_array_are_no_part_of_its_input() {
    assert_chosen(&[
        (
            C,
            "int solution(int a[], size_t a_len, const char* s, int n) {}",
            "integer solution(integer[] a, string s, integer n)",
        ),
        (C, "char** solution(const char*** c, size_t c_rows, size_t c_cols) {}", "string[] solution(string[][] c)"),
        (C, "void f(char** board, int boardSize, int* boardColSize) {}", "nothing f(character[][] board)"),
        (C, "char* f(char** words, int wordsSize, int k) {}", "string f(string[] words, integer k)"),
        (C, "int** f(char* s, int sSize, int* returnSize, int** returnColumnSizes) {}", "integer[][] f(character[] s)"),
        (C, "struct ListNode* f(struct ListNode** all, int n) {}", "ListNode f(ListNode[] all)"),
        (C, "int solution(int n) {} int main() { int n; scanf(\"%d\", &n); }", "a program"),
    ]);
}

#[test]
fn go_and_kotlin_are_read() {
    assert_chosen(&[
        (
            Go,
            "func h(x int) int { return x }\nfunc f(a, b []byte) (ans *TreeNode) { h(1) }",
            "TreeNode f(character[] a, character[] b)",
        ),
        (Go, "func Constructor(n int) T {}\nfunc (t *T) Add(x int) {}\nfunc (h H) Len() {}", "class T(integer n) .add"),
        (Go, "package main\nfunc solution(n int) {}\nfunc main() { fmt.Scan(&n) }", "a program"),
        (
            Kotlin,
            "class Solution {\n fun f(a: Array<IntArray>, t: TreeNode?): List<Char> = listOf()\n}",
            "character[] f(integer[][] a, TreeNode t)",
        ),
        (
            Kotlin,
            "class Tally(val start: Int) {\n fun add(x: Int) {}\n private fun h() {}\n}",
            "class Tally(integer start) .add",
        ),
        (Kotlin, "fun solution(n: Int) = n\nfun main() { println(solution(readln().toInt())) }", "a program"),
    ]);
}

#[test]
fn a_design_class_is_told_from_its_helpers() {
    assert_chosen(&[
        (
            Python,
            "class Heap:\n def push(self, x): pass\n def pop(self): pass\ndef key(x): return x\n\
             class Tally:\n def __init__(self, n: int): self.h = Heap()\n def add(self, x): key(x)\n def _h(self): pass",
            "class Tally(integer n) .add",
        ),
        (
            Java,
            "class Trie { Trie() {} void put(int x) {} } class Tally { Trie t; void add(int x) {} int sum() {} Trie h() {} }",
            "class Tally() .add .sum",
        ),
        (
            Cpp,
            "class Solution { int h(int x) {} public: Solution(int n) : n(n) {} int pick() {} };",
            "class Solution(integer n) .pick",
        ),
        (
            JavaScript,
            "var T = function(n) {};\n/** @return {void} */\nT.prototype.add = function(x) {};",
            "class T(any n) .add",
        ),
        (JavaScript, "class T { constructor(n) {} add(x) {} #h() {} }", "class T(any n) .add"),
        (Python, "class Set:\n def __init__(self): pass\n def find(self, x): pass\ndef f(n): return n", "any f(any n)"),
        (
            Python,
            "class Codec:\n def serialize(self, root):\n  '''\n  :type root: TreeNode\n  '''\n def deserialize(self, data): pass",
            "TreeNode serialize(TreeNode root) .deserialize",
        ),
    ]);
}

#[test]
fn a_node_is_known_by_the_fields_that_the_source_names() {
    assert_chosen(&[
        (Python, "class Solution:\n def f(self, a: 'Node') -> int: return len(a.children)", "integer f(NaryNode a)"),
        (Java, "/* List<Node> neighbors; */ class Solution { Node f(Node a) {} }", "GraphNode f(GraphNode a)"),
        (Cpp, "Node* f(Node* a) { /* its children */ a->next = a->left; }", "NextNode f(NextNode a)"),
        (Cpp, "Node* f(Node* a) { a->next = a->random; }", "RandomNode f(RandomNode a)"),
        (JavaScript, "/** @param {_Node} a */ var f = a => a.left.next;", "any f(NextNode a)"),
    ]);
}

#[test]
fn a_constant_named_inf_reads_no_input() {
    assert_chosen(&[(
        Cpp,
        "int inf; int solution(int n) {} int main() { cout << inf; }",
        "integer solution(integer n)!",
    )]);
}

#[test]
fn the_function_and_its_types_are_found() {
    let sources = [
        (
            Python,
            "import sys\ninput = sys.stdin.readline\ndef solution(a,\n  b=2):\n pass",
            "any solution(any a, any b)",
        ),
        (Python, "def solution(n): return n # input()\nprint(solution(1))", "any solution(any n)!"),
        (Python, "def h(x): return x\ndef f(x):\n yield h(x)\n'''\ndef g(y): input()\n'''", "any f(any x)"),
        (
            Python,
            "class Solution:\n def f(self, t: 'Optional[TreeNode]', g: List[list[str]]) -> None: pass",
            "nothing f(TreeNode t, string[][] g)",
        ),
        (Python, "def h(x): f = x; return f\ndef f(a): return h(a)", "any f(any a)"),
        (Python, "def turn(a):\n def key(x):\n  return -x\n a.sort(key=key)", "nothing turn(any a)"),
        (
            Java,
            "class P { int f(int x) {} } class Solution { int[] d = {1}; @Deprecated long f(final int a[], \
             List<List<Character>> b) throws E { g(); } public int g(int x) {} private int h(int x) {} }",
            "integer f(integer[] a, character[][] b)",
        ),
        (
            Java,
            "class A { double solution(String s) {} public static void main(String[] a) {} }",
            "real solution(string s)!",
        ),
        (
            Cpp,
            "#define vl vector<ll>\ntypedef long long ll; struct P { int f(int x) {} };\n\
             std::vector<vl> solution(const vl &a, unsigned) {}",
            "integer[][] solution(integer[] a, integer argument2)",
        ),
        (
            Cpp,
            "class Solution { int h(int x) {} public: Solution() {} bool f(ListNode* a) {} bool f(int a, int b) {} };",
            "boolean f(ListNode a)",
        ),
        (
            JavaScript,
            "/**\n * function TreeNode(val) {\n */\n/** @param {TreeNode} t\n@return {void} */\nvar f = function(t, k) {\n  \
             const g = x => /[(]/;\n};",
            "nothing f(TreeNode t, any k)",
        ),
        (
            Cpp,
            "#define rep(i, n) for (int i = 0; i < n; i++)\nint h(int n) { rep(i, n) rep(j, n) { if (i) n++; } }\n\
             static long long solution(int n) { rep(i, n) if (i) n--; else { rep(j, n) n += j; } return h(n); }",
            "integer solution(integer n)",
        ),
        (JavaScript, "const solution = s => s;\nconsole.log(solution(1));", "any solution(any s)!"),
        (JavaScript, "class Solution {\n  f(a) {\n    if (a) {}\n  }\n}", "any f(any a)"),
    ];
    assert_chosen(&sources);
}

#[test]
fn a_file_that_reads_its_input_is_a_program() {
    let sources = [
        (Python, "def solution(n): return n\nprint(solution(int(input())))"),
        (Python, "from sys import stdin\nread = stdin.readline\ndef solution(n): return read()"),
        (Python, "def solution(): return 1"),
        (Java, "class Solution { int solution(int n) {} public static void main(String[] a) { System.in.read(); } }"),
        (Cpp, "#define GET(x) cin >> x\nint solution(int n) {} int main() { GET(n); }"),
        (JavaScript, "function solution(a) {}\nsolution(require('fs').readFileSync(0));"),
    ];
    for (language, source) in sources {
        assert_eq!(chosen(language, source, None), "a program", "{source}");
    }
}

#[test]
fn a_doubt_or_an_unsupported_type_is_named() {
    let two = "def f(x): return x\ndef g(y): return y";
    assert!(chosen(Python, two, None).contains("f and g. Say which"));
    assert_eq!(chosen(Python, two, Some("g")), "any g(any y)");
    let sources = [
        (Cpp, "int solution(map<int, long long> &m) {}", "`map<int,long long>&`"),
        (Cpp, "int solution(int a[], size_t n) {}", "`int[]`"),
        (Python, "class Solution:\n def f(self, a: Optional[RopeNode]): pass", "`Optional[RopeNode]`"),
        (C, "int solution(int *a) {}", "the array `a` must be followed"),
        (Java, "class Solution { Set<String> f(int n) {} }", "`Set<String>`"),
        (Python, "class Solution:\n def f(self, a: 'Node'): pass", "`Node`"),
    ];
    for (language, source, name) in sources {
        assert!(chosen(language, source, None).contains(name), "{source}");
    }
}

#[test]
fn no_part_of_a_source_causes_a_panic() {
    let source =
        "@A( class Solution { public: def f(self, =a: 빵) -> x:\n int f(int a, = b) { } };\nvar g = (,) => 1 #";
    let cuts: Vec<_> = source.char_indices().map(|(at, _)| at).collect();
    for (language, at) in [Python, Java, C, Cpp, JavaScript, Kotlin, Go]
        .into_iter()
        .flat_map(|language| cuts.iter().map(move |at| (language, *at)))
    {
        for part in [&source[..at], &source[at..]] {
            assert!(!chosen(language, part, None).is_empty());
        }
    }
}
