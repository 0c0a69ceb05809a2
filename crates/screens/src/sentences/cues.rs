//! The English by which a report's parts, and its symptoms, give themselves away.
//!
//! A cue is one or more whole words. One that ends in `*` is the start of a word.

/// A part of a report, as its heading names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Description,
    Steps,
    Expected,
    Observed,
    /// The device, logs, checklists and the like.
    Other,
}

/// The first that fits a heading counts.
const HEADINGS: [(Section, &str); 6] = [
    (Section::Observed, "actual*|observed|instead|current behav*|current result*"),
    (Section::Expected, "expect*|should happen|desired"),
    (Section::Steps, "repro*|step*|str|replicate"),
    (Section::Observed, "result*|what happen*|outcome"),
    (Section::Other, OTHER),
    (Section::Description, "describe|description|summary|problem|issue|bug|behav*"),
];
const OTHER: &str = "environment|device*|smartphone|version*|log|logs|logcat|stack*|trace|exception|screenshot*|\
    info|information|context|specifications|research|checklist|system|workaround|solution";

/// The other words that a heading may have. With any more it is a sentence.
const IN_HEADINGS: &str = "a|additional|an|and|android|any|app|are|complete|crash|debug|details|did|do|does|error|\
    following|general|happen*|how|if|is|it|of|or|os|other|please|relevant|see|short|software|the|this|to|video*|was|\
    what|you|your|s";

const SYMPTOMS: &str = "not|no|never|nothing|cannot|unable|impossible|crash*|fail*|error*|exception|npe|anr|broke*|\
    break*|wrong*|incorrect*|invalid|missing|empty|blank|freez*|froze*|hang*|stuck|endless*|infinite*|disappear*|\
    vanish*|lost|loses|overlap*|cut off|off screen|truncat*|duplicat*|twice|invisible|unreadable|ignor*|stops|stopped|\
    closes|force clos*|still|remains|stays|keeps|instead|even though|even when|even after|even if|despite|however|but|\
    unexpected*|currently|always|is displayed|are displayed|is shown|are shown|there is|flicker*|resets|too";

const CRASHES: &str = "crash*|exception|npe|anr|force clos*|has stopped|keeps stopping";

const CONTRASTS: &str = "instead|however|but|currently|actually|now";

/// What the reporter wants, as against what they saw.
const WISHES: &str = "should|would|expect*|please|want to|suggest*|it d be|could you|feature request";

/// Remarks on the report itself, on causes, and on what works.
const ASIDES: &str = "thank*|sorry|i think|i guess|i believe|i suspect|not sure|not know|maybe|probably|possibly|\
    perhaps|cause seems|not happen|not occur|not affected|works fine|works as|no problem*|workaround|reproduc*|\
    reinstall*|i have read|i have searched|i have checked|see screenshot*|no response|pull request|\
    i wanted|i have not|i did not";

/// A text's words in lower case, each between spaces, with "n't" as a word "not".
pub(super) struct Words(String);

impl Words {
    pub fn new(text: &str) -> Self {
        let text = text.to_lowercase().replace('’', "'").replace("n't", " not");
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(|word| match word {
            "cant" | "doesnt" | "dont" | "isnt" | "wont" | "didnt" => "not",
            _ => word,
        });
        Self(words.fold(" ".to_owned(), |all, word| all + word + " "))
    }

    fn has(&self, cues: &str) -> bool {
        cues.split('|').any(|cue| {
            let (start, is_whole) = cue.strip_suffix('*').map_or((cue, true), |start| (start, false));
            self.0.match_indices(start).any(|(at, _)| {
                self.0[..at].ends_with(' ') && (!is_whole || self.0[at + start.len()..].starts_with(' '))
            })
        })
    }

    pub fn has_symptom(&self) -> bool {
        self.has(SYMPTOMS)
    }

    /// As in "When I tap it, the list turns red", which needs no word for a fault.
    pub fn tells_a_consequence(&self) -> bool {
        [" when ", " whenever ", " after ", " every time "].iter().any(|start| self.0.starts_with(start))
    }

    pub fn has_crash(&self) -> bool {
        self.has(CRASHES)
    }

    pub fn has_contrast(&self) -> bool {
        self.has(CONTRASTS)
    }

    pub fn is_wish(&self) -> bool {
        self.has(WISHES) && (!self.has_contrast() || self.0.ends_with(" instead "))
    }

    pub fn is_aside(&self) -> bool {
        self.has(ASIDES)
    }
}

/// The section that a line opens, and the bytes of its heading: the whole line, or up to a colon.
pub(super) fn heading(line: &str, is_first: bool) -> Option<(Section, usize)> {
    let (name, rest) = line.split_once(':').unwrap_or((line, ""));
    let words = Words::new(name);
    let is_heading_word = |word: &str| {
        let word = Words(format!(" {word} "));
        word.has(IN_HEADINGS) || word.has("current|should") || HEADINGS.iter().any(|heading| word.has(heading.1))
    };
    words.0.split_whitespace().all(is_heading_word).then_some(())?;
    let section = HEADINGS.iter().find(|heading| words.has(heading.1))?.0;
    let has_rest = rest.chars().any(char::is_alphanumeric);
    match section {
        // `Version: 1.2` is a fact among others, and a title can be "Crash log".
        Section::Other if has_rest || is_first => None,
        _ => Some((section, line.len() - rest.trim_start_matches(['*', '_', ' ']).len())),
    }
}
