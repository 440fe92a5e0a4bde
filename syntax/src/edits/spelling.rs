//! How each language writes the little that edits have to write anew.

use super::names::DeclaredVariable;
use super::types::Element;
use crate::Language::{self, C, Cpp, Java, JavaScript, Python};
use crate::node::{Node, NodeKind};

#[derive(Clone, Copy)]
pub(super) enum Word {
    And,
    Or,
    Not,
    True,
    False,
}

impl Word {
    pub(super) const ALL: [Self; 5] = [Self::And, Self::Or, Self::Not, Self::True, Self::False];

    pub(super) fn in_language(self, language: Language) -> &'static str {
        let words = match language {
            Python => ["and", "or", "not ", "True", "False"],
            C => ["&&", "||", "!", "1", "0"],
            _ => ["&&", "||", "!", "true", "false"],
        };
        words[self as usize]
    }
}

pub(super) fn negated(language: Language, test: &str) -> String {
    format!("{}({test})", Word::Not.in_language(language))
}

pub(super) fn statement(language: Language, text: &str) -> String {
    format!("{text}{}", if language == Python { "" } else { ";" })
}

/// An `if` whose first line is to stand after `indent`.
pub(super) fn conditional(language: Language, test: &str, body: &[String], indent: &str) -> String {
    let step = if indent.starts_with('\t') { "\t" } else { "    " };
    let lines: String = body.iter().map(|line| format!("\n{indent}{step}{line}")).collect();
    match (language, body) {
        (Python, _) => format!("if {test}:{lines}"),
        (_, [only]) => format!("if ({test}) {only}"),
        _ => format!("if ({test}) {{{lines}\n{indent}}}"),
    }
}

pub(super) fn printing(language: Language, value: &str) -> String {
    match language {
        Python => format!("print({value})"),
        Java => format!("System.out.println({value})"),
        JavaScript => format!("console.log({value})"),
        Cpp => format!("cout << {value} << '\\n'"),
        _ if value.starts_with('"') => format!("puts({value})"),
        _ => format!("printf(\"%lld\\n\", (long long) {value})"),
    }
}

/// What ends the program, from a place in it.
pub(super) fn ending(at: Node) -> &'static str {
    let is_in_a_function = at.ancestors().any(|above| matches!(above.kind(), NodeKind::Function | NodeKind::Lambda));
    match at.language {
        C | Cpp if at.ancestors().any(Node::is_main) => "return 0",
        Python if !is_in_a_function => "exit()",
        JavaScript if !is_in_a_function => "process.exit()",
        _ => "return",
    }
}

/// A line of output, as a literal that prints it.
pub(super) fn literal(line: &str) -> String {
    if line.parse::<i32>().is_ok_and(|it| it.to_string() == line) { line.to_owned() } else { format!("{line:?}") }
}

/// A function's answer, which is in JSON, as a literal.
pub(super) fn returned(language: Language, json: &str) -> String {
    match json {
        "true" => Word::True.in_language(language).to_owned(),
        "false" => Word::False.in_language(language).to_owned(),
        _ => json.to_owned(),
    }
}

pub(super) fn is_a_list(variable: &DeclaredVariable) -> bool {
    matches!(&variable.kind.element, Element::Named(class) if class.contains("List<"))
}

pub(super) fn length(language: Language, variable: &DeclaredVariable) -> String {
    let name = variable.name.text();
    match (language, &variable.kind.element) {
        (Python, _) => format!("len({name})"),
        (Java, Element::Named(class)) if variable.kind.dimensions == 0 && class.starts_with("String") => {
            format!("{name}.length()")
        }
        (Java, _) if variable.kind.dimensions > 0 => format!("{name}.length"),
        (JavaScript, _) => format!("{name}.length"),
        _ => format!("{name}.size()"),
    }
}
