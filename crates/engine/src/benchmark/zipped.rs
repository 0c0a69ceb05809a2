//! The entries of an archive of cases. Each is inflated only when its case reads it.

use std::cell::RefCell;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::rc::Rc;

use faultlens_core::wording::megabytes;
use faultlens_core::{Diagnostic, limits, paths};
use faultlens_protocol::InputName;
use futures::FutureExt;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::{Bytes, Input};

type Zip = Rc<RefCell<ZipArchive<BufReader<Box<dyn Bytes>>>>>;

pub(super) fn entries(root: &str, bytes: Box<dyn Bytes>) -> Result<Vec<Input>, Diagnostic> {
    let unreadable =
        |error: ZipError| Diagnostic::error(format!("The archive cannot be read: {error}."), "Make it again.");
    let zip: Zip = Rc::new(RefCell::new(ZipArchive::new(BufReader::new(bytes)).map_err(unreadable)?));
    let (contents, mut inputs) = (zip.borrow().metadata(), Vec::new());
    for idx in 0..contents.len() {
        let listed = contents.entry(idx).map_err(unreadable)?;
        let (inner, size) = (paths::normalize(&listed.name().map_err(unreadable)?), listed.size());
        if listed.is_file() && !inner.is_empty() {
            let entry = Entry { zip: zip.clone(), idx, size, inflated: None };
            let open = async { Ok(Box::new(entry) as Box<dyn Bytes>) }.boxed_local();
            inputs.push(Input { name: InputName { root: root.to_owned(), inner }, size, open });
        }
    }
    Ok(inputs)
}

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
        // Asking for one byte more reaches the checksum, and finds out a size that is false.
        self.zip.borrow_mut().by_index(self.idx)?.take(self.size + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > self.size {
            return Err(io::Error::other("it is larger than the archive says"));
        }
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
