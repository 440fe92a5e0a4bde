//! The terminal in Korean.

use crate::sandbox::{Ran, Sandbox, assert_has, needs};

#[test]
fn the_systems_locale_or_the_option_chooses_the_language() {
    let sandbox = Sandbox::new();
    let help =
        |system, options| Ran::of(sandbox.command(options).env("LANGUAGE", system).spawn().unwrap()).exits(0).stdout;
    assert_has(&help("ko_KR.UTF-8", "--help"), &["반례"]);
    assert_has(&help("en_US", "why --locale ko --help"), &["사용법"]);
    assert_has(&help("ko_KR.UTF-8", "--locale en --help"), &["Usage:"]);
    assert_has(&sandbox.run("--locale ko --problem shark --nonsense").exits(2).stderr, &["--nonsense", "오류"]);
}

#[test]
fn reports_use_the_judges_words_and_json_keeps_its_names() {
    needs!("python3");
    let sandbox = Sandbox::new().with_causes();
    sandbox.write("right.py", "print(input())");
    for (code, verdict, words) in [
        ("print(1)", "wrong-answer", ["틀렸습니다", "반례"]),
        ("print([][int(input())])", "runtime-error", ["런타임 에러", "원인"]),
        ("while True: pass", "time-limit", ["시간 초과", "반례"]),
    ] {
        let command = "a.py right.py --spec 'n: 1..9' --time-limit 0.2s --seed 1 --no-save --locale ko";
        // The experiments on a hang take far longer than all the rest.
        let causes = if verdict == "time-limit" { "--no-causes" } else { "" };
        let report = sandbox.write("a.py", code).run(&format!("{command} {causes}")).exits(1).stdout;
        assert_has(&report, &words);
        assert!(!report.contains(" the "), "{report}");
        assert_eq!(sandbox.finds(&format!("{command} --no-causes --no-shrink"))["verdict"], verdict);
    }
}

#[test]
fn each_built_in_problem_is_drawn_and_diagnosed() {
    for (problem, bug) in
        [("shark", "first-fish-found"), ("hide-and-seek", "never-overshoots"), ("bread", "step-order")]
    {
        let command = format!("--problem {problem} --solver {bug} --seed 1 --no-save --locale ko");
        let report = Sandbox::new().run(&command).exits(1).stdout;
        assert!(report.contains("틀렸습니다") && !report.contains(" the "), "{report}");
    }
}
