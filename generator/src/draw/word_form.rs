//! The words that a site allows, as in testlib's patterns: `[a-z]{1,100}`, `0|[1-9][0-9]*`.

/// A length with no stated bound.
pub const UNBOUNDED: i64 = i32::MAX as i64;
/// Groups may nest this deep, and expand to this many alternatives.
const MOST_DEPTH: usize = 16;
const MOST_ALTERNATIVES: usize = 4096;
const MOST_REPEATED_PIECES: i64 = 200;

/// A word is any one of the alternatives, each of which is a row of pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordForm {
    pub alternatives: Vec<Vec<Piece>>,
}

/// A run of characters from one set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The plainest come first, so that a small alphabet is `a`, `b`, `c`.
    pub characters: Vec<u8>,
    pub least: i64,
    pub most: i64,
}

impl Piece {
    pub fn new(characters: impl IntoIterator<Item = u8>, least: i64, most: i64) -> Self {
        let mut characters: Vec<u8> = characters.into_iter().collect();
        characters.sort_by_key(|&byte| {
            (!byte.is_ascii_lowercase(), !byte.is_ascii_uppercase(), !byte.is_ascii_digit(), byte == b' ', byte)
        });
        characters.dedup();
        Self { characters, least, most }
    }

    /// Whether this piece alone can be the word.
    pub(crate) fn allows(&self, word: &[u8]) -> bool {
        (self.least..=self.most).contains(&(word.len() as i64))
            && word.iter().all(|byte| self.characters.contains(byte))
    }
}

impl WordForm {
    /// Reads a testlib pattern. `None` if it is not one.
    pub fn parse(pattern: &[u8]) -> Option<Self> {
        let mut rest = pattern;
        alternatives(&mut rest, 0).filter(|_| rest.is_empty()).map(|alternatives| Self { alternatives })
    }

    /// The least and the greatest length of a word.
    pub fn lengths(&self) -> (i64, i64) {
        let totals =
            |of: fn(&Piece) -> i64| self.alternatives.iter().map(move |pieces| pieces.iter().map(of).sum::<i64>());
        (totals(|piece| piece.least).min().unwrap_or(0), totals(|piece| piece.most).max().unwrap_or(0).min(UNBOUNDED))
    }
}

/// Takes the next character if it is this one. As in testlib, spaces that are not escaped are ignored.
fn eat(rest: &mut &[u8], wanted: u8) -> bool {
    while let [b' ', after @ ..] = rest {
        *rest = after;
    }
    rest.first() == Some(&wanted) && rest.split_off_first().is_some()
}

fn character(rest: &mut &[u8]) -> Option<u8> {
    eat(rest, b'\\');
    rest.split_off_first().copied()
}

fn alternatives(rest: &mut &[u8], depth: usize) -> Option<Vec<Vec<Piece>>> {
    let (mut finished, mut current) = (Vec::new(), vec![Vec::new()]);
    loop {
        if eat(rest, b'|') {
            finished.append(&mut std::mem::replace(&mut current, vec![Vec::new()]));
            continue;
        }
        let endings = match rest.first() {
            None | Some(b')') => return Some([finished, current].concat()),
            Some(b'(') if depth < MOST_DEPTH && eat(rest, b'(') => {
                let group = alternatives(rest, depth + 1).filter(|_| eat(rest, b')'))?;
                repeated(&group, counts(rest)?)?
            }
            Some(b'(') => return None,
            Some(_) => vec![vec![piece(rest)?]],
        };
        current = followed_by(&current, &endings)?;
    }
}

fn followed_by(starts: &[Vec<Piece>], endings: &[Vec<Piece>]) -> Option<Vec<Vec<Piece>>> {
    let joined = starts.iter().flat_map(|start| endings.iter().map(|end| [&start[..], end].concat()));
    (starts.len() * endings.len() <= MOST_ALTERNATIVES).then(|| joined.collect())
}

/// A group with a count is written out, so the count must be small.
fn repeated(group: &[Vec<Piece>], (least, most): (i64, i64)) -> Option<Vec<Vec<Piece>>> {
    let longest = group.iter().map(Vec::len).max().unwrap_or(0).max(1) as i64;
    (most <= 1 || most * longest <= MOST_REPEATED_PIECES).then_some(())?;
    let (mut all, mut so_far) = (Vec::new(), vec![Vec::new()]);
    for times in 0..most {
        all.extend(so_far.iter().filter(|_| times >= least).cloned());
        so_far = followed_by(&so_far, group)?;
    }
    Some([all, so_far].concat())
}

fn piece(rest: &mut &[u8]) -> Option<Piece> {
    let characters = if eat(rest, b'[') { class(rest)? } else { vec![character(rest)?] };
    let (least, most) = counts(rest)?;
    (!characters.is_empty()).then(|| Piece::new(characters, least, most))
}

/// How often the last character or group may come.
fn counts(rest: &mut &[u8]) -> Option<(i64, i64)> {
    let (least, most) = if eat(rest, b'{') {
        let inside = rest.split_off(..=rest.iter().position(|&byte| byte == b'}')?)?;
        let mut counts =
            str::from_utf8(inside).ok()?.split([',', '}']).filter_map(|count| count.trim().parse::<i32>().ok());
        let least = counts.next()?;
        (least.into(), counts.next().unwrap_or(least).into())
    } else {
        let marks = [(b'?', (0, 1)), (b'*', (0, UNBOUNDED)), (b'+', (1, UNBOUNDED))];
        marks.into_iter().find(|&(mark, _)| eat(rest, mark)).map_or((1, 1), |(_, counts)| counts)
    };
    (0..=most).contains(&least).then_some((least, most))
}

/// The characters between square brackets. A negated class holds only printable ASCII.
fn class(rest: &mut &[u8]) -> Option<Vec<u8>> {
    let (is_negated, mut listed) = (eat(rest, b'^'), Vec::new());
    while !eat(rest, b']') {
        let first = character(rest)?;
        let is_range = matches!(rest, [b'-', next, ..] if *next != b']') && eat(rest, b'-');
        listed.extend(first..=if is_range { character(rest)? } else { first });
    }
    Some(if is_negated { (b' '..=b'~').filter(|byte| !listed.contains(byte)).collect() } else { listed })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(pattern: &str) -> Option<String> {
        let piece =
            |piece: &Piece| format!("{}:{}-{}", piece.characters.escape_ascii(), piece.least, piece.most.min(999));
        let alternatives = WordForm::parse(pattern.as_bytes())?.alternatives;
        Some(
            alternatives
                .iter()
                .map(|pieces| pieces.iter().map(piece).collect::<Vec<_>>().join(" "))
                .collect::<Vec<_>>()
                .join(" | "),
        )
    }

    #[test]
    fn patterns_are_read_as_testlib_reads_them() {
        let patterns = [
            ("[0-2a-b]{1, 20}", "ab012:1-20"),
            (r"[+\-]?[a\ ]+|L", "+-:0-1 a :1-999 | L:1-1"),
            (r"x(a|b{3})\.", "x:1-1 a:1-1 .:1-1 | x:1-1 b:3-3 .:1-1"),
            ("a(b|c)?", "a:1-1 | a:1-1 b:1-1 | a:1-1 c:1-1"),
            ("(ab){1,2}", "a:1-1 b:1-1 | a:1-1 b:1-1 a:1-1 b:1-1"),
            ("[a b-]*", "ab-:0-999"),
            (r"[^\ -z]", "{|}~:1-1"),
        ];
        for (pattern, pieces) in patterns {
            assert_eq!(spelled(pattern).as_deref(), Some(pieces));
        }
        for broken in [
            "[a",
            "a{",
            "a{3,1}",
            "(a",
            "a)",
            "[]",
            "(ab)+",
            "((a){200}){200}",
            &"(".repeat(99_999),
            &"(a|b)".repeat(30),
        ] {
            assert_eq!(spelled(broken), None, "{broken:.20}");
        }
    }
}
