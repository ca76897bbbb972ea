use crate::format::{Format, Rigour};

fn verdict(format: &str, text: &str, rigour: Rigour) -> String {
    let format = Format::parse_bytes(format.as_bytes()).unwrap_or_else(|error| panic!("{error}"));
    format
        .read(text.as_bytes(), rigour)
        .map_or_else(|error| error.to_string(), |_| "valid".to_owned())
}

#[test]
fn valid_inputs_are_read() {
    for (format, text) in [
        ("n:1..2e5; a[n]:-1e9..1e9", "2\n-1000000000 0\n"),
        ("t:1..1e4; t*(n:1..2e5; s:[a-z]{n}) where sum(n)<=2e5", "2\n1\nz\n2\nab\n"),
        (
            "n:2..2e5 q:1..2e5; tree(n) w:1..1e9; q*(1 v:1..n x:0..1e9 | 2 u!=v:1..n)",
            "2 2\n2 1 5\n2 1 2\n1 2 0\n",
        ),
        ("h,w:1..500; h*(g:[.#S]{w}) where count(g,\"S\")==1 # a maze", "2 2\n.#\nS.\n"),
        (
            "x:10^9+7..10^9+7 y:2^53+1..2^53+1 z:-2^63..0",
            "1000000007 9007199254740993 -9223372036854775808\n",
        ),
        ("n:1..9; a[2*n-1]:i..i; b[min(n,1)]:n/2..n%3", "2\n1 2 3\n2\n"),
        ("1 ≤ n ≤ 200 000; x:1..1\u{202f}500\u{a0}250", "200000\n1500250\n"),
        ("0.00<x<5.00 0<y<2", "0.01 1\n"),
        ("n:1..3; b[n]:1..9; a[n]:1..9 where a>=sum(b)", "2\n1 2\n3 4\n"),
        ("i:5..5; a[2]:i..i", "5\n5 5\n"),
        ("prime:1..9 new:1..9 in,pop:1..9; graph(2,1) forest:1..9 pad:1..9", "4 4 4 4\n1 2 4 4\n"),
        ("n:1..9; n*(x:1..9 y:1..9); k:1..n z:x[k]..y[k]", "2\n1 2\n5 7\n2 6\n"),
        ("n:1..9; a[n]:0..9 where a[5]==1", "1\n0\n"),
        ("2*(x:1..9 into @s); x from @s y in @s z:1..9 new into @s", "4\n5\n4 4 6\n"),
        ("3*(1 x:1..9 into @s | 2 pop @s where len(@s)==2)", "1 4\n1 4\n2\n"),
        ("2*(x:1..9 into @s); shift @s 0; y in @s", "4\n5\n0\n5\n"),
        ("y:1..9999 ~ \"-\" ~ m:1..12 pad(2) c:[a-h] ~ r:1..8", "2026-03 e4\n"),
        ("a:-10^30..10^30", "-1000000000000000000000000000000\n"),
        ("(1..9)*(n:0..5 m:0..5; a[n]:1..9); 0 0", "0 1\n\n2 0\n3 4\n0 0\n"),
        ("t:1..2; t*((0..9)*(x:1..9); -1)", "2\n-1\n4\n-1\n"),
        ("n:1..9; tree(n) from0 lists", "3\n1 1\n2 2 0\n1 1\n"),
        ("2*(a[2]:5..9) symmetric hollow", "0 5\n5 0\n"),
        ("p:0.00..1.00 q:-1.5..2 r:1e-3..1", "0.5 2 0.001\n"),
        ("op:{add,del} 1 \"end\" -1", "del 1 end -1\n"),
        ("n:0..3; a[n]:1..9; s:[a]{0..2}; parents(n+1)", "0\n\n\n\n"),
        ("a[1..5]:1..9; (0..3)*(x:1..9; b[0..2]:0..1)", "4 2\n1\n\n2\n0 1\n"),
        ("k:0..3 a[k]:1..9", "0\n"),
        ("n:1..9; n*(n-1)/2*(x:0..1)", "3\n0\n1\n0\n"),
        ("s:[()[]]{1..9} balanced; t:[+-*]{3}", "([])\n-*+\n"),
        ("n:1..9; graph(n,2) from0 dag; graph(n,2) directed simple", "2\n1 0\n1 0\n1 2\n2 1\n"),
        ("q:1..9; q*(k:1..2) where count(k,2)==1", "2\n1\n2\n"),
        ("k:{2,4}; a[k]:0..1; s:[a-z]{1..5} where count(s,\"aeiou\")==|s|", "2\n0 1\nea\n"),
        ("\u{feff}1 ≤ n ≤ 2·10⁵\r\nl≤r:−10^5..2.5×10^{5}\r\n", "200000\n-100000 250000\n"),
        ("t:1..9\nt*(\n  # a test\n  1<=l<r<=2t \n)\n", "1\n1 2\n"),
    ] {
        assert_eq!(verdict(format, text, Rigour::Strict), "valid", "{format}");
    }
}

#[test]
fn a_refusal_names_the_place_the_variable_and_the_bound() {
    let array = "n:1..2e5; a[n]:1..n";
    for (format, text, error) in [
        (array, "200001\n", "line 1, column 1: n is `200001`, but must be at most 200000 (2e5)"),
        (array, "2\n1 3\n", "line 2, column 3: a[2] is `3`, but must be at most 2 (n)"),
        (array, "2\n0 1\n", "line 2, column 1: a[1] is `0`, but must be at least 1"),
        (array, "2\n1\n", "line 2, column 2: expected a[2], but the line ends"),
        (array, "1\n1 1\n", "line 2, column 3: expected the end of the line, but found `1`"),
        (
            array,
            "1\n1 \n",
            "line 2, column 2: expected the end of the line, but found an extra space",
        ),
        (
            array,
            "1\r\n1\r\n",
            "line 1, column 2: expected the end of the line, but found a CR, as in Windows line ends",
        ),
        (array, "1\n1", "line 2, column 2: the last line has no line end"),
        (
            array,
            "1\n1\n\n",
            "line 3, column 1: expected the end of the input, but the line is empty",
        ),
        (array, "01\n1\n", "line 1, column 1: n is `01`, which has a leading zero"),
        (array, "200000\n1", "line 2, column 2: expected a[2], but the input ends"),
        ("x:-1..1", "-0\n", "line 1, column 1: x is `-0`, which is a negative zero"),
        (
            "p:0.0..1.0",
            "0.25\n",
            "line 1, column 1: p is `0.25`, which has more decimals than its bounds show",
        ),
        ("0.0<p<1.0", "1.0\n", "line 1, column 1: p is `1.0`, but must be at most 0.9 (below 1.0)"),
        (
            "l[2]:1..9; d[2]:1..l[i]",
            "5 2\n5 3\n",
            "line 2, column 3: d[2] is `3`, but must be at most 2 (l[i])",
        ),
        (
            "a[2]:1..9; k:1..3 x:1..a[k]",
            "5 5\n3 1\n",
            "line 2, column 1: `a[k]` needs an element that `a` does not have",
        ),
        (
            "s:[ab]{3}; t:shuffle(s)",
            "aab\nbab\n",
            "line 2, column 3: t[3] is b, one more than s has, but t must be a shuffle of s",
        ),
        (
            "2*(1 x:1..9 into @s | 2 y from @s)",
            "1 4\n2 5\n",
            "line 2, column 3: y is `5`, which is not in `@s`",
        ),
        ("x:1..9 into @s y in @s", "4 4\n", "line 1, column 3: y is `4`, which is not in `@s`"),
        (
            "2*(u,v:1..9 unordered new into @e)",
            "1 2\n2 1\n",
            "line 2, column 1: u,v is `2 1`, which is in `@e` already, but must be new",
        ),
        (
            "2*(1 x:1..9 into @s | 2 pop @s)",
            "2\n1 1\n",
            "line 1, column 2: `@s` has nothing to drop",
        ),
        (
            "t:1..2; t*(n:1..2; n*(1 x:1..9 into @s | 2 y in @s))",
            "2\n1\n1 4\n1\n2 4\n",
            "line 5, column 3: y is `4`, which is not in `@s`",
        ),
        (
            "polygon(3):0..9",
            "0 0\n0 1\n1 0\n",
            "line 1, column 1: the corners go clockwise, but must go counter-clockwise",
        ),
        (
            "polygon(4):0..9 convex",
            "0 0\n4 0\n1 1\n0 4\n",
            "line 3, column 1: this corner points inwards, but the polygon must be convex",
        ),
        (
            "points(3):0..9 general",
            "0 0\n2 2\n1 1\n",
            "line 3, column 1: this point is on one line with points 1 and 2, but no three may be",
        ),
        (
            "2*(a[2]:0..9) symmetric",
            "1 2\n3 4\n",
            "line 2, column 4: a[1][2] is 2 and a[2][1] is 3, but the matrix must be symmetric",
        ),
        (
            "1*(g:[.#]{3}) connected(\".\")",
            ".#.\n",
            "line 1, column 4: g[1][3] is . and is cut off, but the cells with `.` must be connected",
        ),
        ("p:2..99 prime", "91\n", "line 1, column 1: p is 91, but must be prime"),
        (
            "h:0..23 pad(2) ~ \":\" ~ m:0..59 pad(2)",
            "7:05\n",
            "line 1, column 1: h is `7`, which has too few leading zeros",
        ),
        ("a:1..10^20", "100000000000000000001\n", "line 1, column 1: a must be at most 10^20"),
        ("(1..9)*(x:1..9); 0", "4\n", "line 2, column 1: expected `0`, but the input ends"),
        (
            "n:1..9; tree(n) lists",
            "2\n1 2\n0\n",
            "line 2, column 3: 1 lists 2, but 2 does not list 1",
        ),
        ("l<r:1..9", "3 3\n", "line 1, column 3: r is `3`, but must be at least 4 (l+1)"),
        ("u!=v:1..9", "3 3\n", "line 1, column 3: `u!=v` does not hold: its sides are 3 and 3"),
        ("s:[ab]{3}", "abc\n", "line 1, column 3: s[3] is `c`, but must be one of `a` `b`"),
        ("s:[ab]{1..2}", "aba\n", "line 1, column 1: the length of s is 3, but must be at most 2"),
        (
            "s:[()]{4} balanced",
            "())(\n",
            "line 1, column 3: s[3] is ), which closes nothing, but s must be balanced",
        ),
        (
            "p[3]:perm",
            "1 2 1\n",
            "line 1, column 5: p[3] is 1, as is p[1], but they must be distinct",
        ),
        (
            "a[2]:1..9 sorted",
            "2 1\n",
            "line 1, column 3: a[2] is 1, less than the one before, but a must be sorted",
        ),
        (
            "2*(x,y:1..2) distinct",
            "1 2\n1 2\n",
            "line 2, column 1: repetition 2 equals repetition 1, but they must be distinct",
        ),
        ("1*(1 x:1..9 | 2)", "3\n", "line 1, column 1: expected one of `1` `2`, but found `3`"),
        (
            "tree(4)",
            "1 2\n2 3\n3 1\n",
            "line 3, column 1: this edge closes a cycle, but the edges must form a tree",
        ),
        (
            "graph(3,2) simple",
            "1 2\n2 1\n",
            "line 2, column 1: this edge repeats edge 1, but the graph must be simple",
        ),
        (
            "graph(3,2) connected",
            "1 2\n2 1\n",
            "line 2, column 1: the graph has 2 parts, but must be connected",
        ),
        (
            "graph(3,2) dag",
            "1 2\n2 1\n",
            "line 2, column 1: this edge lies on or behind a cycle, but the graph must be a dag",
        ),
        (
            "parents(3)",
            "1 3\n",
            "line 1, column 3: the parent of 3 is `3`, but must be at most 2 (the vertex before its child)",
        ),
        (
            "t:1..9; t*(n:1..9 where sum(n)<=10)",
            "2\n6\n5\n",
            "line 3, column 1: `sum(n)<=10` does not hold: it is 11",
        ),
    ] {
        assert_eq!(verdict(format, text, Rigour::Strict), error);
    }
}

#[test]
fn a_lenient_reader_forgives_spacing_but_no_value() {
    let format = "n:1..9; a[n]:0.0..9.0";
    assert_eq!(verdict(format, "\n 02 +1.50\n\n\t3 \n\n", Rigour::Lenient), "valid");
    assert_eq!(verdict("(1..9)*(a,b:0..9)", "1 2\n\n3 4\n", Rigour::Lenient), "valid");
    assert!(verdict(format, "1 9.1", Rigour::Lenient).contains("at most 9.0"));
    assert!(verdict(format, "1 1 1", Rigour::Lenient).contains("expected the end of the input"));
}

#[test]
fn and_joins_conditions_as_a_comma_does() {
    for joint in [",", " and"] {
        let format = format!("t:1..3; t*(n:1..3; a[n]:1..9 where sum(a)<=9{joint} sum(n)<=2)");
        assert_eq!(verdict(&format, "2\n1\n9\n1\n9\n", Rigour::Strict), "valid");
        assert!(verdict(&format, "2\n1\n9\n2\n1 1\n", Rigour::Strict).contains("sum(n)<=2"));
    }
}
