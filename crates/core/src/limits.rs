//! The sizes past which an input is refused. docs/formats.md states them for users.

/// Source files in a case.
pub const SOURCE_FILES: usize = 100_000;
/// Bytes of source in a case.
pub const SOURCE_BYTES: u64 = 1_000_000_000;
/// Bytes in one source file. A larger one is skipped.
pub const SOURCE_FILE_BYTES: u64 = 10_000_000;
/// Bytes in a file of code that has no grammar. A larger one is taken for data.
pub const TEXT_FILE_BYTES: u64 = 500_000;
/// Bytes in a file of settings or markup, such as JSON. A larger one is taken for data.
pub const SETTINGS_FILE_BYTES: u64 = 30_000;
/// Tests times lines in a coverage matrix.
pub const MATRIX_CELLS: u64 = 1 << 33;
/// Lines of source in one run's coverage.
pub const COVERED_LINES: usize = 5_000_000;
/// Tests in one run's coverage.
pub const TESTS: usize = 2_000_000;
/// Bytes in one line of a file that is streamed.
pub const LINE_BYTES: u64 = 50_000_000;
/// Bytes in a bug report.
pub const REPORT_BYTES: u64 = 1_000_000;
/// Bytes in a saved page or an export, from which the report is taken.
pub const REPORT_FILE_BYTES: u64 = 10_000_000;
/// Bytes inflated from one archive or one gzipped file.
pub const INFLATED_BYTES: u64 = 4_000_000_000;
/// Bytes of an archive's `.git` that are compressed, and so have to be held in memory.
pub const ARCHIVED_HISTORY_BYTES: u64 = 1_000_000_000;
/// Entries in an archive.
pub const ARCHIVE_ENTRIES: usize = 1_000_000;
/// Bytes in the path of an archive's entry.
pub const PATH_BYTES: usize = 1024;
/// Bytes that are read of a `.gitignore`.
pub const GITIGNORE_BYTES: u64 = 100_000;
/// Bytes in a data file that is read in one step: XML, JSON, a database or a table.
pub const DATA_FILE_BYTES: u64 = 500_000_000;
/// Levels of nesting in XML.
pub const XML_DEPTH: usize = 256;
/// Bytes in one text of lists to aggregate.
pub const LIST_BYTES: u64 = 100_000_000;
/// Bytes in a file of saved results, or of repairs.
pub const RESULTS_BYTES: u64 = 100_000_000;
/// Bytes of source and packed coverage that the browser stores of one case.
pub const STORED_BYTES: u64 = 100_000_000;
/// Tokens of one text that an encoder reads.
pub const EMBEDDED_TOKENS: usize = 4096;
/// Bytes inflated from a link.
pub const LINK_BYTES: usize = 16_000_000;
/// Screens of an app.
pub const SCREENS: usize = 2000;
/// Bytes in the dump of one screen.
pub const SCREEN_DUMP_BYTES: u64 = 10_000_000;
/// Views in the dump of one screen.
pub const SCREEN_NODES: usize = 10_000;
/// Bytes in a screenshot.
pub const SCREENSHOT_BYTES: u64 = 20_000_000;
/// Pixels in a screenshot.
pub const SCREENSHOT_PIXELS: u64 = 40_000_000;
/// Steps in a trace.
pub const TRACE_STEPS: usize = 5_000_000;
/// Bytes in all the screenshots of one folder or archive.
pub const SCREENSHOTS_BYTES: u64 = 1_000_000_000;
/// Pictures in a project that are taken for screenshots by the name of their folder alone.
pub const GUESSED_SCREENSHOTS: usize = 100;
/// Bytes in those pictures.
pub const GUESSED_SCREENSHOTS_BYTES: u64 = 50_000_000;
/// Bytes in a bundle that the page loads by its address.
pub const LINKED_BUNDLE_BYTES: u64 = 200_000_000;

/// How many rows of titles may stand above a table's header.
pub const TITLE_ROWS: usize = 10;
