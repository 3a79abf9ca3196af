//! Program text.

use intcode::Program;
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

#[test]
fn a_hand_edited_program_is_accepted() {
    for text in [
        "104 -7 99",
        "104\r\n-7\r\n99\r\n",
        "104;-7; 99;",
        "[104 -7 99]",
        "# out, halt\n104 -7 // 1,2\n99",
        "104,-7, ; show it, then\n99 ; halt",
        "104,-7 ; show it\n99",
        "104,-7 ; show it\n\n; and then\n99",
        "104,-7,\n# the end\n99",
        "104,-7\n# the end\n,99",
        "104 ; output\n-7,99;",
        "104,-7# 1,2\n,99",
        "; 3 words\n[104,-7, ; 3 - 10\n99] ;; [2] = 99",
        "[ // the program\n  104, -7, 99,\n] # 3 words",
        "# Day 9\n```\n104,-7,99 # 1\n```\n// 2",
    ] {
        assert_eq!(text.parse(), Ok(Program::from(vec![104, -7, 99])), "{text:?}");
    }
}

#[test]
fn a_comment_stands_in_for_a_comma_after_at_most_100_words() {
    let row = |words| vec!["7"; words].join(",");
    let length = |text: String| text.parse().map(|it: Program| it.words().len());
    for mark in ["#", "//", ";"] {
        assert_eq!(length(format!("{0} {mark} a\n{0} {mark} b\n99", row(100))), Ok(201));
        assert_eq!(length(format!("{0}, {mark} a\n1 {mark} b\n99", row(500))), Ok(502));
        assert_eq!(length(format!("{0},\n{mark} a\n1 {mark} b\n99", row(500))), Ok(502));
        assert_eq!(length(format!("{} {mark} mine", row(500))), Ok(500));
        for first in [row(101), format!("{},\n{}", row(50), row(51))] {
            let error = length(format!("{first} {mark} old\n1,2 {mark} mine")).unwrap_err();
            let place = format!("line {}, column 1: expected a comma", first.lines().count() + 1);
            let error = error.to_string();
            assert!(error.starts_with(&place) && error.contains("second program"), "{error}");
        }
    }
}

#[test]
fn only_three_counted_rows_of_two_are_a_listing() {
    for text in [
        "1 5\n2 6",
        "1 5 2 6 3 7",
        "1 5\n2 6\n4 7",
        "2 5\n3 6\n4 7",
        "1 5\n2 6\n3",
        "1,5,\n2,6,\n3,7",
    ] {
        assert!(text.parse::<Program>().is_ok(), "{text:?}");
    }
}

#[test]
fn a_bad_word_is_refused_with_its_place() {
    for (text, message) in [
        ("1,2,\n3,x4,5", "line 2, column 3: expected an integer, found `x4`"),
        ("1,,2", "line 1, column 3: expected an integer, found nothing"),
        ("1,2,,", "line 1, column 5: expected an integer, found nothing"),
        ("[]", "line 1, column 2: expected an integer, found nothing"),
        ("1,2.5", "line 1, column 3: expected an integer, found `2.5`"),
        ("1,-\n5", "line 1, column 3: expected an integer, found `-`"),
        ("1,9223372036854775808,2", "line 1, column 3: `9223372036854775808` does not fit"),
        ("1,10\n02,3", "line 2, column 1: expected a comma before `02`"),
        ("1,10\u{200b}02", "line 1, column 6: expected a comma"),
        ("1,99\n1,99", "line 2, column 1: expected a comma"),
        ("# old\n1,99\n# mine\n2,99", "line 4, column 1: expected a comma before `2`"),
        ("1,99 \n\n; mine\n// too\n2,99", "line 5, column 1: expected a comma before `2`"),
        ("1,99\nwant 7", "line 2, column 1: expected a comma before `want`; if this is a comment"),
        ("[1,2", "line 1, column 1: this `[` is never closed; the copy may be incomplete"),
        ("\"1,2", "line 1, column 1: expected an integer, found `\"1`; the copy may be incomplete"),
        ("1,2]", "line 1, column 4: expected the end, found `]`"),
        ("[1,2]\n[3,4]", "line 2, column 1: expected the end"),
        ("1,2 3,4", "line 1, column 5: expected a comma before `3`"),
        ("1 2\n3,4", "line 1, column 3: expected a comma before `2`"),
        ("1,2;3,4", "line 1, column 4: only numbers follow this `;`"),
        ("[1,2;-3,4]", "line 1, column 5: only numbers follow"),
        ("1,2;;3 # note\n4", "line 1, column 4: only numbers follow"),
        ("1,2;3,4 ; note", "line 1, column 4: only numbers follow"),
        ("1;2,3", "line 1, column 4: expected a space or a semicolon before `,3`"),
        ("1;;2", "line 1, column 3: expected an integer, found nothing"),
        (
            "1 2 ; x",
            "line 1, column 7: expected an integer, found `x`; in a program with no commas",
        ),
        ("1 2\u{202f}000", "line 1, column 5: expected a space or a semicolon"),
        ("1 2\u{200b}3", "line 1, column 5: expected a space or a semicolon"),
        ("1, # é\n, 2", "line 2, column 1: expected an integer, found nothing"),
        ("# é\n1, ; é\n2,3/4", "line 3, column 3: expected an integer, found `3/4`"),
        ("     1\t104\n     2\t7\n     3\t99\n", "line 1, column 6: this is a numbered listing"),
        ("addr;value\n0;104\n# 5\n1;-7\n2;99", "line 2, column 1: this is a numbered listing"),
        ("# 1,2", "line 1, column 1: there is nothing but comments"),
    ] {
        let error = text.parse::<Program>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
}

const NOT_COMMAS: &[&str] = &[" ", "\t\u{a0}", "\n", "\r\n\n", ";", " ;\n", "#1,2\n", "; // 3;4\n"];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(13), ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn every_spelling_gives_the_same_words(
        words in prop::collection::vec(prop_oneof![-2..40_i64, any::<i64>(), Just(i64::MIN)], 1..60),
        comma in "[ \u{a0}\u{200b}]?,[ \t\n]{0,2}|,? ?(#|//|; ?[a-z])[ -~]{0,9}\n",
        minus in "[-−]",
        has_trailing_comma: bool,
        (open, close) in select(&[("", "\n"), ("[ ", "] // 1"), ("Day 13\n```\n", "\n```"), ("'[", "]'")][..]),
    ) {
        let list = words.iter().map(|word| word.to_string().replace('-', &minus)).join(&comma);
        // A `;` starts a comment only in a program that has a comma.
        let last = if has_trailing_comma || comma.contains(';') { "," } else { "" };
        prop_assert_eq!(format!("{open}{list}{last}{close}").parse(), Ok(Program::from(words)));
    }

    #[test]
    fn words_need_no_commas(
        words in prop::collection::vec((any::<i64>(), select(NOT_COMMAS)), 1..20),
    ) {
        let text = words.iter().map(|(word, separator)| format!("{word}{separator}")).join("");
        let words = words.into_iter().map(|(word, _)| word).collect_vec();
        prop_assert_eq!(text.parse(), Ok(Program::from(words)));
    }

    #[test]
    fn without_a_comment_no_number_is_joined_or_dropped(text in "([1-9][0-9]?[,; \n]{1,2}){1,6}") {
        if let Ok(program) = text.parse::<Program>() {
            let numbers = text.split([',', ';', ' ', '\n']).filter(|it| !it.is_empty()).join(",");
            prop_assert_eq!(program.to_string(), numbers);
        }
    }

    #[test]
    fn any_text_gives_a_result_or_a_printable_error(
        text in r#"(add|out|data|const|rb|a|é|[0-9]{1,20}|[-+,:;#/=\[\]"`\\ \n\r]|.){0,30}"#,
    ) {
        if let Err(error) = text.parse::<Program>() {
            prop_assert!(!error.to_string().contains(|it: char| it.is_control() && it != '\n'));
        }
    }
}
