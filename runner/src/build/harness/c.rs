//! C: a `main` that reads each argument, and passes its sizes after it.

use stress_syntax::Language;
use stress_syntax::outline::{ArraySize, Function, ResultForm, ValueType};

use crate::Error;
use crate::build::job::BuildJob;
use crate::build::{Commands, native};

const HARNESS: (&str, &str) = ("stress_c_function.h", include_str!("../../../hosts/function/c/stress_c_function.h"));
const NODES: [(&str, &str); 2] = [
    ("ListNode", "struct ListNode { int val; struct ListNode *next; };"),
    ("TreeNode", "struct TreeNode { int val; struct TreeNode *left, *right; };"),
];
const LEETCODE_HEADERS: [&str; 7] = ["assert.h", "ctype.h", "float.h", "limits.h", "math.h", "stdbool.h", "stdint.h"];

pub(super) fn build(job: &BuildJob, function: &Function) -> Result<Commands, Error> {
    let (text, name) = (&job.source.text, super::included_name(job));
    let uthash = text.contains("UT_hash_handle").then_some("uthash.h");
    let headers = LEETCODE_HEADERS.into_iter().chain(uthash).filter(|_| function.is_from_leetcode);
    let mut lines: Vec<_> = headers.map(|header| format!("#include <{header}>")).collect();
    lines.push(format!("#include \"{}\"\n{}", HARNESS.0, super::missing(&NODES, &job.source.tree(Language::C))));
    if function.result_form == ResultForm::Unsized {
        // The end of an array of rows or strings is then its first null pointer.
        lines.push("#define malloc(size) calloc(1, size)".to_owned());
    }
    lines.push("void stress_call(void);\ntypedef int stress_int;".to_owned());
    lines.push(
        "int main(void) { stress_begin(); while (stress_next()) stress_call(); stress_end(); return 0; }".to_owned(),
    );
    lines.push(format!("#define main stress_leftover_main\n#include \"{name}\"\n{}", call(function)));
    let (source, included) = (job.source.with_text(lines.join("\n")), [(&*name, &**text), HARNESS, super::DESCRIPTORS]);
    native::build(&BuildJob { source: &source, name: "stress_main.c", included: &included, ..*job })
}

fn call(function: &Function) -> String {
    let mut lines = vec!["void stress_call(void) {\nstress_int stress_length = 0, *stress_rows = NULL;".to_owned()];
    let mut arguments = Vec::new();
    for (place, parameter) in function.parameters.iter().enumerate() {
        let (read, code) = (format!("stress_{place}"), code(&parameter.value_type));
        lines.push(format!("struct stress_argument {read} = stress_read(\"{code}\");"));
        let member = if ["c", "b", "d"].contains(&&*code) { &code } else { "l" };
        arguments
            .push(format!("{read}.value.{}", if code.starts_with(['[', 's', 'N', 'T']) { "pointer" } else { member }));
        arguments.extend(parameter.sizes.iter().map(|size| match size {
            ArraySize::Length => format!("{read}.length"),
            ArraySize::Width => format!("{read}.row_lengths[0]"),
            ArraySize::RowLengths => format!("{read}.row_lengths"),
        }));
    }
    arguments
        .extend(["&stress_length", "&stress_rows"].into_iter().take(function.result_sizes.len()).map(str::to_owned));
    let call = format!("{}({})", function.name, arguments.join(", "));
    let (from, length, rows) = match function.result_form {
        ResultForm::Prefix => {
            ("stress_0.value", "stress_count(stress_result, stress_0.length)", "stress_0.row_lengths")
        }
        _ if function.returns == ValueType::Nothing => ("stress_0.value", "stress_0.length", "stress_0.row_lengths"),
        _ if function.result_sizes.is_empty() => ("stress_result", "STRESS_UNSIZED", "NULL"),
        _ => ("stress_result", "stress_count(stress_length, 1 << 30)", "stress_rows"),
    };
    let target = if function.returns == ValueType::Nothing { "" } else { "__auto_type stress_result = " };
    lines.push(format!(
        "{target}{call};\nstress_answer(\"{}\", &{from}, {length}, {rows});\n}}",
        code(function.result())
    ));
    lines.join("\n")
}

/// A type as the harness spells it.
fn code(value_type: &ValueType) -> String {
    let letter = match value_type {
        ValueType::List(item) => return format!("[{}", code(item)),
        ValueType::Integer(range) => {
            let letter = if *range.end() < 1 << 16 {
                "h"
            } else if *range.end() < 1 << 32 {
                "i"
            } else {
                "l"
            };
            return if *range.start() == 0 { letter.to_uppercase() } else { letter.to_owned() };
        }
        ValueType::Boolean => "b",
        ValueType::Character => "c",
        ValueType::Text => "s",
        ValueType::ListNode => "N",
        ValueType::TreeNode => "T",
        _ => "d",
    };
    letter.to_owned()
}
