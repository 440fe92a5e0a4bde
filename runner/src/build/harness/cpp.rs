//! C++: a `main` that is written for the function's own types.

use stress_syntax::Language;
use stress_syntax::c::{WHOLE_LIBRARY, with_lambdas_passed_to_themselves};
use stress_syntax::outline::{CallForm, Function, Parameter, ResultForm, ValueType};

use crate::Error;
use crate::build::job::BuildJob;
use crate::build::{Commands, native};

const HARNESS: (&str, &str) = ("stress_function.h", include_str!("../../../hosts/function/cpp/stress_function.h"));
const NODES: (&str, &str) = ("stress_nodes.h", include_str!("../../../hosts/function/cpp/stress_nodes.h"));
/// The harness's names that follow the source, where a macro of the source could take them.
const OWN_NAMES: [&str; 8] = ["get", "call", "answer", "write", "step", "read", "chain", "joined"];

pub(super) fn build(job: &BuildJob, function: &Function) -> Result<Commands, Error> {
    let (text, name) = (&job.source.text, super::included_name(job));
    // The whole library has many names, and one of them may be a global's in a file that chose its own headers.
    let mut lines = if function.is_from_leetcode || !text.contains("include") {
        vec![format!("#include <{WHOLE_LIBRARY}>\nusing namespace std;")]
    } else if text.contains(WHOLE_LIBRARY) {
        vec![format!("#include <{WHOLE_LIBRARY}>")]
    } else {
        vec!["#include <iostream>\n#include <vector>".to_owned()]
    };
    let has_nodes = function.types().any(|value_type| value_type.is_a_node());
    let node = function.types().find_map(named_node).unwrap_or_default();
    let (list, tree) = (with_links("ListNode", &["next"]), with_links("TreeNode", &["left", "right"]));
    let nodes = [("ListNode", &*list), ("TreeNode", &tree), ("Node", &node)];
    lines.push(format!("#include \"{}\"", if has_nodes { NODES.0 } else { HARNESS.0 }));
    lines.push(super::missing(&nodes, &job.source.tree(Language::Cpp)));
    lines.push("void stress_main();\nint main() { while (stress::call.has_input()) stress_main(); }".to_owned());
    lines.push(format!("#define main stress_leftover_main\n#include \"{name}\""));
    lines.extend(OWN_NAMES.map(|name| format!("#undef {name}")));
    let body = if function.form == CallForm::Design { design(function) } else { call(function) };
    lines.push(format!("void stress_main() {{\n{body}\nstress::call.write(\"\\n\");\n}}"));
    let source = job.source.with_text(lines.join("\n"));
    let build = |text: &str| {
        let included = [(&*name, text), HARNESS, NODES, super::DESCRIPTORS];
        native::build(&BuildJob { source: &source, name: "stress_main.cpp", included: &included, ..*job })
    };
    match with_lambdas_passed_to_themselves(&job.source.tree(Language::Cpp)).map(|older| build(&older)) {
        // A compiler's message should quote what the user wrote.
        None | Some(Err(Error::Compile { .. })) => build(text),
        Some(built) => built,
    }
}

fn with_links(class: &str, links: &[&str]) -> String {
    let each = |write: &dyn Fn(&str) -> String| links.iter().map(|link| write(link)).collect::<String>();
    let (fields, sets) = (each(&|link| format!("{class} *{link}; ")), each(&|link| format!(", {link}({link})")));
    let parameters = each(&|link| format!(", {class} *{link} = nullptr"));
    format!("struct {class} {{ int val; {fields}{class}(int val = 0{parameters}) : val(val){sets} {{}} }};")
}

fn named_node(value_type: &ValueType) -> Option<String> {
    let with_list = |name| {
        format!(
            "struct Node {{ int val; std::vector<Node *> {name}; \
             Node(int val = 0, std::vector<Node *> {name} = {{}}) : val(val), {name}({name}) {{}} }};"
        )
    };
    match value_type {
        ValueType::NaryNode => Some(with_list("children")),
        ValueType::GraphNode => Some(with_list("neighbors")),
        ValueType::NextNode => Some(with_links("Node", &["left", "right", "next"])),
        ValueType::RandomNode => Some(with_links("Node", &["next", "random"])),
        _ => None,
    }
}

/// Statements that read these lines into `stress_0`, `stress_1` and so on, and the list of those names.
fn read(lines: &[Parameter]) -> (String, String) {
    let statement = |(place, Parameter { value_type, spelling, .. }): (usize, &Parameter)| {
        let value = match value_type {
            ValueType::NodeValue => "stress::with_value(stress_0, stress::call.get<int>())".to_owned(),
            node if node.is_named_node() => format!("stress::{node}::read<Node>()"),
            ValueType::ListNode => "stress::call.get<ListNode *>()".to_owned(),
            _ if spelling.is_empty() => "stress::call.get<int>()".to_owned(),
            _ => format!("stress::call.get<stress::Plain<{spelling}>>()"),
        };
        format!("auto stress_{place} = {value};\n")
    };
    let names: Vec<_> = (0..lines.len()).map(|place| format!("stress_{place}")).collect();
    (lines.iter().enumerate().map(statement).collect(), names.join(", "))
}

fn answer(value: &str, value_type: &ValueType) -> String {
    if value_type.is_named_node() {
        return format!("stress::call.answer(stress::{value_type}::written({value}));");
    }
    format!("stress::call.answer({value});")
}

fn call(function: &Function) -> String {
    let (mut setup, all) = read(&function.inputs());
    let arguments = match function.form {
        CallForm::Cycle => {
            setup += "const auto stress_list = stress::chain(stress_0);\nstress::close_cycle(stress_list, stress_1);\n";
            "stress_0"
        }
        CallForm::InnerNode => "stress_1",
        CallForm::Intersection => "stress_1, stress::joined(stress_1, stress_2, stress_3, stress_4)",
        _ => &all,
    };
    setup.extend(function.owner.iter().map(|class| format!("auto stress_solver = new {class}();\n")));
    let scope = if function.owner.is_some() { "stress_solver->" } else { "" };
    let mut call = format!("{scope}{}({arguments})", function.name);
    if let Some(decoder) = function.methods.first() {
        setup += &format!("auto stress_encoded = {call};\n");
        call = format!("{scope}{}(stress_encoded)", decoder.name);
    }
    let last = match function.result_form {
        ResultForm::Prefix => {
            format!("auto stress_count = {call};\nstress::call.answer_prefix(stress_0, stress_count);")
        }
        ResultForm::NodeValue => format!("stress::call.answer(stress::value_of({call}));"),
        ResultForm::NodeIndex => format!("stress::call.answer(stress::place_of(stress_list, {call}));"),
        _ if function.returns == ValueType::Nothing => format!("{call};\n{}", answer("stress_0", function.result())),
        _ => answer(&call, &function.returns),
    };
    setup + &last
}

fn design(class: &Function) -> String {
    let branch = |method: &Function| {
        let (setup, arguments) = read(&method.parameters);
        let call = format!("stress_object->{}({arguments})", method.name);
        let is_void = method.returns == ValueType::Nothing;
        let last =
            if is_void { format!("{call};\nstress::call.write(\"null\");") } else { answer(&call, &method.returns) };
        format!("if (stress_name == \"{}\") {{\n{setup}{last}\n}} else ", method.name)
    };
    let (setup, arguments) = read(&class.parameters);
    format!(
        "auto stress_names = stress::call.get<std::vector<std::string>>();\n\
         stress_names.erase(stress_names.begin());\nstress::call.step();\nstress::call.step();\n\
         {setup}auto stress_object = new {}({arguments});\nstress::call.step();\nstress::call.write(\"[null\");\n\
         for (const auto &stress_name : stress_names) {{\nstress::call.step();\nstress::call.write(\", \");\n\
         {} {{}}\nstress::call.step();\n}}\nstress::call.step();\nstress::call.write(\"]\");",
        class.name,
        class.methods.iter().map(branch).collect::<String>()
    )
}
