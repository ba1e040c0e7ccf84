use crate::support::run;

#[test]
fn obstacle_course_prints_the_fewest_turns() {
    let judge = |input| run("judge obstacle-course", input);
    assert_eq!(judge("3\n.xA\n...\nBx.\n").answer(), "2\n");
    assert_eq!(judge("5\n. . B x .\n. x x A .\n. . . x .\n. x . . .\n. . x . .\n").answer(), "6\n");
    assert_eq!(judge("2\nAx\nxB\n").answer(), "-1\n");
}

#[test]
fn a_bad_pasture_names_its_line() {
    for input in ["2\nA.\n..\n", "2\nAA\n.B\n", "2\nA.\nB", "2\nA.\nB..\n", "99999999999\nAB\n"] {
        run("judge obstacle-course -", input).refused(&["line"]);
    }
    run("judge obstacle-course missing.in", "").refused(&["missing.in"]);
}

#[test]
fn analogimon_prints_a_line_for_each_case() {
    assert_eq!(run("judge analogimon", "2 3\n1 0 0\n0 0 2\n1 2 2 1").answer(), "3\n1\n");
    assert_eq!(run("judge analogimon", "").answer(), "");
}

#[test]
fn earlier_answers_stand_after_a_bad_case() {
    let ran = run("judge analogimon", "1 2\n1 2\n1 2\n1 1\n");
    assert_eq!((ran.status, ran.out.as_str()), (2, "1\n"));
    ran.says(&["case 2", "line 4"]);
}

#[test]
fn a_problem_is_found_by_the_names_that_people_try() {
    for name in ["Obstacle-Course", "obstacle_course"] {
        assert_eq!(run(&format!("judge {name}"), "2 A. xB").answer(), "1\n");
    }
    for name in ["Analógimôn", "2520"] {
        assert_eq!(run(&format!("judge {name}"), "1 2 1 2").answer(), "1\n");
    }
    run("obstacle-course", "").refused(&["rookpath judge obstacle-course"]);
}

#[test]
fn a_sample_from_a_web_page_may_have_no_break_spaces() {
    let pasted = |puzzle, input: &str| run(puzzle, &input.replace(' ', "\u{a0}"));
    assert_eq!(pasted("judge obstacle-course", "2 \nA .\nx B \n ").answer(), "1\n");
    assert_eq!(pasted("judge analogimon", "1 3\n1  0 2 \n ").answer(), "2\n");
    pasted("judge obstacle-course", "2\nA ·\nx B").refused(&["'·' is no cell"]);
}

#[test]
fn a_city_without_spaces_is_explained() {
    run("judge analogimon", "2 4\n0001\n0002\n").refused(&["cells need white space"]);
}
