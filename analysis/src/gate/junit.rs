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
        let cases: String = self.checks.iter().zip(self.case_names()).map(case).collect();
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  <testsuite {counts}>\n{cases}  </testsuite>\n</testsuites>\n"
        )
    }

    /// CI services show cases of one name as one test, and may hide a failure behind a pass. Checks that share
    /// a name are told apart by what they measure, which survives reordering, and failing that by a number.
    fn case_names(&self) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for check in &self.checks {
            let mut name = text(&check.name);
            if self.checks.iter().filter(|other| text(&other.name) == name).count() > 1 {
                let subjects: Vec<_> = check.findings.iter().map(|found| check.subject(found)).collect();
                name = format!("{name}: {}", text(&subjects.join(", ")));
            }
            let numbered = (2..).map(|number| format!("{name} ({number})"));
            let free = std::iter::once(name.clone()).chain(numbered).find(|name| !names.contains(name));
            names.extend(free);
        }
        names
    }
}

fn case((check, name): (&Checked, String)) -> String {
    let (class, seconds) = (text(&check.scenario), check.timing.seconds);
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
