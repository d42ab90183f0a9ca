//! A line's text into words, empty fields and row ends.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Word(&'a str),
    /// Nothing between two commas, semicolons or tabs, or between one and the row's edge.
    Hole,
    RowEnd,
}

/// What a character stands for as a cell by itself.
pub const fn cell_of(byte: u8) -> Option<u32> {
    match byte {
        b'0'..=b'9' => Some((byte - b'0') as u32),
        b'x' | b'X' | b'_' | b'.' | b'*' | b'-' => Some(0),
        _ => None,
    }
}

/// The plain form of punctuation that Unicode folding leaves as it is.
pub fn plain_punctuation(c: char) -> char {
    match c {
        '、' => ',',
        '×' => 'x',
        '‐'..='―' | '−' => '-',
        '‘'..='‟' | '«' | '»' => '"',
        '【' => '[',
        '】' => ']',
        '─'..='╿' => '|',
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ' ',
        _ if c.is_whitespace() && !c.is_ascii() => ' ',
        _ => c,
    }
}

/// Whether the line is a table's border, such as `+---+---+`.
pub fn is_border(text: &str) -> bool {
    text.bytes().all(|byte| b"-=+|: \t".contains(&byte))
        && (text.contains("--") || text.contains("=="))
}

fn ends_word(byte: u8) -> bool {
    matches!(
        byte,
        b' ' | b'\t' | b',' | b';' | b'|' | b':' | b'/' | b'"' | b'\'' | b'`'
            | b'[' | b']' | b'(' | b')' | b'{' | b'}'
            // Vertical tab, form feed, and the end-of-file mark of DOS.
            | 0x0b | 0x0c | 0x1a
    )
}

/// Where the scan stands within a comma-separated field.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    RowStart,
    Empty,
    Filled,
    /// After a closing bracket, where a comma divides rows and not cells.
    Closed,
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let bytes = text.as_bytes();
    let slashes = bytes.contains(&b'/');
    let tabs_divide = memchr::memchr2(b',', b';', bytes).is_none();
    let mut tokens = Vec::with_capacity(bytes.len().min(64));
    let (mut at, mut field, mut open_brackets) = (0, Field::RowStart, 0);
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        match byte {
            b' ' => {}
            b'\t' if !tabs_divide => {}
            b',' | b';' | b'\t' if field == Field::Closed => field = Field::RowStart,
            b',' | b';' | b'\t' => {
                tokens.extend((field != Field::Filled).then_some(Token::Hole));
                field = Field::Empty;
            }
            b'[' | b'(' | b'{' => (field, open_brackets) = (Field::RowStart, open_brackets + 1),
            b']' | b')' | b'}' => {
                tokens.extend((field == Field::Empty).then_some(Token::Hole));
                if open_brackets > 0 && !slashes {
                    tokens.push(Token::RowEnd);
                    open_brackets -= 1;
                }
                field = Field::Closed;
            }
            b'/' => {
                tokens.extend((field == Field::Empty).then_some(Token::Hole));
                tokens.push(Token::RowEnd);
                field = Field::RowStart;
            }
            _ if ends_word(byte) => {}
            _ => {
                at += bytes[at..].iter().take_while(|&&byte| !ends_word(byte)).count();
                // The `array` of a printed `array([[1, 2], [3, 0]])` is no cell.
                let call = bytes[at..].starts_with(b"([") && tokens.is_empty() && at - start > 1;
                if !(call && byte.is_ascii_alphabetic()) {
                    tokens.push(Token::Word(&text[start..at]));
                    field = Field::Filled;
                }
            }
        }
    }
    tokens.extend((field == Field::Empty).then_some(Token::Hole));
    tokens
}
