//! Precompiling `<bits/stdc++.h>`, which is most of the time that a solution takes to compile.

use std::path::PathBuf;

use super::cache::{self, Build, Key};
use super::manifest::Ingredients;
use super::{Compilation, Purpose, write};
use crate::basics::text::decode_lossy;
use crate::process::ProcessError;

const NAME: &str = "opening.h";

/// When a header is made. That takes as long as several builds, and one that is there is always used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HeaderPolicy {
    /// Once a later run brings a new source that opens in the same way, as after an edit.
    #[default]
    OnSecondSight,
    /// Many sources are about to share it.
    AtOnce,
    Never,
}

/// A source's opening lines, compiled. They are read again in the source, to no effect.
pub struct Precompiled(Build);

impl Precompiled {
    /// `None` if `text` has no opening worth it, or the compiler cannot precompile.
    pub fn build(
        job: &Compilation<'_>,
        compiler: &str,
        flags: &[String],
        text: &[u8],
    ) -> Result<Option<Self>, ProcessError> {
        let Some(opening) = opening(&decode_lossy(text)) else { return Ok(None) };
        let key = Key::new("header", compiler, flags).with(&opening);
        let is_worth_making = match job.header {
            // These two only borrow the header of another build.
            _ if matches!(job.purpose, Purpose::Tracing | Purpose::DiagnosisOnZeros) => false,
            HeaderPolicy::OnSecondSight => cache::is_wanted_again(&key, text),
            HeaderPolicy::AtOnce => true,
            HeaderPolicy::Never => false,
        };
        if !is_worth_making {
            return Ok(cache::find(&key).map(Self));
        }
        let build = cache::build(&key, job.compiler.stop, |folder| {
            let [header, rule] = [NAME, "rule"].map(|name| folder.join(name));
            write(&header, &opening)?;
            // A traced build can use it only if it has line numbers too.
            let call = job.compiler.with(["-g1"]).args(flags).args([
                "-w",
                "-x",
                "c++-header",
                "-MD",
                "-MF",
            ]);
            let call = call.arg(&rule).arg("-o").arg(header.with_extension("h.gch"));
            // Clang would insist on the header's path, which changes as the build is put in
            // place. GCC does not mind, and takes no header from standard input.
            match compiler.contains("clang") {
                true => call.arg("-").reading(opening.as_bytes()).run()?,
                false => call.arg(&header).run()?,
            };
            Ok(Ingredients::of_rule(&rule))
        });
        match build {
            Err(ProcessError::Compile { .. }) => Ok(None),
            build => build.map(|build| Some(Self(build))),
        }
    }

    /// For `-include`, which finds the compiled form beside it.
    pub fn path(&self) -> PathBuf {
        self.0.folder().join(NAME)
    }
}

/// The directives up to `#include <bits/stdc++.h>`, which may change what it means, provided
/// that nothing else comes before it and that they can be read twice.
fn opening(text: &str) -> Option<String> {
    let mut rest = text;
    let mut opening = String::new();
    let mut depth = 0_u32;
    let mut conditions = Vec::new();
    loop {
        rest = rest.trim_start();
        if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/")?.1;
            continue;
        }
        let line;
        (line, rest) = rest.split_once('\n')?;
        if line.trim_end().ends_with('\\') {
            return None;
        } else if line.starts_with("//") {
            continue;
        }
        let directive = line.split("//").next()?.strip_prefix('#')?.trim();
        let (name, operand) = directive.split_at(
            directive.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(directive.len()),
        );
        let operand = operand.trim();
        opening += &format!("#{name} {operand}\n");
        match name {
            "include"
                if depth == 0 && matches!(operand, "<bits/stdc++.h>" | "\"bits/stdc++.h\"") =>
            {
                let is_steady = |name: &&str| opening.matches(name).count() == 1;
                return conditions.iter().all(is_steady).then_some(opening);
            }
            "include" if operand.starts_with('<') && !operand.contains(['.', '/']) => {}
            "ifdef" | "ifndef" => {
                depth += 1;
                conditions.push(operand);
            }
            "endif" => depth = depth.checked_sub(1)?,
            "pragma" | "define" | "undef" | "else" if !operand.contains("/*") => {}
            _ => return None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::opening;

    #[test]
    fn comments_are_dropped_so_that_solutions_share_a_header() {
        let text = "/* by\nme */\n// A\r\n #pragma GCC optimize(3)\r\n#include<bits/stdc++.h> // all\nint a;";
        assert_eq!(opening(text).unwrap(), "#pragma GCC optimize(3)\n#include <bits/stdc++.h>\n");
    }

    #[test]
    fn an_opening_that_cannot_be_read_twice_is_left_alone() {
        for start in
            ["int a;", "#include \"mine.h\"", "#ifdef A", "#ifndef A\n#define A\n#endif", "// \\"]
        {
            assert_eq!(opening(&format!("{start}\n#include <bits/stdc++.h>\n")), None, "{start}");
        }
    }
}
