//! Reading `report.json`, and filling in what the reports of earlier releases lack.

use std::ffi::OsString;

use serde::Deserialize;

use crate::basics::shell::{CLOSING, OPENING};
use crate::custom;
use crate::problem::{CaseKind, CaseName};
use crate::process::os;
use crate::report::invocation::{Argument, Invocation};
use crate::report::schema::{FORMAT, Report};

pub fn read_report(json: &[u8]) -> Result<Report, String> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
        compared: Option<u64>,
    }
    let invalid = |error| format!("it is not a stress report: {error}");
    let Header { format, compared } = serde_json::from_slice(json).map_err(invalid)?;
    if format != FORMAT {
        return Err(format!("it has format {format}; this release reads format {FORMAT}"));
    }
    let mut report: Report = serde_json::from_slice(json).map_err(invalid)?;
    // A report without this field is of a built-in problem, whose checker sees every case.
    if compared.is_none() {
        report.compared = report.cases;
        for run in &mut report.problems {
            run.tally.compared = run.tally.cases;
            run.tally.largest_compared = run.tally.largest_size;
        }
    }
    for failure in report.failures.iter_mut().filter(|failure| failure.invocation.is_none()) {
        failure.invocation = invocation_of(&failure.replay);
        tell_kind(&mut failure.case);
    }
    for run in &mut report.problems {
        for peak in [&mut run.tally.slowest, &mut run.tally.hungriest].into_iter().flatten() {
            tell_kind(&mut peak.case);
        }
    }
    Ok(report)
}

/// In earlier reports, only a case's label shows its kind.
fn tell_kind(case: &mut CaseName) {
    let is_id = |word: &str| word.rsplit_once('-').is_some_and(|it| it.1.parse::<u64>().is_ok());
    case.kind = match case.label.split('/').collect::<Vec<_>>()[..] {
        ["corpus", problem, _] if problem != custom::NAME => CaseKind::Regression,
        [label] if label.split(' ').next().is_some_and(is_id) => CaseKind::Generated,
        _ => case.kind,
    };
}

/// Earlier reports have only the printed command:
/// `EXECUTABLE replay ARGUMENTS [--raw] [--no-shrink] --input FILE [-- COMMAND]`.
fn invocation_of(replay: &str) -> Option<Invocation> {
    let words = shlex::split(replay)?.into_iter().map(unescaped).collect::<Option<Vec<_>>>()?;
    let input = (0..words.len())
        .find(|&at| words[at] == "--input" && words.get(at + 2).is_none_or(|next| next == "--"))?;
    let mut arguments = words.get(2..input)?.to_vec();
    arguments.pop_if(|last| last == "--no-shrink");
    let raw = arguments.pop_if(|last| last == "--raw").is_some();
    Some(Invocation {
        executable: words[0].clone().into(),
        arguments: arguments.into_iter().map(Argument::from).collect(),
        raw,
        answered: false,
        command: words.into_iter().skip(input + 3).map(Argument::from).collect(),
    })
}

/// `word`, or the bytes that it spells in octal if it has any that a terminal cannot show.
fn unescaped(word: String) -> Option<OsString> {
    let Some(escaped) = word.strip_prefix(OPENING).and_then(|it| it.strip_suffix(CLOSING)) else {
        return Some(word.into());
    };
    let mut parts = escaped.split("\\0");
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (octal, plain) = part.split_at_checked(3)?;
        bytes.push(u8::from_str_radix(octal, 8).ok()?);
        bytes.extend(plain.bytes());
    }
    Some(os::os_string(&bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printed_command_of_an_earlier_release_becomes_data_and_prints_the_same() {
        let line = "pf replay --ref \"$(printf %b 'b\\0377.py')\" --gen-args -- --raw --no-shrink \
                    --input 'a b' -- ruby --input x";
        let invocation = invocation_of(line).unwrap();
        let words = |words: &[&[u8]]| -> Vec<Argument> {
            words.iter().map(|word| os::os_string(word).into()).collect()
        };
        assert_eq!(invocation.arguments, words(&[b"--ref", b"b\xff.py", b"--gen-args", b"--"]));
        assert_eq!(invocation.command, words(&[b"ruby", b"--input", b"x"]));
        let saved = serde_json::to_string(&invocation).unwrap();
        let read: Invocation = serde_json::from_str(&saved).unwrap();
        assert_eq!(read.replay("a b".as_ref()), line);
    }
}
