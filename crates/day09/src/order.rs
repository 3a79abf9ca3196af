//! Two bare numbers are the players and then the last marble. This finds the one kind of file that
//! says otherwise, so that it is refused instead of misread.

/// Whether the word `players` labels the second number. `first` and `second` are where the two start.
pub(crate) fn has_players_second(text: &str, first: usize, second: usize) -> bool {
    let above = text[..first].lines().rfind(|line| line.contains(char::is_alphanumeric));
    let beside = text[second..].lines().next().and_then(|line| line.split_once(['#', '/']));
    let beside = beside.map(|(_, comment)| comment);
    let is_heading = |line: &str| match columns(line)[..] {
        [left, right] => !says_players(left) && says_players(right),
        _ => false,
    };
    let is_label = |line: &str| says_players(line) && !line.contains(SEPARATORS);
    let between = text[first..second].split_once('\n').map(|(_, lines)| lines);
    // A line with a number of its own, such as `443 players`, is a remark and labels nothing.
    let has_no_number = |line: &&str| !line.contains(char::is_numeric);
    above.into_iter().chain(beside).filter(has_no_number).any(is_heading)
        || between.is_some_and(|it| it.lines().chain(beside).filter(has_no_number).any(is_label))
}

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

fn columns(line: &str) -> Vec<&str> {
    let separators: &[char] = if line.contains(SEPARATORS) { &SEPARATORS } else { &[' '] };
    line.split(separators).filter(|column| column.contains(char::is_alphanumeric)).collect()
}

fn says_players(text: &str) -> bool {
    text.to_lowercase().contains("players")
}
