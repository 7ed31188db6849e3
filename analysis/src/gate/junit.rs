//! JUnit XML, which CI services show as test results.

use quick_xml::escape::escape;

use super::{Checked, Outcome, Report};

impl Report {
    /// A test case for each check. One that is undecided counts as an error.
    pub fn junit(&self) -> String {
        let counts = format!(
            r#"name="vaward check" tests="{}" failures="{}" errors="{}" time="{:.3}""#,
            self.checks.len(),
            self.count(Outcome::Fail),
            self.count(Outcome::Undecided),
            self.checks.iter().map(|check| check.timing.seconds).sum::<f64>(),
        );
        let cases: String = self.checks.iter().map(case).collect();
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  <testsuite {counts}>\n{cases}  </testsuite>\n</testsuites>\n"
        )
    }
}

fn case(check: &Checked) -> String {
    let (name, class, seconds) = (text(&check.name), text(&check.scenario), check.timing.seconds);
    let start = format!(r#"    <testcase name="{name}" classname="{class}" time="{seconds:.3}""#);
    let (element, kind) = match check.outcome {
        Outcome::Pass => return start + "/>\n",
        Outcome::Fail => ("failure", "balance"),
        Outcome::Undecided => ("error", "undecided"),
    };
    let message = text(&check.complaints().join(" "));
    format!(
        "{start}>\n      <{element} type=\"{kind}\" message=\"{message}\">{message}</{element}>\n    </testcase>\n"
    )
}

/// XML cannot hold most control characters, even escaped.
fn text(raw: &str) -> String {
    escape(raw.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")).into_owned()
}
