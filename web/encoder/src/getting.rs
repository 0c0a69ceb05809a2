//! A model's files, from the hub or from a folder. Each is checked as it streams by, and none is ever in the module's
//! memory whole.

use faultlens_core::models::{HUB, Model, ModelFile};
use faultlens_embed::Check;
use faultlens_protocol::encoding::{Reply, model_cache};
use js_sys::{Array, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, File, ReadableStream, ReadableStreamDefaultReader, ReferrerPolicy, RequestCache, RequestCredentials,
    RequestInit, Response,
};

use crate::shelf::{Shelf, scope};
use crate::{cause, show, tell};

/// Chunks are handed to the browser in blobs of about this size, which it may move to the disk.
const PART_BYTES: u32 = 16 << 20;

/// In the order of [`Model::files`].
pub type Files = [Blob; 2];

/// Reads a file to its end, and gives each chunk to `keep`.
async fn follow(
    (model, file): (Model, ModelFile),
    verb: &str,
    stream: ReadableStream,
    mut keep: impl FnMut(Uint8Array) -> Result<(), JsValue>,
) -> Result<(), String> {
    let broken = |error| format!("{} broke off ({}).", file.name, cause(&error));
    let reader: ReadableStreamDefaultReader = stream.get_reader().unchecked_into();
    let mut n_done: u64 = model.files().iter().take_while(|&it| *it != file).map(|it| it.n_bytes).sum();
    let mut check = Check::new(model, file);
    loop {
        show(model.arrival(verb, n_done));
        let step = JsFuture::from(reader.read()).await.map_err(broken)?;
        let Ok(chunk) = Reflect::get(&step, &"value".into()).and_then(JsCast::dyn_into::<Uint8Array>) else {
            return check.finish().map_err(|error| error.to_string());
        };
        if let Err(error) = check.update(&chunk.to_vec()) {
            _ = reader.cancel();
            return Err(error.to_string());
        }
        n_done += u64::from(chunk.length());
        keep(chunk).map_err(broken)?;
    }
}

/// The request is the same for every user: it has no cookie and no referrer.
async fn fetch(model: Model, file: ModelFile) -> Result<Blob, String> {
    let options = RequestInit::new();
    options.set_credentials(RequestCredentials::Omit);
    options.set_referrer_policy(ReferrerPolicy::NoReferrer);
    options.set_cache(RequestCache::NoStore);
    let answer = JsFuture::from(scope().fetch_with_str_and_init(&model.address(HUB, file), &options)).await;
    let answer: Response = answer.map_err(|_| format!("{HUB} cannot be reached."))?.unchecked_into();
    let body = answer.body().filter(|_| answer.ok());
    let body = body.ok_or_else(|| format!("{HUB} answered with status {}.", answer.status()))?;

    let (parts, chunks, mut n_loose) = (Array::new(), Array::new(), 0);
    let keep = |chunk: Uint8Array| {
        n_loose += chunk.length();
        chunks.push(&chunk);
        if n_loose >= PART_BYTES {
            parts.push(&Blob::new_with_u8_array_sequence(&chunks)?.into());
            chunks.set_length(0);
            n_loose = 0;
        }
        Ok(())
    };
    follow((model, file), "Downloading", body, keep).await?;
    Blob::new_with_blob_sequence(&parts.concat(&chunks)).map_err(|error| format!("{}.", cause(&error)))
}

pub async fn download(model: Model) -> Result<Files, String> {
    let [tokenizer, weights] = model.files();
    let files = async { Ok([fetch(model, tokenizer).await?, fetch(model, weights).await?]) }.await;
    let remedy = "Try again, or choose a folder that holds it.";
    let files = files.map_err(|cause: String| format!("{} was not downloaded. {cause} {remedy}", model.name()))?;
    Ok(keep(model, files).await)
}

/// The folder may hold other models too, or other forms of this one. So the file that is nearest in size is taken.
async fn pick(model: Model, file: ModelFile, given: &JsValue) -> Result<Blob, String> {
    let named = Array::from(given).into_iter().map(JsCast::unchecked_into::<File>).filter(|it| it.name() == file.name);
    let found = named.min_by_key(|it| (it.size() as u64).abs_diff(file.n_bytes));
    let found = found.ok_or_else(|| format!("It has no {}.", file.name))?;
    follow((model, file), "Checking", found.stream(), |_| Ok(())).await?;
    Ok(found.into())
}

pub async fn import(model: Model, given: &JsValue) -> Result<Files, String> {
    let [tokenizer, weights] = model.files();
    let files = async { Ok([pick(model, tokenizer, given).await?, pick(model, weights, given).await?]) }.await;
    let files = files.map_err(|cause: String| format!("This folder does not hold {}. {cause}", model.name()))?;
    Ok(keep(model, files).await)
}

/// Puts the files in the model's cache, and gives the cache's copies, which lie on disk. The weights go last, since
/// the page tells by them whether the model is there.
async fn keep(model: Model, files: Files) -> Files {
    tell(&Reply::Progress(model.arrival("Storing", model.n_bytes())));
    let shelf = Shelf::open_empty(&model_cache(model)).await;
    for (file, blob) in model.files().into_iter().zip(&files) {
        if shelf.put(&model.address(HUB, file), blob).await.is_err() {
            let text = "is here for this visit only: the browser has no room for it, or lets this site store nothing.";
            tell(&Reply::Warning(format!("{} {text}", model.name())));
            return files;
        }
    }
    kept(model).await.unwrap_or(files)
}

/// The files from an earlier download or folder.
pub async fn kept(model: Model) -> Option<Files> {
    let (shelf, [tokenizer, weights]) = (Shelf::open(&model_cache(model)), model.files());
    Some([shelf.get(&model.address(HUB, tokenizer)).await?, shelf.get(&model.address(HUB, weights)).await?])
}
