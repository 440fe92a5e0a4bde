//! Finds the files that a program may open in place of standard input and output.

use std::sync::LazyLock;

use regex_lite::Regex;

/// As many as the scratch folder has levels to spare.
const MOST_PARENTS: usize = 2;
const MOST_FILES: usize = 16;
/// In bytes, as file systems have it.
const LONGEST_NAME: usize = 255;

/// A string literal, the call that it opens, and the mode that follows it.
static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
    let opener = r"(?P<opener>\b(?:\w*open|[io]?fstream\s+\w+|File|File(?:In|Out)putStream|File(?:Reader|Writer)|PrintStream|readFileSync)\s*\(\s*)?";
    let pattern = format!(
        r#"{opener}(?P<raw>r?)["'`](?P<name>[^"'`\n]{{1,200}})["'`](?:\s*,\s*(?:mode\s*=\s*)?["'](?P<mode>[rwa])[bt+]*["'])?"#
    );
    Regex::new(&pattern).expect("the pattern is valid")
});
static DATA_FILE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)[^.]\.(?:txt|in|inp|input|dat)$").expect("the pattern is valid"));

/// Relative names, which stay inside the scratch folder. A guess too many costs only an unread file.
#[derive(Clone, Debug, Default)]
pub(crate) struct HardCoded {
    pub(crate) inputs: Vec<String>,
    pub(crate) outputs: Vec<String>,
}

impl HardCoded {
    /// `own_name` is the name of the source's copy, which must not be overwritten.
    pub(crate) fn find(source: &str, own_name: &str) -> Self {
        let mut found = Self::default();
        for literal in
            source.lines().filter(|line| line.contains(['"', '\'', '`'])).flat_map(|line| LITERAL.captures_iter(line))
        {
            let opener = literal.name("opener").map(|call| call.as_str());
            let name = if literal["raw"].is_empty() {
                literal["name"].replace(r"\\", r"\")
            } else {
                literal["name"].to_owned()
            };
            if opener.is_none() && !DATA_FILE.is_match(&name) {
                continue;
            }
            // Outside a call, `/input.txt` is the end of a path that starts at the script's own folder.
            let name = name.strip_prefix('/').filter(|rest| opener.is_none() && !rest.contains('/')).unwrap_or(&name);
            let writes = literal.name("mode").is_some_and(|mode| mode.as_str() != "r")
                || opener.is_some_and(|call| {
                    ["ofstream", "FileOutput", "FileWriter", "PrintStream"].iter().any(|kind| call.starts_with(kind))
                });
            if is_safe(name) && !name.ends_with(own_name) && found.has_room_for(name) {
                if writes { &mut found.outputs } else { &mut found.inputs }.push(name.to_owned());
            }
        }
        found
    }

    /// One name cannot be a file twice over, or a file and a folder.
    fn has_room_for(&self, name: &str) -> bool {
        let clashes = |known: &String| steps(known).zip(steps(name)).all(|(left, right)| left == right);
        self.inputs.len() + self.outputs.len() < MOST_FILES && !self.inputs.iter().chain(&self.outputs).any(clashes)
    }
}

fn steps(name: &str) -> impl Iterator<Item = &str> {
    name.split('/').filter(|step| !matches!(*step, "" | "."))
}

fn is_safe(name: &str) -> bool {
    let parents = steps(name).take_while(|step| *step == "..").count();
    let mut rest = steps(name).skip(parents).peekable();
    let names_a_file = rest.peek().is_some_and(|first| parents == 0 || !matches!(*first, "run" | "here"));
    std::path::Path::new(name).is_relative()
        && !name.ends_with(['/', '.'])
        && !name.contains('\0')
        && parents <= MOST_PARENTS
        && names_a_file
        && rest.all(|step| step != ".." && step.len() <= LONGEST_NAME)
}

#[cfg(test)]
mod tests {
    use super::HardCoded;

    #[test]
    fn the_usual_idioms_are_found() {
        let idioms = [
            (r#"freopen("input.txt", "r", stdin);"#, "input.txt"),
            (r"sys.stdin = open('빵 입력')", "빵 입력"),
            (r#"System.setIn(new FileInputStream("src\\res\\in"));"#, r"src\res\in"),
            (r#"ifstream fin("../a.in");"#, "../a.in"),
            (r#"path = "data/sample.txt""#, "data/sample.txt"),
            (r"fs.readFileSync(__dirname + '/input.txt')", "input.txt"),
        ];
        for (line, name) in idioms {
            assert_eq!(HardCoded::find(line, "a.py").inputs, [name], "{line}");
        }
        assert_eq!(HardCoded::find(r#"freopen("out.txt", "w", stdout);"#, "a.c").outputs, ["out.txt"]);
    }

    #[test]
    fn nothing_leaves_the_scratch_folder_or_replaces_the_source() {
        for name in [
            "/dev/stdin",
            "/tmp/in.txt",
            "../../../in.txt",
            "a/../../../../b.txt",
            "..",
            ".",
            "a/",
            "./a.py",
            "../here",
            &"빵".repeat(86),
        ] {
            assert_eq!(HardCoded::find(&format!("open('{name}')"), "a.py").inputs, [""; 0], "{name}");
        }
    }

    #[test]
    fn a_name_is_never_both_a_file_and_a_folder() {
        assert_eq!(HardCoded::find("open('a/in.txt'); open('a'); open('./a/in.txt')", "a.py").inputs, ["a/in.txt"]);
    }
}
