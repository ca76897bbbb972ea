//! Names for guessed variables, as a statement might have them.

#[derive(Clone, Copy)]
pub enum Usage {
    Tests,
    Count,
    Number,
    Array,
    Text,
    Left,
    Right,
}

#[derive(Default)]
pub struct Names(Vec<String>);

impl Names {
    pub fn fresh(&mut self, role: Usage) -> String {
        let letters = match role {
            Usage::Tests => "t",
            Usage::Count => "nmqk",
            Usage::Number => "xyzwcd",
            Usage::Array => "abcd",
            Usage::Text => "sgp",
            Usage::Left => "l",
            Usage::Right => "r",
        };
        let numbered = (2..).map(|number| format!("{}{number}", &letters[..1]));
        let name =
            letters.chars().map(String::from).chain(numbered).find(|name| !self.0.contains(name));
        self.0.extend(name.clone());
        name.expect("the numbers never end")
    }
}
