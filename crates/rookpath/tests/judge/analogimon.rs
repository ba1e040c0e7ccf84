use fastrand::Rng;
use rookpath::judge::analogimon;

use crate::{Pieces, damaged, sample};

fn judge(text: &str) -> Vec<Result<u64, String>> {
    analogimon(text.as_bytes(), "in")
        .map(|answer| answer.map_err(|error| error.to_string()))
        .collect()
}

#[test]
#[ignore = "needs ROOKPATH_DATA"]
fn the_contests_sample() {
    let (input, answer) = sample("analogimon");
    assert_eq!(analogimon(input, "sample").collect::<Vec<_>>(), [Ok(answer)]);
}

#[test]
fn random_cases_in_any_layout_give_the_distance() {
    let mut random = Rng::with_seed(3);
    let (mut text, mut expected) = (String::new(), Vec::new());
    for _ in 0..300 {
        let (height, width) = (random.usize(1..40), random.usize(2..140));
        let mut cells = vec!["0"; height * width];
        cells[..2].copy_from_slice(&["1", "2"]);
        *cells.last_mut().unwrap() = if cells.len() > 2 { "00" } else { "2" };
        random.shuffle(&mut cells);
        let [a, b] =
            ["1", "2"].map(|marker| cells.iter().position(|&cell| cell == marker).unwrap());
        expected
            .push(Ok(((a % width).abs_diff(b % width) + (a / width).abs_diff(b / width)) as u64));
        let [gap, end] = [(); 2].map(|()| random.choice([" ", "\n", "\r\n", " \t "]).unwrap());
        text += &format!("{height}{gap}{width}{end}");
        text.extend(cells.chunks(width).map(|row| row.join(gap) + end));
    }
    assert_eq!(analogimon(text.trim_end().as_bytes(), "in").collect::<Vec<_>>(), expected);
    assert_eq!(analogimon(Pieces(text.as_bytes(), random), "in").collect::<Vec<_>>(), expected);
}

#[test]
fn empty_input_has_no_cases() {
    assert_eq!(judge(" \r\n"), []);
}

#[test]
fn a_bad_case_is_named_and_the_earlier_answers_stand() {
    for (case, expected) in [
        ("1", "line 3, column 2: the input ends before the number of columns"),
        ("1 -3", "line 3, column 3: the number of columns M must be"),
        ("70000 1", "line 3, column 1: the number of rows N, '70000', is over"),
        ("60000 60000", "line 3: a grid 60000 wide"),
        ("1 3\n1 2\n", "line 4, column 4: the input ends after 2 of"),
        ("1 3\n1 2 10", "line 4, column 5: '10' is not 0, 1 or 2"),
        ("1 3\n1 2 1", "line 4, column 5: a second start"),
        ("1 3\n0 2 0\n1 2\n1 2", "line 3: the grid that begins here has no start"),
    ] {
        let [Ok(1), Err(error)] = &judge(&format!("1 2\n1 2\n{case}"))[..] else {
            panic!("{case}")
        };
        assert!(
            error.starts_with(&format!("in, {expected}")) && error.ends_with("in case 2"),
            "{error}"
        );
    }
}

#[test]
fn a_fault_far_into_the_input_has_its_exact_place() {
    for end in ["\n", "\r\n", "\r"] {
        let row = "0 ".repeat(1000);
        let text = format!("200 1000{end}{}{}7", (row.clone() + end).repeat(150), &row[..1800]);
        let error = analogimon(Pieces(text.as_bytes(), Rng::with_seed(5)), "in")
            .next()
            .unwrap()
            .unwrap_err();
        assert_eq!(error.location().to_string(), "in, line 152, column 1801");
    }
}

#[test]
fn damaged_input_gets_answers_or_a_line() {
    let text = format!("2 40\n1 {}2\n1 2\n2 1\n", "0 ".repeat(78));
    for bytes in damaged(&text) {
        for answer in analogimon(&bytes[..], "in") {
            match answer {
                Ok(steps) => assert!((1..=40).contains(&steps)),
                Err(error) => assert!(error.location().line().is_some(), "{error}"),
            }
        }
    }
}
