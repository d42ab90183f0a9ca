//! The answer within a whole reply, as a language model gives one.

use std::borrow::Cow;

use super::move_reader::{MoveText, is_directions};
use super::move_tokens::{Token, tokens};
use super::reader::{Fields, is_like_cells};
use crate::board::Error;

const FENCE: &str = "```";
/// The start of the tags `<think>` and `<thinking>`.
const REASONING: &str = "<think";
/// Ways to say that a board has no solution.
const CLAIMS: [&str; 8] = [
    "unsolvable",
    "not solvable",
    "isn t solvable",
    "no solution",
    "no solutions",
    "cannot be solved",
    "can t be solved",
    "impossible",
];
/// The words that may stand around a claim. Any other may turn it round, as `not` or `if` does.
const BESIDE_CLAIM: &str = "a board configuration exist exists given goal has hence is it possible puzzle \
    reach s so solve sorry state the there therefore this thus to";
/// Words with which a sentence goes on with an answer, or takes it back.
const TURNS: &str = "actually after but correction final however instead no now oops or wait";
/// The keys of a reply in JSON that may hold its answer, the likeliest first.
const ANSWER_KEYS: [&str; 5] = ["final_answer", "answer", "moves", "solution", "path"];
/// What the LaTeX in a box stands for.
const LATEX: [(&str, &str); 14] = [
    ("\\text", ""),
    ("\\mathrm", ""),
    ("\\mathbf", ""),
    ("\\uparrow", "↑"),
    ("\\downarrow", "↓"),
    ("\\leftarrow", "←"),
    ("\\rightarrow", "→"),
    ("\\to", "->"),
    ("\\times ", " x"),
    ("\\quad", " "),
    ("\\,", " "),
    ("\\;", " "),
    ("\\ ", " "),
    ("$", ""),
];

impl MoveText<'_> {
    /// The last answer that is marked, or else all of the text.
    pub fn answer(&self) -> MoveText<'_> {
        // Most attempts are bare moves.
        let may_be_marked = self.text.bytes().any(|byte| matches!(byte, b'a' | b'`' | b'{' | b'<'));
        MoveText::of_plain(if may_be_marked {
            answer_in(&self.text)
        } else {
            Cow::Borrowed(&self.text)
        })
    }

    /// Refuses reasoning that never ends, as when a model runs out of tokens.
    pub fn check_finished(&self) -> Result<(), Error> {
        match self.text.contains(REASONING) {
            true => Err(Error::input("the reply ends within its reasoning, before any answer")),
            false => Ok(()),
        }
    }

    /// Whether it has the three tiles of the smallest board.
    pub fn may_be_boards(&self) -> bool {
        self.text.bytes().filter(u8::is_ascii_digit).nth(2).is_some()
    }

    /// Whether it says that the board has no solution, and gives no moves.
    pub fn claims_unsolvable(&self) -> bool {
        if !self.text.contains("sol") && !self.text.contains("impossible") {
            return false;
        }
        let said = || sentences(&self.text).filter(|it| it.contains(char::is_alphanumeric));
        let is_moves = |sentence: &str| {
            let is_word = |token| matches!(token, Token::Word(_));
            let is_move = |token| match token {
                Token::Word(word) => is_directions(word),
                token => matches!(token, Token::Arrow(..)),
            };
            let tokens = || tokens(sentence).map(|placed| placed.token);
            tokens().any(is_move) || tokens().next().is_some() && !tokens().any(is_word)
        };
        let stands = said().take(1).any(is_claim) && !said().skip(1).any(is_turn)
            || said().fold(false, |_, sentence| is_claim(sentence));
        stands && !said().any(is_moves)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '?').filter(|word| !word.is_empty())
}

fn is_turn(sentence: &str) -> bool {
    words(sentence).next().is_some_and(|first| TURNS.split(' ').any(|turn| turn == first))
}

/// Whether some clause of it is a claim and nothing else, on no condition.
fn is_claim(sentence: &str) -> bool {
    let is_harmless = |word: &str| BESIDE_CLAIM.split(' ').any(|other| other == word);
    let says_it = |clause: &str| {
        let said =
            words(clause).take_while(|word| !["because", "since", "as", "due"].contains(word));
        let said = format!(" {} ", Vec::from_iter(said).join(" "));
        let mut rests = CLAIMS.iter().filter_map(|claim| said.split_once(&format!(" {claim} ")));
        rests.any(|(before, after)| words(before).chain(words(after)).all(is_harmless))
    };
    !words(sentence)
        .any(|word| ["if", "unless", "or", "maybe"].contains(&word) || word.contains('?'))
        && sentence.split([',', '(', ';', '—']).any(says_it)
}

fn answer_in(reply: &str) -> Cow<'_, str> {
    // Reasoning holds guesses. If it never ends, there is no answer.
    let after_reasoning = ["</think>", "</thinking>"].iter().find_map(|tag| reply.rsplit_once(tag));
    let mut text = after_reasoning.map_or(reply, |(_, rest)| rest);
    if text.contains(REASONING) {
        return text.into();
    }
    // Tags may hold a fence, and that a box.
    for depth in 0..4 {
        if let Some(answer) = in_json(text) {
            return answer.into();
        }
        match last_marked(text) {
            Some(marked) => text = marked,
            None if text.contains(FENCE) => return with_drawings(text).into(),
            None if depth > 0 && text.contains(['\\', '$']) => return without_latex(text).into(),
            None => break,
        }
    }
    text.into()
}

fn in_json(text: &str) -> Option<String> {
    let fields = text.trim_start().starts_with('{').then(|| Fields::from_json(text).ok())??;
    let answer = ANSWER_KEYS.iter().find_map(|key| fields.text(key));
    let has_no_moves = answer.as_ref().is_none_or(|it| !it.contains(char::is_alphanumeric));
    let is_claim = has_no_moves && fields.text("solvable").is_some_and(|it| it == "false");
    if is_claim { Some(CLAIMS[0].to_owned()) } else { answer.map(Cow::into_owned) }
}

/// For a text whose fences each hold a board. Several are a path, and one only shows what the rest is about.
fn with_drawings(text: &str) -> String {
    let rest = Vec::from_iter(text.split(FENCE).step_by(2)).join("\n");
    let boards = Vec::from_iter(fences(text));
    if boards.len() > 1 || !rest.contains(char::is_alphanumeric) {
        boards.join("\n\n")
    } else {
        rest
    }
}

fn without_latex(text: &str) -> String {
    let text = text.replace("\\texttt", "").replace("\\textbf", "");
    LATEX.iter().fold(text, |text, (command, meaning)| text.replace(command, meaning))
}

/// The text of the mark that starts last. It ends with any other mark that it is in.
fn last_marked(text: &str) -> Option<&str> {
    let start = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let fenced = fences(text).filter(|block| !is_drawing(block)).fold(None, |_, block| Some(block));
    let enclosed = [tagged(text), boxed(text), fenced].into_iter().flatten();
    let enclosed = enclosed.max_by_key(|part| start(part));
    match (enclosed, announced(text, enclosed.is_some())) {
        (Some(part), Some(words)) if start(words) > start(part) + part.len() => Some(words),
        (enclosed, announced) => enclosed.or(announced),
    }
}

/// Whether a block is one board, with its blank.
fn is_drawing(block: &str) -> bool {
    let has_blank =
        words(block).any(|word| word.starts_with('0') || word == "x") || block.contains('_');
    has_blank
        && is_like_cells(block)
        && words(block).all(|word| word == "x" || word.parse::<u64>().is_ok())
}

fn tagged(text: &str) -> Option<&str> {
    let (_, rest) = text.rsplit_once("<answer>")?;
    rest.split("</answer>").next()
}

fn boxed(text: &str) -> Option<&str> {
    let ((_, rest), mut depth) = (text.rsplit_once("\\boxed{")?, 1);
    let closes = |sign: char| {
        depth += i32::from(sign == '{') - i32::from(sign == '}');
        depth == 0
    };
    rest.split(closes).next()
}

/// The blocks of code, without the name of a language such as `json`.
fn fences(text: &str) -> impl Iterator<Item = &str> {
    let is_language = |line: &str| line.chars().all(char::is_alphabetic) && !is_directions(line);
    let blocks = text.split(FENCE).skip(1).step_by(2).map(|block| block.trim_start_matches('`'));
    blocks.map(move |block| match block.split_once('\n') {
        Some((first, rest)) if is_language(first.trim()) && !rest.trim().is_empty() => rest,
        _ => block,
    })
}

/// What follows `answer:`, `answer is` or the heading `answer`, up to where prose goes on. If an answer
/// `is_enclosed` in some mark, "the answer is verified" only speaks of that.
fn announced(text: &str, is_enclosed: bool) -> Option<&str> {
    text.rmatch_indices("answer").find_map(|(at, word)| {
        let before = text[..at].trim_end_matches([' ', '#', '*']);
        let after = text[at + word.len()..].trim_start_matches(['*', '_', '"', '\'', ' ']);
        let starts_line = |text: &str| text.is_empty() || text.ends_with('\n');
        let is_heading = after.starts_with(['\n', '\r'])
            && starts_line(before.trim_end_matches("final").trim_end_matches([' ', '#', '*']));
        let is_statement = |rest: &&str| {
            let has_prose =
                || sentences(rest).take(1).any(|it| others(it).any(|is_other| is_other));
            let is_remark = before.ends_with("this")
                || before.ends_with("that")
                || is_enclosed && has_prose() && !sentences(rest).take(1).any(is_claim);
            !rest.starts_with(char::is_alphanumeric) && !is_remark
        };
        let stated = || after.strip_prefix("is").filter(is_statement);
        after.strip_prefix(':').or(is_heading.then_some(after)).or_else(stated).map(before_prose)
    })
}

/// For each token, whether it is a word that is no move.
fn others(sentence: &str) -> impl Iterator<Item = bool> {
    tokens(sentence)
        .map(|it| matches!(it.token, Token::Word(word) if word.len() > 1 && !is_directions(word)))
}

/// The first sentence, and the next for as long as they may be moves or boards. Prose starts with a
/// word that is no move, and has a second such word or an empty line before it. An item of
/// a list is never prose, nor is what may change the answer.
fn before_prose(text: &str) -> &str {
    let (mut end, mut has_begun) = (0, false);
    for sentence in sentences(text) {
        let mut others = others(sentence);
        let first = others.next();
        if has_begun && sentence.starts_with(FENCE) {
            break;
        } else if has_begun && first == Some(true) && !is_turn(sentence) {
            let has_gap = text[text[..end].trim_end().len()..end].matches('\n').count() > 1;
            let is_item = ["- ", "* ", "• "].iter().any(|it| sentence.trim_start().starts_with(it));
            let is_label = sentence.starts_with("length:");
            if has_gap || !is_item && (is_label || others.any(|is_other| is_other)) {
                break;
            }
        }
        (end, has_begun) = (end + sentence.len(), has_begun || first.is_some());
    }
    &text[..end]
}

/// Each with the line end or the full stop and space that end it.
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut last = ' ';
    text.split_inclusive(move |sign: char| {
        let follows_stop = ".!".contains(std::mem::replace(&mut last, sign));
        sign == '\n' || sign == ' ' && follows_stop
    })
}
