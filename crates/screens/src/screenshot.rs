//! A picture of a screen. Only its header is read here: the browser and the encoders decode it.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use faultlens_core::wording::{megabytes, number};
use faultlens_core::{Diagnostic, limits};
use foldhash::quality::FixedState;

const REMAKE: &str =
    "Capture it again: `adb shell screencap -p /sdcard/screen.png`, then `adb pull /sdcard/screen.png`.";

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";
const JPEG: &[u8] = b"\xff\xd8\xff";

/// A PNG or JPEG file. It is cheap to clone, and equal to any other of the same bytes.
#[derive(Clone, PartialEq, Eq)]
pub struct Screenshot {
    digest: u64,
    size: (u32, u32),
    bytes: Arc<[u8]>,
}

impl Screenshot {
    /// Whether a file that starts with these bytes is a PNG or a JPEG, or was one before a shell took it for text.
    pub fn is_image(head: &[u8]) -> bool {
        head.starts_with(PNG) || head.starts_with(JPEG) || is_mangled(head)
    }

    /// Checks a file and notes its size.
    pub fn read(bytes: impl Into<Arc<[u8]>>) -> Result<Self, Diagnostic> {
        let bytes: Arc<[u8]> = bytes.into();
        let refuse = |cause: &str| Err(Diagnostic::error(cause, REMAKE));
        let shrink = |cause: String| Err(Diagnostic::error(cause, "Scale it down."));
        if bytes.len() as u64 > limits::SCREENSHOT_BYTES {
            return shrink(format!("The screenshot is larger than {}.", megabytes(limits::SCREENSHOT_BYTES)));
        } else if is_mangled(&bytes) {
            return refuse("The PNG was saved as text, which ruins it. Windows PowerShell's `>` does that.");
        } else if !Self::is_image(&bytes) {
            return refuse("The screenshot is neither a PNG nor a JPEG.");
        }
        let is_whole = !bytes.starts_with(PNG) || bytes.windows(4).rev().any(|chunk| chunk == b"IEND");
        let size = imagesize::blob_size(&bytes).ok().filter(|size| is_whole && size.width > 0 && size.height > 0);
        let Some(size) = size else { return refuse("The screenshot is damaged or cut short.") };
        if size.width as u64 * size.height as u64 > limits::SCREENSHOT_PIXELS {
            return shrink(format!("The screenshot has more than {} pixels.", number(limits::SCREENSHOT_PIXELS)));
        }
        let digest = FixedState::default().hash_one(&bytes);
        Ok(Self { digest, size: (size.width as u32, size.height as u32), bytes })
    }

    /// The file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The width and the height, in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// `image/png` or `image/jpeg`.
    pub fn media_type(&self) -> &'static str {
        if self.bytes.starts_with(PNG) { "image/png" } else { "image/jpeg" }
    }
}

/// A PNG whose line ends were changed, or which was written again as UTF-16.
fn is_mangled(head: &[u8]) -> bool {
    let is_utf16 = head.starts_with(b"\xff\xfe") && head.get(4..12) == Some(b"P\0N\0G\0\r\0");
    is_utf16 || head.len() >= PNG.len() && head.starts_with(&PNG[..4]) && !head.starts_with(PNG)
}

impl Hash for Screenshot {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.digest);
    }
}

impl fmt::Debug for Screenshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}×{}", self.media_type(), self.size.0, self.size.1)
    }
}
