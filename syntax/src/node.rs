//! One view of the grammars' trees, so that most of what reads them is written once.

use std::iter;
use std::ops::Range;

use tree_sitter::Tree;

use crate::Language;

/// What a node is, whatever its grammar calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeKind {
    Name,
    Number,
    Boolean,
    /// A string or a character.
    Quoted,
    Binary,
    Unary,
    /// `++` or `--`.
    Step,
    Assignment,
    Conditional,
    Parenthesized,
    Call,
    Arguments,
    Index,
    Member,
    /// A tuple, a list or the values in braces.
    Items,
    Block,
    /// A statement that holds no other, and declares nothing.
    Simple,
    Declaration,
    If,
    Loop,
    Function,
    Lambda,
    Other,
}

/// What JavaScript's grammar calls a node, and what the others do.
const JAVASCRIPT_NAMES: [(&str, &str); 15] = [
    ("number", "integer"),
    ("augmented_assignment_expression", "assignment"),
    ("arguments", "argument_list"),
    ("member_expression", "attribute"),
    ("array", "list"),
    ("array_pattern", "list_pattern"),
    ("statement_block", "block"),
    ("program", "module"),
    ("lexical_declaration", "declaration"),
    ("variable_declaration", "declaration"),
    ("for_in_statement", "for_statement"),
    ("function_declaration", "function_definition"),
    ("method_definition", "function_definition"),
    ("function_expression", "lambda"),
    ("arrow_function", "lambda"),
];

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    raw: tree_sitter::Node<'a>,
    pub(crate) source: &'a str,
    pub(crate) language: Language,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl<'a> Node<'a> {
    pub(crate) fn root(tree: &'a Tree, source: &'a str, language: Language) -> Self {
        Self { raw: tree.root_node(), source, language }
    }

    pub(crate) fn kind(self) -> NodeKind {
        let name = self.raw.kind();
        let in_other_grammars =
            JAVASCRIPT_NAMES.iter().find(|it| self.language == Language::JavaScript && it.0 == name);
        match in_other_grammars.map_or(name, |it| it.1) {
            _ if !self.raw.is_named() => NodeKind::Other,
            "identifier" => NodeKind::Name,
            "integer" | "float" | "number_literal" | "decimal_integer_literal" => NodeKind::Number,
            "decimal_floating_point_literal" => NodeKind::Number,
            "true" | "false" => NodeKind::Boolean,
            "string" | "string_literal" | "char_literal" | "character_literal" => NodeKind::Quoted,
            "binary_expression" | "binary_operator" | "boolean_operator" | "comparison_operator" => NodeKind::Binary,
            "unary_expression" | "unary_operator" | "not_operator" => NodeKind::Unary,
            "update_expression" => NodeKind::Step,
            "assignment_expression" | "assignment" | "augmented_assignment" => NodeKind::Assignment,
            "conditional_expression" | "ternary_expression" => NodeKind::Conditional,
            "parenthesized_expression" | "condition_clause" => NodeKind::Parenthesized,
            "call" | "call_expression" | "method_invocation" => NodeKind::Call,
            "argument_list" => NodeKind::Arguments,
            "subscript" | "subscript_expression" | "array_access" => NodeKind::Index,
            "attribute" | "field_expression" | "field_access" => NodeKind::Member,
            "tuple" | "list" | "expression_list" | "pattern_list" | "tuple_pattern" | "list_pattern" => NodeKind::Items,
            "initializer_list" | "array_initializer" => NodeKind::Items,
            "block" | "module" | "compound_statement" | "constructor_body" => NodeKind::Block,
            "expression_statement" | "return_statement" | "break_statement" | "continue_statement" => NodeKind::Simple,
            "declaration" | "local_variable_declaration" | "field_declaration" => NodeKind::Declaration,
            "if_statement" | "elif_clause" => NodeKind::If,
            "for_statement" | "for_range_loop" | "enhanced_for_statement" => NodeKind::Loop,
            "while_statement" | "do_statement" => NodeKind::Loop,
            "function_definition" | "method_declaration" | "constructor_declaration" => NodeKind::Function,
            "lambda" | "lambda_expression" => NodeKind::Lambda,
            _ => NodeKind::Other,
        }
    }

    /// Whether the grammar calls it one of these.
    pub(crate) fn is(self, names: &[&str]) -> bool {
        names.contains(&self.raw.kind())
    }

    pub(crate) fn is_python(self) -> bool {
        self.language == Language::Python
    }

    /// Whether its language declares the types of variables.
    pub(crate) fn is_typed(self) -> bool {
        !matches!(self.language, Language::Python | Language::JavaScript)
    }

    pub(crate) fn text(self) -> &'a str {
        &self.source[self.range()]
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.raw.byte_range()
    }

    /// Its bytes without the spaces at the end, which the value of a `#define` includes.
    pub(crate) fn trimmed_range(self) -> Range<usize> {
        self.range().start..self.range().start + self.text().trim_end().len()
    }

    pub(crate) fn line(self) -> usize {
        self.raw.start_position().row + 1
    }

    pub(crate) fn last_line(self) -> usize {
        self.raw.end_position().row + 1
    }

    /// What comes before it on its line, if that is only spaces.
    pub(crate) fn indent(self) -> Option<&'a str> {
        let before = self.source[..self.range().start].rsplit('\n').next()?;
        before.trim().is_empty().then_some(before)
    }

    /// Whether the grammar could not read all of it, as happens round a macro that stands for a loop.
    pub(crate) fn has_error(self) -> bool {
        self.raw.has_error()
    }

    pub(crate) fn field(self, name: &str) -> Option<Self> {
        self.raw.child_by_field_name(name).map(|raw| Self { raw, ..self })
    }

    pub(crate) fn fields(self, name: &str) -> Vec<Self> {
        self.raw.children_by_field_name(name, &mut self.raw.walk()).map(|raw| Self { raw, ..self }).collect()
    }

    /// Whether it is that field of its parent.
    pub(crate) fn is_field(self, name: &str) -> bool {
        self.parent().is_some_and(|parent| parent.fields(name).contains(&self))
    }

    pub(crate) fn parent(self) -> Option<Self> {
        self.raw.parent().map(|raw| Self { raw, ..self })
    }

    pub(crate) fn parent_kind(self) -> NodeKind {
        self.parent().map_or(NodeKind::Other, Self::kind)
    }

    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> {
        iter::successors(self.parent(), |node| node.parent())
    }

    /// Its children, but for punctuation, keywords and comments.
    pub(crate) fn parts(self) -> Vec<Self> {
        self.children(|child| child.is_named() && !child.is_extra())
    }

    pub(crate) fn comments(self) -> Vec<Self> {
        self.children(|child| child.kind().ends_with("comment"))
    }

    /// Its operators, keywords and punctuation.
    pub(crate) fn tokens(self) -> Vec<Self> {
        self.children(|child| !child.is_named())
    }

    fn children(self, is_wanted: fn(&tree_sitter::Node) -> bool) -> Vec<Self> {
        self.raw.children(&mut self.raw.walk()).filter(is_wanted).map(|raw| Self { raw, ..self }).collect()
    }

    /// Itself and all its parts, in the order of the text.
    pub(crate) fn descendants(self) -> impl Iterator<Item = Self> {
        let mut waiting = vec![self];
        iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(node.parts().into_iter().rev());
            Some(node)
        })
    }

    pub(crate) fn is_deeper_than(self, depth: usize) -> bool {
        let below = |level: &Vec<Self>| Some(level.iter().flat_map(|node| node.parts()).collect());
        iter::successors(Some(vec![self]), below).take(depth + 1).all(|level| !level.is_empty())
    }

    /// The first operator of an expression.
    pub(crate) fn operator(self) -> &'a str {
        self.tokens().first().map_or("", |token| token.text())
    }

    pub(crate) fn is_statement(self) -> bool {
        match self.kind() {
            NodeKind::Simple | NodeKind::If | NodeKind::Loop => true,
            NodeKind::Block => false,
            _ => self.parent_kind() == NodeKind::Block && !self.is(&["case_statement"]),
        }
    }

    pub(crate) fn is_jump(self) -> bool {
        self.is(&["return_statement", "break_statement", "continue_statement"])
    }

    /// Whether it is all that an `if`, a loop or a `?:` tests.
    pub(crate) fn is_whole_test(self) -> bool {
        let Some(parent) = self.parent().filter(|_| self.raw.is_named()) else { return false };
        match parent.kind() {
            _ if self.kind() == NodeKind::Parenthesized && !self.is_python() => false,
            NodeKind::Parenthesized => !self.is_python() && parent.is_field("condition"),
            NodeKind::Conditional if self.is_python() => parent.parts().get(1) == Some(&self),
            _ => parent.is(&["if_clause"]) || (self.is_field("condition") && !self.is(&["empty_statement"])),
        }
    }

    /// Whether it is a use of a variable, as against a field, a function or a declaration.
    pub(crate) fn is_variable(self) -> bool {
        let is_label =
            || ["attribute", "field", "name", "declarator", "function"].iter().any(|role| self.is_field(role));
        let lists = ["parameters", "formal_parameters", "lambda_parameters", "global_statement"];
        self.kind() == NodeKind::Name && !is_label() && !self.parent().is_some_and(|it| it.is(&lists))
    }

    /// Whether a function is the `main` of a C or C++ program.
    pub(crate) fn is_main(self) -> bool {
        self.field("declarator").is_some_and(|head| head.field("declarator").is_some_and(|name| name.text() == "main"))
    }

    /// The name that a `typedef`, a `using` or a `#define` gives, and what it stands for.
    pub(crate) fn alias(self) -> Option<(&'a str, &'a str)> {
        let definition = Some(self).filter(|it| it.is(&["type_definition", "alias_declaration", "preproc_def"]))?;
        let name = definition.field("declarator").or(definition.field("name"))?;
        Some((name.text(), definition.field("type").or(definition.field("value"))?.text().trim()))
    }

    /// The name of the function or method that a call calls.
    pub(crate) fn callee(self) -> Option<Self> {
        let mut callee = self.field("name").or(self.field("function")).filter(|_| self.kind() == NodeKind::Call)?;
        while let Some(inner) =
            ["attribute", "field", "property", "name"].into_iter().find_map(|name| callee.field(name))
        {
            callee = inner;
        }
        Some(callee)
    }

    pub(crate) fn calls(self, names: &[&str]) -> bool {
        self.callee().is_some_and(|callee| names.contains(&callee.text()))
    }

    /// The call that it is an argument of.
    pub(crate) fn receiver(self) -> Option<Self> {
        self.parent().filter(|parent| parent.kind() == NodeKind::Arguments)?.parent()
    }

    /// What is indexed, and the index.
    pub(crate) fn indexing(self) -> Option<(Self, Self)> {
        let [indexed, index] = self.parts()[..] else { return None };
        let index = if index.is(&["subscript_argument_list"]) { *index.parts().first()? } else { index };
        (self.kind() == NodeKind::Index).then_some((indexed, index))
    }

    /// Whether it is assigned to or stepped, alone or as part of a tuple.
    pub(crate) fn is_written(self) -> bool {
        match self.parent() {
            Some(parent) if parent.kind() == NodeKind::Items => parent.is_written(),
            Some(parent) if parent.kind() == NodeKind::Binary => false,
            Some(parent) => parent.kind() == NodeKind::Step || parent.field("left") == Some(self),
            None => false,
        }
    }
}

/// Whether an operator gives true or false.
pub(crate) fn is_logical(operator: &str) -> bool {
    joins_tests(operator)
        || ["<", "<=", ">", ">=", "==", "!=", "===", "!==", "!", "not", "in", "not in", "is", "is not"]
            .contains(&operator)
}

pub(crate) fn joins_tests(operator: &str) -> bool {
    ["&&", "||", "and", "or"].contains(&operator)
}
