//! What to type after `judge` has found a verdict that differs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::args::{as_argument, own_name};
use crate::basics::shell::shell_line;
use crate::report::scoreboard::{PASSED, Scoreboard};

/// What it takes to name the command that looks into a verdict.
pub struct Next {
    /// A package or a built-in problem.
    pub problem: Option<OsString>,
    pub tests: Option<PathBuf>,
    pub flags: Vec<OsString>,
}

impl Next {
    pub fn advice(self, board: &Scoreboard) -> Option<String> {
        let odd = board.solutions.iter().find(|it| !it.as_expected)?;
        let solution = as_argument(Path::new(&odd.path));
        let (title, command, rest) = match (&odd.test, self.tests) {
            (None, _) if odd.verdict == PASSED => {
                ("To look for the missing test", "stress", vec![])
            }
            (None, _) => return None,
            // An answer file says nothing about a smaller input.
            _ if self.problem.is_none()
                && !self.flags.iter().any(|it| it == "--ref" || it == "--checker") =>
            {
                return None;
            }
            (Some(test), Some(folder)) => (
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
