//! What a solution and an interactor said to each other.

use anstyle::Style;
use stress_checker::{Conversation, Message, Speaker};
use stress_locale::tr;

use super::{Page, counted, cut};
use crate::console::NOTABLE;

/// A failure report shows this many first and last lines. What went wrong is mostly at the end.
const FIRST_LINES: u64 = 10;
const LAST_LINES: u64 = 30;
const UNFLUSHED_LINES: usize = 5;

/// Every line that was kept, for `solve`.
pub(crate) fn conversation(conversation: &Conversation) -> String {
    let mut page = Page::default();
    page.messages(conversation.lines.iter());
    page.deadlock(conversation);
    page.0
}

impl Page {
    pub(super) fn conversation(&mut self, conversation: &Conversation) {
        self.heading(tr("Conversation:"));
        let is_shown =
            |message: &&Message| message.line <= FIRST_LINES || message.line + LAST_LINES > conversation.total_lines;
        self.messages(conversation.lines.iter().filter(is_shown));
        self.deadlock(conversation);
    }

    fn messages<'a>(&mut self, messages: impl Iterator<Item = &'a Message>) {
        let mut shown = 0;
        for Message { line, from, text, cut: is_cut, .. } in messages {
            if *line > shown + 1 {
                self.line(Style::new(), &format!("[{}]", counted(line - shown - 1, "{} more line")));
            }
            shown = *line;
            let style = if *from == Speaker::Interactor { Style::new().dimmed() } else { Style::new() };
            let text = cut(text.strip_suffix('\n').unwrap_or(text), 0);
            let mark = if *is_cut && !text.ends_with("[…]") { "[…]" } else { "" };
            self.line(style, &format!("{from:10}  {text}{mark}"));
        }
        if shown == 0 {
            self.line(Style::new(), tr("(nothing)"));
        }
    }

    /// Why the two came to wait for each other, as far as that is known.
    fn deadlock(&mut self, conversation: &Conversation) {
        if !conversation.deadlock {
            return;
        }
        self.gap();
        let last_own = conversation.lines.last().filter(|message| message.from == Speaker::Solution);
        if let Some(unflushed) = &conversation.unflushed {
            self.say(NOTABLE, tr("Did you flush? This was still in the solution's output buffer:"));
            self.start_of(unflushed, UNFLUSHED_LINES);
        } else if last_own.is_some_and(|message| !message.cut && !message.text.ends_with('\n')) {
            self.say(
                NOTABLE,
                tr("The solution's last line has no line break, which the interactor may be waiting for."),
            );
        } else {
            self.say(
                NOTABLE,
                tr("Does the solution read more than it is sent, or print less than the interactor expects?"),
            );
        }
    }
}
