//! The cause of a failure, and its line.

use serde_json::json;

use crate::sandbox::{Sandbox, TINY, needs};

#[test]
fn a_cause_follows_the_report_unless_it_is_turned_off() {
    needs!("python3");
    let sandbox = Sandbox::new().with_causes();
    sandbox.write("a.py", "def last(a):\n    return a[len(a)]\n\nprint(last(input().split()))\n");
    let command = format!("{TINY} --solution a.py --no-save");
    let report = sandbox.run(&command).exits(1).stdout;
    let cause =
        "\nCause:\nLine 2:  return a[len(a)]\nAn index is out of range (IndexError: list index out of range).\n";
    assert!(report.ends_with(cause) && report.matches("Runtime error").count() == 1, "{report}");
    assert_eq!(sandbox.finds(&format!("{command} --no-causes"))["causes"], json!([]));
}
