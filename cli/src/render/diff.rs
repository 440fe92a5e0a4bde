//! The expected output against the actual one.

use std::time::{Duration, Instant};

use anstyle::Style;
use similar::{Algorithm, DiffTag};
use stress_checker::Difference;
use stress_locale::{grouped, tr};

use super::{MOST_CHARACTERS, Page, counted, cut};
use crate::console::{BAD, GOOD};

/// A report holds the whole of an output up to this many bytes.
const WHOLE_UP_TO: usize = 64 << 10;
const CONTEXT: usize = 3;
/// The most lines shown of one side of a change, and the most changes shown.
const MOST_LINES: usize = 12;
const MOST_CHANGES: usize = 4;
const PATIENCE: Duration = Duration::from_millis(200);

impl Page {
    pub(super) fn diff(&mut self, expected: &str, actual: &str, first: Option<&Difference>) {
        let has_lines = [expected, actual].iter().any(|output| output.trim_end().contains('\n'));
        self.heading(&match first.filter(|_| has_lines) {
            Some(first) if first.is_sorted => tr("Output, with its lines sorted (- expected, + actual):").to_owned(),
            Some(first) => tr!("Output, first wrong on line {} (- expected, + actual):", grouped(first.line)),
            None => tr("Output (- expected, + actual):").to_owned(),
        });
        // Comparing the texts would invent differences where one is cut, or where the comparison forgives some.
        let is_cut = expected.len().max(actual.len()) > WHOLE_UP_TO;
        match first {
            Some(first) if is_cut || !first.is_literal => self.first_difference(first),
            None if is_cut => self.start_of(actual, MOST_LINES),
            _ => self.all_differences(expected, actual),
        }
    }

    fn first_difference(&mut self, first: &Difference) {
        self.side(Style::new(), ' ', &first.context, &[]);
        for (style, sign, line) in [(GOOD, '-', &first.expected), (BAD, '+', &first.actual)] {
            let is_invisible =
                first.expected.as_deref().map(str::trim_end) == first.actual.as_deref().map(str::trim_end);
            let shown = match line {
                None => tr("[the output ends here]").to_owned(),
                Some(line) if is_invisible => format!("{line:?}"),
                Some(line) => line.trim_end().to_owned(),
            };
            self.side(style, sign, &[shown], &[]);
        }
    }

    fn all_differences(&mut self, expected: &str, actual: &str) {
        let trimmed = |text: &str| text.trim_end().lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
        let [mut old, mut new] = [expected, actual].map(trimmed);
        if old == new {
            // The spacing is all that differs, so it has to be seen.
            [old, new] =
                [expected, actual].map(|text| text.split_inclusive('\n').map(|line| format!("{line:?}")).collect());
        }
        if old == new {
            self.start_of(actual, MOST_LINES);
            return self.say(Style::new(), tr("[they differ in bytes that are not text]"));
        }

        // With equally many lines, line n is compared with line n: each is usually the answer to its own query.
        let is_paired = old.len() == new.len();
        let [old_keys, new_keys] = [&old, &new].map(|lines| {
            lines.iter().enumerate().map(|(at, line)| (is_paired.then_some(at), line)).collect::<Vec<_>>()
        });
        let deadline = Some(Instant::now() + PATIENCE);
        let changes = similar::capture_diff_slices_deadline(Algorithm::Myers, &old_keys, &new_keys, deadline);
        let groups = similar::group_diff_ops(changes, CONTEXT);
        for group in groups.iter().take(MOST_CHANGES) {
            let first_line = group[0].old_range().start;
            if first_line > 0 {
                self.line(Style::new(), &tr!("[from line {}]", first_line + 1));
            }
            for (tag, old_lines, new_lines) in
                group.iter().take(2 * MOST_CHANGES + 1).map(similar::DiffOp::as_tag_tuple)
            {
                let (old, new) = (&old[old_lines], &new[new_lines]);
                if tag == DiffTag::Equal {
                    self.side(Style::new(), ' ', old, &[]);
                } else {
                    self.side(GOOD, '-', old, new);
                    self.side(BAD, '+', new, old);
                }
            }
        }
        if groups.len() > MOST_CHANGES || groups.iter().any(|group| group.len() > 2 * MOST_CHANGES + 1) {
            self.line(Style::new(), tr("[and more differences]"));
        }
        if new.is_empty() {
            self.line(Style::new(), tr("[it printed nothing]"));
        }
    }

    /// A long line is shown from just before the place where it leaves its counterpart.
    fn side(&mut self, style: Style, sign: char, lines: &[String], counterparts: &[String]) {
        for (place, line) in lines.iter().enumerate().take(MOST_LINES) {
            let other = counterparts.get(place).map_or("", String::as_str);
            let shared = line.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
            let from = if shared < MOST_CHARACTERS / 2 { 0 } else { shared - MOST_CHARACTERS / 10 };
            self.line(style, &format!("{sign} {}", cut(line, from)));
        }
        if lines.len() > MOST_LINES {
            self.line(style, &tr!("{sign} [and {}]", counted((lines.len() - MOST_LINES) as u64, "{} more line")));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn diff(expected: &str, actual: &str) -> Vec<String> {
        let mut page = Page::default();
        page.diff(expected, actual, None);
        anstream::adapter::strip_str(&page.0).to_string().lines().skip(2).map(str::to_owned).collect()
    }

    #[test]
    fn spacing_is_shown_only_when_it_is_the_difference() {
        assert_eq!(diff("3\n2\n", "3 \r\n1"), ["  3", "- 2", "+ 1"]);
        assert_eq!(diff("3\n", "3 "), [r#"- "3\n""#, r#"+ "3 ""#]);
    }

    #[test]
    fn lines_are_paired_by_place_unless_their_counts_differ() {
        assert_eq!(diff("0\n1\n", "1\n1\n"), ["- 0", "+ 1", "  1"]);
        assert_eq!(diff("0\n1\n", "debug\n0\n1\n"), ["+ debug", "  0", "  1"]);
    }

    #[test]
    fn a_difference_deep_in_a_long_output_is_shown() {
        let [expected, actual] = ["7", "8"].map(|last| format!("{}{}{last}\n", "0\n".repeat(900), "1 ".repeat(900)));
        let lines = diff(&expected, &actual);
        assert_eq!((lines.len(), &*lines[0]), (6, "[from line 898]"));
        assert!(lines[4].ends_with("1 7") && lines[5].ends_with("1 8") && lines[5].len() < 80, "{lines:?}");
    }
}
