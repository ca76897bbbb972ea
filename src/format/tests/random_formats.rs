//! Random formats, from the whole language.

use crate::basics::choices::Choices;

/// Some have no inputs. `is_plain` leaves out what statements seldom have.
pub fn random_format(choices: &mut Choices<'_>, is_plain: bool) -> String {
    let mut writer = Writer { choices, names: 0, is_plain };
    match writer.choices.below(4) {
        0 => {
            let (block, size) = writer.block(1);
            format!(
                "t:1..{}; t*({block}) where sum({size})<={}",
                writer.choices.pick(&[5, 100]),
                writer.choices.pick(&[60, 1000])
            )
        }
        _ => writer.block(0).0,
    }
}

struct Writer<'a, 'c> {
    choices: &'a mut Choices<'c>,
    names: usize,
    is_plain: bool,
}

impl Writer<'_, '_> {
    fn name(&mut self) -> String {
        self.names += 1;
        format!("x{}", self.names)
    }

    /// A block, and the name of its first size.
    fn block(&mut self, depth: usize) -> (String, String) {
        let (n, m) = (self.name(), self.name());
        let [low, other_low] = [(); 2]
            .map(|()| self.choices.pick(if self.is_plain { &[1, 1, 2] } else { &[0, 1, 1, 2, 3] }));
        let [high, other_high] = [(); 2].map(|()| {
            self.choices.pick(if self.is_plain { &[50, 1000] } else { &[4, 9, 40, 1000] })
        });
        let mut lines = vec![format!("{n}:{low}..{high} {m}:{other_low}..{other_high}")];
        for _ in 0..self.choices.between(1, if self.is_plain { 2 } else { 3 }) {
            let line = self.statement(&n, &m, depth);
            lines.push(line);
        }
        if !self.is_plain && self.choices.one_in(4) {
            let tests = [
                format!("{n}*{m}<=30"),
                format!("{n}!={m}"),
                format!("{n}%2==1"),
                format!("{n}<{m} or {m}==2"),
            ];
            lines.push(format!("where {}", tests[self.choices.below(4)]));
        }
        (lines.join("; "), n)
    }

    fn range(&mut self, n: &str) -> String {
        let plain = ["1..1e9", "-100..100", "0..1e18", "1..100", "0..1", "1..N"];
        let odd = ["-2^63..2^63-1", "0.00..1.00", "-N..2*N+1", "5..7", "-1.5..N", "0..min(N,3)"];
        self.choices
            .pick(if self.is_plain || !self.names.is_multiple_of(3) { &plain } else { &odd })
            .replace('N', n)
    }

    fn with_past_or_shape(&mut self, n: &str, m: &str, range: &str) -> String {
        const STATEMENTS: [&str; 30] = [
            "A[M]:1..1e9; B[M]:1..A[i]",
            "A[N]:0..9 where A[1]==1, A[N]<=5",
            "A[N]:R; B[N]:R where A[i]<=B[i]",
            "A:[a-c]{N} where A[i]!=A[i+1]",
            "A[M]:0..4; M*(B[A[i]]:R)",
            "M*(A,B:0..2 C,D:0..2 where (A,B)!=(C,D))",
            "A:[a-z]{1..9}; B:shuffle(A)",
            "A[N]:R; B:shuffle(A)",
            "M*(1 A:R into @D | 2 B from @D | 3 C:1..len(@D))",
            "M*(\"cut\" A,B from @D | \"link\" A!=C:0..N unordered new into @D | \"ask\")",
            "M*(\"push\" A:0..9 into @D | \"pop\" pop @D | \"out\" shift @D | \"top\" where len(@D)>0)",
            "A[N]:1..2000 new into @D; M*(1 B in @D C:R | 2 B from @D into @E | 3 C from @E into @D)",
            "M*(1 A:[ab]{1..3} new into @D | 2 B from @D | 3 B!=C in @D | 4)",
            "tree(N) unordered into @D; M*(1 A,B from @D | 2 C:0..3; C*(A,B:1..N into @D))",
            "polygon(N+3):-1e9..1e9 convex A:R",
            "polygon(min(N,9)+3):0..9 clockwise",
            "points(N):0..N",
            "points(min(M,9)):-0.9..0.9 general",
            "graph(N,M) forest from0",
            "graph(N,M) bipartite simple A:R",
            "graph(N,M) cactus dag",
            "tree(N) lists; graph(M,0..9) from0 lists",
            "N*(A[N]:1..9) symmetric hollow; M*(B:[01]{M}) tournament",
            "(N+3)*(A:[.#S]{M+3}) walled(\"#\") connected(\".S\") where count(A,\"S\")==1",
            "A:2..1e9 prime B[N]:1..1e5 prime sorted distinct",
            "M*(A:0..23 pad(2) ~ \":\" ~ B:0..59 pad(2) C:[a-c]{1..3} ~ D:-9..9)",
            "M*(\"+\" ~ A:0..99 pad(3) ~ B:1..9 | C:{L,RR} ~ D:[xy]{2})",
            "A:-10^25..10^30 B[M]:1..2^70",
            "(0..5)*(A:0..3; B[A]:R); 0",
            "A[0..5]:1..9 0 B:{x,y}",
        ];
        let names = [(); 5].map(|()| self.name());
        let part = |letter: char| match letter {
            'A'..='E' => names[letter as usize - 'A' as usize].clone(),
            'N' => n.to_owned(),
            'M' => m.to_owned(),
            _ => letter.to_string(),
        };
        let statement = self.choices.pick(&STATEMENTS).replace(":R", ":?");
        statement.chars().map(part).collect::<String>().replace('?', range)
    }

    fn statement(&mut self, n: &str, m: &str, depth: usize) -> String {
        let ([a, b, c], range) = ([(); 3].map(|()| self.name()), self.range(n));
        let mut some_of = |words: &[&str]| {
            words.iter().filter(|_| self.choices.one_in(3)).copied().collect::<Vec<_>>().join(" ")
        };
        let (rules, from0) = (some_of(&["sorted", "distinct"]), some_of(&["from0"]));
        let (graph, weight) = (
            some_of(&["simple", "connected", "dag", "directed", "ordered", "loopless"]),
            some_of(&["w:1..1e9"]),
        );
        match self.choices.below(if self.is_plain { 13 } else { 52 }) {
            26.. => self.with_past_or_shape(n, m, &range),
            0 | 1 => format!("{a}[{n}]:{range} {rules}"),
            2 => format!("{a}[{n}]:perm{}", &"0"[..from0.len().min(1)]),
            3 => format!("{a}:[a-z]{{{n}}}"),
            4 => format!("{m}*({a}<={b}:1..{n})"),
            5 => format!("tree({n}) {from0} {weight}"),
            6 => format!("graph({n},{m}) {graph} {from0} {weight}"),
            7 => format!("parents({n})"),
            8 => format!("{n}*({a}:[.#S]{{{m}}}) where count({a},\"S\")==1"),
            9 => format!("{m}*(1 {a}:1..{n} {b}:{range} | 2 {a}<={c}:1..{n})"),
            10 => format!("{n}*({a}:{range} {b}:{range})"),
            11 => format!("{n}*({a}:[01]{{1..20}})"),
            12 => format!("{m}*({a}:1..5 {b}[{a}]:{range})"),
            13 => format!("{a}:[()\\[\\]]{{{n}}} balanced"),
            14 => format!("{m}*({a}<{b}:1..{n}) distinct"),
            15 => format!("{a}[{n}]:0..50 where sum({a})=={m}"),
            16 => format!("{a}[{n}-1]:i..i+{m} {rules}"),
            17 => format!("{m}*({a}:{{add,del}} {b}!={c}:0..{n}) where count({a},\"add\")>=1"),
            18 => format!("{a}[{m}]:[ab]{{1..4}} distinct \"end\" {b}:[é.]{{0..3}}"),
            19 => {
                format!("{m}*(\"get\" | \"put\" {a}:1..3; {a}*({b}:{range})) where count({a})<=3")
            }
            20 => format!("{n}*({a}:{range} {rules} {b}[i]:0..1)"),
            21 => format!("{a}[2*{n}]:{range} decreasing where {a}!=1"),
            22 => format!("{m}*({a}:[a-c]{{1..9}}) distinct where sum(len({a}))<=40"),
            23 => format!("{a}>{b}>={c}:{range}; {a}y[0..{n}]:{range}"),
            _ if depth < 2 => format!("min({m},3)*({})", self.block(depth + 1).0),
            _ => format!("-1 {a}:{range}"),
        }
    }
}
