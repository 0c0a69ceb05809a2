//! The flags and methods by which `locate`, `bundle` and `evaluate` use an app's screens.

use std::path::Path;
use std::process::Command;

const SPROUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/examples/sprout");

/// The exit code, and standard output or else standard error. `@` stands for the example app.
fn run(folder: &Path, line: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_faultlens"));
    command.current_dir(folder).env("FAULTLENS_CACHE", folder).args(line.split(' ').map(|it| it.replace('@', SPROUT)));
    let output = command.output().expect("the program runs");
    let text = if output.status.success() { output.stdout } else { output.stderr };
    (output.status.code().expect("the program exits"), String::from_utf8_lossy(&text).into_owned())
}

#[test]
fn a_choice_leads_to_its_listener_and_travels_with_the_screens() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run(folder.path(), line);
    let choice = "--screen 02-plant --query snooze --method screens";
    let (code, chosen) = run(&format!("locate @ {choice} --top 1"));
    assert!(code == 0 && chosen.contains("GRACE_DAYS") && chosen.contains("has the id `snooze`"), "{chosen}");
    assert_eq!(run(&format!("bundle @ {choice} --with-screens --output a.faultlens")).0, 0);
    assert_eq!(run("locate a.faultlens --top 1").1, chosen);
    assert_eq!(run(&format!("bundle @ {choice} --output b.faultlens")).0, 0);
    assert_eq!(run("locate b.faultlens --method screens").0, 2);
}

#[test]
fn evaluate_scores_recipes_beside_the_blend() {
    let methods = ["blend", "blend-no-screens", "screens", "lucene", "buglocator:boost=sc:sentences=average"];
    let (code, table) =
        run(Path::new("."), &format!("evaluate @ --by file --format csv --method {}", methods.join(",")));
    let n_missing: Vec<_> = table.lines().skip(1).filter_map(|row| row.split(',').nth(1)).collect();
    assert_eq!((code, n_missing), (0, vec!["0"; methods.len()]), "{table}");
}

#[test]
fn mistakes_are_named() {
    let folder = tempfile::tempdir().unwrap();
    for (line, code, cause) in [
        ("locate @ --screen plant", 2, "there is no screen `plant`"),
        ("locate @ --screen 02-plant --component 999", 2, "has no component 999"),
        ("locate @ --method lucene:boost=egc", 2, "`boost=egc`, which is no setting"),
        ("locate @/../ledger --query total", 2, "the case has no screens"),
        ("locate @/../ledger --method lucene-screens", 1, "there is no hierarchy dump"),
        ("locate @ --screens-by sentence", 1, "Agree to it with --download"),
    ] {
        let found = run(folder.path(), line);
        assert!(
            found.0 == code && found.1.contains(cause) && !found.1.contains("all of them count"),
            "{line}: {found:?}"
        );
    }
}
