//! Lays out a conversation line by line, cut to what a report holds.

use std::io::BufRead;

use stress_locale::tr;
use stress_runner::conversation::{Party, Turn};

use crate::api::excerpt::MESSAGE_SHOWN;
use crate::{Conversation, Message, Speaker};

/// This many first lines are kept, and as many last ones.
const KEPT_AT_EACH_END: usize = 250;
/// How much a message about trouble quotes.
const LINES_QUOTED: usize = 6;
const CHARACTERS_QUOTED: usize = 100;

/// `said` is the whole output of the solution, and of the interactor.
pub(super) fn of(turns: &[Turn], said: [&[u8]; 2]) -> Conversation {
    let total = lines(turns, said).count();
    let is_kept = |(index, _): &(usize, _)| *index < KEPT_AT_EACH_END || total - index <= KEPT_AT_EACH_END;
    let message = |(index, (from, text)): (usize, (Speaker, &[u8]))| Message {
        line: index as u64 + 1,
        from,
        text: String::from_utf8_lossy(&text[..text.len().min(MESSAGE_SHOWN)]).into_owned(),
        cut: text.len() > MESSAGE_SHOWN,
    };
    let lines = lines(turns, said).enumerate().filter(is_kept).map(message).collect();
    Conversation { lines, total_lines: total as u64, ..Conversation::default() }
}

/// A line also ends where the other party begins to speak, as after a prompt.
fn lines<'a>(turns: &'a [Turn], said: [&'a [u8]; 2]) -> impl Iterator<Item = (Speaker, &'a [u8])> {
    let mut starts = [0; 2];
    turns.iter().flat_map(move |turn| {
        let (side, speaker) = match turn.party {
            Party::Solution => (0, Speaker::Solution),
            Party::Interactor => (1, Speaker::Interactor),
        };
        let mut text = &said[side][std::mem::replace(&mut starts[side], turn.end)..turn.end];
        std::iter::from_fn(move || {
            let rest = text;
            // This is far faster than looking at each byte, and an output can be very large.
            let length = text.skip_until(b'\n').ok().filter(|&length| length > 0)?;
            Some((speaker, &rest[..length]))
        })
    })
}

/// The last lines, for a message.
pub(super) fn quote_end(conversation: &Conversation) -> String {
    let last = &conversation.lines[conversation.lines.len().saturating_sub(LINES_QUOTED)..];
    if last.is_empty() {
        return tr("Nothing had been said.").to_owned();
    }
    let quote =
        |Message { from, text, .. }: &Message| format!("\n  {from:10}  {:.CHARACTERS_QUOTED$}", text.trim_end());
    tr!("The conversation ended with:{}", last.iter().map(quote).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(turns: &[(Party, usize)], solution: &str, interactor: &str) -> Vec<String> {
        let turns: Vec<_> = turns.iter().map(|&(party, end)| Turn { party, end }).collect();
        of(&turns, [solution.as_bytes(), interactor.as_bytes()]).lines.into_iter().map(|line| line.text).collect()
    }

    #[test]
    fn a_line_ends_at_a_line_break_or_with_its_turn() {
        let turns = [(Party::Interactor, 4), (Party::Solution, 2), (Party::Interactor, 6), (Party::Solution, 4)];
        assert_eq!(texts(&turns, "1 2\nunread\n", "9\n3\n<\n"), ["9\n", "3\n", "1 ", "<\n", "2\n"]);
    }

    #[test]
    fn a_long_conversation_keeps_both_ends() {
        let said = format!("{}\n{}last\n", "x".repeat(5000), "y\n".repeat(998));
        let kept = of(&[Turn { party: Party::Solution, end: said.len() }], [said.as_bytes(), b""]);
        let [first, .., last] = &kept.lines[..] else { panic!("{kept:?}") };
        assert_eq!((kept.total_lines, kept.lines.len()), (1000, 500));
        assert_eq!((first.text.len(), first.cut, last.line, &*last.text), (1024, true, 1000, "last\n"));
    }
}
