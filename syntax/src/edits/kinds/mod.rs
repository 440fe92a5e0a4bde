//! The kinds of edit. Each file looks at one node, and proposes the edits that suit it.

mod calls;
mod comments;
mod conditions;
mod constants;
mod copies;
mod declarations;
mod guards;
mod indices;
mod long_integers;
mod missing;
mod moduli;
mod notation;
mod operands;
mod operators;
mod pairs;
mod printing;
mod statements;
mod strings;
mod values;
mod variables;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub(super) use conditions::is_constant_test;
pub(super) use constants::value_of;
pub(super) use missing::reads_input;

use crate::Language;
use crate::edits::Hints;
use crate::edits::edit::{Edit, Remedy, Splice, spliced};
use crate::edits::ingredients::{Formula, HOLE, Ingredients};
use crate::edits::names::{DeclaredVariable, Names};
use crate::node::{Node, NodeKind};

const KINDS: [fn(&mut Editor, Node); 18] = [
    operators::propose,
    operands::propose,
    constants::propose,
    strings::propose,
    variables::propose,
    calls::propose,
    statements::propose,
    declarations::propose,
    conditions::propose,
    missing::propose,
    printing::propose,
    values::propose,
    pairs::propose,
    notation::propose,
    guards::propose,
    indices::propose,
    moduli::propose,
    comments::propose,
];
/// A changed call to one of these could reach a file or a command that the author never named.
const OUTSIDE_WORLD: [&str; 22] = [
    "execSync",
    "writeFileSync",
    "unlinkSync",
    "rmSync",
    "system",
    "popen",
    "Popen",
    "exec",
    "execl",
    "ProcessBuilder",
    "subprocess",
    "shutil",
    "unlink",
    "kill",
    "File",
    "Files",
    "FileWriter",
    "FileOutputStream",
    "fopen",
    "freopen",
    "ofstream",
    "rename",
];
/// A longer list is a table that was worked out elsewhere.
const LONGEST_LIST: usize = 64;
/// No budget gets through more.
const MOST_EDITS: usize = 100_000;
/// Only the start of a long statement is searched for its variables.
const MOST_USES: usize = 60;
/// A variable of the reference's that has no counterpart is tried as this many of the nearest.
const MOST_FILLINGS: usize = 5;
/// How likely one of the source's own formulas is to belong at another place, where the reference's has 1.
const OWN_FORMULA: f64 = 0.08;

pub(crate) fn edits<'a>(root: Node<'a>, hints: &'a Hints, stop: &dyn Fn() -> bool) -> Vec<Edit> {
    let (mut nodes, mut waiting) = (Vec::new(), vec![root]);
    while let Some(node) = waiting.pop() {
        if !is_left_alone(node) {
            nodes.push(node);
            waiting.extend(node.parts().into_iter().rev());
        }
    }
    let distinct = |kind| nodes.iter().filter(|node| node.kind() == kind).map(|node| node.text()).collect();
    let (numbers, strings) = (distinct(NodeKind::Number), distinct(NodeKind::Quoted));
    let names = Names::of(root);
    let (moduli, unbound) = (moduli::find(&nodes, &hints.ingredients.numbers), variables::unbound(&nodes, &names));
    let fields = variables::fields_in_use(&nodes);
    let prints = nodes.iter().any(|node| printing::is_print(*node));
    let variables = nodes.iter().filter(|node| node.is_variable()).map(|node| node.text().to_owned());
    let own = Ingredients::of(root, root.language, &variables.map(|name| (name.clone(), name)).collect());
    let mut editor = Editor { names, numbers, strings, moduli, unbound, fields, prints, hints, own, edits: Vec::new() };
    let mut idle_until = 0;
    for &node in &nodes {
        if is_never_entered(node, hints) {
            idle_until = idle_until.max(node.range().end);
        }
        if node.range().start >= idle_until && editor.edits.len() < MOST_EDITS && !stop() {
            KINDS.iter().for_each(|propose| propose(&mut editor, node));
        }
    }
    declarations::propose_everywhere(&mut editor, &nodes);
    strings::propose_everywhere(&mut editor, &nodes);
    printing::propose_everywhere(&mut editor, &nodes);
    if root.language == Language::Java && !stop() {
        long_integers::propose_everywhere(&mut editor, &nodes);
    }

    let mut edits = editor.edits;
    edits.sort_by(|one, other| one.splices.cmp(&other.splices).then(other.likelihood.total_cmp(&one.likelihood)));
    edits.dedup_by(|later, earlier| later.splices == earlier.splices);
    if root.is_typed() {
        // A compiler would name only the first such edit in each function, and the next in the next build.
        edits
            .retain(|edit| edit.remedy != Remedy::General || !editor.names.is_out_of_scope(&edit.splices, root.source));
    }
    edits.extend([copies::joined(root.source, &edits), pairs::joined(&edits)].concat());
    edits.sort_by_key(Edit::position);
    edits
}

pub(super) fn touches_the_outside(node: Node) -> bool {
    let is_removal = node.text().trim_start_matches("std::").starts_with("remove(\"");
    let names_a_file = (node.calls(&["open"]) && !node.text().starts_with("open(0")) || is_removal;
    let is_of_the_system = node.kind() == NodeKind::Member && node.text().starts_with("os.");
    OUTSIDE_WORLD.contains(&node.text()) || names_a_file || is_of_the_system
}

/// A docstring counts as unreached, so a function's first two statements are asked.
fn is_never_entered(node: Node, hints: &Hints) -> bool {
    let statements = node.field("body").filter(|_| node.kind() == NodeKind::Function).map(Node::parts);
    statements
        .is_some_and(|all| !all.is_empty() && all.iter().take(2).all(|it| hints.unreached_lines.contains(&it.line())))
}

fn is_left_alone(node: Node) -> bool {
    let touches_the_outside = || node.descendants().any(touches_the_outside);
    match node.kind() {
        // A docstring.
        NodeKind::Simple
            if node.is(&["expression_statement"]) && node.parts().iter().all(|it| it.kind() == NodeKind::Quoted) =>
        {
            true
        }
        NodeKind::Simple | NodeKind::Declaration => node.has_error() || touches_the_outside(),
        NodeKind::Items => node.parts().len() > LONGEST_LIST,
        _ if node.kind() == NodeKind::Call || node.is(&["with_clause", "resource"]) => touches_the_outside(),
        _ => node.is(&[
            "ERROR",
            "import_statement",
            "import_from_statement",
            "import_declaration",
            "preproc_include",
            "type",
        ]),
    }
}

/// Collects the edits to one source.
struct Editor<'a> {
    names: Names<'a>,
    /// The literals of the source, as they are written.
    numbers: BTreeSet<&'a str>,
    strings: BTreeSet<&'a str>,
    moduli: BTreeSet<String>,
    /// The names that are read and never set.
    unbound: BTreeSet<&'a str>,
    fields: BTreeMap<&'a str, BTreeSet<&'a str>>,
    /// Whether the source prints anything.
    prints: bool,
    hints: &'a Hints<'a>,
    /// What a line lacks often stands elsewhere in the same source.
    own: Ingredients,
    edits: Vec<Edit>,
}

impl<'a> Editor<'a> {
    /// The variables that a part of the source uses, in order and once each.
    fn variables_in<'n>(&self, node: Node<'n>) -> Vec<&'n str> {
        let (uses, mut seen) = (node.descendants().filter(|it| it.kind() == NodeKind::Name), BTreeSet::new());
        let known = uses.take(MOST_USES).filter(|it| self.names.declaration_of(*it).is_some() && it.is_variable());
        known.map(Node::text).filter(|name| seen.insert(*name)).collect()
    }

    fn variable(&self, at: Node, name: &str) -> Option<&DeclaredVariable<'a>> {
        self.names.in_scope(at).into_iter().find(|it| it.name.text() == name)
    }

    /// The variables that may have been meant in place of one, the likeliest first.
    fn likeliest_for(&self, at: Node, name: &str) -> Vec<&'a str> {
        let Some(own) = self.variable(at, name) else { return Vec::new() };
        let mut others = self.names.in_scope(at);
        others.retain(|other| other.name.text() != name && other.kind.fit(&own.kind) > 0.5);
        others.sort_by(|one, other| variables::kinship(own, other).total_cmp(&variables::kinship(own, one)));
        others.into_iter().map(|other| other.name.text()).collect()
    }

    /// Those of the reference's formulas, and of the source's own, that can stand at a place, each with how likely it is to belong.
    fn borrowed(&self, at: Node, kind: impl Fn(&Ingredients) -> &Vec<Formula>) -> Vec<(String, f64)> {
        let visible: Vec<_> = self.names.in_scope(at).into_iter().map(|it| it.name.text()).collect();
        let can_stand = |formula: &&Formula| formula.variables.iter().all(|name| visible.contains(&name.as_str()));
        let filled = |Formula { text, variables }: &Formula| {
            if !text.contains(HOLE) {
                return vec![(text.clone(), 1.0)];
            }
            let others = visible.iter().filter(|name| !variables.iter().any(|used| used == **name));
            others.take(MOST_FILLINGS).map(|name| (text.replace(HOLE, name), 0.08)).collect()
        };
        let own = kind(&self.own).iter().filter(can_stand).map(|it| (it.text.clone(), OWN_FORMULA));
        kind(&self.hints.ingredients).iter().filter(can_stand).flat_map(filled).chain(own).collect()
    }

    /// The reference's strings, in the quotes of this one.
    fn borrowed_strings(&self, like: Node) -> Vec<String> {
        let quote = like.text().chars().last().unwrap_or('"');
        let fits = |text: &&String| quote == '"' || !like.is_typed() || text.len() == 1;
        self.hints.ingredients.strings.iter().filter(fits).map(|text| format!("{quote}{text}{quote}")).collect()
    }

    fn replace(&mut self, node: Node, text: impl Into<String>, likelihood: f64) {
        self.replace_bytes(node, node.range(), text, likelihood);
    }

    fn replace_bytes(&mut self, about: Node, bytes: Range<usize>, text: impl Into<String>, likelihood: f64) {
        self.add(about, vec![Splice::new(bytes, text)], likelihood, Remedy::General);
    }

    fn swap(&mut self, one: Node, other: Node, likelihood: f64) {
        let splices = vec![Splice::new(one.range(), other.text()), Splice::new(other.range(), one.text())];
        self.add(one, splices, likelihood, Remedy::General);
    }

    /// The edit that was added, unless it would change nothing.
    fn add(&mut self, about: Node, mut splices: Vec<Splice>, likelihood: f64, remedy: Remedy) -> Option<&mut Edit> {
        splices.retain(|splice| about.source[splice.start..splice.end] != splice.text);
        splices.sort();
        if splices.is_empty() || splices.windows(2).any(|two| two[0].end > two[1].start) {
            return None;
        }
        let acts_elsewhere = splices.len() > 2;
        let (stand_in, drops_a_test, line) = (Vec::new(), false, about.line());
        self.edits.push(Edit { splices, stand_in, drops_a_test, line, acts_elsewhere, likelihood, remedy });
        self.edits.last_mut()
    }
}

/// Puts other names for some variables, all through a part of the source.
fn renaming(node: Node, names: &[(&str, &str)]) -> Vec<Splice> {
    let renamed = |it: Node| names.iter().find(|(old, _)| *old == it.text() && it.is_variable());
    node.descendants().filter_map(|it| Some(Splice::new(it.range(), renamed(it)?.1))).collect()
}

fn with_names(node: Node, names: &[(&str, &str)]) -> String {
    spliced(node.source, node.range(), &renaming(node, names))
}

/// A sum or a negative number in place of a node, in parentheses if its neighbours would otherwise tear it apart.
fn as_operand(sum: &str, place: Node) -> String {
    let binds_tighter = place.parent().is_some_and(|parent| match parent.kind() {
        NodeKind::Binary => ["*", "/", "//", "%", "**", "-"].contains(&parent.operator()),
        NodeKind::Unary | NodeKind::Member => true,
        _ => parent.is(&["cast_expression", "pointer_expression"]),
    });
    if binds_tighter { format!("({sum})") } else { sum.to_owned() }
}

/// Whether a node is a link in `cin >> a >> b` or `cout << a << b`.
fn is_stream(node: Node) -> bool {
    let start = node.text().trim_start_matches("std::");
    node.kind() == NodeKind::Binary
        && node.language == Language::Cpp
        && ["<<", ">>"].contains(&node.operator())
        && (["cin", "cout", "cerr"].iter().any(|name| start.starts_with(name))
            || node
                .ancestors()
                .find(|above| above.kind() != NodeKind::Binary)
                .is_some_and(|it| it.kind() == NodeKind::Simple))
}

/// Whether a node is the length in a declaration or a `new`.
fn is_array_size(node: Node) -> bool {
    node.ancestors().any(|above| above.is(&["array_declarator", "dimensions_expr"]))
}

fn is_template_argument(node: Node) -> bool {
    node.parent().is_some_and(|parent| parent.is(&["template_argument_list"]))
}
