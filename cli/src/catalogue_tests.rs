//! Every message in the source is in the Korean catalogue, and the catalogue has nothing else.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use clap::{Command, CommandFactory};
use proc_macro2::{TokenStream, TokenTree};
use regex_lite::Regex;
use stress_locale::KOREAN;

use crate::arguments::CommandLine;

fn literal(token: Option<TokenTree>) -> Option<String> {
    syn::parse2::<syn::LitStr>(token?.into()).ok().map(|it| it.value())
}

fn has_words(text: &str) -> bool {
    text.split(' ').any(|word| word.starts_with(char::is_alphabetic))
}

fn in_rust(tokens: TokenStream, messages: &mut BTreeSet<String>) {
    let mut callee = String::new();
    for token in tokens {
        match token {
            TokenTree::Ident(name) => callee = name.to_string(),
            TokenTree::Punct(sign) if sign.as_char() == '!' => {}
            TokenTree::Group(group) => {
                match &*std::mem::take(&mut callee) {
                    "tr" | "untranslated" => messages.extend(literal(group.stream().into_iter().next())),
                    "counted" => messages.extend(literal(group.stream().into_iter().last())),
                    // An error's text must go through `tr` too.
                    "error" => messages.extend(literal(group.stream().into_iter().next()).filter(|it| has_words(it))),
                    _ => {}
                }
                in_rust(group.stream(), messages);
            }
            _ => callee.clear(),
        }
    }
}

fn in_help(command: &Command, messages: &mut BTreeSet<String>) {
    let texts = command.get_arguments().filter_map(|option| option.get_help()).chain(command.get_about());
    messages.extend(texts.map(ToString::to_string));
    command.get_subcommands().for_each(|command| in_help(command, messages));
}

fn in_the_source() -> BTreeSet<String> {
    let (root, mut messages) = (Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), BTreeSet::new());
    let in_a_script = Regex::new(r#"\btr\(\s*("(?:[^"\\]|\\.)*")"#).unwrap();
    let folders = ["solvers", "generator", "statement", "runner", "syntax", "checker", "web", "cli"]
        .map(|it| format!("{it}/src"));
    for file in
        folders.iter().map(String::as_str).chain(["web/page"]).flat_map(|it| walkdir::WalkDir::new(root.join(it)))
    {
        let file = file.unwrap().into_path();
        match file.extension().and_then(|it| it.to_str()) {
            Some("rs") => in_rust(fs::read_to_string(file).unwrap().parse().unwrap(), &mut messages),
            Some("js") => {
                let text = fs::read_to_string(file).unwrap();
                messages
                    .extend(in_a_script.captures_iter(&text).map(|it| serde_json::from_str::<String>(&it[1]).unwrap()));
            }
            _ => {}
        }
    }
    in_help(&CommandLine::command(), &mut messages);
    messages
}

#[test]
fn no_message_is_missing_in_either_language() {
    let (english, korean): (_, BTreeSet<_>) = (in_the_source(), KOREAN.keys().cloned().collect());
    let [lacks_korean, lacks_english] = [english.difference(&korean), korean.difference(&english)].map(Vec::from_iter);
    assert!(lacks_korean.is_empty(), "locale/ko.po lacks {lacks_korean:#?}");
    assert!(lacks_english.is_empty(), "nothing uses these in locale/ko.po: {lacks_english:#?}");
}

#[test]
fn a_translation_is_in_korean_and_names_only_the_values_that_it_is_given() {
    let placeholder = Regex::new(r"\{(\w*)(?::[^{}]*)?\}").unwrap();
    for (english, korean) in KOREAN.iter() {
        let names = |text: &str| {
            let (text, mut unnamed) = (text.replace("{{", "").replace("}}", ""), 0..);
            let name = |it: regex_lite::Captures| {
                if it[1].is_empty() { unnamed.next().unwrap().to_string() } else { it[1].to_owned() }
            };
            placeholder.captures_iter(&text).map(name).collect::<BTreeSet<_>>()
        };
        assert!(names(korean).is_subset(&names(english)), "{english} / {korean}");
        let is_a_sentence =
            english.split(' ').filter(|word| word.chars().all(|it| it.is_ascii_alphabetic())).count() > 4;
        assert!(
            !korean.is_empty() && (!is_a_sentence || korean.contains(|it| ('가'..='힣').contains(&it))),
            "{english}"
        );
    }
}
