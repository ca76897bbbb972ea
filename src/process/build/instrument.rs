//! Turning the compiler's hooks for coverage into counters, in a program's assembly.
//!
//! The compiler puts a call at the start of each block and before each comparison. Here each gets
//! a number, and a block's call becomes one increment, which is many times faster. The assembly
//! also tells each block's line, so no debugging information has to be read.

use std::fmt::Write;

use crate::process::trace::{Block, BlockMap};

/// `-Og` keeps the code where the source has it. A hook in a tail call would be no `call`.
pub const FLAGS: [&str; 4] =
    ["-Og", "-g1", "-fsanitize-coverage=trace-pc,trace-cmp", "-fno-optimize-sibling-calls"];

const HOOK: &str = "__sanitizer_cov_trace_";

/// One instruction of ARM's can load no higher number.
const MOST_COMPARISONS: usize = 1 << 16;

/// `assembly` with its hooks replaced, and its blocks. `file` is the name of its source.
pub fn instrument(assembly: &str, file: &str) -> (String, BlockMap) {
    let mut text = String::with_capacity(assembly.len());
    let mut blocks = Vec::<Block>::new();
    let mut own_files = Vec::new();
    let mut comparisons = 0;
    let mut function = 0;
    // `None` within the library's code.
    let mut source_line = None;
    for line in assembly.lines() {
        let mut words = line.split_whitespace();
        let first = words.next().unwrap_or_default();
        let operand = words.next().unwrap_or_default();
        if let Some(hook) = operand.strip_prefix(HOOK) {
            let hook = hook.trim_end_matches("@PLT").trim_start_matches("const_");
            if hook == "pc" {
                text += &increment(blocks.len());
                blocks.push(Block { function, line: source_line, other_lines: Vec::new() });
            } else if let Some(width @ ("1" | "2" | "4" | "8")) = hook.strip_prefix("cmp")
                && source_line.is_some()
                && comparisons < MOST_COMPARISONS
            {
                text += &comparison(comparisons, width);
                comparisons += 1;
            }
            continue;
        }
        match first {
            ".file" if names(line, file) => own_files.push(operand),
            ".loc" if own_files.contains(&operand) => {
                source_line = words.next().and_then(|number| number.parse().ok());
            }
            ".loc" => source_line = None,
            ".cfi_startproc" => function += 1,
            _ if first.starts_with(['.', '#']) || first.ends_with(':') => {}
            _ => {
                if let (Some(block), Some(line)) = (blocks.last_mut(), source_line)
                    && block.function == function
                    && !block.other_lines.contains(&line)
                {
                    block.other_lines.push(line);
                }
            }
        }
        text.extend([line, "\n"]);
    }
    text += &tables(blocks.len(), comparisons);
    (text, BlockMap(blocks))
}

fn names(directive: &str, file: &str) -> bool {
    ['/', '"'].iter().any(|before| directive.contains(&format!("{before}{file}\"")))
}

/// Both of these stand in for a call, so they may use the registers that a call may.
fn increment(block: usize) -> String {
    let counter = format!("paintfuzz_blocks+{}", 8 * block);
    if cfg!(target_arch = "aarch64") {
        format!(
            "adrp x0, {counter}\nldr x1, [x0, :lo12:{counter}]\nadd x1, x1, 1\nstr x1, [x0, :lo12:{counter}]\n"
        )
    } else {
        format!("incq {counter}(%rip)\n")
    }
}

fn comparison(number: usize, width: &str) -> String {
    if cfg!(target_arch = "aarch64") {
        format!("mov w2, {number}\nbl paintfuzz_compare{width}\n")
    } else {
        format!("movl ${number}, %edx\ncall paintfuzz_compare{width}\n")
    }
}

/// What `servers/trace.c` declares.
fn tables(blocks: usize, comparisons: usize) -> String {
    let mut text = ".data\n.balign 8\n".to_owned();
    for (name, count, bytes) in [("block", blocks, 8), ("comparison", comparisons, 16)] {
        let name = format!("paintfuzz_{name}");
        // Writing to a string cannot fail.
        let _ = writeln!(text, ".globl {name}_count\n{name}_count: .long {count}");
        let _ = writeln!(text, ".comm {name}s, {}, 16", bytes * count.max(1));
    }
    text
}
