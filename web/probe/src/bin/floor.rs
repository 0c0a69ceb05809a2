//! `floor PATH...` reads and parses the files under the paths, on one thread.

use walkdir::WalkDir;

fn main() -> std::io::Result<()> {
    let mut n_parts: usize = 0;
    for top in std::env::args().skip(1) {
        for entry in WalkDir::new(top).into_iter().filter_entry(|entry| entry.file_name() != ".git") {
            let path = entry?.into_path();
            if path.is_file() {
                n_parts = n_parts.wrapping_add(faultlens_probe::parse(&path.to_string_lossy(), &std::fs::read(&path)?));
            }
        }
    }
    println!("{n_parts}");
    Ok(())
}
