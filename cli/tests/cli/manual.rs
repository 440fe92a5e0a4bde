//! The manual's examples are run, and its tables and links are checked against the product.

use std::path::Path;
use std::{env, fs};

use regex_lite::Regex;

use crate::sandbox::{Ran, Sandbox, assert_has, needs, project};

const ANY_TEXT: &str = "…";
const READMES: [&str; 2] = ["README.md", "README.ko.md"];

fn pages() -> Vec<String> {
    let docs =
        fs::read_dir(project("docs")).unwrap().map(|page| format!("docs/{}", page.unwrap().file_name().display()));
    let docs = docs.filter(|page| Path::new(page).extension().is_some_and(|it| it == "md"));
    docs.chain(READMES.map(String::from)).collect()
}

fn read(page: &str) -> String {
    fs::read_to_string(project(page)).unwrap()
}

fn lines_of_blocks<'a>(text: &'a str, kind: &'a str) -> impl Iterator<Item = &'a str> {
    text.split("```").filter_map(move |block| block.strip_prefix(kind)?.strip_prefix('\n')).flat_map(str::lines)
}

/// Each command of a page's `console` blocks, with a pattern for what it prints.
fn examples(text: &str) -> Vec<(String, String)> {
    let mut examples: Vec<(String, String)> = Vec::new();
    for line in lines_of_blocks(text, "console") {
        if let Some(command) = line.strip_prefix("$ ") {
            examples.push((command.to_owned(), String::new()));
            continue;
        }
        let (command, pattern) = examples.last_mut().unwrap();
        match line.strip_prefix('>').filter(|_| pattern.is_empty()) {
            Some(more) => *command += &format!("\n{}", more.trim_start()),
            None if line == ANY_TEXT => *pattern += "(.*\n)*",
            None => *pattern += &(regex_lite::escape(line).replace(ANY_TEXT, ".*") + "\n"),
        }
    }
    examples
}

#[test]
fn each_example_prints_what_the_manual_shows() {
    needs!("g++", "javac", "python3");
    let own_folder = Path::new(env!("CARGO_BIN_EXE_stress")).parent().unwrap().to_owned();
    let path = env::join_paths([own_folder].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())));
    let (mut done, mut faults) = (0, String::new());
    for page in pages() {
        let sandbox = Sandbox::new();
        sandbox.copy("examples", "examples").copy("corpus", "corpus");
        for (command, pattern) in examples(&read(&page)) {
            done += 1;
            let mut shell = sandbox.tool("sh");
            shell.env("PATH", path.as_ref().unwrap()).args(["-c", &format!("exec 2>&1\n{command}")]);
            let printed = Ran::of(shell.spawn().unwrap()).stdout;
            if !Regex::new(&format!("^{pattern}$")).unwrap().is_match(&printed) {
                faults += &format!("{page}: {command}\n{printed}\n");
            }
        }
    }
    assert!(faults.is_empty() && done > 15, "{faults}");
}

#[test]
fn both_readmes_start_with_a_command_that_finds_a_counterexample() {
    needs!("python3");
    let [english, korean] = READMES.map(|page| {
        let text = read(page);
        let commands = lines_of_blocks(&text, "sh").map(|line| line.split('#').next().unwrap().trim().to_owned());
        commands.filter(|command| !command.is_empty()).collect::<Vec<_>>()
    });
    assert_eq!(english, korean);
    let (sandbox, arguments) = (Sandbox::new(), english[0].strip_prefix("cargo run --release -- ").unwrap());
    assert_has(&sandbox.copy("examples", "examples").run(arguments).exits(1).stdout, &["Wrong answer"]);
}

#[test]
fn commands_on_the_readers_own_files_have_valid_options() {
    let command = Regex::new(r"\bstress (?:[a-z-][^#>]*)").unwrap();
    let texts: Vec<_> = pages().iter().map(|page| read(page)).collect();
    let found: Vec<_> =
        texts.iter().flat_map(|text| lines_of_blocks(text, "sh")).flat_map(|at| command.find(at)).collect();
    assert!(found.len() > 5);
    for line in found {
        // What comes before `--help` is parsed first.
        Sandbox::new().run(&format!("{} --help", line.as_str()["stress".len()..].replace("{}", "1"))).exits(0);
    }
}

#[test]
fn every_option_and_known_bug_is_described() {
    let (sandbox, manual) = (Sandbox::new(), pages().iter().map(|page| read(page)).collect::<String>());
    for command in "run,ui,why,test,library add,replay,shrink,solve,explain,gen,init,list".split(',') {
        let help = sandbox.run(&format!("{command} --help")).exits(0).stdout;
        let options = Regex::new(r"(?m)^  (?:-[a-z],|   ) (--[a-z-]+)").unwrap();
        options.captures_iter(&help).for_each(|option| assert_has(&manual, &[&option[1]]));
    }
    for problem in sandbox.passes("list")["problems"].as_array().unwrap() {
        for solver in problem["solvers"].as_array().unwrap() {
            assert_has(&read("docs/problems.md"), &[&format!("`{}`", solver["name"].as_str().unwrap())]);
        }
    }
}

/// What a link to each of a page's headings has after its `#`.
fn anchors(text: &str) -> Vec<String> {
    let headings = text.lines().filter(|line| line.starts_with('#')).map(|line| line.trim_start_matches(['#', ' ']));
    headings
        .map(|it| it.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', ""))
        .collect()
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    let (link, mut broken) = (Regex::new(r"\]\(([^):#]+)(?:#([^)]+))?\)").unwrap(), Vec::new());
    for page in pages().into_iter().chain(["CHANGELOG.md".to_owned()]) {
        for link in link.captures_iter(&read(&page)) {
            let file = project(&page).with_file_name(&link[1]);
            let has = |anchor: &str| anchors(&fs::read_to_string(&file).unwrap()).iter().any(|it| it == anchor);
            if !file.exists() || link.get(2).is_some_and(|anchor| !has(anchor.as_str())) {
                broken.push(format!("{page}: {}", &link[0]));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
