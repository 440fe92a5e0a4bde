//! Every message, in English and in Korean. The English text stands in the source, and is its key in `ko.po`.
//!
//! - `tr("…")` is a fixed text in the language in use.
//! - `tr!("… {name} … {}", value)` is `format!` in that language. A translation calls unnamed values `{0}`, `{1}`
//!   and so on, and may leave out those that only English needs.
//! - `untranslated("…")` marks a text in a table, which is given to `tr` where it is shown.

mod korean;

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

pub use stress_locale_macros::tr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Locale {
    #[default]
    English,
    Korean,
}

static IN_USE: OnceLock<Locale> = OnceLock::new();

/// It is read only once Korean is wanted.
pub static KOREAN: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let catalogue =
        polib::po_file::parse_from_reader(include_str!("../ko.po").as_bytes()).expect("the catalogue is valid");
    catalogue.messages().filter_map(|it| Some((it.msgid().to_owned(), it.msgstr().ok()?.to_owned()))).collect()
});

impl Locale {
    /// From a tag such as `ko`, `ko-KR` or `en_US.UTF-8`.
    pub fn named(tag: &str) -> Option<Self> {
        match tag.split(['-', '_', '.']).next()? {
            "en" => Some(Self::English),
            "ko" => Some(Self::Korean),
            _ => None,
        }
    }

    pub fn of_the_system() -> Self {
        sys_locale::get_locale().and_then(|tag| Self::named(&tag)).unwrap_or_default()
    }

    /// It is English until another is adopted.
    pub fn in_use() -> Self {
        IN_USE.get().copied().unwrap_or_default()
    }

    /// Only the first call counts.
    pub fn adopt(self) {
        IN_USE.get_or_init(|| self);
    }

    pub fn tag(self) -> &'static str {
        if self == Self::Korean { "ko" } else { "en" }
    }
}

/// `None` in English, or for a text that is no message.
pub fn translation(english: &str) -> Option<&'static str> {
    (Locale::in_use() == Locale::Korean).then(|| KOREAN.get(english).map(String::as_str)).flatten()
}

pub fn tr(english: &str) -> &str {
    translation(english).unwrap_or(english)
}

pub const fn untranslated(english: &'static str) -> &'static str {
    english
}

/// A number with its noun: `counted(1200, "{} case")` is `1,200 cases`.
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    let plural = if count != 1 && translation(noun).is_none() { "s" } else { "" };
    tr(noun).replace("{}", &grouped(count)) + plural
}

/// With a comma after each thousand.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// For `tr!` alone. Each of the `values` ends in U+FFFF, and has its name in `names`, which is empty if it has none.
#[doc(hidden)]
pub fn fill(template: &str, names: &[&str], values: &str) -> String {
    let mut unnamed = 0..;
    let mut key =
        |name: &&str| if name.is_empty() { unnamed.next().unwrap_or(0).to_string() } else { (*name).to_owned() };
    let values: HashMap<_, _> = names.iter().map(&mut key).zip(values.split('\u{ffff}')).collect();
    let (mut text, mut rest) = (String::new(), template);
    while let Some(character) = rest.chars().next() {
        let placeholder = rest.strip_prefix('{').and_then(|it| it.split_once('}'));
        if let Some((value, after)) = placeholder.and_then(|(name, after)| Some((values.get(name)?, after))) {
            text += value;
            rest = korean::add_particle(&mut text, after);
        } else {
            text.push(character);
            rest = &rest[if rest.starts_with("{{") || rest.starts_with("}}") { 2 } else { character.len_utf8() }..];
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_go_in_by_name_or_place_and_are_never_read_as_placeholders() {
        let filled = fill("{1} {{{name}}} {0} {other}", &["", "name", ""], "a\u{ffff}{0}\u{ffff}c\u{ffff}");
        assert_eq!(filled, "c {{0}} a {other}");
    }

    #[test]
    fn a_particle_follows_the_sound_before_it() {
        for (value, said) in
            [("반례", "반례가 반례로"), ("입력", "입력이 입력으로"), ("파일", "파일이 파일로"), ("12", "12가 12로")]
        {
            assert_eq!(fill("{x}이(가) {x}(으)로", &["x"], value), said);
        }
        assert_eq!(fill("`{x}`은(는)", &["x"], "sum"), "`sum`은");
    }

    #[test]
    fn counts_are_grouped_and_tags_are_read() {
        assert_eq!([counted(1_u8, "{} case"), counted(1_002_003_u32, "{} case")], ["1 case", "1,002,003 cases"]);
        assert_eq!(
            ["ko_KR.UTF-8", "en-GB", "kok"].map(Locale::named),
            [Some(Locale::Korean), Some(Locale::English), None]
        );
    }
}
