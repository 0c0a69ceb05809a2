//! Tokens, pixels and vectors beside those of sentence-transformers and transformers.

use faultlens_core::models::Model;
use faultlens_embed::{Encoder, Input, Tokenizer, pixels};

use crate::support::{Recorded, distance, figures, fixture, real, tokenizer_file};
use crate::tiny;

#[test]
fn tokens_are_equal() {
    for (model, recorded) in [(Model::MiniLm, figures().minilm), (Model::Siglip, figures().siglip)] {
        let tokenizer = Tokenizer::new(model, &tokenizer_file(model)).unwrap();
        for case in recorded.texts {
            assert_eq!(tokenizer.ids(&case.text).unwrap(), case.ids, "{model:?}: {:?}", case.text);
        }
    }
}

#[test]
fn pixels_differ_only_by_rounding() {
    for case in figures().siglip.pictures {
        let ours = pixels(&fixture(&case.file), case.crop).unwrap();
        let ours: Vec<f32> = ours.iter().step_by(499).flat_map(|it| &it[..3]).map(|&it| it.into()).collect();
        let theirs: Vec<f32> = hex::decode(&case.pixels).unwrap().into_iter().map(f32::from).collect();
        let found = distance(&ours, &theirs);
        println!("{} {:?}: {found} of 255", case.file, case.crop);
        assert!(found <= 2.0, "{}: {found}", case.file);
    }
}

fn check(mut encoder: Encoder, recorded: &Recorded) {
    let mut compare = |name: &str, input, theirs: &[f32], tolerance| {
        let found = distance(encoder.embed(&[input]).unwrap()[0].as_ref().unwrap(), theirs);
        println!("{name:.30}: {found:.6}");
        assert!(found < tolerance, "{name}: {found}");
    };
    for case in &recorded.texts {
        compare(&format!("{:?}", case.text), Input::Text(&case.text), &case.vector, 1e-5);
    }
    let files: Vec<_> = recorded.pictures.iter().map(|case| fixture(&case.file)).collect();
    for (case, bytes) in recorded.pictures.iter().zip(&files) {
        compare(&case.file, Input::Picture { bytes, crop: case.crop }, &case.vector, 2e-3);
    }
}

#[test]
fn minilm_gives_the_same_vectors() {
    check(real(Model::MiniLm).open().unwrap(), &figures().minilm);
}

#[test]
fn a_tiny_siglip_gives_the_same_vectors() {
    check(tiny::encoder(tiny::weights()), &figures().tiny);
}

#[test]
#[ignore = "it downloads 816 MB"]
fn siglip_gives_the_same_vectors() {
    check(real(Model::Siglip).open().unwrap(), &figures().siglip);
}
