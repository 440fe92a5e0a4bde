//! Another string or character.

use super::{Editor, is_stream};
use crate::Language;
use crate::edits::edit::{Remedy, Splice};
use crate::node::{Node, NodeKind};

const MOST_OTHERS: usize = 16;
/// Each is tried in place of the other inside a string.
const CONFUSED: [(&str, &str); 4] = [("%d", "%lld"), ("%f", "%lf"), ("%c", " %c"), (" ", "\\n")];

pub(super) fn propose(editor: &mut Editor, node: Node) {
    if node.kind() == NodeKind::Quoted {
        literal(editor, node);
    }
    // A list of the cases may lack one.
    if let Some(&last) =
        node.parts().last().filter(|it| node.kind() == NodeKind::Items && it.kind() == NodeKind::Quoted)
    {
        for other in editor.borrowed_strings(last).into_iter().filter(|it| !node.text().contains(it)).take(MOST_OTHERS)
        {
            editor.replace(last, format!("{}, {other}", last.text()), 1.0);
        }
    }
    // Values that are printed with nothing between them.
    if is_stream(node) && node.operator() == "<<" && node.parent_kind() == NodeKind::Simple {
        for separator in ["' '", "'\\n'"] {
            editor.replace(node, format!("{} << {separator}", node.text()), 1.5);
        }
    }
}

/// The opening quote with any prefix, the content, and the closing quote.
fn split(literal: &str) -> Option<[&str; 3]> {
    let start = literal.find(['"', '\''])? + 1;
    let content = literal.get(start..literal.len() - 1)?;
    (!content.contains('\n') && !content.starts_with("\"\""))
        .then(|| [&literal[..start], content, &literal[literal.len() - 1..]])
}

fn literal(editor: &mut Editor, node: Node) {
    let Some([open, content, close]) = split(node.text()) else { return };
    let is_character = close == "'" && node.is_typed();
    let mut others = vec![(content.to_uppercase(), 3.0), (content.to_lowercase(), 3.0)];
    others.retain(|_| !content.contains(['\\', '%', '{']));
    let is_like = |other: &&[&str; 3]| !node.is_typed() || other[2] == close;
    let own: Vec<_> = editor.strings.iter().filter_map(|other| split(other)).collect();
    others.extend(own.iter().filter(is_like).take(MOST_OTHERS).map(|[_, other, _]| ((*other).to_owned(), 2.0)));
    let borrowed = editor.borrowed_strings(node);
    borrowed.iter().take(MOST_OTHERS).for_each(|other| editor.replace(node, other, 1.5));
    // A slip of one key, or a stray space.
    let is_near = |other: &String| content.len() > 3 && strsim::osa_distance(other, node.text()) == 1;
    borrowed.into_iter().filter(is_near).for_each(|other| editor.replace(node, other, 9.0));
    others.extend((!is_character && !content.trim().is_empty()).then(|| (content.trim().to_owned(), 4.0)));
    if let [character] = content.as_bytes() {
        let neighbours = [character.wrapping_sub(1), character + 1].into_iter().filter(u8::is_ascii_alphanumeric);
        others.extend(neighbours.map(|other| (char::from(other).to_string(), 2.0)));
    }
    if !is_character {
        others.extend([" ", "\\n"].map(|end| (format!("{content}{end}"), 1.5)));
        others.push((String::new(), 1.0));
        for (one, other) in CONFUSED {
            others.extend([(content.replace(one, other), 2.0), (content.replace(other, one), 2.0)]);
        }
        // A misspelt answer takes its spelling from the right output.
        let word = content.trim_end_matches("\\n").trim();
        if word.contains(char::is_alphabetic) && !word.contains('%') {
            let expected = editor.hints.expected_words.iter().filter(|other| !other.contains('\\'));
            others.extend(expected.map(|other| (content.replacen(word, other, 1), 4.0)));
        }
    }
    for (other, likelihood) in others.into_iter().filter(|(other, _)| !other.contains(close)) {
        editor.replace(node, format!("{open}{other}{close}"), likelihood);
    }
    // A digit in quotes is not its number.
    if content.len() == 1 && content.as_bytes()[0].is_ascii_digit() {
        editor.replace(node, content, 3.0);
    }
}

pub(super) fn propose_everywhere(editor: &mut Editor, nodes: &[Node]) {
    flushes(editor, nodes);
    // One who writes `YES` for `Yes` writes `NO` too.
    let words = nodes.iter().filter(|it| it.kind() == NodeKind::Quoted);
    let words = words
        .filter_map(|it| Some((*it, split(it.text())?)))
        .filter(|(_, [_, word, _])| word.len() > 1 && word.bytes().all(|it| it.is_ascii_alphabetic()));
    let capitalized = |word: &str| word[..1].to_uppercase() + &word[1..].to_lowercase();
    for respelt in [str::to_uppercase, str::to_lowercase, capitalized] {
        let splices = words
            .clone()
            .map(|(node, [open, word, close])| Splice::new(node.range(), format!("{open}{}{close}", respelt(word))));
        if let Some((first, _)) = words.clone().next() {
            editor
                .add(first, splices.collect(), 3.0, Remedy::General)
                .into_iter()
                .for_each(|it| it.acts_elsewhere = true);
        }
    }
}

/// `endl` flushes each line, which can cost more than all the rest of a program.
fn flushes(editor: &mut Editor, nodes: &[Node]) {
    let is_endl = |node: &&Node| {
        node.language == Language::Cpp
            && node.text().trim_start_matches("std::") == "endl"
            && node.parent().is_some_and(is_stream)
    };
    let flushes: Vec<_> = nodes.iter().filter(is_endl).collect();
    if let Some(first) = flushes.first() {
        let splices = flushes.iter().map(|endl| Splice::new(endl.range(), "'\\n'")).collect();
        editor.add(**first, splices, 10.0, Remedy::Speed).into_iter().for_each(|edit| edit.acts_elsewhere = true);
    }
}
