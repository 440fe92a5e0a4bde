//! Chooses one word.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Drawer;
use crate::draw::pattern::Position;
use crate::draw::sequence::Domain;
use crate::draw::{Extent, Piece, SiteRule, Stop, WordForm};

/// A word that must be new is changed at random up to this many times.
const MOST_CHANGES: usize = 64;
/// An alphabet with more signs than this is plain text, and they are no commands.
const MOST_SIGNS: usize = 6;

impl Drawer<'_> {
    pub(super) fn choose_word(&mut self, place: usize, form: &WordForm, extent: Extent) -> Result<Vec<u8>, Stop> {
        let terminator = self.sites[place].terminator().map(|(_, word)| word);
        if let Some(word) = terminator.filter(|_| self.has_reached_the_end(place)) {
            return Ok(word.to_vec());
        }
        let state = &self.sites[place];
        let length_site = state.rule(|rule| if let SiteRule::LengthOf(site) = rule { Some(*site) } else { None });
        let length = length_site.and_then(|site| self.latest(site));
        if let Some(word) = self.repeated_word(place, form, length, terminator) {
            return Ok(word);
        }
        if let Some(slice) = length.is_none().then(|| self.slice_of_a_text(place, form)).flatten() {
            return Ok(slice);
        }

        let state = &mut self.sites[place];
        let in_list = Position { index: state.draws_in_list, ..state.at };
        let choice = state.alternatives.value((0, form.alternatives.len() as i64 - 1), in_list, 1, &mut state.random);
        let choice =
            state.only_kind.and_then(|kind| kind.checked_rem(form.alternatives.len())).unwrap_or(choice as usize);
        let pieces = form.alternatives.get(choice).ok_or(Stop)?;
        // The longest piece carries the pattern and takes up the slack in the length.
        let Some(main) = (0..pieces.len()).max_by_key(|&piece| pieces[piece].most) else { return Ok(Vec::new()) };
        let mut parts: Vec<Vec<u8>> = Vec::new();
        for (_, piece) in pieces.iter().enumerate().filter(|(index, _)| *index != main) {
            let length = state.random.random_range(piece.least..=piece.most.min(piece.least + 8));
            parts.push((0..length).filter_map(|_| piece.characters.choose(&mut state.random).copied()).collect());
        }
        let others = parts.iter().map(Vec::len).sum::<usize>() as i64;
        parts.insert(main, self.main_piece(place, &pieces[main], length.map(|length| length - others), extent)?);
        Ok(parts.concat())
    }

    /// A word from the script, from the known inputs or from an earlier site.
    fn repeated_word(
        &mut self,
        place: usize,
        form: &WordForm,
        length: Option<i64>,
        terminator: Option<&[u8]>,
    ) -> Option<Vec<u8>> {
        let (least, most) = form.lengths();
        let state = &mut self.sites[place];
        let (pick, seen) = (state.random.random::<u32>() as usize, &state.known.words);
        if let Some(word) = state.scripted_words.next() {
            let limit = self.plan.limits.get(&state.id).copied().filter(|_| terminator.is_none());
            let kept = length.or(limit).unwrap_or(most).clamp(least, most) as usize;
            return Some(word[..word.len().min(kept)].to_vec());
        }
        if state.echoes || (self.plan.pinned.is_some() && !seen.is_empty() && least < most && length.is_none()) {
            let from = (self.plan.seed % 997 + state.draws) as usize % seen.len().max(1);
            let fits = |word: &&Vec<u8>| {
                (least..=most).contains(&(word.len() as i64)) && length.is_none_or(|length| length == word.len() as i64)
            };
            let is_wanted = |word: &&Vec<u8>| word.starts_with(state.only_command) && Some(&word[..]) != terminator;
            if let Some(word) = seen[from..].iter().chain(seen).filter(is_wanted).find(fits) {
                return Some(word.clone());
            }
        }
        let recalled = state.rule(|rule| if let SiteRule::Recalls(site) = rule { Some(*site) } else { None });
        // Even with no such rule, a search for a word is more telling when the word is sometimes there.
        let by_chance =
            (state.size_roll * 100.0).fract() < 0.2 && !state.needs_distinct_words && length.is_none() && pick % 2 == 0;
        // A word from elsewhere would not keep this site's own rules.
        let by_chance = by_chance && state.known.stated.is_empty() && state.items.announced.is_empty();
        let by_chance = by_chance && self.killer().is_none();
        let earlier = match recalled {
            Some(site) => self.state(site)?,
            None if by_chance && form.alternatives.len() == 1 => {
                self.sites[..=place].iter().find(|state| !state.words.is_empty())?
            }
            None => return None,
        };
        let word = earlier.words.get(pick / 2 % earlier.words.len().max(1))?;
        (recalled.is_some() || is_plainly_allowed(word, form)).then(|| word.clone())
    }

    /// The middle of an earlier site's word. A search is slowest when its pattern nearly matches everywhere.
    fn slice_of_a_text(&mut self, place: usize, form: &WordForm) -> Option<Vec<u8>> {
        let (state, (least, most)) = (&self.sites[place], form.lengths());
        let has_own_rules =
            state.needs_distinct_words || !state.known.stated.is_empty() || !state.items.announced.is_empty();
        if !state.takes_slices || has_own_rules || state.draws > 0 || least == most || self.plan.pinned.is_some() {
            return None;
        }
        let text = self.sites[..place].iter().rev().find_map(|earlier| earlier.words.last())?.clone();
        let longest = Some(most.min(text.len() as i64 / 2)).filter(|&longest| longest >= least.max(1))?;
        let length = self.choose_length(place, (least, longest), 1) as usize;
        let mut slice = text[(text.len() - length) / 2..][..length].to_vec();
        if self.sites[place].items.has(&SiteRule::DistinctCharacters) {
            let mut seen = HashSet::new();
            slice.retain(|&character| seen.insert(character));
        }
        is_plainly_allowed(&slice, form).then_some(slice)
    }

    fn main_piece(
        &mut self,
        place: usize,
        piece: &Piece,
        length: Option<i64>,
        extent: Extent,
    ) -> Result<Vec<u8>, Stop> {
        let state = &self.sites[place];
        let listed = state.rule(|rule| if let SiteRule::Among(listed) = rule { Some(listed) } else { None });
        let is_capitalized = state.items.has(&SiteRule::Capitalized);
        let is_allowed = |item: &i64| {
            listed.is_none_or(|listed| listed.contains(item))
                && (extent == Extent::Line || *item != i64::from(b' '))
                && (!is_capitalized || (*item as u8).is_ascii_lowercase())
        };
        let mut alphabet: Vec<i64> = piece.characters.iter().map(|&byte| byte.into()).filter(is_allowed).collect();
        if alphabet.is_empty() {
            alphabet = piece.characters.iter().map(|&byte| byte.into()).collect();
        }
        let longest = state.rule(|rule| if let SiteRule::LongestWord(longest) = rule { Some(*longest) } else { None });
        let most = if state.items.has(&SiteRule::DistinctCharacters) { Some(alphabet.len() as i64) } else { longest };
        let most = most.map_or(piece.most, |most| most.clamp(piece.least, piece.most));
        let counts =
            state.known.counts.iter().filter_map(|count| self.state(count.site).map(|state| state.count.max(1)));
        let words = counts.fold(state.rounds.map_or(1, |_| state.count), u64::saturating_mul);
        let motif = state.only_kind.filter(|_| !state.needs_distinct_words).and_then(|kind| motif(&alphabet, kind));
        let is_a_row = length.is_some() || piece.least == piece.most;
        let length = match length {
            Some(length) => length.clamp(piece.least, piece.most),
            None if state.needs_distinct_words => {
                let needed = (2.0 * state.at.length as f64).log(alphabet.len().max(2) as f64).ceil() as i64;
                self.choose_length(place, (needed.clamp(piece.least, most), most), words)
            }
            None if motif.is_some() => self.choose_motif_length(place, (piece.least, most), words),
            None => self.choose_length(place, self.killer_length((piece.least, most)), words),
        };
        (length.unsigned_abs() <= self.items_left).then_some(()).ok_or(Stop)?;
        if let Some(word) = self.killer_word(&alphabet, length) {
            return Ok(word);
        }

        // Rows of one length make a grid, which is one list. Any other word is a list of its own.
        let state = &mut self.sites[place];
        let is_grid =
            is_a_row && state.at.length >= length.unsigned_abs() && !state.items.has(&SiteRule::DistinctCharacters);
        let whole = Position { index: 0, length: length.unsigned_abs(), ..state.at };
        let mut at = Position { width: length.unsigned_abs(), ..if is_grid { state.at } else { whole } };
        let kind = state.only_kind.filter(|_| piece.most == 1).and_then(|kind| kind.checked_rem(alphabet.len()));
        let kind = kind.map(|kind| alphabet[kind]);
        let mut word = Vec::with_capacity(length as usize);
        for offset in 0..length {
            let is_leading = offset == 0 && length > 1 && state.items.has(&SiteRule::NoLeadingZero);
            let kind = kind.or(motif.filter(|_| !is_grid).map(|motif| motif[offset as usize % motif.len()]));
            word.push(state.items.next(Domain::Listed(&alphabet), at, kind, is_leading.then_some(b'0'.into())) as u8);
            at.index += 1;
        }
        state.at.index += length.unsigned_abs();
        for _ in (0..MOST_CHANGES).take_while(|_| length > 0) {
            if is_capitalized {
                word[0].make_ascii_uppercase();
            }
            if !state.words_in_list.contains(&word) {
                break;
            }
            word[state.random.random_range(0..length as usize)] =
                alphabet[state.random.random_range(0..alphabet.len())] as u8;
        }
        Ok(word)
    }
}

/// A letter and the sign with this number, to be typed in turns, if the alphabet has letters and a few signs.
fn motif(alphabet: &[i64], number: usize) -> Option<[i64; 2]> {
    let (letters, signs): (Vec<_>, Vec<_>) = alphabet.iter().partition(|&&it| (it as u8).is_ascii_alphanumeric());
    Some([*letters.first()?, *signs.get(number).filter(|_| signs.len() <= MOST_SIGNS)?])
}

/// Whether a word fits an alternative that is one run of characters.
fn is_plainly_allowed(word: &[u8], form: &WordForm) -> bool {
    form.alternatives.iter().any(|pieces| matches!(&pieces[..], [piece] if piece.allows(word)))
}
