//! Chooses what to call among a source's definitions: a function, or the class of a design problem.

use std::collections::{BTreeMap, HashSet};

use stress_locale::tr;

use super::{CallForm, Definition, Function, Outline, USUAL_CLASS, USUAL_NAME, ValueType, c, leaves, types};
use crate::Language;
use crate::node::Node;

/// LeetCode judges these pairs by whether the second undoes the first.
const ROUND_TRIPS: [(&str, &str); 2] = [("serialize", "deserialize"), ("encode", "decode")];
/// A file that is tested locally defines these for itself.
const NODE_CLASSES: [&str; 4] = ["ListNode", "TreeNode", "Node", "_Node"];
const CLASSES: [&str; 4] = ["class_definition", "class_declaration", "class_specifier", "struct_specifier"];

struct Callable<'a> {
    name: &'a str,
    form: CallForm,
    /// What is called first. A design class may have no constructor.
    first: Option<&'a Definition<'a>>,
    methods: Vec<&'a Definition<'a>>,
}

impl Outline<'_> {
    pub(super) fn choose(&self, wanted: Option<&str>, insist: bool) -> Result<Option<Function>, String> {
        let is_wanted = |candidate: &Callable| Some(candidate.name) == wanted;
        let mut candidates = self.candidates(wanted);
        let is_forced = insist && candidates.iter().any(is_wanted);
        if self.reads_input && !is_forced {
            return Ok(None);
        }
        let helpers: HashSet<_> = candidates.iter().flat_map(Callable::mentions).collect();
        // A variable may have the name of the function that is wanted.
        let called: HashSet<_> =
            candidates.iter().flat_map(Callable::definitions).flat_map(Definition::callees).collect();
        let preferences: [&dyn Fn(&Callable) -> bool; 9] = [
            &|candidate| is_forced && is_wanted(candidate),
            &|candidate| candidate.name == USUAL_NAME,
            &|candidate| candidate.class() == Some(USUAL_CLASS),
            &|candidate| candidate.form == CallForm::Design || candidate.first.is_some_and(|it| !it.is_private),
            &|candidate| candidate.form == CallForm::RoundTrip || !helpers.contains(candidate.name),
            &|candidate| candidate.form == CallForm::RoundTrip || !called.contains(candidate.name),
            &is_wanted,
            &|candidate| candidate.form == CallForm::RoundTrip,
            &|candidate| candidate.form == CallForm::Plain,
        ];
        for prefers in preferences {
            if candidates.iter().any(prefers) {
                candidates.retain(prefers);
            }
        }

        // An overload with more parameters is the helper.
        let Some(chosen) = candidates.iter().min_by_key(|it| it.first.map(|first| first.parameters.len())) else {
            return Ok(None);
        };
        let function = if candidates.iter().all(|other| other.name == chosen.name) {
            chosen.function()
        } else {
            let names: Vec<_> = candidates.iter().map(|candidate| candidate.name).collect();
            Err(tr!("it defines {}. Say which one to call with --function", names.join(" and ")))
        };
        let has_own_code = self.has_own_code && !is_forced;
        match function {
            Err(_) if has_own_code && chosen.name != USUAL_NAME && chosen.class() != Some(USUAL_CLASS) => Ok(None),
            function => Ok(Some(Function { has_own_code, ..function? })),
        }
    }

    fn candidates(&self, wanted: Option<&str>) -> Vec<Callable<'_>> {
        let mut scopes: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for definition in self.definitions.iter().filter(|definition| definition.name != "main") {
            if !NODE_CLASSES.contains(&definition.owner.unwrap_or(definition.name)) {
                scopes.entry(definition.owner).or_default().push(definition);
            }
        }
        let mut candidates = Vec::new();
        for (owner, definitions) in scopes {
            let (constructors, functions): (Vec<_>, Vec<_>) =
                definitions.into_iter().partition(|it| Some(it.name) == owner);
            let named =
                |name| functions.iter().copied().filter(|it| it.name == name).min_by_key(|it| it.parameters.len());
            let pair = ROUND_TRIPS.into_iter().find_map(|(there, back)| named(there).zip(named(back)));
            let pair = pair.filter(|(there, _)| {
                there.parameters.len() == 1 && (owner != Some(USUAL_CLASS) || functions.len() == 2)
            });
            if let Some((there, back)) = pair {
                let methods = vec![back];
                candidates.push(Callable { name: there.name, form: CallForm::RoundTrip, first: Some(there), methods });
            }
            let is_named = named(USUAL_NAME).or(wanted.and_then(named)).is_some();
            match owner.and_then(|class| design(class, &constructors, &functions, wanted)) {
                _ if pair.is_some() && !is_named => {}
                Some(class) if !is_named => candidates.push(class),
                _ => candidates.extend(functions.into_iter().filter(|it| !it.parameters.is_empty()).map(|function| {
                    Callable { name: function.name, form: CallForm::Plain, first: Some(function), methods: Vec::new() }
                })),
            }
        }
        candidates
    }
}

/// A class as a design problem's, unless it only holds a function.
fn design<'a>(
    class: &'a str,
    constructors: &[&'a Definition<'a>],
    functions: &[&'a Definition<'a>],
    wanted: Option<&str>,
) -> Option<Callable<'a>> {
    let methods: Vec<_> = functions.iter().copied().filter(|it| !it.is_private && !it.is_static).collect();
    // LeetCode makes its `Solution` with no arguments, whatever other constructors it has.
    let is_design = match class {
        _ if wanted == Some(class) => true,
        USUAL_CLASS => !constructors.is_empty() && constructors.iter().all(|it| it.parameters.iter().any(is_required)),
        _ => !constructors.is_empty() || methods.len() > 1,
    };
    let first = constructors.iter().copied().min_by_key(|it| (it.is_private, it.parameters.iter().any(Result::is_err)));
    (is_design && !methods.is_empty()).then_some(Callable { name: class, form: CallForm::Design, first, methods })
}

fn is_required(parameter: &Result<super::Parameter, String>) -> bool {
    !parameter.as_ref().is_ok_and(|parameter| parameter.has_default)
}

impl<'a> Callable<'a> {
    fn definitions(&self) -> impl Iterator<Item = &'a Definition<'a>> {
        self.first.into_iter().chain(self.methods.iter().copied())
    }

    fn class(&self) -> Option<&'a str> {
        self.definitions().next()?.owner
    }

    /// The other names that it uses. Those of a class include its fields' types.
    fn mentions(&self) -> impl Iterator<Item = &'a str> {
        let class = self.methods.first().and_then(|method| method.body.ancestors().find(|node| node.is(&CLASSES)));
        let bodies = class.map_or_else(|| self.definitions().map(|it| it.body).collect(), |class| vec![class]);
        bodies.into_iter().flat_map(leaves).filter(|name| *name != self.name)
    }

    fn function(&self) -> Result<Function, String> {
        let unsupported = |spelling: String| {
            tr!(
                "{} uses the type `{spelling}`, which is not supported. The types are integers, reals, booleans, \
                 characters, strings, ListNode, TreeNode, the Node of a graph, an n-ary tree, next pointers or \
                 random pointers, and arrays, vectors and lists of them",
                self.name
            )
        };
        let first = self.first.map(Definition::function).transpose().map_err(unsupported)?.unwrap_or_default();
        let called: HashSet<_> = self.definitions().flat_map(Definition::callees).collect();
        let method = |it: &&Definition| Ok(Function { is_a_helper: called.contains(it.name), ..it.function()? });
        let methods: Vec<Result<_, String>> = self.methods.iter().map(method).collect();
        // A method of other types can only be a helper, unless there is no other.
        if let Some(Err(spelling)) = methods.first().filter(|_| methods.iter().all(Result::is_err)) {
            return Err(unsupported(spelling.clone()));
        }
        let language = self.definitions().next().map(|definition| definition.body.language);
        let has_no_classes = matches!(language, Some(Language::C | Language::Go | Language::JavaScript));
        let mut function = Function {
            name: self.name.to_owned(),
            owner: self.class().filter(|_| self.form != CallForm::Design).map(str::to_owned),
            methods: methods.into_iter().flatten().collect(),
            form: self.form,
            is_from_leetcode: self.name != USUAL_NAME && (self.class().is_some() || has_no_classes),
            ..first
        };
        if self.form == CallForm::RoundTrip {
            function.returns = function.parameters.first().map(|it| it.value_type.clone()).unwrap_or_default();
        } else if language == Some(Language::C) {
            c::fold_sizes(&mut function)?;
        } else if language == Some(Language::Go) {
            // Go's public names start with a capital, and the examples' do not.
            function
                .methods
                .iter_mut()
                .filter_map(|method| method.name.get_mut(..1))
                .for_each(str::make_ascii_lowercase);
        }
        Ok(function)
    }
}

impl<'a> Definition<'a> {
    fn callees(&self) -> impl Iterator<Item = &'a str> {
        self.body.descendants().filter_map(Node::callee).map(Node::text).filter(|name| *name != self.name)
    }

    fn function(&self) -> Result<Function, String> {
        let mut function = Function {
            name: self.name.to_owned(),
            parameters: self.parameters.iter().cloned().collect::<Result<_, _>>()?,
            returns: self.returns.clone()?,
            ..Function::default()
        };
        let parameters = function.parameters.iter_mut().map(|parameter| &mut parameter.value_type);
        for value_type in parameters.chain([&mut function.returns]).filter(|it| *it.innermost() == ValueType::SomeNode)
        {
            let shape = shape_of_node(self.body).filter(|_| value_type.is_a_node());
            *value_type = shape.ok_or_else(|| value_type.to_string().replace("Some", ""))?;
        }
        Ok(function)
    }
}

/// Which `Node` a source means, from the fields that it names. The site's comment on the class names them all.
fn shape_of_node(node: Node) -> Option<ValueType> {
    let words = types::words(node.source);
    let has = |field| words.contains(&field);
    let is_a_field = |field| words.windows(2).any(|two| [".", ">"].contains(&two[0]) && two[1] == field);
    match () {
        () if has("neighbors") => Some(ValueType::GraphNode),
        () if has("children") && !is_a_field("left") => Some(ValueType::NaryNode),
        () if has("random") && has("next") && !is_a_field("left") => Some(ValueType::RandomNode),
        () if has("left") && has("next") && !has("random") && !is_a_field("parent") => Some(ValueType::NextNode),
        () => None,
    }
}
