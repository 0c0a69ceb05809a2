//! The first run downloads MiniLM and SigLIP's tokenizer into the target folder.
#![cfg(test)]

mod downloads;
mod jobs;
mod reference;
mod support;
mod tiny;
