//! Batches, the cache of vectors, and input that is not as it should be.

use std::fs;

use faultlens_core::models::{Model, WEIGHTS};
use faultlens_embed::{Input, Job, Tokenizer, pixels};
use faultlens_models::{Cache, Folder};

use crate::support::{distance, figures, fixture, real, tokenizer_file};
use crate::tiny;

#[test]
fn a_vector_does_not_depend_on_its_batch_or_on_threads() {
    let texts = figures().minilm.texts;
    let inputs: Vec<_> = texts.iter().map(|case| Input::Text(&case.text)).collect();
    let mut encoder = real(Model::MiniLm).open().unwrap();
    let alone: Vec<_> = inputs.iter().flat_map(|&input| encoder.embed(&[input]).unwrap()).collect();
    for n_threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(n_threads).build().unwrap();
        let together = pool.install(|| encoder.embed(&inputs).unwrap());
        assert_eq!(together.len(), alone.len());
        for (together, alone) in together.into_iter().zip(alone.clone()) {
            assert!(distance(&together.unwrap(), &alone.unwrap()) < 1e-6);
        }
    }
}

#[test]
fn the_end_of_a_long_text_counts_up_to_the_limit() {
    let mut encoder = real(Model::MiniLm).open().unwrap();
    let [tea, crash] = ["tea", "crash"].map(|end| format!("{} {end}", "basket ".repeat(300)));
    let vectors = encoder.embed(&[Input::Text(&tea), Input::Text(&crash)]).unwrap();
    assert!(distance(vectors[0].as_ref().unwrap(), vectors[1].as_ref().unwrap()) > 1e-3);

    let tokenizer = Tokenizer::new(Model::MiniLm, &tokenizer_file(Model::MiniLm)).unwrap();
    assert_eq!(tokenizer.ids(&"é ".repeat(1_000_000)).unwrap().len(), 4096);
}

#[test]
fn a_job_works_out_only_what_the_cache_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, mut encoder) = (Cache::at(folder.path()), real(Model::MiniLm).open().unwrap());
    let mut run = |texts: &[&'static str]| {
        let mut job = Job::new(Model::MiniLm, &texts.iter().copied().map(Input::Text).collect::<Vec<_>>());
        job.recall(|key| cache.recall(key));
        let wanted = job.wanted();
        while !job.is_done() {
            job.step(&mut encoder).unwrap().iter().for_each(|(key, record)| cache.keep(*key, record).unwrap());
        }
        (wanted, job.finish().0)
    };
    let (keys, first) = run(&["save", "total", "save"]);
    assert_eq!((keys.len(), &first[0]), (2, &first[2]));
    let (wanted, second) = run(&["total", "price", "save"]);
    assert_eq!((wanted.len(), &second[0], &second[2]), (1, &first[1], &first[0]));

    cache.keep(keys[0], &[0; 4 * 384]).unwrap();
    cache.keep(keys[1], &cache.recall(keys[1]).unwrap()[..100]).unwrap();
    assert_eq!(run(&["save", "total", "save"]), (keys.clone(), first));
    cache.forget_vectors().unwrap();
    assert_eq!(cache.recall(keys[0]), None);
}

/// Records of version 1 are found under these names.
#[test]
fn a_key_goes_by_model_content_and_crop() {
    let (image, copy, other) = (fixture("screen.png"), fixture("screen.png"), fixture("alpha.png"));
    let picture = |bytes, crop| Input::Picture { bytes, crop };
    let inputs =
        [picture(&image, None), picture(&copy, None), picture(&other, None), picture(&image, Some([0, 0, 9, 9]))];
    assert_eq!(Job::new(Model::Siglip, &inputs).wanted().len(), 3);
    let [minilm, siglip] = Model::ALL.map(|model| Job::new(model, &[Input::Text("save")]).wanted()[0].to_string());
    assert_eq!(minilm, "30f67bc111b881ae57f2458f24fef264a807497fcf2c519aecdb9dd66924c2e9");
    assert_ne!(minilm, siglip);
}

#[test]
fn a_bad_picture_leaves_the_others_their_vectors() {
    let image = fixture("screen.png");
    let inputs = [
        Input::Picture { bytes: &image[..image.len() / 2], crop: None },
        Input::Text("save"),
        Input::Picture { bytes: &image, crop: Some([170, 300, 9000, 9000]) },
        Input::Picture { bytes: &image, crop: Some([180, 0, 200, 20]) },
        Input::Picture { bytes: b"GIF89a", crop: None },
    ];
    let (mut job, mut encoder) = (Job::new(Model::Siglip, &inputs), tiny::encoder(tiny::weights()));
    while !job.is_done() {
        job.step(&mut encoder).unwrap();
    }
    let (vectors, bad_pictures) = job.finish();
    assert_eq!(vectors.iter().map(Vec::len).collect::<Vec<_>>(), [0, 128, 128, 0, 0]);
    for cause in ["damaged", "outside its screenshot", "neither PNG nor JPEG"] {
        assert!(bad_pictures.iter().any(|bad| bad.to_string().contains(cause)), "{cause}");
    }
}

#[test]
fn a_damaged_image_gives_a_whole_square_or_an_error() {
    for name in ["screen.png", "screen.jpg", "progressive.jpg"] {
        let image = fixture(name);
        for place in (2..image.len()).step_by(image.len() / 12) {
            let mut changed = image.clone();
            changed[place] ^= 0xa5;
            for bytes in [&changed, &image[..place]] {
                assert!(pixels(bytes, None).map_or(true, |pixels| pixels.len() == 224 * 224));
            }
        }
        assert!(pixels(&image[..image.len() * 2 / 3], None).is_err(), "{name} is cut short");
    }
}

#[test]
fn a_huge_image_is_refused_by_its_header() {
    let mut image = fixture("screen.jpg");
    let frame = image.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    image[frame + 5..frame + 9].fill(0xf0);
    assert!(pixels(&image, None).unwrap_err().to_string().contains("more than 40,000,000 pixels"));
}

#[test]
fn weights_that_do_not_fit_are_an_error() {
    let whole = tiny::weights();
    let minilm = fs::read(real(Model::MiniLm).path().join(WEIGHTS)).unwrap();
    for (weights, cause) in
        [(&whole[..whole.len() - 1], "cut short"), (b"<!doctype html>", "no safetensors"), (&minilm, "missing")]
    {
        let error = tiny::encoder(weights.to_vec()).embed(&[Input::Text("save")]).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_folder_with_other_weights_is_refused() {
    let (real, folder) = (real(Model::MiniLm), tempfile::tempdir().unwrap());
    let failure = || format!("{:#}", Folder::given(folder.path()).and_then(|it| it.open().map(drop)).unwrap_err());
    assert!(failure().contains("has no model.safetensors"));
    for file in Model::MiniLm.files() {
        fs::copy(real.path().join(file.name), folder.path().join(file.name)).unwrap();
    }
    Folder::given(folder.path()).unwrap().open().unwrap();

    let mut weights = fs::read(real.path().join(WEIGHTS)).unwrap();
    weights[50_000_000] ^= 1;
    fs::write(folder.path().join(WEIGHTS), weights).unwrap();
    assert!(failure().contains("SHA-256 differs"));
    fs::write(folder.path().join(WEIGHTS), "version https://git-lfs.github.com/spec/v1").unwrap();
    assert!(failure().contains("git lfs pull"));
}
