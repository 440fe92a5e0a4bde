//! A Korean particle takes its form from the sound before it, which is known only once a value is filled in.

/// As the catalogue writes it, after a consonant, and after a vowel.
const PARTICLES: [[&str; 3]; 5] = [
    ["이(가)", "이", "가"],
    ["은(는)", "은", "는"],
    ["을(를)", "을", "를"],
    ["과(와)", "과", "와"],
    ["(으)로", "으로", "로"],
];
/// The final consonant ㄹ, in Unicode's order of the 28 endings of a syllable.
const RIEUL: u32 = 8;

/// If `rest` starts with a particle, adds its right form to `text`. Returns what is left of `rest`.
pub(crate) fn add_particle<'a>(text: &mut String, rest: &'a str) -> &'a str {
    let bare = rest.trim_start_matches(['`', '\'', '"']);
    let Some([written, closed, open]) = PARTICLES.into_iter().find(|[written, ..]| bare.starts_with(written)) else {
        return rest;
    };
    let ending = match text.chars().rfind(|it| it.is_alphanumeric()).map(|it| it.to_ascii_lowercase()) {
        Some(syllable @ '가'..='힣') => (u32::from(syllable) - u32::from('가')) % 28,
        Some('1' | '7' | '8' | 'l' | 'r') => RIEUL,
        Some('0' | '3' | '6' | 'm' | 'n') => 1,
        _ => 0,
    };
    let is_open = ending == 0 || (ending == RIEUL && open == "로");
    text.extend([&rest[..rest.len() - bare.len()], if is_open { open } else { closed }]);
    &bare[written.len()..]
}
