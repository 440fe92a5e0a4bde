//! Output that is left over, missing or laid out otherwise, and input that is not read.

use super::Editor;
use super::statements::{removal, text_after, text_before};
use crate::Language;
use crate::edits::edit::Remedy;
use crate::edits::spelling;
use crate::edits::types::Element;
use crate::node::{Node, NodeKind};

/// With more printing statements than this, they are not dropped together.
const MOST_PRINTS: usize = 12;
const MOST_RESULTS: usize = 12;

pub(super) fn is_print(node: Node) -> bool {
    node.calls(&["print", "println", "printf", "log", "write", "puts"])
        || (super::is_stream(node) && node.operator() == "<<")
}

pub(super) fn propose(editor: &mut Editor, node: Node) {
    if node.is_python() && node.calls(&["print"]) {
        layout(editor, node);
    }
    match (node.kind(), &node.parts()[..]) {
        (NodeKind::Block, &[.., last]) if ends_the_program(node) => never_printed(editor, last),
        (NodeKind::Simple, &[call])
            if call.callee().is_some_and(|it| editor.names.functions.contains_key(it.text())) =>
        {
            editor.replace(
                node,
                spelling::statement(node.language, &spelling::printing(node.language, call.text())),
                1.0,
            );
        }
        // An interpreter would show it, and a judge does not.
        (NodeKind::Simple, &[value])
            if node.is_python()
                && !node.is_jump()
                && matches!(
                    value.kind(),
                    NodeKind::Name | NodeKind::Index | NodeKind::Binary | NodeKind::Conditional
                ) =>
        {
            editor.replace(node, spelling::printing(node.language, value.text()), 8.0);
        }
        (NodeKind::Arguments, &[value]) if node.language == Language::Java => separators(editor, value),
        (NodeKind::Simple, _) if node.text().starts_with("return;") => flush(editor, node, text_before),
        (NodeKind::Member, _) if node.text() == "System.err" => editor.replace(node, "System.out", 6.0),
        (NodeKind::Name, _) if node.text() == "cerr" => editor.replace(node, "cout", 2.0),
        (NodeKind::Call, _) if node.calls(&["nextLine"]) => rest_of_a_line(editor, node),
        _ => {}
    }
    let is_first_value =
        node.is_field("value") || (node.is_field("right") && node.parent_kind() == NodeKind::Assignment);
    if matches!(node.kind(), NodeKind::Number | NodeKind::Quoted | NodeKind::Items) && is_first_value {
        test_value(editor, node);
    } else if node.kind() == NodeKind::Quoted && node.receiver().is_some_and(|it| it.text().starts_with("new Scanner"))
    {
        editor.replace(node, "System.in", 6.0);
    }
}

/// Lines that were printed to debug are seldom alone.
pub(super) fn propose_everywhere(editor: &mut Editor, nodes: &[Node]) {
    let prints = |it: &&Node| it.is(&["expression_statement"]) && it.parts().first().is_some_and(|it| is_print(*it));
    let prints: Vec<_> = nodes.iter().filter(prints).copied().collect();
    for kept in (0..prints.len()).filter(|_| (3..=MOST_PRINTS).contains(&prints.len())) {
        let (before, after) = (&prints[..kept], &prints[kept + 1..]);
        let alike = prints.iter().filter(|it| it.text() == prints[kept].text()).copied().collect();
        let pairs = after.iter().filter(|_| prints.len() <= MOST_PRINTS / 2).map(|other| vec![prints[kept], *other]);
        let groups = [before.to_vec(), [before, after].concat(), alike].into_iter().chain(pairs);
        for dropped in groups.filter(|all| all.len() > 1) {
            let splices = dropped.iter().map(|it| removal(*it)).collect();
            editor.add(dropped[0], splices, 2.0, Remedy::General).into_iter().for_each(|it| it.acts_elsewhere = true);
        }
    }
}

fn layout(editor: &mut Editor, call: Node) {
    let Some(list) = call.field("arguments") else { return };
    let inner = list.text().strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or_default();
    let starred = if list.parts().len() == 1 && !inner.starts_with(['*', '"', '\'']) { "*" } else { "" };
    let options = [("", 3.0), (", sep=\"\"", 1.5), (", sep=\"\\n\"", 1.0)];
    for (option, likelihood) in options.into_iter().filter(|_| !inner.is_empty() && !inner.contains("sep")) {
        editor.replace(list, format!("({starred}{inner}{option})"), likelihood);
    }
    for end in ["", " "].into_iter().filter(|_| !inner.is_empty() && !inner.contains("end")) {
        editor.replace(list, format!("({inner}, end=\"{end}\")"), 0.7);
    }
    match &list.parts()[..] {
        [joined] if joined.calls(&["join"]) => {
            let items = joined.field("arguments").and_then(|it| it.parts().pop());
            items.into_iter().for_each(|items| editor.replace(*joined, format!("*{}", items.text()), 1.5));
        }
        // The rest may have been printed to debug.
        [first, _, ..] => editor.replace(list, format!("({})", first.text()), 1.0),
        _ => {}
    }
    for function in ["int", "len", "\"\".join"].into_iter().filter(|_| !starred.is_empty()) {
        editor.replace(list, format!("({function}({inner}))"), 0.7);
    }
}

/// Values that are printed with nothing between them.
fn separators(editor: &mut Editor, value: Node) {
    if value.receiver().is_some_and(|call| call.calls(&["print", "append", "write"]))
        && value.kind() != NodeKind::Quoted
    {
        [" ", "\\n"].into_iter().for_each(|gap| editor.replace(value, format!("{} + \"{gap}\"", value.text()), 2.0));
    }
}

fn ends_the_program(block: Node) -> bool {
    let is_named_main = |it: Node| it.field("name").is_some_and(|name| ["main", "solve"].contains(&name.text()));
    block.parent().is_none_or(|owner| owner.is_main() || is_named_main(owner))
}

fn never_printed(editor: &mut Editor, last: Node) {
    let (language, place) = (last.language, if last.is_jump() { text_before } else { text_after });
    let variables = editor.names.in_scope(last).into_iter().filter(|it| !it.name.is_typed() || it.kind.dimensions == 0);
    let results = variables.map(|it| it.name.text().to_owned()).take(MOST_RESULTS);
    let results: Vec<_> = results.chain(editor.hints.answer.map(spelling::literal)).collect();
    for result in results {
        let splice = place(last, &spelling::statement(language, &spelling::printing(language, &result)));
        let edit =
            editor.add(last, splice.into_iter().collect(), if editor.prints { 0.5 } else { 5.0 }, Remedy::General);
        edit.into_iter().for_each(|it| it.acts_elsewhere = true);
    }
    flush(editor, last, place);
}

fn flush(editor: &mut Editor, at: Node, place: fn(Node, &str) -> Option<crate::splice::Splice>) {
    let is_a_writer = |element: &Element| matches!(element, Element::Named(class) if class.ends_with("Writer"));
    let writers = editor.names.in_scope(at).into_iter().filter(|it| is_a_writer(&it.kind.element));
    for call in writers.map(|it| format!("{}.flush();", it.name.text())).collect::<Vec<_>>() {
        editor.add(at, place(at, &call).into_iter().collect(), 4.0, Remedy::General);
    }
}

/// `nextInt` leaves the end of its line, which `nextLine` then takes for a whole one.
fn rest_of_a_line(editor: &mut Editor, call: Node) {
    for statement in
        call.ancestors().filter(|above| above.parent_kind() == NodeKind::Block && above.is_statement()).take(2)
    {
        let splice = text_before(statement, &format!("{};", call.text()));
        editor.add(statement, splice.into_iter().collect(), 6.5, Remedy::General);
    }
}

/// A sample that was typed into the source, where the input should be read.
fn test_value(editor: &mut Editor, value: Node) {
    let scanner =
        editor.names.in_scope(value).into_iter().find(|it| it.kind.element == Element::Named("Scanner".into()));
    let scanner = scanner.map(|it| it.name.text());
    let readings = match (value.language, value.kind(), scanner) {
        _ if ["0", "1", "[]", "\"\"", "''"].contains(&value.text()) => Vec::new(),
        (Language::Python, NodeKind::Number, _) => vec!["int(input())".to_owned()],
        (Language::Python, NodeKind::Quoted, _) => vec!["input()".to_owned()],
        (Language::Python, ..) => ["list(map(int, input().split()))", "input().split()"].map(str::to_owned).into(),
        (_, NodeKind::Number, Some(scanner)) => vec![format!("{scanner}.nextInt()")],
        (_, NodeKind::Quoted, Some(scanner)) => ["next", "nextLine"].map(|it| format!("{scanner}.{it}()")).into(),
        _ => Vec::new(),
    };
    readings.into_iter().for_each(|reading| editor.replace(value, reading, 2.0));
}
