//! The assembler and the disassembler.

use intcode::{Assembly, Program, assemble, disassemble};
use itertools::Itertools;
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

#[test]
fn source_assembles() {
    for (source, words) in [
        ("add 1, [2], [rb+3]\nMUL [rb], [RB - 1], [0]", "20101,1,2,3,2202,0,-1,0"),
        ("in [1]\nout 2\njnz 3, 4\njz 5, 6\narb 7\nhlt", "3,1,104,2,1105,3,4,1106,5,6,109,7,99"),
        ("lt 1, 2, [b+1] ; note\na: b:\n eq a, b-a, [end]\nend:", "1107,1,2,5,1108,4,0,8"),
        ("const A = end + 1\nconst B = -A\ndata A, B\nend:", "3,-3"),
        (r#"data "a;\n\"", -9223372036854775808"#, "97,59,10,34,-9223372036854775808"),
    ] {
        assert_eq!(assemble(source).unwrap().to_string(), words);
    }
}

#[test]
fn errors_come_together_with_carets() {
    let errors = assemble("jz 0, nowhere\n\tadd 1, 2, 3\nhlt").unwrap_err();
    let expected = "\
line 1, column 7: `nowhere` is not a label or a constant
  | jz 0, nowhere
  |       ^
line 2, column 12: a destination can't be immediate; put it in [ ]
  |  add 1, 2, 3
  |            ^";
    assert_eq!(errors.to_string(), expected);
    assert!(assemble(&"?\n".repeat(25)).unwrap_err().to_string().ends_with("and 15 more"));
    for endless in ["?\n", "a: ", "out b\n"] {
        let errors = assemble(&endless.repeat(5000)).unwrap_err();
        assert!(errors.iter().count() == 10 && errors.to_string().ends_with("assembly stopped"));
    }
}

#[test]
fn a_listing_whose_words_have_moved_has_a_warning() {
    let warning = |source: &str| Assembly::new(source).unwrap().warning();
    let listing = disassemble(&"4,5,1105,1,0,7".parse().unwrap());
    assert!(
        warning(&listing.replace("out", "out 1\n out"))
            .unwrap()
            .starts_with("`D5` is now at address 7")
    );
    assert!(warning(&format!("hlt\n{listing}")).unwrap().starts_with("`L0` is now at address 1"));
    for harmless in
        [&listing.replace("out", "in"), &format!("{listing} mine: hlt"), "L1: out 1\n L2: hlt"]
    {
        assert_eq!(warning(harmless), None);
    }
}

#[test]
fn each_mistake_is_named() {
    for (source, column, cause) in [
        ("frob 1", 1, "unknown mnemonic"),
        ("out", 1, "takes 1 operand, not 0"),
        ("add 1 2", 7, "expected a comma"),
        ("out [1", 7, "expected `]`"),
        ("out 0x10", 5, "decimal"),
        ("out rb", 5, "[rb+1]"),
        ("rb: hlt", 1, "another name"),
        ("a: a: hlt", 4, "defined twice"),
        ("const A = A", 11, "constant above"),
        ("data 9223372036854775807+1", 6, "does not fit"),
        ("data \"open", 6, "never closed"),
        ("data \"\\q\"", 7, "unknown escape"),
        ("1,0,0,3,99", 1, "expected a mnemonic"),
        (&format!("data {}1", "1,".repeat(1_000_000)), 2_000_006, "split it"),
    ] {
        let errors = assemble(source).unwrap_err();
        let error = errors.iter().exactly_one().unwrap_or_else(|_| panic!("{errors}"));
        assert!(error.column() == column && error.message().contains(cause), "{errors}");
    }
}

#[test]
fn the_disassembler_follows_calls_and_names_patched_operands() {
    let source = "        add L7, 0, [rb+0]
        jz 0, L10
L7:     data 199 ; hlt
D8:     data 104, 5
L10:    add [D8], 0, [L14+1]
L14:    jnz 1, [rb+0]
L17:    out [rb-2]
";
    assert_eq!(disassemble(&assemble(source).unwrap()), source);
}

#[test]
fn text_is_shown_as_strings_and_every_line_of_data_has_its_address() {
    let source = r#"        out [D8]
        hlt
D3:     data "\nIt's"
D8:     data " a \"te\\st\".\n\n"
D21:    data "\tover"
D26:    data 0, 61, 40, 77, 53, 90, 3, 72
D34:    data 105, -1
"#;
    assert_eq!(disassemble(&assemble(source).unwrap()), source);
}

fn words() -> impl Strategy<Value = Vec<i64>> {
    let instructions =
        &[1, 2, 3, 4, 5, 6, 9, 99, 199, 1101, 21101, 1105, 1106, 1005, 11101, 100_001][..];
    let word = prop_oneof![4 => select(instructions), 4 => -2..40_i64, 1 => 32..127_i64, 1 => any::<i64>(), 1 => Just(i64::MIN)];
    prop::collection::vec(word, 1..60)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(13), ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn any_program_survives_the_round_trip(words in words()) {
        let program = Program::from(words);
        prop_assert_eq!(assemble(&disassemble(&program)), Ok(program));
    }

    #[test]
    fn any_string_survives_the_round_trip(text in "[ -~\n\t\r]{1,300}") {
        let program = Program::from(text.bytes().map(i64::from).collect_vec());
        prop_assert_eq!(assemble(&disassemble(&program)), Ok(program));
    }

    #[test]
    fn any_text_gives_a_result_or_a_printable_error(
        text in r#"(add|out|data|const|rb|a|é|[0-9]{1,20}|[-+,:;=\[\]"`\\ \n\r]|.){0,30}"#,
    ) {
        if let Err(error) = assemble(&text) {
            prop_assert!(!error.to_string().contains(|it: char| it.is_control() && it != '\n'));
        }
    }
}
