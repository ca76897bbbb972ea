use crate::format::Format;

fn error(source: &str) -> String {
    Format::parse(source)
        .and_then(Format::generable)
        .err()
        .unwrap_or_else(|| panic!("{source}"))
        .to_string()
}

#[test]
fn an_error_points_at_its_place_and_suggests_the_fix() {
    let expected = "line 2, column 3: `N` is not defined before this\n  |\n2 | a[N]:1..9\n  |   ^\nhelp: did you mean `n`?";
    assert_eq!(error("n:1..9\na[N]:1..9"), expected);
}

#[test]
fn the_caret_allows_for_wide_letters() {
    // Each of the two takes two columns.
    assert!(error("個数:1..N").contains("\n1 | 個数:1..N\n  |         ^\n"));
}

#[test]
fn a_format_that_was_stored_in_windows_1252_keeps_its_meaning() {
    assert_eq!(Format::parse_bytes(b"n:1..2\xd710").unwrap().source(), "n:1..2×10");
}

#[test]
fn usual_slips_get_their_own_advice() {
    for (source, advice) in [
        ("", "expected a line of the input"),
        ("n", "write `n:1..100`"),
        ("n:1-100", "write `1..100`"),
        ("n:1..200,000", "a number has no commas"),
        ("1..5", "this range has no name"),
        ("n:1..9; a[n]", "as in `a[n]:1..100`"),
        ("n:1..9; a[n][n]:1..9", "write a matrix as its rows"),
        ("n:1..9; a[n]:1..9 distnct", "did you mean `distinct`?"),
        ("n:1..9 n*(x:1..9)", "put `;` before this"),
        ("n:1..9 tree(n)", "at the start of a line"),
        ("n:1..9; n*(x:1..9", "never closed"),
        ("n:1..9; graph(n)", "write `tree(n)`, or `graph(n,m)`"),
        ("n:1..9; a[n]:1..9; k:1..a", "`sum(a)`"),
        ("n:1..9 n:1..9", "defined twice"),
        ("(1..5)*(x:1..9); y:1..9", "must end the input"),
        ("a[1..5]:1..9 b[2]:1..9", "only single values can follow"),
        ("m:1..9; L[m]:1..9; D[m]:1..L", "use `L[i]`"),
        ("a[3]:1..9; k:0..2 x:1..a[k]", "write `a[k+1]`"),
        ("2*(1 x:1..9 into @s | 2 y:1..9 not in @s)", "there is no `not in`"),
        ("2*(x:1..9 into @s; pop @s)", "cannot be a line"),
        (
            "t:1..9; t*(2*(1 x:1..9 into @s | 2 y from @s)) where len(@s)<=5",
            "each test has its own",
        ),
        ("a:1..9; a:1..10^30", "defined twice"),
        ("a[3]:1..9 where a[0]==1", "the first is `a[1]`"),
        ("a[9]:1..9 where a[i]<a[2*i]", "count from `i`"),
        ("x,y:1..9 where (x,y)!=1", "write `(x,y)!=(u,v)`"),
        ("2*(1 x:1..9 into s)", "starts with `@`"),
        ("2*(1 x:1..9 into @queue | 2 y from @qeue)", "did you mean `@queue`?"),
        ("2*(1 x:1..9 into @s | 2 k:1..len(s))", "did you mean `@s`?"),
        ("2*(1 x,y:1..9 into @s | 2 z in @s)", "has 2 values"),
        ("tree(3) w:1..9 into @e; u,v in @e", "put `into` before"),
        ("polygon(3):0..9 convx", "did you mean `convex`?"),
        ("3*(a[3]:0..9) symetric", "did you mean `symmetric`?"),
        ("3*(x:0..9) symmetric", "one string or one array"),
        ("3*(g:[.x]{3}) walled(\"#\")", "cells that can be `#`"),
        ("n:1..1e5; points(n):0..1e9 general", "at most 5000 points"),
        ("x:1..99 ~ y:1..9", "as `pad(2)` does"),
        ("a:1..10^30 b:1..a", "too long for an expression"),
        ("p:perm", "write `p[n]:perm`"),
        ("s:[z-a]{3}", "write `a-z`"),
        ("s:[ab]{3} balanced", "needs a string of brackets"),
        ("s:[ab]{3} where count(s,\"c\")==1", "`s` is never `c`"),
        ("2*(1 x:1..9 | 1)", "starts with `1` too"),
        ("2*(x:1..9 | 1)", "must start with a literal"),
        ("x:1..mim(3,4)", "did you mean `min`?"),
        ("x:1..9^9^9", "numbers have 64 bits"),
        ("x:1..1/0", "divides by zero"),
        ("n:1..1 500", "write `1500`, or `1 \"500\"`"),
        ("s:[^#]{3}", "cannot be negated"),
        ("n:1..5; a[n]:1..9; k:1..9 where a<=k", "needs something that comes later"),
        ("n:1..3; a[n]:1..9; b[n]:1..9 where a>=sum(b)", "needs something that comes later"),
        ("p:0.0..1.0; a[p]:1..9", "must be an integer"),
    ] {
        assert!(error(source).contains(advice), "{}", error(source));
    }
}

#[test]
fn an_impossible_format_names_its_condition() {
    for (source, cause) in [
        ("n:5..1", "`n` has no value from 5 to 1"),
        ("n:5..9; a[n]:1..3 distinct", "too few values"),
        ("n:2..3 m:9..9; graph(n,m) simple", "too few pairs"),
        ("n:1..9; a[n]:1..9 where sum(a)>100", "`sum(a)>100` cannot hold"),
        ("s:[()]{3} balanced", "even length"),
        ("p:24..28 prime", "no value of `p` is prime"),
        ("polygon(9):0..2 convex", "no room for so many points"),
        ("graph(4,5) cactus", "at most 3(n-1)/2 edges"),
        ("x,y:1..1e9 where x<y, y<x", "<"),
        ("x:1..1e9 where x%2==0, x%4==1", "x%"),
        ("x,y:2..1e9 where x*y==999999937", "`x*y==999999937` is impossible or nearly so"),
    ] {
        assert!(error(source).contains(cause), "{}", error(source));
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let nested =
        |open: &str, close: &str| format!("{}x:1..9{}", open.repeat(500), close.repeat(500));
    assert!(error(&nested("1*(", ")")).contains("24 levels"));
    assert!(error(&format!("x:1..{}9", "-".repeat(500))).contains("24 levels"));
    assert!(error(&format!("x:1..1{}", "+1".repeat(500))).contains("at most 300 parts"));
    assert!(error(&" ".repeat(20_000)).contains("at most 16 KiB"));
    assert!(error("n:1e9..1e12; a[n]:1..9").contains("at most 64 MiB"));
    assert!(error("1e9*(1e9*(x:0..1))").contains("at most 64 MiB"));
}
