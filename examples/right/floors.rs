//! Pours on the first cell of every row segment, of which there are at most 1000.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).expect("the input is text");
    for (row, line) in input.lines().enumerate().skip(1) {
        let mut column = 1;
        for segment in line.split('x') {
            if !segment.is_empty() {
                println!("{row} {column}");
            }
            column += segment.len() + 1;
        }
    }
}
