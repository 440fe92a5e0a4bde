//! The names that a source declares, with their scopes and types.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::Language;
use crate::edits::types::{Element, Type, TypeAliases};
use crate::node::{Node, NodeKind, is_logical};
use crate::splice::Splice;
use crate::tokens::words_in;

const MOST_IN_SCOPE: usize = 48;
const COMPREHENSIONS: [&str; 4] =
    ["list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression"];
const CLASS_BODIES: [&str; 2] = ["class_body", "field_declaration_list"];
const NUMERIC_CALLS: [&str; 12] =
    ["size", "length", "len", "min", "max", "abs", "int", "sum", "ord", "strlen", "count", "pow"];
const PYTHON_COLLECTIONS: [&str; 11] =
    ["list", "set", "dict", "deque", "sorted", "defaultdict", "Counter", "split", "input", "strip", "rstrip"];

pub(crate) struct DeclaredVariable<'a> {
    /// Where it is declared, or in Python, first assigned.
    pub(crate) name: Node<'a>,
    pub(crate) kind: Type,
    /// The bytes in which it can be used.
    pub(crate) scope: Range<usize>,
}

pub(crate) struct Names<'a> {
    variables: Vec<DeclaredVariable<'a>>,
    /// What each function returns, and how many parameters it has.
    pub(crate) functions: BTreeMap<&'a str, (Type, usize)>,
}

impl<'a> Names<'a> {
    pub(crate) fn of(root: Node<'a>) -> Self {
        let (aliases, mut names) = (TypeAliases::of(root), Self { variables: Vec::new(), functions: BTreeMap::new() });
        let collections = if root.is_typed() { BTreeSet::new() } else { untyped_collections(root) };
        for node in root.descendants() {
            if node.kind() == NodeKind::Function {
                names.functions.extend(function(node, &aliases));
            } else if root.is_typed() {
                names.variables.extend(declared_by(node, &aliases));
            } else if node.kind() == NodeKind::Name && is_bound_here(node) {
                names.bind(node, collections.contains(node.text()));
            }
        }
        names
    }

    fn bind(&mut self, name: Node<'a>, is_collection: bool) {
        let opens_scope = |node: &Node| match node.kind() {
            NodeKind::Function | NodeKind::Lambda => true,
            NodeKind::Block | NodeKind::Loop => !node.is_python(),
            _ => node.is(&COMPREHENSIONS),
        };
        let scope = name.ancestors().find(opens_scope).map_or(0..name.source.len(), Node::range);
        if !self.variables.iter().any(|known| known.scope == scope && known.name.text() == name.text()) {
            self.variables.push(DeclaredVariable {
                name,
                kind: Type::UNKNOWN.with_more_dimensions(is_collection.into()),
                scope,
            });
        }
    }

    /// The variable that a name refers to.
    pub(crate) fn declaration_of(&self, name: Node) -> Option<&DeclaredVariable<'a>> {
        let named = self.variables.iter().filter(|it| it.name.text() == name.text());
        named.filter(|it| it.scope.contains(&name.range().start)).min_by_key(|it| it.scope.len())
    }

    /// Whether an edit uses one of the source's variables where no variable of that name is in scope.
    pub(crate) fn is_out_of_scope(&self, splices: &[Splice], source: &str) -> bool {
        // What is moved or rewritten may bring its own declaration along.
        let is_rewritten =
            |it: &DeclaredVariable| splices.iter().any(|own| (own.start..own.end).contains(&it.name.range().start));
        let is_hidden = |word: &str, at: &usize| {
            let mut named = self.variables.iter().filter(|it| it.name.text() == word).peekable();
            named.peek().is_some() && !named.any(|it| it.scope.contains(at) || is_rewritten(it))
        };
        splices.iter().filter(|splice| !splice.text.contains(['"', '\''])).any(|Splice { start, end, text }| {
            let (before, after) = (&source[..*start], &source[*end..]);
            let lines = &source[before.rfind('\n').unwrap_or(0)..end + after.find('\n').unwrap_or(after.len())];
            // It may also name a field, a function, or what a macro or a lambda declares.
            let may_be_another = |word: &str| {
                [format!(".{word}"), format!("->{word}"), format!("{word}(")].iter().any(|form| text.contains(form))
                    || before.ends_with(['.', '>'])
                    || words_in(lines).any(|it| it == word)
            };
            words_in(text).any(|word| is_hidden(word, start) && !may_be_another(word))
        })
    }

    /// The variable whose declaration a name is.
    pub(crate) fn declared_at(&self, name: Node) -> Option<&DeclaredVariable<'a>> {
        self.variables.iter().find(|it| it.name.range() == name.range())
    }

    /// The variables that can be used in place of a node, innermost first and then nearest, up to a few dozen.
    pub(crate) fn in_scope(&self, at: Node) -> Vec<&DeclaredVariable<'a>> {
        let mut visible: Vec<_> = self.variables.iter().filter(|it| it.scope.contains(&at.range().start)).collect();
        // A field's first value may use only the fields above it.
        if at.ancestors().any(|above| above.is(&["field_declaration"])) {
            visible.retain(|it| it.name.line() < at.line());
        }
        visible.sort_by_key(|it| (it.scope.len(), it.name.line().abs_diff(at.line())));
        let mut seen = BTreeSet::new();
        visible.into_iter().filter(|it| seen.insert(it.name.text())).take(MOST_IN_SCOPE).collect()
    }

    /// The fields of the source's own classes that are declared together with this one.
    pub(crate) fn fields_beside(&self, field: &str) -> impl Iterator<Item = &DeclaredVariable<'a>> {
        let own = self.field(field);
        self.variables.iter().filter(move |it| own.is_some_and(|own| own.scope == it.scope && own.kind == it.kind))
    }

    fn field(&self, field: &str) -> Option<&DeclaredVariable<'a>> {
        let is_field = |it: &&DeclaredVariable| it.name.ancestors().any(|above| above.is(&["field_declaration"]));
        self.variables.iter().filter(|it| it.name.text() == field).find(is_field)
    }

    pub(crate) fn type_of(&self, node: Node) -> Type {
        let parts = node.parts();
        let known = match node.kind() {
            NodeKind::Number | NodeKind::Step => Some(Type::NUMBER),
            NodeKind::Boolean => Some(Type::BOOLEAN),
            NodeKind::Quoted => {
                Some(Type { element: Element::Character, dimensions: node.text().ends_with('"').into() })
            }
            NodeKind::Items => Some(Type::UNKNOWN.with_more_dimensions(1)),
            NodeKind::Name => self.declaration_of(node).map(|variable| variable.kind.clone()),
            NodeKind::Index => parts.first().map(|indexed| self.type_of(*indexed).indexed()),
            NodeKind::Member => parts.last().and_then(|field| self.field(field.text())).map(|field| field.kind.clone()),
            NodeKind::Call if node.calls(&NUMERIC_CALLS) => Some(Type::NUMBER),
            NodeKind::Call => node.callee().and_then(|name| self.functions.get(name.text())).map(|it| it.0.clone()),
            NodeKind::Binary | NodeKind::Unary if is_logical(node.operator()) => Some(Type::BOOLEAN),
            NodeKind::Binary | NodeKind::Unary | NodeKind::Parenthesized => {
                parts.first().map(|first| self.type_of(*first))
            }
            _ => None,
        };
        match known.unwrap_or(Type::UNKNOWN) {
            // People spell out `int`, and keep `auto` for pairs and iterators.
            known if known == Type::UNKNOWN && is_held_by_auto(node) => {
                Type { element: Element::Named("auto".to_owned()), dimensions: 0 }
            }
            known => known,
        }
    }
}

fn is_held_by_auto(value: Node) -> bool {
    let declaration = value.ancestors().nth(1).filter(|_| value.language == Language::Cpp && value.is_field("value"));
    declaration.and_then(|it| it.field("type")).is_some_and(|spelled| spelled.text() == "auto")
}

fn function<'a>(node: Node<'a>, aliases: &TypeAliases<'a>) -> Option<(&'a str, (Type, usize))> {
    let head = node.field("declarator").unwrap_or(node);
    let name = head.field("name").or(head.field("declarator"))?;
    let returns = node.field("type").map_or(Type::UNKNOWN, |spelled| aliases.resolve(spelled.text()));
    Some((name.text(), (returns, head.field("parameters")?.parts().len())))
}

/// The variables of a C, C++ or Java declaration, parameter or loop over a collection.
fn declared_by<'a>(node: Node<'a>, aliases: &TypeAliases<'a>) -> Vec<DeclaredVariable<'a>> {
    let is_loop = node.is(&["for_range_loop", "enhanced_for_statement"]);
    let is_parameter = node.is(&["parameter_declaration", "optional_parameter_declaration", "formal_parameter"]);
    if node.is(&["preproc_def"]) {
        let is_number =
            node.field("value").is_some_and(|it| it.text().trim().starts_with(|c: char| c.is_ascii_digit()));
        let scope = node.range().end..node.source.len();
        return node
            .field("name")
            .filter(|_| is_number)
            .map(|name| DeclaredVariable { name, kind: Type::NUMBER, scope })
            .into_iter()
            .collect();
    } else if !(is_loop || is_parameter || node.kind() == NodeKind::Declaration) {
        return Vec::new();
    }

    let opens_scope = |above: &Node| {
        matches!(
            above.kind(),
            NodeKind::Block | NodeKind::Loop | NodeKind::Function | NodeKind::Lambda | NodeKind::Declaration
        ) || above.is(&CLASS_BODIES)
    };
    let owner = if is_loop { Some(node) } else { node.ancestors().find(opens_scope) };
    let base = node.field("type").map_or(Type::UNKNOWN, |spelled| aliases.resolve(spelled.text()));
    let mut variables = Vec::new();
    for declarator in [node.fields("declarator"), node.fields("name")].concat() {
        let scope = match owner {
            Some(class) if class.is(&CLASS_BODIES) => class.range(),
            _ => declarator.range().end..owner.map_or(node.source.len(), |owner| owner.range().end),
        };
        // Outside a function, `T name(...)` declares another function.
        if declarator.is(&["function_declarator"]) && node.parent_kind() != NodeKind::Block {
            continue;
        }
        let (names, dimensions) = unwrapped(declarator);
        let kind = base.clone().with_more_dimensions(dimensions);
        variables.extend(names.into_iter().map(|name| DeclaredVariable {
            name,
            kind: kind.clone(),
            scope: scope.clone(),
        }));
    }
    variables
}

/// The names in a declarator, and the dimensions that it adds to their type.
fn unwrapped(mut declarator: Node) -> (Vec<Node>, usize) {
    let mut dimensions = 0;
    loop {
        dimensions += usize::from(declarator.is(&["array_declarator", "pointer_declarator"]));
        dimensions += declarator.field("dimensions").map_or(0, |brackets| brackets.text().matches('[').count());
        if declarator.is(&["structured_binding_declarator"]) {
            return (declarator.parts(), dimensions);
        }
        match declarator.field("declarator").or(declarator.parts().first().copied()) {
            Some(inner) => declarator = inner,
            None if declarator.is(&["identifier", "field_identifier"]) => return (vec![declarator], dimensions),
            None => return (Vec::new(), 0),
        }
    }
}

fn is_bound_here(name: Node) -> bool {
    if name.language == Language::JavaScript {
        let whole = name.ancestors().take_while(|above| above.is(&["array_pattern"])).last().unwrap_or(name);
        return whole.parent().is_some_and(|parent| match parent.kind() {
            NodeKind::Loop => whole.is_field("left"),
            NodeKind::Lambda => whole.is_field("parameter"),
            _ => parent.is(&["formal_parameters"]) || (parent.is(&["variable_declarator"]) && whole.is_field("name")),
        });
    }
    let is_parameter = |node: Node| node.parent().is_some_and(|list| list.is(&["parameters", "lambda_parameters"]));
    let starts_parameter = |parent: Node| is_parameter(parent) && parent.parts().first() == Some(&name);
    name.is_written() || is_parameter(name) || name.parent().is_some_and(starts_parameter)
}

/// Where no types are declared, a collection is known by how its name is used.
fn untyped_collections<'a>(root: Node<'a>) -> BTreeSet<&'a str> {
    let makes_one = |value: Node| {
        let first = if value.kind() == NodeKind::Binary { value.field("left").unwrap_or(value) } else { value };
        matches!(first.kind(), NodeKind::Items | NodeKind::Quoted)
            || first.is(&COMPREHENSIONS)
            || first.calls(&PYTHON_COLLECTIONS)
    };
    let collection = |node: Node<'a>| match node.kind() {
        NodeKind::Index | NodeKind::Member => node.parts().first().copied(),
        NodeKind::Assignment if node.field("right").is_some_and(makes_one) => node.field("left"),
        NodeKind::Name if node.receiver().is_some_and(|call| call.calls(&["len", "enumerate", "sorted", "sum"])) => {
            Some(node)
        }
        _ if node.is(&["variable_declarator"]) && node.field("value").is_some_and(makes_one) => node.field("name"),
        _ if node.is(&["for_statement", "for_in_statement", "for_in_clause"]) => node.field("right"),
        _ => None,
    };
    root.descendants().filter_map(collection).filter(|node| node.kind() == NodeKind::Name).map(Node::text).collect()
}
