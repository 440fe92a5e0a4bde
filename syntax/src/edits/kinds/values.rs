//! A value that needs more: a term, a limit, a rounding, an order, a cast, or the reference's own formula.

use std::collections::BTreeSet;

use super::calls::library;
use super::printing::is_print;
use super::{Editor, as_operand, is_array_size};
use crate::Language;
use crate::edits::edit::{Remedy, Splice};
use crate::edits::spelling;
use crate::node::{Node, NodeKind, is_logical, joins_tests};
use crate::tokens::words_in;

const MOST_VARIABLES: usize = 6;
/// A formula of the reference's is tried where at least this share of the words are the same.
const LEAST_LIKENESS: f64 = 0.15;

pub(super) fn propose(editor: &mut Editor, node: Node) {
    if is_whole_value(node) {
        borrow(editor, node, false);
        if editor.names.type_of(node).may_be_a_number() && node.kind() != NodeKind::Number {
            number(editor, node);
        }
    }
    if node.is_whole_test()
        || (node.parent_kind() == NodeKind::Binary && node.parent().is_some_and(|it| joins_tests(it.operator())))
    {
        borrow(editor, node, true);
    }
    match (node.kind(), &node.parts()[..]) {
        (NodeKind::Binary, &[left, right]) => quotient(editor, node, left, right),
        (NodeKind::Parenthesized, &[inner]) if inner.operator() == "-" && node.parent_kind() == NodeKind::Binary => {
            editor.replace(node, format!("({} {} 2)", node.text(), if node.is_python() { "//" } else { "/" }), 0.15);
        }
        (NodeKind::Name, _)
            if node.is_variable() && node.parent().is_some_and(|it| ["-", "%"].contains(&it.operator())) =>
        {
            editor.replace(node, format!("{}abs({})", library(node), node.text()), 0.1);
        }
        // A logarithm is not exact near a power of ten.
        (NodeKind::Call, _) if node.is_python() && node.calls(&["int", "floor"]) => {
            if let Some(number) =
                node.descendants().find(|it| it.calls(&["log10"])).and_then(|it| it.field("arguments"))
            {
                editor.replace(node, format!("(len(str{}) - 1)", number.text()), 4.0);
            }
        }
        (NodeKind::Call, _) if node.calls(&["range"]) => range(editor, node),
        (NodeKind::Loop, _) => shifted_loop(editor, node),
        (_, &[kind, value]) if node.is(&["cast_expression"]) => cast(editor, node, kind, value),
        _ => {}
    }
    if node.is_python() {
        collection(editor, node);
    }
}

/// What is assigned, returned, printed or compared.
fn is_whole_value(node: Node) -> bool {
    let is_a_value = matches!(
        node.kind(),
        NodeKind::Name | NodeKind::Number | NodeKind::Binary | NodeKind::Index | NodeKind::Call | NodeKind::Conditional
    );
    let Some(parent) = node.parent().filter(|_| is_a_value && !node.is_written() && !is_array_size(node)) else {
        return false;
    };
    match parent.kind() {
        NodeKind::Assignment => !super::missing::reads_input(node.text()),
        NodeKind::Arguments => {
            node.receiver().is_some_and(|call| is_print(call) || call.calls(&["range", "append", "add"]))
        }
        NodeKind::Binary if super::is_stream(parent) => {
            node.is_field("right") && is_print(parent) && !node.text().ends_with("endl")
        }
        NodeKind::Binary => is_logical(parent.operator()) && !joins_tests(parent.operator()),
        _ => {
            parent.is(&["return_statement"])
                || (node.is_field("value") && parent.is(&["variable_declarator", "init_declarator"]))
        }
    }
}

fn borrow(editor: &mut Editor, node: Node, is_a_test: bool) {
    let words = |text: &str| -> BTreeSet<String> {
        let marks = text.chars().filter(|it| it.is_ascii_punctuation() && !"_()".contains(*it)).map(String::from);
        words_in(text).map(String::from).chain(marks).collect()
    };
    let own = words(node.text());
    for (text, likelihood) in editor.borrowed(node, |it| if is_a_test { &it.tests } else { &it.values }) {
        let other = words(&text);
        let likeness = own.intersection(&other).count() as f64 / own.union(&other).count().max(1) as f64;
        if likeness >= LEAST_LIKENESS {
            editor.replace(node, &text, 4.0 * likelihood * likeness * likeness);
        }
        // The reference may test for the other answer, or know of a second candidate for the best.
        if likelihood == 1.0 && is_a_test && node.is_whole_test() {
            editor.replace(node, &text, 0.1);
            editor.replace(node, spelling::negated(node.language, &text), 0.05 + likeness * likeness);
        } else if likelihood == 1.0 && is_result(node) {
            editor.replace(node, &text, 0.1);
            for best in ["min", "max"] {
                editor.replace(node, format!("{}{best}({}, {text})", library(node), node.text()), 0.05);
            }
        }
    }
}

fn is_result(value: Node) -> bool {
    let is_handed_on = |it: Node| super::is_stream(it) || it.is(&["return_statement"]);
    value.receiver().is_some_and(is_print) || value.parent().is_some_and(is_handed_on)
}

pub(super) fn grouped(node: Node) -> String {
    let is_loose = matches!(node.kind(), NodeKind::Binary | NodeKind::Conditional);
    if is_loose { format!("({})", node.text()) } else { node.text().to_owned() }
}

fn number(editor: &mut Editor, value: Node) {
    let (text, operand, library) = (value.text(), grouped(value), library(value));
    let is_result = is_result(value);
    let half = if value.is_python() { "//" } else { "/" };
    let mut others =
        vec![(format!("{operand} * 2"), 0.2), (format!("{operand} {half} 2"), 0.15), (format!("-{operand}"), 0.15)];
    others.extend([(format!("{library}abs({text})"), 0.3), (format!("{library}max(1, {text})"), 0.15)]);
    if is_result {
        others.push((format!("{library}max(0, {text})"), 1.0));
        // Java prints a whole `double` with a `.0`.
        let may_be_real = value.language == Language::Java && value.source.contains("double");
        others.extend(may_be_real.then(|| (format!("(long) {operand}"), 2.0)));
        others.extend(editor.moduli.iter().map(|modulus| (format!("{operand} % {modulus}"), 3.0)));
    }
    let variables = editor.names.in_scope(value).into_iter().filter(|it| it.kind.may_be_a_number());
    for name in variables.map(|it| it.name.text()).filter(|name| *name != text).take(MOST_VARIABLES) {
        let share = if is_result { 0.2 } else { 0.06 };
        others.extend(["+", "-"].map(|sign| (as_operand(&format!("{text} {sign} {name}"), value), share)));
        others.extend(["*", "%"].map(|sign| (format!("{operand} {sign} {name}"), share * 0.7)));
        others.extend(["min", "max"].map(|best| (format!("{library}{best}({text}, {name})"), share)));
    }
    others.into_iter().for_each(|(other, likelihood)| editor.replace(value, other, likelihood));
}

fn quotient(editor: &mut Editor, node: Node, left: Node, right: Node) {
    let (operator, divisor) = (node.operator(), right.text());
    let whole = if node.is_python() { "//" } else { "/" };
    let rounded_up = format!("({} + {divisor} - 1) {whole} {divisor}", left.text());
    match (operator, node.receiver()) {
        // A real number has too few digits for a large quotient.
        ("/", Some(call)) if call.calls(&["ceil"]) => editor.replace(call, as_product(&rounded_up, call), 4.0),
        ("/", Some(call)) if call.calls(&["int", "floor"]) && node.is_python() => {
            editor.replace(call, as_product(&format!("{} // {divisor}", left.text()), call), 4.0);
        }
        ("/", _) if node.language == Language::JavaScript => {
            editor.replace(node, format!("Math.floor({})", node.text()), 4.0)
        }
        ("/" | "//", _) => editor.replace(node, rounded_up, 1.5),
        ("%", _) if !node.is_python() => {
            editor.replace(
                node,
                format!("({} + {divisor}) % {divisor}", node.text()),
                if left.text().contains('-') { 3.0 } else { 0.3 },
            );
        }
        _ => {}
    }
    if operator == "%" {
        editor.replace(node, as_operand(&format!("({} - 1) % {divisor} + 1", left.text()), node), 0.7);
    }
}

fn as_product(product: &str, place: Node) -> String {
    if place.parent_kind() == NodeKind::Binary { as_operand(product, place) } else { product.to_owned() }
}

fn range(editor: &mut Editor, call: Node) {
    let Some(list) = call.field("arguments") else { return };
    editor.replace(call, format!("reversed({})", call.text()), 1.5);
    match &list.parts()[..] {
        [end] => {
            editor.replace(list, format!("(1, {})", end.text()), 3.0);
            editor.replace(list, format!("(1, {} + 1)", end.text()), 3.0);
        }
        [start, end] if start.text() == "1" && end.operator() == "+" => {
            editor.replace(list, format!("({})", end.parts()[0].text()), 2.0)
        }
        _ => {}
    }
}

/// `i = 0; i < n` for `i = 1; i <= n`, or the other way round.
fn shifted_loop(editor: &mut Editor, node: Node) {
    let start = node.field("init").or(node.field("initializer"));
    let start = start.and_then(|it| it.descendants().find(|it| it.kind() == NodeKind::Number));
    let sign = node.field("condition").and_then(|it| it.tokens().first().copied());
    let Some((start, sign)) = start.zip(sign) else { return };
    let others = match (start.text(), sign.text()) {
        ("0", "<") => ["1", "<="],
        ("1", "<=") => ["0", "<"],
        _ => return,
    };
    let splices = [start, sign].into_iter().zip(others).map(|(it, other)| Splice::new(it.range(), other));
    editor.add(node, splices.collect(), 2.5, Remedy::General);
}

fn cast(editor: &mut Editor, node: Node, kind: Node, value: Node) {
    editor.replace(node, value.text(), 1.5);
    if kind.text() == "int" {
        editor.replace(kind, if node.language == Language::Java { "long" } else { "long long" }, 3.0);
    }
    // A cast binds tighter than any arithmetic.
    let starts = |above: &Node| above.kind() == NodeKind::Binary && above.range().start == node.range().start;
    for whole in node.ancestors().take_while(starts).filter(|it| !is_logical(it.operator())) {
        let rest = &node.source[value.range().start..whole.range().end];
        editor.replace(whole, format!("({}) ({rest})", kind.text()), 4.0);
    }
    if let (NodeKind::Parenthesized, &[inner]) = (value.kind(), &value.parts()[..]) {
        editor.replace(node, format!("(({}) {})", kind.text(), inner.text()), 3.0);
    }
}

fn collection(editor: &mut Editor, node: Node) {
    let is_read_whole = node.is_field("right")
        || node.parent_kind() == NodeKind::Arguments
        || node.parent().is_some_and(|it| it.is(&["list_splat"]));
    let is_made = node.calls(&["list", "split", "input", "sorted", "set", "map", "items", "join"])
        || node.is(&["list_comprehension"])
        || node.indexing().is_some_and(|(_, index)| index.is(&["slice"]))
        || (node.kind() == NodeKind::Call && node.receiver().is_some_and(|it| it.calls(&["len"])));
    if is_read_whole
        && !node.is_written()
        && (is_made || (node.kind() == NodeKind::Name && editor.names.type_of(node).dimensions > 0))
    {
        let forms = [
            ("sorted(#)", 1.0),
            ("set(#)", 0.7),
            ("#[::-1]", 0.5),
            ("sorted(set(#))", 0.4),
            ("#[:]", 0.3),
            ("#[1:]", 0.3),
            ("#[:-1]", 0.3),
            ("list(map(int, #))", 0.4),
            ("int(#)", 0.3),
            ("len(#)", 0.2),
        ];
        forms
            .into_iter()
            .for_each(|(form, likelihood)| editor.replace(node, form.replace('#', node.text()), likelihood));
    }
    // A line of words that is taken letter by letter.
    if ["input()", "list(input())"].contains(&node.text()) && node.is_field("right") {
        editor.replace(node, "input().split()", 1.0);
    }
    if let Some(list) =
        node.field("arguments").filter(|_| node.calls(&["sort", "sorted"]) && !node.text().contains("reverse"))
    {
        let (start, comma) =
            (list.text().strip_suffix(')').unwrap_or_default(), if list.parts().is_empty() { "" } else { ", " });
        editor.replace(list, format!("{start}{comma}reverse=True)"), 3.0);
    }
    if node.is(&["keyword_argument"]) {
        let earlier = node.parent().and_then(|list| list.parts().into_iter().take_while(|it| *it != node).last());
        editor.replace_bytes(node, earlier.map_or(node.range().start, |it| it.range().end)..node.range().end, "", 2.0);
    }
    // `[[0] * m] * n` holds one row n times.
    if let (NodeKind::Binary, "*", &[rows, count]) = (node.kind(), node.operator(), &node.parts()[..])
        && let (NodeKind::Items, &[row]) = (rows.kind(), &rows.parts()[..])
        && row.text().starts_with(['[', 's', '{'])
    {
        editor.replace(node, format!("[{} for _ in range({})]", row.text(), count.text()), 6.0);
    }
}
