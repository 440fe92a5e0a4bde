//! The difference between two texts, as changes to whole lines.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::LineEdit;

pub(super) fn changed(before: &str, after: &str) -> Vec<LineEdit> {
    let [before, after] = [before, after].map(|text| text.lines().collect::<Vec<_>>());
    let mut edits = Vec::new();
    for change in capture_diff_slices(Algorithm::Myers, &before, &after) {
        let (tag, mut old, mut new) = change.as_tag_tuple();
        match tag {
            DiffTag::Equal => continue,
            // A new line has no number, so it goes with its neighbour.
            DiffTag::Insert if old.start > 0 => (old.start, new.start) = (old.start - 1, new.start - 1),
            DiffTag::Insert => (old.end, new.end) = (old.end + 1, new.end + 1),
            DiffTag::Delete | DiffTag::Replace => {}
        }
        let (line, old, new) = (old.start + 1, &before[old], &after[new]);
        let step = if old.len() == new.len() { 1 } else { old.len().max(new.len()) };
        for (place, lines) in old.chunks(step).enumerate() {
            let after = new.chunks(step).nth(place).unwrap_or_default().join("\n");
            edits.push(LineEdit { line: line + place, before: lines.join("\n"), after });
        }
    }
    edits
}

/// A text with some of the changes that [`changed`] gave for it.
pub(super) fn applied(text: &str, edits: &[LineEdit]) -> String {
    let mut lines: Vec<_> = text.lines().collect();
    for LineEdit { line, before, after } in edits.iter().rev() {
        lines.splice(line - 1..line - 1 + before.split('\n').count(), after.lines());
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use super::{applied, changed};

    #[test]
    fn each_change_is_numbered_by_the_first_text() {
        let changes = |after| -> Vec<_> {
            assert_eq!(applied("a\nb\nc\nd\n", &changed("a\nb\nc\nd\n", after)), after);
            changed("a\nb\nc\nd\n", after)
                .into_iter()
                .map(|it| format!("{} {}>{}", it.line, it.before, it.after))
                .collect()
        };
        assert_eq!(changes("a\nB\nC\nd\n"), ["2 b>B", "3 c>C"]);
        assert_eq!(changes("b\nc\nd\na\n"), ["1 a>", "4 d>d\na"]);
        assert_eq!(changes("z\na\nb\nc\nd\n"), ["1 a>z\na"]);
        assert_eq!(changes("a\nx\nd\n"), ["2 b\nc>x"]);
    }
}
