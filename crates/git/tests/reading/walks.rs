//! Revisions, commits and changes.

use faultlens_git::{Error, PathWalk, Script, Seek, Step};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{braided, git, log, open};

#[test]
fn revisions_resolve_as_in_git() {
    let folder = braided();
    git(folder.path(), "tag -a -m Release v1 HEAD~2");
    git(folder.path(), "branch topic/x HEAD^2");
    let short = git(folder.path(), "rev-parse --short HEAD~4");
    for _ in ["loose", "packed"] {
        let repository = open(folder.path());
        for revision in ["HEAD", "@^", "main^3", "v1", "v1^0", "tags/v1~2^", "topic/x~", "refs/heads/main^{}", &short] {
            let expected = git(folder.path(), &format!("rev-parse {revision}^{{commit}}"));
            assert_eq!(repository.resolve(revision).unwrap().to_string(), expected, "{revision}");
        }
        for revision in
            ["", "topic", "HEAD^4", "HEAD~999", "HEAD~x", "HEAD~\u{e9}", "../HEAD", "refs/../HEAD", "config"]
        {
            assert!(matches!(repository.resolve(revision), Err(Error::UnknownRevision(_))), "{revision}");
        }
        git(folder.path(), "gc");
    }
}

#[test]
fn commits_and_their_changes_are_as_in_git() {
    let folder = braided();
    let repository = open(folder.path());
    let commit = repository.commit(repository.resolve("HEAD").unwrap()).unwrap();
    let shown = format!("{}|{}|{}|{}", commit.author, commit.date(), commit.summary(), commit.message);
    assert_eq!(shown, git(folder.path(), "log -1 --format=%an|%as|%s|%B"));
    let changes = repository.changes(Some(repository.resolve("HEAD~5").unwrap()), commit.id).unwrap();
    let paths: Vec<_> = changes.into_iter().map(|change| change.path).collect();
    assert_eq!(paths.join("\n"), git(folder.path(), "diff --name-only HEAD~5 HEAD"));
}

#[test]
fn a_file_that_becomes_a_folder_is_deleted_and_added() {
    let mut script = Script::default();
    let old = script.commit(&[], "File", &[("a", Some("1")), ("a.b", Some("2"))]);
    let new = script.commit(&[old], "Folder", &[("a", None), ("a/c", Some("1"))]);
    let repository = script.repository().unwrap();
    let changes = repository.changes(Some(old), new).unwrap();
    let changes: Vec<_> = changes.iter().map(|it| (it.path.as_str(), it.old.is_some(), it.new.is_some())).collect();
    assert_eq!(changes, [("a", true, false), ("a/c", false, true)]);
    for (commit, path) in [(new, "a"), (new, "a/"), (old, "a/c"), (old, "")] {
        assert_eq!(repository.file(commit, path).unwrap(), None, "{path}");
    }
}

#[test]
fn a_walk_goes_on_under_the_name_that_it_is_given() {
    let mut script = Script::default();
    let added = script.commit(&[], "Add", &[("old", Some("1"))]);
    let other = script.commit(&[added], "Other", &[("other", Some("2"))]);
    let renamed = script.commit(&[other], "Rename", &[("old", None), ("new", Some("1"))]);
    let repository = script.repository().unwrap();
    assert_eq!(repository.seek_touch(other, "old", 1).unwrap(), Seek::Reached(added));
    let mut walk = PathWalk::new(renamed, "new");
    let Step::Touch(touch) = walk.step(&repository).unwrap() else { panic!("the rename is a change") };
    assert_eq!((touch.commit, touch.parents[0].blob), (renamed, None));
    walk.push(other, "old");
    assert!(matches!(walk.step(&repository).unwrap(), Step::Touch(touch) if touch.commit == added));
    assert_eq!(walk.step(&repository).unwrap(), Step::Done);
}

#[test]
fn a_revision_from_the_reflog_is_refused_with_a_remedy() {
    let repository = open(braided().path());
    for revision in ["HEAD@{1}", "main@{yesterday}~2", "@{upstream}"] {
        let message = repository.resolve(revision).unwrap_err().to_string();
        assert!(message.starts_with(revision) && message.contains("git rev-parse"), "{message}");
    }
}

#[test]
fn a_path_leads_through_symbolic_links() {
    let mut script = Script::default();
    let links = [("lib/near", "../src/./a"), ("far", "lib/near"), ("all", "src/"), ("out", "../a"), ("top", "/a")];
    links.into_iter().chain([("loop", "loop")]).for_each(|(path, target)| script.stage_link(path, target));
    let commit = script.commit(&[], "Link", &[("src/a", Some("1"))]);
    let repository = script.repository().unwrap();
    for path in ["src/a", "lib/near", "far", "all/a"] {
        assert_eq!(repository.real_path(commit, path).unwrap(), "src/a");
    }
    assert_eq!(repository.real_path(commit, "src/new").unwrap(), "src/new");
    for path in ["out", "top", "loop"] {
        assert!(matches!(repository.real_path(commit, path), Err(Error::Link(_))), "{path}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(100) })]

    #[test]
    fn no_commit_comes_before_its_child_whatever_the_clocks_say(
        steps in prop::collection::vec((0..3i64, 1..4usize, 1..6usize), 1..20),
    ) {
        let mut script = Script::default();
        let mut commits = vec![script.commit(&[], "Start", &[("a", Some(""))])];
        for (n, (day, first, second)) in steps.into_iter().enumerate() {
            let mut parents = [first, second].map(|back| commits[commits.len().saturating_sub(back)]).to_vec();
            parents.dedup();
            script.day = Some(day);
            commits.push(script.commit(&parents, "Edit", &[("a", Some(&n.to_string()))]));
        }
        let repository = script.repository().unwrap();
        let told: Vec<_> = log(&repository, "a").unwrap().into_iter().map(|(commit, _)| commit).collect();
        for (at, &commit) in told.iter().enumerate() {
            prop_assert!(repository.parents(commit).unwrap().iter().all(|parent| told[at..].contains(parent)));
        }
    }
}
