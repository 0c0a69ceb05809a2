//! An archive as a list of files that can be read in any order, as the cases of a benchmark are.

use std::cell::RefCell;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::rc::Rc;

use faultlens_core::wording::megabytes;
use faultlens_core::{Diagnostic, limits};
use faultlens_protocol::InputName;
use foldhash::HashSet;
use futures::FutureExt;
use zip::ZipArchive;

use super::{Archive, check_entries, damaged, gunzipped, name_of, oversized, tar};
use crate::import::Stop;
use crate::{Bytes, Cancelled, Input, Pace};

type Zip = Rc<RefCell<ZipArchive<BufReader<Box<dyn Bytes>>>>>;

/// The files of something that [`is_archive`](super::is_archive), or why it cannot be read.
pub(crate) async fn unpack(
    root: &str,
    mut bytes: Box<dyn Bytes>,
    pace: &dyn Pace,
) -> Result<Result<Vec<Input>, Diagnostic>, Cancelled> {
    Ok(match Archive::of(&mut bytes) {
        Ok(Some(Archive::Tar { is_gzipped })) => match of_tar(root, bytes, is_gzipped, pace).await {
            Ok(inputs) => Ok(inputs),
            Err(Stop::Refused(why)) => Err(why),
            Err(Stop::Cancelled) => return Err(Cancelled),
        },
        Ok(Some(Archive::Zip { is_gzipped: true })) => gunzipped(bytes).and_then(|bytes| of_zip(root, bytes)),
        _ => of_zip(root, bytes),
    })
}

fn input(name: InputName, size: u64, bytes: impl Bytes + 'static) -> Input {
    Input { name, size, open: async { Ok(Box::new(bytes) as Box<dyn Bytes>) }.boxed_local() }
}

/// A tar can only be read from its start, so it is held in memory, each distinct content once.
async fn of_tar(root: &str, mut bytes: Box<dyn Bytes>, is_gzipped: bool, pace: &dyn Pace) -> Result<Vec<Input>, Stop> {
    let (mut inputs, mut contents, mut n_held) = (Vec::new(), HashSet::<Rc<[u8]>>::default(), 0);
    tar::walk(&mut bytes, is_gzipped, (pace, "Reading the archive"), async |_, path, size, reader| {
        if n_held + size > limits::SOURCE_BYTES {
            return Err(oversized(format!("{} of distinct files", megabytes(limits::SOURCE_BYTES))).into());
        }
        let mut content = Vec::new();
        reader.read_to_end(&mut content).map_err(damaged)?;
        let shared = contents.get(&*content).cloned().unwrap_or_else(|| content.into());
        n_held += if contents.insert(shared.clone()) { size } else { 0 };
        inputs.push(input(name_of(root, path)?, size, Cursor::new(shared)));
        Ok(())
    })
    .await?;
    Ok(inputs)
}

fn of_zip(root: &str, bytes: Box<dyn Bytes>) -> Result<Vec<Input>, Diagnostic> {
    let zip: Zip = Rc::new(RefCell::new(ZipArchive::new(BufReader::new(bytes)).map_err(damaged)?));
    let (contents, mut inputs) = (zip.borrow().metadata(), Vec::new());
    check_entries(contents.len())?;
    for idx in 0..contents.len() {
        let listed = contents.entry(idx).map_err(damaged)?;
        if listed.is_file() {
            let (name, size) = (name_of(root, &listed.name().map_err(damaged)?)?, listed.size());
            inputs.push(input(name, size, Entry { zip: zip.clone(), idx, size, inflated: None }));
        }
    }
    Ok(inputs)
}

/// A file of a zip. It is inflated when it is first read.
struct Entry {
    zip: Zip,
    idx: usize,
    size: u64,
    inflated: Option<Cursor<Vec<u8>>>,
}

impl Entry {
    fn inflated(&mut self) -> io::Result<&mut Cursor<Vec<u8>>> {
        let inflated = match self.inflated.take() {
            Some(inflated) => inflated,
            None => Cursor::new(self.inflate()?),
        };
        Ok(self.inflated.insert(inflated))
    }

    fn inflate(&self) -> io::Result<Vec<u8>> {
        if self.size > limits::DATA_FILE_BYTES {
            let cause = format!("it is larger than the limit of {}", megabytes(limits::DATA_FILE_BYTES));
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        let mut bytes = Vec::new();
        self.zip.borrow_mut().by_index(self.idx)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

impl Read for Entry {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inflated()?.read(buffer)
    }
}

impl Seek for Entry {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.inflated()?.seek(to)
    }
}
