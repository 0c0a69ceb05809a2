//! Turns a drop, a pick or an address into named blobs.

use faultlens_core::{limits, paths};
use faultlens_project::{Folder, GITIGNORE};
use faultlens_protocol::InputName;
use futures::future::{LocalBoxFuture, try_join_all};
use futures::{FutureExt, StreamExt, stream};
use js_sys::{Array, Function, Promise, Reflect};
use leptos::prelude::{RwSignal, Set, event_target, window};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, DataTransfer, FileList, FileReader, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry, Response,
};

/// With all of a large folder asked for at once, the answers would crowd out the page's own tasks.
const N_LISTED_AT_ONCE: usize = 8;

/// The files, or a message for the user.
pub type Gathered = Result<Vec<(InputName, Blob)>, String>;

type Failure = RwSignal<Option<String>>;

fn message(path: &str, error: &JsValue) -> String {
    let cause = error.dyn_ref::<js_sys::Error>().map(|error| String::from(error.message())).unwrap_or_default();
    format!("{path} cannot be read. {cause}")
}

/// The files of a file input. Those of a picked folder come with their paths.
pub fn picked(event: &web_sys::Event) -> impl Future<Output = Gathered> + use<> {
    let input: web_sys::HtmlInputElement = event_target(event);
    let files = input.files().map(|files| listed(&files)).unwrap_or_default();
    // Picking the same file again, after it has changed, must count as a change.
    input.set_value("");
    std::future::ready(Ok(files))
}

pub fn named(file: web_sys::File) -> (InputName, Blob) {
    let path = Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
    (InputName::from_path(&path.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name())), file.into())
}

fn listed(files: &FileList) -> Vec<(InputName, Blob)> {
    let files = (0..files.length()).filter_map(|idx| files.get(idx)).map(named);
    files.filter(|(name, _)| !name.inner.split('/').any(paths::is_foreign_folder)).collect()
}

/// The files under a drop or a paste. The transfer is emptied when its event ends, so it is listed before any wait.
/// What cannot be read inside a folder is left out, and named in `failure`.
pub fn dropped(transfer: &DataTransfer, failure: Failure) -> impl Future<Output = Gathered> + use<> {
    let items = transfer.items();
    let walks =
        (0..items.length()).filter_map(|idx| items.get(idx)).filter_map(|item| match item.webkit_get_as_entry() {
            Ok(Some(entry)) => Some(walk(Folder::top(&entry.name()), entry, failure)),
            _ => item
                .get_as_file()
                .ok()?
                .map(|file| async { Ok(vec![(InputName::from_path(&file.name()), file.into())]) }.boxed_local()),
        });
    try_join_all(walks.collect::<Vec<_>>()).map(|files| Ok(files?.concat()))
}

/// Awaits a function that takes a callback for success and one for failure.
async fn call(entry: &FileSystemEntry, mut start: impl FnMut(&Function, &Function)) -> Result<JsValue, String> {
    let result = JsFuture::from(Promise::new(&mut |resolve, reject| start(&resolve, &reject))).await;
    result.map_err(|error| message(&entry.full_path(), &error))
}

pub async fn file_of(entry: &FileSystemEntry) -> Result<(InputName, Blob), String> {
    let file: &FileSystemFileEntry = entry.unchecked_ref();
    let blob = call(entry, |resolve, reject| file.file_with_callback_and_callback(resolve, reject)).await?;
    Ok((InputName::from_path(&entry.full_path()), blob.unchecked_into()))
}

pub async fn children_of(entry: &FileSystemEntry) -> Result<Vec<FileSystemEntry>, String> {
    let reader = entry.unchecked_ref::<FileSystemDirectoryEntry>().create_reader();
    let mut children: Vec<FileSystemEntry> = Vec::new();
    // A reader gives a hundred entries at a time, and then none.
    loop {
        let batch =
            call(entry, |resolve, reject| _ = reader.read_entries_with_callback_and_callback(resolve, reject)).await?;
        let n_before = children.len();
        children.extend(Array::from(&batch).into_iter().map(JsCast::unchecked_into));
        if children.len() == n_before {
            return Ok(children);
        }
    }
}

/// The file, or the files under the folder but for what the project ignores.
fn walk(folder: Folder, entry: FileSystemEntry, failure: Failure) -> LocalBoxFuture<'static, Gathered> {
    async move {
        if entry.is_file() {
            return Ok(vec![file_of(&entry).await?]);
        }
        let children: Vec<_> = children_of(&entry).await?.into_iter().map(|child| (child.name(), child)).collect();
        let mut rules = String::new();
        if let Some((_, child)) =
            children.iter().find(|it| it.0 == GITIGNORE && it.1.is_file() && folder.heeds_gitignore())
            && let Ok((name, blob)) = file_of(child).await
        {
            let head = blob.slice_with_f64_and_f64(0.0, limits::GITIGNORE_BYTES as f64).unwrap_or(blob);
            rules = text_of(&name, &head).await.unwrap_or_default();
        }
        let Some(folder) = folder.open(children.iter().map(|it| &*it.0), &rules) else { return Ok(Vec::new()) };
        let walks = children.into_iter().filter_map(|(name, child)| match child.is_file() {
            true => folder.lists(&name).then(|| async move { Ok(vec![file_of(&child).await?]) }.boxed_local()),
            false => folder.enter(&name).map(|inner| walk(inner, child, failure)),
        });
        let pass_over = move |cause: String| {
            failure.try_set(Some(format!("{cause} It is left out; check its permissions.")));
            Vec::new()
        };
        Ok(stream::iter(walks).buffered(N_LISTED_AT_ONCE).map(|files| files.unwrap_or_else(pass_over)).concat().await)
    }
    .boxed_local()
}

/// An archive on this site.
pub async fn fetched(address: String) -> Gathered {
    let failed = |error| message(&address, &error);
    let response: Response = JsFuture::from(window().fetch_with_str(&address)).await.map_err(failed)?.unchecked_into();
    if !response.ok() {
        return Err(format!(
            "The case cannot be loaded: the server answered {} {}.",
            response.status(),
            response.status_text()
        ));
    }
    let blob = JsFuture::from(response.blob().map_err(failed)?).await.map_err(failed)?;
    let name = if address.ends_with(".zip") { paths::file_name(&address) } else { "case.zip" };
    Ok(vec![(InputName::from_path(name), blob.unchecked_into())])
}

/// A file's text: UTF-8, or UTF-16 behind a byte-order mark.
pub async fn text_of(name: &InputName, blob: &Blob) -> Result<String, String> {
    let failed = |error| message(&name.to_string(), &error);
    let reader = FileReader::new().map_err(failed)?;
    let ended = Promise::new(&mut |resolve, _| reader.set_onloadend(Some(&resolve)));
    reader.read_as_text(blob).map_err(failed)?;
    JsFuture::from(ended).await.map_err(failed)?;
    reader.result().map_err(failed)?.as_string().ok_or_else(|| failed(JsValue::UNDEFINED))
}
