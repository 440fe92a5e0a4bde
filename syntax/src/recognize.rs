//! Tells the language of a text that has no file name, by the marks that only its programs have.

/// Each language's marks count once each. Of two that score alike, the earlier wins.
const MARKS: [(&str, &[&str]); 8] = [
    ("python", &["def ", "input()", "elif ", "range(", "self", "):\n", "import sys", "__name__"]),
    ("c", &["#include", "int main("]),
    (
        "cpp",
        &[
            "#include",
            "int main(",
            "using namespace",
            "std::",
            "public:",
            "vector<",
            "cout",
            "<bits/",
            "<iostream>",
            "<cstdio>",
            "};\n",
        ],
    ),
    (
        "java",
        &[
            "import java.",
            "public class ",
            "System.out",
            "public static ",
            "String[] ",
            "int[] ",
            "public int",
            "public String",
            "public boolean",
            "public long",
            "public List",
            "public void",
            "class Solution {",
            "class Solution{",
        ],
    ),
    ("javascript", &["function ", "function(", "console.log", "require(", "=> ", "===", "let ", "@param {"]),
    ("kotlin", &["fun main(", "fun solution(", "readln(", "readLine()!!", "IntArray", "    fun ", "val "]),
    ("rust", &["fn main(", "use std::", "let mut ", "println!", "impl ", "pub fn "]),
    ("go", &["package main", "func ", "fmt.", " := ", "[]int"]),
];

/// Its name in the table of languages. A text with no mark at all is taken for Python, which needs the fewest.
pub fn recognize_language(text: &str) -> &'static str {
    let score = |(name, marks): &&(&str, &[&str])| {
        // Python has no reason to end its lines so, and nothing else can pass for its comments.
        let is_ruled_out =
            *name == "python" && text.lines().filter(|line| line.trim_end().ends_with(['{', ';'])).count() > 1;
        if is_ruled_out { 0 } else { 2 * marks.iter().filter(|mark| text.contains(**mark)).count() + 1 }
    };
    MARKS.iter().rev().max_by_key(score).map_or("python", |(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::recognize_language;

    #[test]
    fn each_sites_template_is_recognized() {
        for (language, text) in [
            ("python", "print(1)"),
            ("python", "class Solution:\n    def f(self, a: List[int]) -> int:\n        return 0\n"),
            ("c", "#include <stdio.h>\nint solution(int a[], size_t a_len) {\n    return 0;\n}\n"),
            ("cpp", "#include <string>\nusing namespace std;\nint solution(int n) {\n    return 0;\n}\n"),
            ("cpp", "class Solution {\npublic:\n    int f(int n) {\n        return 0;\n    }\n};\n"),
            ("java", "class Solution {\n    public double f(int n) {\n        return 0;\n    }\n}\n"),
            ("javascript", "function solution(n) {\n    var answer = 0;\n    return answer;\n}\n"),
            ("kotlin", "class Solution {\n    fun solution(n: Int): Int {\n        return 0\n    }\n}\n"),
            ("rust", "fn main() {\n    let mut n = 0;\n}\n"),
            ("go", "func twoSum(nums []int) int {\n    return 0\n}\n"),
        ] {
            assert_eq!(recognize_language(text), language, "{text}");
        }
    }
}
