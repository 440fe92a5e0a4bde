use crate::edits::Language::{self, C, Cpp, Java, JavaScript, Python};
use crate::edits::{Edit, EditableSource, Hints};

fn source(language: Language, text: &str) -> EditableSource {
    EditableSource::parse(language, text.to_owned()).unwrap()
}

fn hints() -> Hints<'static> {
    Hints { expected_words: vec!["Yes"], answer: Some("7"), ..Hints::default() }
}

fn find(source: &EditableSource, right: &str) -> Option<Edit> {
    source.edits(&hints(), &|| false).into_iter().find(|edit| edit.apply(source.text()) == right)
}

/// `«wrong¦right»` marks a mistake, and the flag says whether its edit can go behind a switch.
#[track_caller]
fn assert_mends(language: Language, frame: &str, mistakes: &[(&str, bool)]) {
    for (marked, can_switch) in mistakes {
        let [wrong, right] = [0, 1].map(|side| {
            let choose = |part: &str| {
                part.split_once('»').map(|(both, rest)| format!("{}{rest}", both.split('¦').nth(side).unwrap()))
            };
            frame.replace(
                "HERE",
                &marked.split('«').map(|part| choose(part).unwrap_or(part.to_owned())).collect::<String>(),
            )
        });
        let source = source(language, &wrong);
        let edit = find(&source, &right).unwrap_or_else(|| panic!("no edit mends {marked}"));
        assert_eq!(source.can_switch(&edit), *can_switch, "{marked}");
    }
}

#[test]
fn each_kind_of_mistake_in_python_has_its_edit() {
    let mistakes = [
        "print(n «<¦<=» m)",
        "print(n «in¦not in» a)",
        "print(«not ¦»n)",
        "k = input()\nif 'A' «<¦<=» k[n] «<¦<=» 'Z': print(n + 1)",
        "if n: m = 1\nelif m: m = 2\n«if¦elif» a: m = 3",
        "print(a[«0¦-1»])",
        "print(2 * «n¦(n + 1)»)",
        "print(range(n« - 1¦»))",
        "print(a[«n¦m»])",
        "print(«0¦m»)",
        "print(«k¦m»)",
        "«n¦k» = 3\nprint(k)",
        "print(«'YES'¦'Yes'»)",
        "print(«n - m¦m - n»)",
        "print(a«[n][m]¦[m][n]»)",
        "print(«min¦max»(a))",
        "print(«¦(»n + m«¦)» // 2)",
        "n = «m¦max(n, m)»",
        "for i in a:\n    n += i«\n    m += i¦»",
        "for i in a:\n    «n += i¦pass»",
        "for i in a:\n    n += i\n«    ¦»print(n)",
        "for i in a:\n    n += i\n«¦    »print(n)",
        "«n = 0\n¦»for i in a:\n«¦    n = 0\n»    n += i",
        "for i in a:\n    if i:\n        n = i«¦\n        break»",
        "«if¦while» n:\n    n -= 1",
        "«¦a.sort()\n»print(a[0])",
        "for i in a:\n    a[n].append(m)«¦\n    a[m].append(n)»",
        "if «¦n > 0 and »a[n] < m: print(n)",
        "«if n:\n    ¦»print(m)",
        "n += m«¦\nprint(n)»",
        "k = «5¦int(input())»",
        "print(a[«n¦m»] - «m¦n»)",
        "print(«¦*»a)",
        "print(a[0] == «0¦'0'»)",
        "n «*= 2 + 1¦= n * 2 + 1»",
        "print(«[a + a]¦(a + a)»[::-1])",
        "print(f'«n m¦{n} {m}»')",
        "def f():\n    «print(n)¦return n»",
        "a.append('0')\na.append(«n¦'0'»)",
        "print(«int(n / m)¦n // m»)",
        "if n:\n    print('No')«¦\nelse:\n    print(7)»",
        "for i in a:\n    «¦if i == 0:\n        continue\n    »n //= i\n    m += 1",
        "print(«n // m - 1¦(n - 1) // m»)",
        "print(«a[n - 1]¦a[n] - 1»)",
        "print(«n, m¦n + 1, m + 1»)",
        "print(range«(n - 1, -1, -1)¦(n)»)",
        "«a[n]¦print(a[n])»",
        "a.x = 1\nprint(a.«y¦x»)",
        "k = «0¦-10**18»",
        "k = «10**30¦float(\"inf\")»",
        "if «¦n >= m >= 0 or »n <= m <= 0: print(n)",
        "for i in a:\n    «# ¦»print(i)\n    n += 1",
        "def main():\n    print(n)«¦\nmain()»",
        "k = «list(input())¦input().split()»",
        "«¦a = »sorted(a)",
        "for i in a:\n    a[i«¦ % n»] = a[(i + 1) % n]",
        "MOD = 7\n«n += m¦n = (n + m) % MOD»",
        "k = int(input())\n«¦if k == 1:\n    print(7)\n    exit()\n»print(k)",
    ];
    assert_mends(Python, "n, m = 1, 2\na = [n, m]\nHERE\n", &mistakes.map(|marked| (marked, false)));
}

#[test]
fn each_kind_of_mistake_in_cpp_has_its_edit() {
    let frame = "int n, m, g[9][9];\nint main() {\n    HERE\n}\n";
    assert_mends(
        Cpp,
        frame,
        &[
            ("for (int i = «1¦0»; i < n; i++) m += i;", true),
            ("for (int i = 0; i < «m¦n»; i++) m += i;", true),
            ("for (int i = 0; i «<=¦<» n; i++) m++;\nfor (int j = 0; j «<=¦<» m; j++) n++;", true),
            ("for (int i = n; i; i«++¦--») m += i;", true),
            ("while (n «&&¦||» m) n--;", true),
            ("cin >> «m >> n¦n >> m»;", true),
            ("cout << «¦(long long)»n * m;", true),
            ("n = g«[n][m]¦[m][n]»;", true),
            ("const int dx[] = {0, «1¦-1»};", true),
            ("pair<int, int> p; n = p.«first¦second»;", true),
            ("auto f = [&](int x) { return x «>¦<» n; };", true),
            ("while (n) {\n        n--;\n«        m++;\n    }¦    }\n    m++;»", true),
            ("«int¦long long» sum = n;", false),
            ("int a[«100¦1000»];", false),
            ("const int N = «100¦200»; int a[N];", false),
            ("vector<int> v(«n¦n + 1»);", false),
            ("int sum«¦ = 0»;", false),
        ],
    );
    assert_mends(C, "HERE\n", &[("#define MOD «10006¦10007»", false), ("int dx[] = {«0¦1»};", false)]);
}

#[test]
fn each_kind_of_mistake_in_java_has_its_edit() {
    let frame = "class Main {\n  static int n, m;\n  static void f(String s, String t, int[] a) {\n    HERE\n  }\n}\n";
    assert_mends(
        Java,
        frame,
        &[
            ("n = Math.«max¦min»(n, m);", true),
            ("if («s == t¦s.equals(t)») n++;", true),
            ("n = a[«n¦n - 1»];", true),
            ("a = new int[«n¦n + 1»];", true),
            ("boolean done = «true¦false»;", true),
            ("for (int i = 0; i «<=¦<» a.length; i++) n++;", true),
            ("«int¦long» sum = 0;", false),
            ("«int¦long» x = «Integer.parseInt¦Long.parseLong»(s); «int¦long» y = x; a[«¦(int) »y]++;", false),
            ("if (s.«contains¦startsWith»(t)) n++;", true),
            ("boolean done = «¦!»s.isEmpty();", true),
            ("n = (int) «¦(»a[0] % m«¦)»;", true),
            ("«¦in.nextLine();\n    »s = in.nextLine();", true),
            ("«if (n > 0) ¦»n++;", true),
            ("if (n > 0) n++;\n    else if (m > 0) System.out.println(n);«¦ else System.out.println(7);»", true),
            ("for (int i = «0; i < n; i++¦n - 1; i >= 0; i--») m += i;", true),
            ("«// ¦»n++;\n    m++;", true),
            ("Queue<Integer> q = new «ArrayDeque¦PriorityQueue»<>();", true),
            ("for (int x : a) {\n      if (x > n) n = x;«¦ else break;»\n    }", true),
            ("System.«err¦out».println(n);", true),
            ("«¦s = »s.replace(\"a\", \"\").trim();", true),
            ("System.out.println(«n + \" \" + m¦m + \" \" + n»);", true),
            ("switch (s) { case \"Friday« ¦»\": n++; }", false),
            ("System.out.print(n«¦ + \" \"»);", true),
            ("System.out.println(«n + \" \" + m¦(n + 1) + \" \" + (m + 1)»);", true),
            ("if («¦(long) »n * n > «¦(long) »m * m) n++;", true),
        ],
    );
}

#[test]
fn each_kind_of_mistake_in_javascript_has_its_edit() {
    let mistakes = [
        ("for (let i = 0; i «<=¦<» n; i++) m += i;", true),
        ("if (n «===¦!==» m) return 0;", true),
        ("a.sort(«¦(a, b) => a - b»);", true),
        ("const half = «n / 2¦Math.floor(n / 2)»;", true),
        ("for (const x of a) m = Math.«min¦max»(m, x);", true),
        ("return a[«n¦m»];", true),
    ];
    assert_mends(JavaScript, "function f(a, n, m) {\n  HERE\n}\n", &mistakes);
}

#[test]
fn the_references_constants_and_tests_are_taken_over_in_the_other_language_and_names() {
    let right =
        source(Java, "class A { int f(int p, int q) { return p * p > 3 * q && q != 17 ? p % 998244353 : q; } }");
    let counterparts = [("p", "n"), ("q", "m")].map(|(one, other)| (one.to_owned(), other.to_owned())).into();
    let hints = Hints { ingredients: right.ingredients(Python, &counterparts), ..Hints::default() };
    let wrong = source(Python, "def f(n, m):\n    if n > m:\n        return n % 1000000007\n");
    let texts: Vec<_> = wrong.edits(&hints, &|| false).iter().map(|edit| edit.apply(wrong.text())).collect();
    for wanted in ["if n * n > 3 * m:", "if m != 17 and n > m:", "return n % 998244353\n"] {
        assert!(texts.iter().any(|text| text.contains(wanted)), "{wanted}");
    }
}

#[test]
fn a_variable_that_only_the_reference_has_gives_way_to_its_definition() {
    let right = source(Python, "p, q = map(int, input().split())\ngap = p - q\nrest = gap % 7\nprint(rest * p)\n");
    let counterparts = [("p", "n"), ("q", "m")].map(|(one, other)| (one.to_owned(), other.to_owned())).into();
    let hints = Hints { ingredients: right.ingredients(Python, &counterparts), ..Hints::default() };
    let wrong = source(Python, "n, m = 1, 2\nprint(n)\n");
    let mut texts = wrong.edits(&hints, &|| false).into_iter().map(|edit| edit.apply(wrong.text()));
    assert!(texts.any(|text| text.ends_with("print(((n - m) % 7) * n)\n")));
}

#[test]
fn a_function_that_the_failing_run_never_entered_gets_no_edits() {
    let source = source(Python, "def f(n):\n    return n + 1\ndef g(n):\n    'Adds.'\n    return n + 2\nprint(g(1))\n");
    let hints = Hints { unreached_lines: [2, 4].into(), ..Hints::default() };
    let lines: Vec<_> = source.edits(&hints, &|| false).iter().map(|edit| edit.line).collect();
    assert!(lines.contains(&5) && !lines.contains(&2));
}

#[test]
fn no_edit_takes_away_a_return_that_the_compiler_needs() {
    let source =
        source(Java, "class A {\n  int f(int n) {\n    if (n > 0) {\n      n++;\n    }\n    return n;\n  }\n}\n");
    for edit in source.edits(&hints(), &|| false) {
        let text = edit.apply(source.text());
        assert!(text.lines().nth_back(2).unwrap().trim().starts_with("return "), "{text}");
    }
}

#[test]
fn an_edit_that_makes_a_test_constant_is_told_from_one_that_drops_it() {
    let text = "n, m = 1, 2\nif n == 0: m = 3\nif m: n = 3\nif n < m or not n: n = 4\nwhile True: pass\n";
    let source = source(Python, text);
    let settles = |from, to| source.settles_a_test(&find(&source, &text.replace(from, to)).unwrap());
    for (from, to) in [
        ("n == 0", "1 == 0"),
        ("n == 0", "n == n"),
        ("if m", "if 1"),
        ("not n", "not 0"),
        ("n < m or not n", "m < m or not m"),
    ] {
        assert!(settles(from, to), "{to}");
    }
    assert!(!settles("if m: ", "") && !settles("n == 0", "m == 0") && !settles(" or not n", ""));
}

#[test]
fn no_edit_to_cpp_sorts_what_cannot_be_sorted_or_leaves_a_variable_s_scope() {
    let text = "int n, g[9][9];\nconst int D[] = {1, 0};\nint main() {\n  n = g[0][0] + D[1];\n  while (n) {\n    int y = n;\n    n -= y;\n  }\n}\n";
    let source = source(Cpp, text);
    for edit in source.edits(&hints(), &|| false) {
        let text = edit.apply(source.text());
        assert!(!text.contains("sort(") && !text.ends_with("y;\n}\n"), "{text}");
    }
}

#[test]
fn a_line_of_a_switched_text_leads_back_to_its_edit() {
    let source = source(Cpp, "int main() {\n  int n = 1;\n  if (n < 2)\n    n += 3;\n}\n");
    let edits = [("n < 2", "n <= 2"), ("n += 3", "n -= 3")];
    let edits = edits.map(|(wrong, right)| find(&source, &source.text().replace(wrong, right)).unwrap());
    let switched = source.switched(&[&edits[0], &edits[1]]);
    let edit_with = |code| switched.edit_on(switched.text.lines().position(|line| line.contains(code)).unwrap() + 1);
    assert_eq!(["n <= 2", "n -= 3", "n < 2", "n += 3"].map(edit_with), [Some(0), Some(1), None, None]);
}

#[test]
fn a_statement_that_names_a_file_or_a_command_is_left_alone() {
    for (language, text) in [(Python, "open('a.txt', 'w').write('1')\n"), (C, "int main() { system(\"pause\"); }")] {
        let (edits, call) = (source(language, text).edits(&hints(), &|| false), text.trim_start_matches("int main() "));
        assert!(edits.iter().all(|edit| edit.apply(text).contains(call.trim())), "{text}");
    }
    let heads = [(Python, "for line in open('a' * 2): pass\n"), (C, "void f() { if (remove(\"a\")) {} }")];
    for (language, text) in heads {
        let (source, call) =
            (source(language, text), &text[text.find("open").or(text.find("remove")).unwrap()..][..11]);
        let texts = source.edits(&hints(), &|| false).into_iter().map(|edit| edit.apply(text));
        texts.for_each(|edited| assert!(edited.contains(call) || !edited.contains(&call[..5]), "{edited}"));
    }
}

#[test]
fn every_start_of_a_source_can_be_edited_and_switched() {
    let texts = [
        (Python, "def f(a):\r\n\tif a: return '빵'\r\n\telif a[1:] < 2 < 3: x = f\"{a}\"; y = -1\n"),
        (Cpp, "#define F(i) for(;i;)\nint main(){ int a[10]={1}; F(a[0]) a[1]++; do{ a[2]='\\0'; }while(0);}"),
        (JavaScript, "const [a,b]=f(x=>x+1); for(const c of a){ if(c>b) g[c].push(b); else b=c?1:2 }"),
        (Java, "class A { void f(){ int x; for(;;){ x = x>1?2:3; if(x==1) break; else if(true) x++; } } }"),
    ];
    for (language, text) in texts {
        for (end, _) in text.char_indices() {
            let source = source(language, &text[..end]);
            let edits = source.edits(&hints(), &|| false);
            assert!(
                edits.iter().all(|edit| edit.line < source.probes().len() && !edit.apply(source.text()).contains('\r'))
            );
            source.watched();
            source.switched(&edits.iter().filter(|edit| source.can_switch(edit)).collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_huge_or_deeply_nested_source_is_refused() {
    let refusal = |text: String| EditableSource::parse(Python, text).err().unwrap();
    assert_eq!(refusal("x = 1\n".repeat(50_000)), "it is larger than 256 KB");
    assert_eq!(refusal(format!("x = {}1", "1 + ".repeat(500))), "it is nested more than 400 deep");
}
