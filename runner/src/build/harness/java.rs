//! Java and Kotlin: one harness calls either, through reflection.

use std::{env, io};

use stress_locale::tr;
use stress_syntax::outline::{CallForm, Function, ValueType, undefined_names, with_imports};
use stress_syntax::{Language, SyntaxTree};

use super::missing;
use crate::Error;
use crate::build::job::{BuildJob, plus};
use crate::build::{Commands, java};

pub(in crate::build) const HARNESS: [(&str, &str); 5] = [
    ("StressFunction.java", include_str!("../../../hosts/function/java/StressFunction.java")),
    ("StressNodes.java", include_str!("../../../hosts/function/java/StressNodes.java")),
    ("StressReader.java", include_str!("../../../hosts/function/java/StressReader.java")),
    ("StressTypes.java", include_str!("../../../hosts/function/java/StressTypes.java")),
    ("StressWriter.java", include_str!("../../../hosts/function/java/StressWriter.java")),
];

const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                       import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.math.*; ";
const LIST_NODE: &str = "class ListNode { int val; ListNode next; ListNode() {} ListNode(int val) { this.val = val; } \
                         ListNode(int val, ListNode next) { this.val = val; this.next = next; } }";
const TREE_NODE: &str = "class TreeNode { int val; TreeNode left, right; TreeNode() {} \
                         TreeNode(int val) { this.val = val; } TreeNode(int val, TreeNode left, TreeNode right) { \
                         this.val = val; this.left = left; this.right = right; } }";
/// A stand-in for JavaFX's, which LeetCode supplies and no JDK has.
const PAIR: &str = "class Pair<K, V> { private final K key; private final V value; \
                    Pair(K key, V value) { this.key = key; this.value = value; } \
                    K getKey() { return key; } V getValue() { return value; } \
                    public String toString() { return key + \"=\" + value; } \
                    public int hashCode() { return 13 * Objects.hashCode(key) + Objects.hashCode(value); } \
                    public boolean equals(Object other) { return other instanceof Pair \
                    && Objects.equals(key, ((Pair<?, ?>) other).key) \
                    && Objects.equals(value, ((Pair<?, ?>) other).value); } }";

const KOTLIN_NODES: [(&str, &str); 2] = [
    ("ListNode", "class ListNode(var `val`: Int) { var next: ListNode? = null }\n"),
    ("TreeNode", "class TreeNode(var `val`: Int) { var left: TreeNode? = null; var right: TreeNode? = null }\n"),
];
/// Importing all of `java.util` would hide Kotlin's own `ArrayDeque`.
const KOTLIN_IMPORTS: &str = "Arrays BitSet Collections Deque LinkedList PriorityQueue Queue Stack TreeMap TreeSet";

pub(super) fn build(job: &BuildJob, function: &Function) -> Result<Commands, Error> {
    let text = job.source.text.replace("import javafx.util.Pair;", "").replace("import javafx.util.*;", "");
    let tree = SyntaxTree::parse(Language::Java, &text);
    let node = function.types().find_map(named_node).unwrap_or_default();
    let has_pair = function.is_from_leetcode && !job.source.folder.join("Pair.java").exists();
    let pair = if has_pair { PAIR } else { "" };
    let supplied = missing(&[("ListNode", LIST_NODE), ("TreeNode", TREE_NODE), ("Node", &node), ("Pair", pair)], &tree);
    let source = job.source.with_text(format!("{}\n{supplied}", with_imports(&tree, IMPORTS)));
    java::build(&BuildJob { source: &source, ..*job })
}

fn named_node(value_type: &ValueType) -> Option<String> {
    let with_list = |name| {
        format!(
            "List<Node> {name} = new ArrayList<>(); \
             Node(int val, List<Node> {name}) {{ this(val); this.{name} = {name}; }}"
        )
    };
    let with_links = |names: &[&str]| {
        let sets: String = names.iter().map(|name| format!("this.{name} = {name}; ")).collect();
        format!("Node {}; Node(int val, Node {}) {{ this(val); {sets}}}", names.join(", "), names.join(", Node "))
    };
    let members = match value_type {
        ValueType::NaryNode => with_list("children"),
        ValueType::GraphNode => with_list("neighbors"),
        ValueType::NextNode => with_links(&["left", "right", "next"]),
        ValueType::RandomNode => with_links(&["next", "random"]),
        _ => return None,
    };
    Some(format!("class Node {{ int val; Node() {{}} Node(int val) {{ this.val = val; }} {members} }}"))
}

/// The class to start, and its arguments. `package` holds the parts of the name of the source's package.
pub(in crate::build) fn arguments(function: &Function, package: &[String]) -> Vec<String> {
    let class = [package, std::slice::from_ref(function.owner.as_ref().unwrap_or(&function.name))].concat().join(".");
    let forms = [format!("{:?}", function.form), format!("{:?}", function.result_form)];
    let start = ["StressFunction".to_owned(), class, function.name.clone(), function.parameters.len().to_string()];
    start.into_iter().chain(forms).chain(function.methods.first().map(|decoder| decoder.name.clone())).collect()
}

pub(super) fn build_kotlin(job: &BuildJob, function: &Function) -> Result<Commands, Error> {
    let tree = job.source.tree(Language::Kotlin);
    let undefined = undefined_names(&tree);
    let is_needed = |name: &&str| undefined.contains(name) && !tree.text().contains(&format!("java.util.{name}"));
    let import = |name| format!("import java.util.{name}");
    let imports = KOTLIN_IMPORTS.split(' ').filter(is_needed).map(import).collect::<Vec<_>>().join("; ");
    let package = tree.text().lines().find_map(|line| line.strip_prefix("package "));
    let imports = match package {
        _ if imports.is_empty() => imports,
        Some(name) if !name.ends_with(';') => format!("; {imports}"),
        _ => format!("{imports}; "),
    };
    let text = format!("{}\n{}", with_imports(&tree, &imports), missing(&KOTLIN_NODES, &tree));
    let mut command = job.run_command(&job.compile_cached(job.compiler()?, &[(job.name, &text)])?)?;
    let Some(option) = command.iter().position(|word| word == "-jar").filter(|at| at + 1 < command.len()) else {
        let cause = tr("the command that runs Kotlin must have `-jar FILE`").to_owned();
        return Err(Error::Function { path: job.source.path.clone(), cause });
    };
    let javac = job.toolbox.languages.choose(Some("java"), &job.source.path)?;
    let for_harness = BuildJob { language: &javac, ..*job };
    let folders = [for_harness.compile_cached(for_harness.compiler()?, &HARNESS)?, command[option + 1].clone().into()];
    let class_path = env::join_paths(folders).map_err(|cause| job.toolbox.cache.trouble(io::Error::other(cause)))?;
    command.splice(option..option + 2, ["-cp".into(), class_path]);

    // Kotlin puts a file's plain functions in a class that is named after the file.
    let is_plain = function.owner.is_none() && function.form != CallForm::Design;
    let owner = is_plain.then(|| job.name.replace(".kt", "Kt")).or(function.owner.clone());
    let start = arguments(
        &Function { owner, ..function.clone() },
        package.map(|name| name.trim_matches([' ', ';']).to_owned()).as_slice(),
    );
    Ok(Commands { cold: plus(&command, start), ..Commands::default() })
}
