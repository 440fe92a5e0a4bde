//! Reading inputs and answers from files, and undoing what editors, browsers and Git do to them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use stress_locale::tr;
use stress_runner::{OUTPUT_CAP, decode_text};

use crate::Error;

/// Reads at most `most` bytes, so that an endless source is refused at once.
pub(crate) fn read_capped(source: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::Error::other(tr!("it is larger than {} MB, the most that stress takes here", most >> 20)));
    }
    Ok(bytes)
}

pub(crate) fn read_file(path: &Path, most: u64) -> Result<Vec<u8>, Error> {
    File::open(path).and_then(|file| read_capped(file, most)).map_err(Error::read(path))
}

/// An input as it was found, before any validator has seen it.
#[derive(Clone)]
pub(crate) enum RawInput {
    /// A program made it, so every byte counts.
    Exact(Vec<u8>),
    /// A person may have typed or pasted it.
    Handwritten(Vec<u8>),
}

impl RawInput {
    /// A file that `stress` saved has the hash of its content in its name, and so can be told from any other.
    pub(crate) fn read(path: &Path, most: u64) -> Result<Self, Error> {
        let bytes = read_file(path, most)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let Some((_, hash)) = stem.rsplit_once('-') else { return Ok(Self::Handwritten(bytes)) };
        if short_hash(&bytes) == hash {
            return Ok(Self::Exact(bytes));
        }
        let restored = without_carriage_returns(&bytes);
        Ok(if short_hash(&restored) == hash { Self::Exact(restored) } else { Self::Handwritten(bytes) })
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        match self {
            Self::Exact(bytes) | Self::Handwritten(bytes) => bytes,
        }
    }

    /// The tidied forms to offer to a validator, from the least changed.
    pub(crate) fn tidied(&self) -> impl Iterator<Item = Vec<u8>> {
        let forms = [with_final_newline, without_stray_spaces, with_single_spaces];
        forms.into_iter().filter(|_| matches!(self, Self::Handwritten(_))).map(|tidy| tidy(self.bytes()))
    }
}

pub(crate) fn short_hash(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..4])
}

/// An answer that a person stored, as a program would have printed it.
pub(crate) fn read_answer(path: &Path) -> Result<Vec<u8>, Error> {
    Ok(as_plain_text(&read_file(path, OUTPUT_CAP)?))
}

/// The file that holds the answer to an input: `.out` or `.ans` takes the place of the last `.in` in its name.
pub(crate) fn answer_file(input: &Path) -> Option<PathBuf> {
    let name = input.file_name()?.to_str()?;
    let at = if name.ends_with(".in") { name.len() - ".in".len() } else { name.rfind(".in.")? };
    let (stem, rest) = (&name[..at], &name[at + ".in".len()..]);
    let files = ["out", "ans"].map(|extension| input.with_file_name(format!("{stem}.{extension}{rest}")));
    files.into_iter().find(|file| file.symlink_metadata().is_ok())
}

/// Turns CRLF back to LF, and changes no other byte.
pub(crate) fn without_carriage_returns(bytes: &[u8]) -> Vec<u8> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines
        .flat_map(|line| line.strip_suffix(b"\r\n").map_or([line, b""], |text| [text, b"\n"]))
        .flatten()
        .copied()
        .collect()
}

/// In UTF-8, with Unix line ends and plain spaces. Bytes in no known encoding are kept as they are.
pub(crate) fn as_plain_text(bytes: &[u8]) -> Vec<u8> {
    const ZERO_WIDTH: [char; 3] = ['\u{200B}', '\u{2060}', '\u{FEFF}'];
    let text = decode_text(bytes);
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return bytes.to_vec();
    }
    let text = text.replace(if text.contains('\n') { "\r\n" } else { "\r" }, "\n");
    if text.is_ascii() {
        return text.into_bytes();
    }
    text.replace(ZERO_WIDTH, "").replace(|space: char| space.is_whitespace() && !space.is_ascii(), " ").into_bytes()
}

fn with_final_newline(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = as_plain_text(bytes);
    if bytes.last().is_some_and(|&last| last != b'\n') {
        bytes.push(b'\n');
    }
    bytes
}

fn without_stray_spaces(bytes: &[u8]) -> Vec<u8> {
    let text = as_plain_text(bytes);
    decode_text(&text).trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect::<String>().into_bytes()
}

fn with_single_spaces(bytes: &[u8]) -> Vec<u8> {
    let text = as_plain_text(bytes);
    let text = decode_text(&text);
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).map(|line| line + "\n").collect::<String>().into_bytes()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn tidying_goes_from_line_ends_to_spaces() {
        let pasted = RawInput::Handwritten("\u{FEFF}2 \r\n\r\n1\u{A0}\t2\u{200B}\u{3000}3".into());
        assert_eq!(pasted.tidied().collect::<Vec<_>>(), [&b"2 \n\n1 \t2 3\n"[..], b"2\n\n1 \t2 3\n", b"2\n1 2 3\n"]);
        assert_eq!(with_final_newline(b"2\r1 2"), b"2\n1 2\n");
    }

    #[test]
    fn a_saved_input_is_exact_whatever_git_did_to_its_line_ends() {
        let folder = tempfile::tempdir().unwrap();
        let read = |saved: &[u8], now: &[u8]| {
            let file = folder.path().join(format!("a-{}.in", short_hash(saved)));
            fs::write(&file, now).unwrap();
            let input = RawInput::read(&file, 99).unwrap();
            (input.bytes().to_vec(), matches!(input, RawInput::Exact(_)))
        };
        assert_eq!(read(b"1 \n\xFF", b"1 \r\n\xFF"), (b"1 \n\xFF".to_vec(), true));
        assert_eq!(read(b"1\r\n", b"1\r\n"), (b"1\r\n".to_vec(), true));
        assert_eq!(read(b"1\n", b"2\r\n"), (b"2\r\n".to_vec(), false));
    }

    #[test]
    fn an_answer_is_found_under_any_dotted_name() {
        let folder = tempfile::tempdir().unwrap();
        for (input, answer) in
            [("max.int.in", "max.int.out"), ("a.in.in", "a.in.ans"), ("b.int.in.txt", "b.int.ans.txt")]
        {
            assert_eq!(answer_file(&folder.path().join(input)), None);
            fs::write(folder.path().join(answer), "").unwrap();
            assert_eq!(answer_file(&folder.path().join(input)), Some(folder.path().join(answer)));
        }
    }
}
