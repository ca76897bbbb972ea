//! Names for guessed variables, as a statement might have them.

#[derive(Clone, Copy)]
pub enum NameKind {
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
    pub fn fresh(&mut self, role: NameKind) -> String {
        let letters = match role {
            NameKind::Tests => "t",
            NameKind::Count => "nmqk",
            NameKind::Number => "xyzwcd",
            NameKind::Array => "abcd",
            NameKind::Text => "sgp",
            NameKind::Left => "l",
            NameKind::Right => "r",
        };
        let numbered = (2..).map(|number| format!("{}{number}", &letters[..1]));
        let name =
            letters.chars().map(String::from).chain(numbered).find(|name| !self.0.contains(name));
        self.0.extend(name.clone());
        name.expect("the numbers never end")
    }
}
