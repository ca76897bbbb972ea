//! `show`, as it reads without colour.

use crate::sandbox::Sandbox;

fn show(problem: &str, input: &str, output: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("out", output);
    let picture = sandbox.feed(&format!("show {problem} - out"), input).stdout;
    picture.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

#[test]
fn a_room_shows_furniture_pours_paint_and_the_bare_cell() {
    let picture = show("floors", "2 3\n.x.\n...\n", "2 1");
    assert!(picture.contains("  1  ~  x [.]\n  2  @  ~  ~\n"), "{picture}");
}

#[test]
fn a_canvas_is_shown_beside_its_painting_with_the_stroke_to_blame() {
    let picture = show("bojanje", "3\n0 0 1\n1 1 1\n0 0 1\n", "2\n2 3 1\n1 2 2");
    assert!(
        picture.contains("  1  .  .  R     .  .  R\n  2 [R] R  R    [b] b  b  < stroke 2\n"),
        "{picture}"
    );
}

#[test]
fn an_impossible_canvas_shows_its_four_cells() {
    let picture = show("bojanje", "3\n1 1 2\n2 1 1\n2 1 1\n", "-1");
    assert!(picture.contains("  1 [R] R [b]\n  2 [b] R [R]\n  3  b  R  R\n"), "{picture}");
}

#[test]
fn a_large_grid_is_cropped_around_the_fault_with_its_coordinates() {
    let pours: String =
        (1..=500).filter(|&at| at != 321).map(|at| format!("{at} {at}\n")).collect();
    let picture = show(
        "floors",
        &format!("500 500\n{}", format!("{}\n", ".".repeat(500)).repeat(500)),
        &pours,
    );
    assert!(
        picture.lines().any(|line| line.starts_with("  321") && line.contains("[.]")),
        "{picture}"
    );
    assert!(
        picture.lines().count() < 30 && picture.lines().all(|line| line.chars().count() <= 80),
        "{picture}"
    );
}

#[test]
fn colour_comes_only_when_it_is_wanted() {
    let sandbox = Sandbox::new();
    let is_coloured = |setting: &str| {
        sandbox
            .shell(&format!("echo '1\n1' | env -u NO_COLOR {setting} $0 show bojanje"))
            .stdout
            .contains('\x1b')
    };
    assert_eq!(
        ["", "CLICOLOR_FORCE=1", "CLICOLOR_FORCE=1 NO_COLOR=1"].map(is_coloured),
        [false, true, false]
    );
}
