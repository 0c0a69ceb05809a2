//! A saved page. Of a tracker's page only the issue is taken, and of any other the text without its menus.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::Issue;

/// Attributes with a word of their value, as GitHub and then Jira mark the parts of an issue.
const TITLES: &[(&str, &str)] = &[
    ("data-testid", "issue-title"),
    ("class", "js-issue-title"),
    ("data-testid", "issue.views.issue-base.foundation.summary.heading"),
    ("id", "summary-val"),
    ("class", "formtitle"),
];
const DESCRIPTIONS: &[(&str, &str)] = &[
    ("class", "markdown-body"),
    ("class", "js-comment-body"),
    ("data-testid", "issue.views.field.rich-text.description"),
    ("id", "description-val"),
    ("id", "descriptionArea"),
];
const UNSEEN: &str = "aside button footer iframe nav noscript script select style svg template textarea title";
const BLOCKS: &str = "blockquote br dd details div dt h1 h2 h3 h4 h5 h6 hr li p pre section summary table tr";

fn is_among(list: &str, name: &[u8]) -> bool {
    list.split(' ').any(|listed| listed.as_bytes() == name)
}

/// A report about a parser of HTML may open with some, but then goes on.
pub(super) fn is_page(text: &str) -> bool {
    let head = text[..text.floor_char_boundary(1000)].to_lowercase();
    let tail = text[text.ceil_char_boundary(text.len().saturating_sub(1000))..].trim_end().to_lowercase();
    let opens = head.starts_with("<!doctype html") || (head.starts_with('<') && head.contains("<html"));
    opens && (tail.ends_with("</html>") || (tail.contains("</html>") && tail.ends_with("-->")))
}

fn tokens(html: &str) -> Vec<Token> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten().collect()
}

/// The tokens inside the element that `tokens` starts with.
fn content(tokens: &[Token]) -> &[Token] {
    let [Token::StartTag(element @ StartTag { self_closing: false, .. }), rest @ ..] = tokens else { return &[] };
    let mut depth = 1;
    let end = rest.iter().position(|token| {
        match token {
            Token::StartTag(tag) if tag.name == element.name && !tag.self_closing => depth += 1,
            Token::EndTag(tag) if tag.name == element.name => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    &rest[..end.unwrap_or(rest.len())]
}

fn first(tokens: &[Token], fits: impl Fn(&StartTag<()>) -> bool) -> Option<&[Token]> {
    let at = tokens.iter().position(|token| matches!(token, Token::StartTag(tag) if fits(tag)))?;
    Some(content(&tokens[at..]))
}

fn marked<'a>(tokens: &'a [Token], marks: &[(&str, &str)]) -> Option<&'a [Token]> {
    first(tokens, |tag| {
        let value = |name: &str| tag.attributes.get(name.as_bytes()).map_or(&[][..], |value| &value[..]);
        marks.iter().any(|(name, word)| value(name).split(u8::is_ascii_whitespace).any(|it| it == word.as_bytes()))
    })
}

/// Whether the page has the marks of GitHub or Jira.
pub fn is_of_tracker(page: &str) -> bool {
    marked(&tokens(page), &[TITLES, DESCRIPTIONS].concat()).is_some()
}

fn named<'a>(tokens: &'a [Token], name: &str) -> Option<&'a [Token]> {
    first(tokens, |tag| tag.name[..] == *name.as_bytes())
}

/// The text as a browser lays it out: a line a block, and white space kept only in `pre`, where stack traces are.
fn lay_out(mut tokens: &[Token]) -> String {
    let (mut text, mut is_preformatted) = (String::new(), false);
    while let [token, rest @ ..] = tokens {
        let mut n_unseen = 0;
        let name = match token {
            Token::StartTag(tag) if is_among(UNSEEN, &tag.name) => {
                n_unseen = content(tokens).len();
                &[][..]
            }
            Token::StartTag(tag) => &tag.name[..],
            Token::EndTag(tag) => &tag.name[..],
            Token::String(piece) => {
                push(&mut text, &String::from_utf8_lossy(piece), is_preformatted);
                &[]
            }
            _ => &[],
        };
        if name == b"pre" {
            is_preformatted = matches!(token, Token::StartTag(_));
        }
        if is_among(BLOCKS, name) && !text.ends_with('\n') {
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        } else if is_among("td th", name) {
            push(&mut text, " ", false);
        }
        tokens = &rest[n_unseen..];
    }
    text
}

fn push(text: &mut String, piece: &str, is_preformatted: bool) {
    for c in piece.chars() {
        match c {
            '\u{a0}' => text.push(' '),
            _ if is_preformatted || !c.is_whitespace() => text.push(c),
            _ if text.ends_with([' ', '\n']) => {}
            _ => text.push(' '),
        }
    }
}

/// The text of a piece of HTML.
pub(super) fn text_of(html: &str) -> String {
    lay_out(&tokens(html))
}

pub(super) fn read(page: &str) -> Issue {
    let tokens = tokens(page);
    let title = marked(&tokens, TITLES).or_else(|| named(&tokens, "title"));
    let description = marked(&tokens, DESCRIPTIONS).or_else(|| named(&tokens, "main")).unwrap_or(&tokens);
    Issue { title: lay_out(title.unwrap_or_default()), description: lay_out(description) }
}
