//! Tells the cases of a drop from the single files beside them.

use std::collections::BTreeMap;
use std::io::{Read, Seek};

use faultlens_core::wording::megabytes;
use faultlens_core::{Diagnostic, limits};
use faultlens_formats::read_text;

use super::layout::{self, Member};
use super::zipped;
use crate::Input;

/// What a drop holds.
pub(super) struct Sorted {
    /// Project by project, so that versions of a file come close together.
    pub(super) cases: Vec<Member>,
    /// The name and text of each single file that is no archive.
    pub(super) texts: Vec<(String, String)>,
    pub(super) problems: Vec<Diagnostic>,
}

enum Single {
    Archive(Vec<Input>),
    Text(String),
}

impl Sorted {
    pub(super) async fn new(inputs: Vec<Input>) -> Self {
        let (mut texts, mut problems) = (Vec::new(), Vec::new());
        let mut by_root: BTreeMap<String, Vec<Input>> = BTreeMap::new();
        for input in inputs {
            let root = input.name.root.clone();
            if !input.name.inner.is_empty() {
                by_root.entry(root).or_default().push(input);
                continue;
            }
            match open(input).await {
                Ok(Single::Archive(entries)) => by_root.entry(root).or_default().extend(entries),
                Ok(Single::Text(text)) => texts.push((root, text)),
                Err(error) => problems.push(error.in_file(root)),
            }
        }
        let mut folders = Vec::new();
        let mut barren = Vec::new();
        for (root, inputs) in by_root {
            let found = layout::divide(inputs);
            barren.extend(found.is_empty().then_some(root));
            folders.extend(found);
        }
        let grade = if folders.is_empty() { Diagnostic::error } else { Diagnostic::data_lost };
        let remedy = "Give a folder for each bug, with `truth.csv` at its top. Name saved results by themselves.";
        problems.extend(barren.into_iter().map(|root| grade("It holds no case.", remedy).in_file(root)));
        Self { cases: layout::name(folders), texts, problems }
    }
}

async fn open(input: Input) -> Result<Single, Diagnostic> {
    let (mut bytes, mut magic) = (input.open.await?, Vec::new());
    (&mut bytes).take(2).read_to_end(&mut magic)?;
    bytes.rewind()?;
    if magic == b"PK" {
        return zipped::entries(&input.name.root, bytes).map(Single::Archive);
    }
    if input.size > limits::RESULTS_BYTES {
        let limit = megabytes(limits::RESULTS_BYTES);
        let cause = format!("It is no zip archive, and the limit for results or repairs is {limit}.");
        return Err(Diagnostic::error(cause, "Unpack it if it holds cases."));
    }
    Ok(Single::Text(read_text(bytes)?))
}
