//! The causes of a failure, which follow its report.

use anstyle::Style;
use stress_checker::Cause;
use stress_locale::tr;

use super::{Page, cut};
use crate::console::NOTABLE;

pub(crate) fn causes(causes: &[Cause]) -> String {
    let mut page = Page::default();
    if !causes.is_empty() {
        page.heading(if causes.len() == 1 { tr("Cause:") } else { tr("Causes:") });
    }
    let mut last_line = None;
    for cause in causes {
        if let Some(line) = cause.line.filter(|_| cause.line != last_line) {
            let code = cause.code.as_deref().map(|code| format!("  {}", cut(code, 0)));
            page.line(Style::new(), &tr!("Line {line}:{}", code.unwrap_or_default()));
        }
        page.say(NOTABLE, &cause.message);
        last_line = cause.line;
    }
    page.0
}
