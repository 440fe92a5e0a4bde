//! Sorts a page's lines into sections by their headings.

use super::samples::{StatementSample, samples};
use super::{LineStyle, PageLine, PlainPage, unmarked};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PageSection {
    Story,
    Constraints,
    Input,
    Output,
    /// A function's examples, or what is said about the samples.
    Examples,
    SampleInput,
    SampleOutput,
    /// Notes, scoring and subtasks, which only narrow the constraints.
    Aside,
    /// Editorials, comments and the like. Nothing after this is read.
    End,
}

/// In lower case, without spaces, digits and punctuation.
const HEADINGS: [(PageSection, &str); 9] = [
    (PageSection::Story, "problemstatement problem statement description task 문제 문제설명 問題文 問題 题目描述"),
    (
        PageSection::Constraints,
        "constraints constraint limits 제한 제한사항 제한조건 제약 제약사항 제약조건 조건 효율성테스트제한사항 \
         효율성테스트케이스제한사항 制約 提示",
    ),
    (PageSection::Input, "input inputs inputformat inputspecification 입력 입력형식 입력설명 매개변수설명 入力"),
    (PageSection::Output, "output outputs outputformat outputspecification 출력 출력형식 출력설명 出力"),
    (
        PageSection::Examples,
        "example examples sample samples explanation 입출력예 입출력예제 입출력예시 예제입출력 입출력예설명 예제 예제설명 \
         예제에대한설명 示例",
    ),
    (PageSection::SampleInput, "sampleinput exampleinput 예제입력 입력예 입력예제 입력예시 入力例"),
    (PageSection::SampleOutput, "sampleoutput exampleoutput 예제출력 출력예 출력예제 출력예시 出力例"),
    (
        PageSection::Aside,
        "note notes hint hints followup followups partialscore partialscores partialpoints scoring subtask subtasks \
         topics companies 힌트 노트 서브태스크 점수 출처 알고리즘분류 테스트케이스구성안내 성능요약 분류 구분 채점결과 제출일자 \
         제한시간안내 정확성테스트제한사항 정확성테스트케이스제한사항 注記 部分点",
    ),
    (PageSection::End, "solutions editorial similarquestions discussion seenthisquestioninarealinterviewbefore"),
];
/// These follow a heading when a page is pasted.
const BUTTONS: [&str; 2] = ["copy", "복사"];
const ACCEPTANCE: [&str; 9] =
    ["accepted", "acceptable", "correct", "valid", "possible", "order", "正解", "정답", "순서"];
const LONGEST_HEADING: usize = 80;

pub(crate) struct Sections {
    /// The lines of the story, the constraints, the input and the output, in order.
    pub(crate) lines: Vec<(PageSection, PageLine)>,
    pub(crate) samples: Vec<StatementSample>,
    pub(crate) has_examples: bool,
    /// The lines after the examples that speak of what is accepted.
    pub(crate) remarks: Vec<String>,
}

impl Sections {
    pub(crate) fn new(page: &PlainPage) -> Self {
        let mut parts: Vec<(PageSection, Vec<PageLine>)> = vec![(PageSection::Story, Vec::new())];
        let (mut is_past_output, mut has_examples) = (false, false);
        for (place, line) in page.lines.iter().enumerate() {
            let current = parts[parts.len() - 1].0;
            let next = page.lines.get(place + 1);
            match heading(line, next) {
                Some((PageSection::End, _)) if parts.len() > 1 && has_examples => break,
                Some((section, rest)) => {
                    let is_a_sample = is_past_output || (has_examples && current != PageSection::Constraints);
                    let section = match section {
                        PageSection::Input if is_a_sample => PageSection::SampleInput,
                        PageSection::Output if current == PageSection::SampleInput => PageSection::SampleOutput,
                        PageSection::End => current,
                        section => section,
                    };
                    // Whatever came before the story's own heading was the site's menu.
                    if section == PageSection::Story
                        && parts.iter().all(|it| matches!(it.0, PageSection::Story | PageSection::Aside))
                    {
                        parts.clear();
                    }
                    is_past_output |= section == PageSection::Output;
                    has_examples |= matches!(section, PageSection::Examples | PageSection::SampleInput);
                    parts.push((section, Vec::from_iter(rest)));
                }
                None if BUTTONS.contains(&&*line.text.trim().to_lowercase()) => {}
                None => parts.last_mut().expect("there is a part").1.push(line.clone()),
            }
        }
        let samples = samples(&parts);
        let explanations = parts
            .iter()
            .filter(|part| matches!(part.0, PageSection::Examples | PageSection::SampleOutput | PageSection::Aside));
        let explanations = explanations.flat_map(|part| &part.1).map(|line| &line.text);
        let remarks = explanations.filter(|line| ACCEPTANCE.iter().any(|word| line.contains(word))).cloned().collect();
        let is_read = |section| {
            matches!(section, PageSection::Story | PageSection::Constraints | PageSection::Input | PageSection::Output)
        };
        let lines = parts.into_iter().filter(|part| is_read(part.0));
        let lines = lines.flat_map(|(section, lines)| lines.into_iter().map(move |line| (section, line)));
        Self { lines: lines.filter(|(_, line)| !line.text.trim().is_empty()).collect(), samples, has_examples, remarks }
    }

    pub(crate) fn has(&self, wanted: PageSection) -> bool {
        self.lines.iter().any(|(section, _)| *section == wanted)
    }

    pub(crate) fn of(&self, wanted: PageSection) -> impl Iterator<Item = &PageLine> {
        self.lines.iter().filter(move |(section, _)| *section == wanted).map(|(_, line)| line)
    }
}

/// The section that a line starts, and what follows its heading on the same line.
fn heading(line: &PageLine, next: Option<&PageLine>) -> Option<(PageSection, Option<PageLine>)> {
    if line.style == LineStyle::Preformatted || line.style == LineStyle::Row {
        return None;
    }
    if let Some(section) = titled(&line.text) {
        // Among LeetCode's examples, `Input:` and `Explanation:` are labels and their text may be on the next line.
        let is_a_label = section == PageSection::Input && next.is_some_and(|next| next.text.contains(" = ["));
        return Some((if is_a_label { PageSection::Examples } else { section }, None));
    }
    let (title, rest) = line.text.split_once([':', '：'])?;
    let is_a_hint = |section: &PageSection| *section == PageSection::Aside && !title.to_lowercase().contains("note");
    match titled(title)? {
        PageSection::Input if rest.contains('=') && !rest.contains(['<', '≤']) => Some((PageSection::Examples, None)),
        section @ (PageSection::Constraints | PageSection::Examples) => {
            Some((section, Some(PageLine { text: rest.trim().to_owned(), style: line.style })))
        }
        section => Some(section).filter(is_a_hint).map(|section| (section, None)),
    }
}

pub(super) fn titled(title: &str) -> Option<PageSection> {
    if title.len() > LONGEST_HEADING || title.contains(['≤', '=']) || title.trim_end().ends_with('.') {
        return None;
    }
    let title = unmarked(title).to_lowercase();
    // A subtask's heading gives its points in brackets.
    let title = title.split_once(['(', '（']).map_or(&*title, |(title, _)| title);
    let letters: String = title.chars().filter(|character| character.is_alphabetic()).collect();
    let letters = BUTTONS.iter().fold(&*letters, |letters, button| letters.trim_end_matches(button));
    HEADINGS.iter().find(|(_, titles)| titles.split(' ').any(|known| known == letters)).map(|(section, _)| *section)
}
