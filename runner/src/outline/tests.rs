use super::*;

type Read = fn(&str) -> Outline;
const PYTHON: Read = python::outline;
const JAVA: Read = compiled::java_outline;
const CPP: Read = compiled::cpp_outline;
const JAVASCRIPT: Read = javascript::outline;

/// The signature, with `!` after it if the file has code of its own.
fn chosen(read: Read, source: &str, wanted: Option<&str>) -> String {
    match read(source).choose(wanted, true) {
        Ok(Some(function)) => {
            let parameters: Vec<_> = function.parameters.iter().map(|it| format!("{} {}", it.kind, it.name)).collect();
            let mark = if function.has_own_code { "!" } else { "" };
            format!("{} {}({}){mark}", function.returns, function.name, parameters.join(", "))
        }
        Ok(None) => "a program".to_owned(),
        Err(cause) => cause,
    }
}

#[test]
fn the_function_and_its_types_are_found() {
    let sources = [
        (
            PYTHON,
            "import sys\ninput = sys.stdin.readline\ndef solution(a,\n  b=2):\n pass",
            "any solution(any a, any b)",
        ),
        (PYTHON, "def solution(n): return n # input()\nprint(solution(1))", "any solution(any n)!"),
        (PYTHON, "def h(x): return x\ndef f(x):\n yield h(x)\n'''\ndef g(y): input()\n'''", "any f(any x)"),
        (
            PYTHON,
            "class Solution:\n def f(self, t: 'Optional[TreeNode]', g: List[list[str]]) -> None: pass",
            "nothing f(TreeNode t, string[][] g)",
        ),
        (PYTHON, "def turn(a):\n def key(x):\n  return -x\n a.sort(key=key)", "nothing turn(any a)"),
        (
            JAVA,
            "class P { int f(int x) {} } class Solution { int[] d = {1}; @Deprecated long f(final int a[], \
             List<List<Character>> b) throws E { g(); } public int g(int x) {} private int h(int x) {} }",
            "integer f(integer[] a, character[][] b)",
        ),
        (
            JAVA,
            "class A { double solution(String s) {} public static void main(String[] a) {} }",
            "real solution(string s)!",
        ),
        (
            CPP,
            "#define vl vector<ll>\ntypedef long long ll; struct P { int f(int x) {} };\n\
             std::vector<vl> solution(const vl &a, unsigned) {}",
            "integer[][] solution(integer[] a, integer argument2)",
        ),
        (
            CPP,
            "class Solution { int h(int x) {} public: Solution(int x) {} bool f(ListNode* a) {} bool f(int a, int b) {} };",
            "boolean f(ListNode a)",
        ),
        (
            JAVASCRIPT,
            "/**\n * function TreeNode(val) {\n */\n/** @param {TreeNode} t\n@return {void} */\nvar f = function(t, k) {\n  \
             const g = x => /[(]/;\n};",
            "nothing f(TreeNode t, any k)",
        ),
        (JAVASCRIPT, "const solution = s => s;\nconsole.log(solution(1));", "any solution(any s)!"),
        (JAVASCRIPT, "class Solution {\n  f(a) {\n    if (a) {}\n  }\n}", "any f(any a)"),
    ];
    for (read, source, signature) in sources {
        assert_eq!(chosen(read, source, None), signature, "{source}");
    }
}

#[test]
fn a_file_that_reads_its_input_is_a_program() {
    let sources = [
        (PYTHON, "def solution(n): return n\nprint(solution(int(input())))"),
        (PYTHON, "from sys import stdin\nread = stdin.readline\ndef solution(n): return read()"),
        (PYTHON, "def solution(): return 1"),
        (JAVA, "class Solution { int solution(int n) {} public static void main(String[] a) { System.in.read(); } }"),
        (CPP, "#define GET(x) cin >> x\nint solution(int n) {} int main() { GET(n); }"),
        (JAVASCRIPT, "function solution(a) {}\nsolution(require('fs').readFileSync(0));"),
    ];
    for (read, source) in sources {
        assert_eq!(chosen(read, source, None), "a program", "{source}");
    }
}

#[test]
fn a_doubt_or_an_unsupported_type_is_named() {
    let two = "def f(x): return x\ndef g(y): return y";
    assert!(chosen(PYTHON, two, None).contains("f and g. Say which"));
    assert_eq!(chosen(PYTHON, two, Some("g")), "any g(any y)");
    let sources = [
        (CPP, "int solution(map<int, long long> &m) {}", "`map<int,long long>&`"),
        (CPP, "int solution(int a[], size_t n) {}", "`int[]`"),
        (JAVA, "class Solution { Set<String> f(int n) {} }", "`Set<String>`"),
        (PYTHON, "class Solution:\n def f(self, a: 'Node'): pass", "`Node`"),
    ];
    for (read, source, name) in sources {
        assert!(chosen(read, source, None).contains(name), "{source}");
    }
}

#[test]
fn no_part_of_a_source_causes_a_panic() {
    let source =
        "@A( class Solution { public: def f(self, =a: 빵) -> x:\n int f(int a, = b) { } };\nvar g = (,) => 1 #";
    let cuts: Vec<_> = source.char_indices().map(|(at, _)| at).collect();
    for (read, at) in
        [PYTHON, JAVA, CPP, JAVASCRIPT].into_iter().flat_map(|read| cuts.iter().map(move |at| (read, *at)))
    {
        for part in [&source[..at], &source[at..]] {
            assert!(!chosen(read, part, None).is_empty());
        }
    }
}
