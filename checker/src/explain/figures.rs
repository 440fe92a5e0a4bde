//! Finds the arrays, grids, trees and graphs in a small input, so that they can be drawn.

use std::collections::{BTreeSet, VecDeque};

use stress_generator::draw::{DrawKind, Knowledge, SiteRecord, SiteRule, Tape, WalkJob};
use stress_generator::json::{Value, parse_value};
use stress_syntax::outline::ValueType;

use crate::Figure;
use crate::input::Case;
use crate::problem::Problem;
use crate::validate::signature::Signature;

/// A drawing of more than this is no easier to read than the text.
const LARGEST_INPUT: usize = 2 << 10;
const MOST_ITEMS: usize = 30;
const MOST_FIGURES: usize = 4;

pub(crate) fn figures(problem: &Problem, case: &Case) -> Vec<Figure> {
    let Some(text) = Some(case.text()).filter(|text| text.len() <= LARGEST_INPUT) else { return Vec::new() };
    let walked = problem
        .spec
        .as_ref()
        .map(|it| (it.spec.knowledge(), it.spec.walk(&WalkJob::Scan { text: text.to_vec(), keeps_draws: true }).tape));
    let mut figures = match (&problem.validator.signature, walked) {
        (Some(signature), walked) => {
            let graphs = walked.map(|(knowledge, tape)| graphs(knowledge, &tape)).unwrap_or_default();
            of_arguments(signature, &String::from_utf8_lossy(&text), graphs)
        }
        (None, Some((knowledge, tape))) => {
            let lists = tape.sites.iter().filter_map(|site| of_a_list(site, knowledge, &tape));
            graphs(knowledge, &tape).into_iter().chain(lists).collect()
        }
        (None, None) => Vec::new(),
    };
    figures.truncate(MOST_FIGURES);
    figures
}

fn numbers(site: &SiteRecord) -> Vec<String> {
    site.values.iter().map(i64::to_string).collect()
}

fn letters(word: &str) -> Vec<String> {
    word.chars().map(String::from).collect()
}

fn array(name: &str, values: Vec<String>) -> Option<Figure> {
    (2..=MOST_ITEMS).contains(&values.len()).then(|| Figure::Array { name: name.to_owned(), values })
}

fn grid(name: &str, rows: Vec<Vec<String>>) -> Option<Figure> {
    let width = rows.first()?.len();
    let is_a_grid =
        rows.iter().all(|row| row.len() == width) && width * rows.len() > 1 && width.max(rows.len()) <= MOST_ITEMS;
    is_a_grid.then(|| Figure::Grid { name: name.to_owned(), rows })
}

/// Pairs are edges if a rule says so, or their names do. Others may be ranges or points.
fn graphs(knowledge: &Knowledge, tape: &Tape) -> Vec<Figure> {
    let graph = |(place, from): (usize, &SiteRecord)| {
        let known = knowledge.sites.get(&from.id)?;
        let has_a_rule = known.stated.iter().any(|rule| matches!(rule, SiteRule::Graph(_)));
        let to = tape.site(known.partner.filter(|_| has_a_rule || from.name.eq_ignore_ascii_case("u"))?)?;
        let weights =
            tape.sites.get(place + 2).filter(|it| knowledge.sites.get(&it.id).is_some_and(|it| it.follows_a_pair));
        let vertices: Vec<_> = from.values.iter().chain(&to.values).collect::<BTreeSet<_>>().into_iter().collect();
        let place = |vertex| vertices.binary_search(&vertex).unwrap_or_default();
        let weight = |edge: usize| Some(weights?.values.get(edge)?.to_string());
        let edges = from.values.iter().zip(&to.values).enumerate();
        let edges: Vec<_> = edges.map(|(edge, (from, to))| (place(from), place(to), weight(edge))).collect();
        let (name, labels) =
            (format!("{}, {}", from.name, to.name), vertices.iter().map(ToString::to_string).collect());
        let is_one_test = known.counts.iter().all(|count| count.is_direct);
        (is_one_test && edges.len() <= MOST_ITEMS).then(|| Figure::Graph {
            name,
            labels,
            is_a_tree: is_a_tree(vertices.len(), &edges),
            edges,
        })
    };
    tape.sites.iter().enumerate().filter_map(graph).collect()
}

fn is_a_tree(vertices: usize, edges: &[(usize, usize, Option<String>)]) -> bool {
    let mut reached = BTreeSet::from([0]);
    for (from, to, _) in edges.iter().cycle().take(edges.len() * vertices) {
        if reached.contains(from) || reached.contains(to) {
            reached.extend([from, to]);
        }
    }
    reached.len() == vertices && edges.len() + 1 == vertices
}

fn of_a_list(site: &SiteRecord, knowledge: &Knowledge, tape: &Tape) -> Option<Figure> {
    let known = knowledge.sites.get(&site.id).filter(|it| it.counts.iter().all(|count| count.is_direct))?;
    let own = tape.sites.iter().position(|it| it.id == site.id)? as u16;
    // A column of a table alternates with the other columns.
    let is_in_one_piece = tape.order.chunk_by(|one, other| one == other).filter(|run| run[0] == own).count() == 1;
    let rows = known.counts.first().and_then(|count| tape.site(count.site)).map(|it| it.greatest.max(1) as usize);
    match (site.kind, known.counts.iter().map(|count| count.degree).sum::<u32>()) {
        _ if !is_in_one_piece => None,
        (DrawKind::Integer, 2) => {
            grid(&site.name, numbers(site).chunks((site.values.len() / rows?).max(1)).map(<[_]>::to_vec).collect())
        }
        (DrawKind::Integer, _) => array(&site.name, numbers(site)),
        (DrawKind::Word, 2) => {
            grid(&site.name, site.words().map(|word| letters(&String::from_utf8_lossy(word))).collect())
        }
        _ => None,
    }
}

fn of_arguments(signature: &Signature, input: &str, graphs: Vec<Figure>) -> Vec<Figure> {
    let (mut graphs, shown) =
        (graphs.into_iter(), |value: &Value| value.text().map_or_else(|| value.to_string(), str::to_owned));
    let figure = |(place, (name, line)): (usize, (String, &str))| {
        let value = parse_value(line).ok()?;
        let items = value.items();
        match (signature.argument(place), items.first()?) {
            (ValueType::TreeNode | ValueType::NextNode, _) => binary_tree(name, items),
            (_, Value::Number(_)) => array(&name, items.iter().map(shown).collect()),
            (_, Value::Text(_)) if items.len() > 1 => grid(&name, items.iter().map(|it| letters(&shown(it))).collect()),
            (_, Value::List(row)) => match (2..=3).contains(&row.len()).then(|| graphs.next()).flatten() {
                Some(Figure::Graph { labels, edges, is_a_tree, .. }) => {
                    Some(Figure::Graph { name, labels, edges, is_a_tree })
                }
                _ => grid(&name, items.iter().map(|row| row.items().iter().map(shown).collect()).collect()),
            },
            _ => None,
        }
    };
    signature.names().into_iter().zip(input.lines()).enumerate().filter_map(figure).collect()
}

/// From its levels, in which `null` stands for a missing child.
fn binary_tree(name: String, items: &[Value]) -> Option<Figure> {
    let label = |item: &Value| if *item == Value::Null { String::new() } else { item.to_string() };
    let mut labels: Vec<_> = items.iter().map(label).collect();
    labels.extend((labels.len() % 2 == 0).then(String::new));
    let (mut parents, mut edges) = (VecDeque::from([0, 0]), Vec::new());
    for (child, label) in labels.iter().enumerate().skip(1) {
        edges.push((parents.pop_front()?, child, None));
        parents.extend([child, child].into_iter().filter(|_| !label.is_empty()));
    }
    (labels.len() <= MOST_ITEMS).then_some(Figure::Graph { name, labels, edges, is_a_tree: true })
}
