//! What to type after `judge` has found a verdict that differs.

use std::ffi::OsString;
use std::path::Path;

use crate::basics::shell::{as_argument, own_name, shell_line};
use crate::package::folder::Tests;
use crate::report::scoreboard::{PASSED, Scoreboard};

/// What it takes to name the command that looks into a verdict.
pub struct Next<'a> {
    /// A package or a built-in problem.
    pub problem: Option<OsString>,
    pub tests: Option<&'a Tests>,
    pub flags: Vec<OsString>,
    /// Whether an input that is no test can be judged. An answer file says nothing about one.
    pub can_shrink: bool,
}

impl Next<'_> {
    pub fn advice(self, board: &Scoreboard) -> Option<String> {
        let odd = board.solutions.iter().find(|it| !it.as_expected)?;
        let solution = as_argument(Path::new(&odd.path));
        let (title, command, rest) = match (&odd.test, self.tests) {
            (None, _) if odd.verdict == PASSED => {
                ("To look for the missing test", "stress", vec![])
            }
            (None, _) => return None,
            _ if !self.can_shrink => return None,
            (Some(_), Some(Tests { unpacked: Some(_), .. })) => return None,
            (Some(test), Some(Tests { home: folder, .. })) => (
                "To shrink that test",
                "shrink",
                vec![solution, "--input".into(), folder.join(test).into()],
            ),
            (Some(_), None) => ("To see why, on a small input", "stress", vec![solution]),
        };
        let words = [own_name(), command.into()].into_iter().chain(self.problem).chain(rest);
        Some(format!("{title}:\n  {}\n", shell_line(words.chain(self.flags))))
    }
}
