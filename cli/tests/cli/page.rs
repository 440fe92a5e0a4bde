//! `stress ui`, used in a browser. `STRESS_PAGE_LOCALE=ko` runs these in Korean.

use serde_json::json;

use crate::browser::{Browser, Tab};
use crate::sandbox::{Sandbox, assert_has, edited, needs, project, wait_until};
use crate::server::Server;

const SUM: &str = "Sum\n\nInput\nThe first line has N. The second line has N integers A_1, ..., A_N.\n\n\
    Constraints\n1 <= N <= 100000\n1 <= A_i <= 1000\n\nOutput\nPrint their sum.\n\n\
    Sample Input 1\n3\n1 2 3\n\nSample Output 1\n6\n";
const READ: &str = "n = int(input())\na = list(map(int, input().split()))\n";
const HAS_ENDED: &str = "#run.primary";

/// Its fields are dropped in this order, so the sandbox checks last that nothing is left.
struct Visit {
    tab: Tab,
    browser: Browser,
    server: Server,
    sandbox: Sandbox,
}

fn serve(sandbox: &Sandbox) -> Server {
    let locale = std::env::var("STRESS_PAGE_LOCALE").unwrap_or("en".to_owned());
    Server::start(sandbox, &format!("--folder problems --locale {locale}"))
}

fn visit() -> Visit {
    let (sandbox, browser) = (Sandbox::new().with_causes(), Browser::start());
    let server = serve(&sandbox);
    Visit { tab: browser.open(&server.address), browser, server, sandbox }
}

impl Tab {
    /// Each program gets the lines that read a list.
    fn paste(&mut self, statement: &str, solution: &str, reference: &str) -> &mut Self {
        self.fill("#statement", statement).fill("#solution", &format!("{READ}{solution}"));
        self.fill("#reference", &format!("{READ}{reference}"))
    }

    #[track_caller]
    fn ends_as(&mut self, status: &str) -> &mut Self {
        let seen = self.wait_for(HAS_ENDED).evaluate("$('#result').dataset.status");
        assert_eq!(seen, status, "{}", self.text("#result"));
        self
    }

    fn shown(&mut self) -> [String; 3] {
        ["#input pre", "#expected", "#actual"].map(|part| self.text(part))
    }
}

#[test]
fn the_example_function_is_broken_mended_and_kept_across_a_restart() {
    needs!("chromium", "python3");
    let Visit { sandbox, browser: _browser, server, mut tab } = visit();
    tab.screenshot("empty").click(".example").wait_for("#reading .sample").screenshot("read");
    assert_has(&tab.text("#reading"), &["[3, -4, 2, 2, -1]", "-100..100"]);
    assert_eq!(tab.click("#run").ends_as("failed").screenshot("function").shown(), ["[-1]", "-1", "0"]);
    assert!(!tab.has("#cause") && !tab.has(".bands .wrong"));
    tab.click(".reveal").wait_for(".apply");
    tab.wait_for(HAS_ENDED).wait_for(".bands .wrong").screenshot("fix").resize(640);
    assert_eq!(tab.screenshot("narrow").evaluate("document.documentElement.scrollWidth <= innerWidth"), true);

    let code = tab.text("#solution");
    drop(server);
    tab.click("#run").ends_as("error").resize(1280);
    let server = serve(&sandbox);
    tab.screenshot("server-gone").go_to(&server.address);
    assert_eq!((tab.text("#solution"), tab.shown()), (code, ["[-1]", "-1", "0"].map(str::to_owned)));
    tab.click(".reveal").click(".apply").ends_as("passed").screenshot("passed");

    let folder = format!("problems/{}", sandbox.list("problems")[0]);
    let command = tab.evaluate("$('#folder .row:last-child pre').textContent");
    let mut again = sandbox.command(&format!("{} -n 20 --json", &command.as_str().unwrap()["stress".len()..]));
    let report = crate::sandbox::Ran::of(again.current_dir(sandbox.path(&folder)).spawn().unwrap()).exits(0).json();
    assert_eq!(report["fixed_cases"], 3, "two examples and the saved case");
    drop(server);
}

#[test]
fn a_standard_input_program_is_tested_and_its_spec_is_edited() {
    needs!("chromium", "python3", "g++");
    let Visit { tab, .. } = &mut visit();
    tab.paste(SUM, "print(sum(set(a)))", "print(sum(a))").click("#run").ends_as("failed");
    assert_eq!(tab.screenshot("program").shown(), ["2\n1 1", "2", "1"]);
    tab.click("#spec-details summary").fill("#spec", "n: 1..5\na[m]: 7..7");
    assert_eq!(tab.text("#spec-details mark"), "m");
    tab.screenshot("spec-mistake").fill("#spec", "n: 1..1\na[n]: 7..7");
    wait_until("the samples follow the spec", || tab.text("#reading .sample") == "1\n7");

    tab.fill("#solution", "#include <cstdio>\nint main() { return missing; }").click("#run").ends_as("error");
    assert_has(&tab.screenshot("compile-error").text("#result"), &["solution.cpp:2", "missing"]);
}

#[test]
fn a_problem_is_found_by_its_number() {
    needs!("chromium", "python3");
    let Visit { tab, sandbox, .. } = &mut visit();
    sandbox
        .write("hub/백준/Bronze/1001. 합/README.md", SUM)
        .write("hub/백준/Bronze/1001. 합/합.py", format!("{READ}print(sum(a))"));
    sandbox.passes("library add --allow-unconfined hub");
    tab.fill("#solution", &format!("{READ}print(sum(set(a)))")).fill("#number", "1001").wait_for("#reading .sample");
    assert_eq!(tab.click("#run").ends_as("failed").screenshot("number").shown(), ["2\n1 1", "2", "1"]);
    assert_has(
        &tab.fill("#number", "programmers/7").click("#run").ends_as("error").text("#result"),
        &["stress library add"],
    );
    tab.screenshot("no-such-number");
}

#[test]
fn a_difference_is_ruled_out_or_kept() {
    needs!("chromium", "python3");
    let Visit { tab, sandbox, .. } = &mut visit();
    let unclear =
        edited(SUM, "100000\n1 <= A_i <= 1000\n", "9\n1 <= A_i <= 1000\nThe numbers form a lucky sequence.\n");
    tab.paste(&unclear, "print(sum(set(a)))", "print(sum(a))").wait_for("#reading .unread");
    assert!(tab.click("#run").ends_as("differs").screenshot("differs").shown()[0].ends_with("1 1"));
    let corpus = format!("problems/{}/corpus", sandbox.list("problems")[0]);
    tab.fill("#rule", "N < 2").click(".add-rule").ends_as("passed");
    tab.click("#reading .row button").click("#run").ends_as("differs");
    assert!(sandbox.list(&corpus).is_empty());
    tab.click(".keep").ends_as("failed");
    assert!(!sandbox.list(&corpus).is_empty());
}

#[test]
fn two_tabs_run_at_once_and_stopping_or_closing_one_leaves_no_process() {
    needs!("chromium", "python3");
    let Visit { tab, browser, server, sandbox } = &mut visit();
    let running = |name: &str| sandbox.processes().iter().any(|it| it.contains(&format!("sleep\0{name}")));
    let stall = |seconds| format!("import subprocess\nsubprocess.run(['sleep', '{seconds}'])");
    let mut other = browser.open(&format!("{}#new", server.address));
    for (tab, seconds) in [(&mut *tab, "501"), (&mut other, "502")] {
        tab.click(".options summary")
            .fill("#seconds", "100")
            .paste(SUM, &stall(seconds), "print(sum(a))")
            .click("#run");
    }
    wait_until("both run", || running("501") && running("502"));
    tab.screenshot("running").click("#run").ends_as("interrupted").screenshot("stopped");
    assert!(!running("501") && running("502"));
    other.close();
    wait_until("the closed tab's run has ended", || sandbox.processes().len() == 1);
}

#[test]
fn markup_in_a_statement_a_file_name_or_an_output_stays_text() {
    needs!("chromium", "python3");
    const MARKUP: &str = "<img id=made src=x onerror=document.title=1>";
    let Visit { tab, sandbox, .. } = &mut visit();
    let html =
        format!("<p>{}</p>{MARKUP}<script>document.title=1</script><p>10<sup>9</sup></p>", MARKUP.replace('<', "&lt;"));
    tab.evaluate(&format!(
        "const clipboardData = new DataTransfer(); clipboardData.setData('text/html', {});
         $('#statement').dispatchEvent(new ClipboardEvent('paste', {{ clipboardData, cancelable: true }}))",
        json!(html)
    ));
    wait_until("it is pasted", || tab.text("#statement").contains("10"));
    assert_has(&tab.text("#statement"), &[MARKUP, "10^{9}"]);

    let statement = SUM.replace("Sum", MARKUP).replace("\n\nOutput", &format!("\n{MARKUP} is lucky.\n\nOutput"));
    tab.paste(&statement, &format!("print('{MARKUP}')"), "print(sum(a))").click("#run").ends_as("failed");
    assert_eq!(tab.text("#actual"), MARKUP);
    assert_has(&tab.text("#reading .unread"), &["onerror"]);
    assert!(!tab.has("#made"));

    sandbox.write(&format!("hub/백준/Bronze/1001. {MARKUP}/{MARKUP}.py"), "print(0)");
    sandbox.passes("library add --allow-unconfined hub");
    assert_eq!(
        tab.fill("#number", "1001").wait_for("#found option").evaluate("$('#found option').textContent"),
        MARKUP
    );
    tab.click("#run").wait_for(HAS_ENDED);
    assert_eq!((tab.has("#made"), tab.evaluate("document.title")), (false, json!("stress")));
}

#[test]
fn a_counterexample_of_megabytes_is_shown_cut_and_copied_whole() {
    needs!("chromium", "python3");
    let Visit { tab, .. } = &mut visit();
    let statement = "Input\nA string S of lowercase letters.\n\nConstraints\n1 <= |S| <= 2100000\n\n\
        Output\nPrint it.\n\nSample Input 1\nab\n\nSample Output 1\n0\n";
    tab.fill("#statement", statement)
        .fill("#solution", "s = input()\nprint(s if len(s) == 2100000 else 0)")
        .fill("#reference", "print(0)");
    tab.click("#run").wait_for("#input");
    assert!(tab.screenshot("huge").text("#result").len() < 100_000);
    let size = tab.evaluate("fetch($('a[download]').href).then((it) => it.text()).then((it) => it.length)");
    assert_eq!(size, 2_100_001);
}

#[test]
fn a_built_in_problem_is_stepped_through_and_a_slow_program_is_plotted() {
    needs!("chromium", "python3", "g++");
    let Visit { tab, .. } = &mut visit();
    tab.evaluate("$('#problems').value = '/shark'; $('#problems').dispatchEvent(new Event('change'))");
    wait_until("it is open", || tab.text("#number") == "shark");
    let shark = std::fs::read_to_string(project("scripts/programs/shark.cpp")).unwrap();
    let shark = edited(&shark, "board[y][x] > shark_size", "board[y][x] >= shark_size");
    tab.fill("#solution", &shark).click("#run").wait_for(".stepper");
    let first = tab.wait_for(HAS_ENDED).text(".stepper");
    assert_ne!(tab.click(".stepper .next").screenshot("steps").text(".stepper"), first);

    tab.click(".new").wait_for("#result[data-status=empty]").click(".options summary").fill("#seconds", "0.15");
    tab.paste(SUM, "print(max(sum(a[:i + 1]) for i in range(n)))", "print(sum(a))").click("#run").ends_as("failed");
    assert!(tab.screenshot("slow").has(".plot circle"));
}
