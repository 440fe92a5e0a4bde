//! JavaScript: Node loads the harness first, and a last line of the source hands it the function.

use stress_locale::tr;
use stress_syntax::Language;
use stress_syntax::outline::{CallForm, Function, undefined_names};

use crate::Error;
use crate::build::job::BuildJob;
use crate::build::{Commands, javascript};

const HARNESS: &str = "stress_function.cjs";
const PARTS: &str = concat!(
    include_str!("../../../hosts/function/javascript/stress_function.js"),
    include_str!("../../../hosts/function/javascript/stress_nodes.js"),
);
const QUEUES: &str = include_str!("../../../hosts/function/javascript/stress_queues.js");
/// A source may also ask for what LeetCode supplies by its module's name.
const MODULES: [(&str, &str); 4] = [
    ("@datastructures-js/priority-queue", "globalThis"),
    ("@datastructures-js/queue", "globalThis"),
    ("@datastructures-js/deque", "globalThis"),
    ("lodash", "globalThis._"),
];
const FIND_LODASH: &str = "try { console.log(require.resolve('lodash', { paths: [process.argv[1]] })) } catch {}";

pub(super) fn build(job: &BuildJob, function: &Function) -> Result<Commands, Error> {
    let (instance, scope) = match &function.owner {
        Some(class) => (format!("const stressSolver = new {class}();"), "stressSolver."),
        None => (String::new(), ""),
    };
    let call = format!("{scope}{}(...stressValues)", function.name);
    let call = match (function.form, function.methods.first()) {
        (CallForm::Design, _) => format!("new {call}"),
        (_, Some(decoder)) => format!("{scope}{}({call})", decoder.name),
        _ => call,
    };
    let mut text = job.source.text.clone();
    for (module, global) in MODULES.into_iter().filter(|_| function.is_from_leetcode) {
        text = text.replace(&format!("require('{module}')"), global).replace(&format!("require(\"{module}\")"), global);
    }
    let description = super::description(function);
    let last_line = format!(";stressCall((...stressValues) => {{ {instance} return {call}; }}, {description});");
    let source = job.source.with_text(format!("{text}\n{last_line}\n"));

    let supplied = if function.is_from_leetcode { supplied(job)? } else { String::new() };
    let harness = job.folder_with(&[(HARNESS, &format!("{PARTS}{supplied}"))])?.join(HARNESS);
    javascript::build(&BuildJob { source: &source, ..*job }, Some(&harness))
}

/// What LeetCode supplies, as far as the source uses it.
fn supplied(job: &BuildJob) -> Result<String, Error> {
    let tree = job.source.tree(Language::JavaScript);
    let names = undefined_names(&tree);
    let queues = if names.iter().any(|name| name.ends_with("Queue") || *name == "Deque") { QUEUES } else { "" };
    if !names.contains("_.") && !names.contains("lodash") {
        return Ok(queues.to_owned());
    }
    let node = job.run_command("".as_ref())?.swap_remove(0);
    let found =
        job.make(&vec![node, "-e".into(), FIND_LODASH.into(), job.source.folder.clone().into()], &[])?.stdout.clone();
    if found.is_empty() {
        let cause =
            tr("it uses lodash, which LeetCode supplies. Install it in its folder: npm install lodash").to_owned();
        return Err(Error::Function { path: job.source.path.clone(), cause });
    }
    Ok(format!("{queues}globalThis._ = require({:?});", found.trim_end()))
}
