//! Finds JaCoCo's library on this machine, with the ASM that it needs. Nothing is downloaded.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::job::missing;

/// Each jar's group and name. JaCoCo's own comes first.
const ARTIFACTS: [(&str, &str); 4] = [
    ("org.jacoco", "org.jacoco.core"),
    ("org.ow2.asm", "asm"),
    ("org.ow2.asm", "asm-commons"),
    ("org.ow2.asm", "asm-tree"),
];

/// JaCoCo 0.8.6 uses this too.
const ASM_ANALYSIS: (&str, &str) = ("org.ow2.asm", "asm-analysis");

const OLDEST_JACOCO: [u32; 3] = [0, 8, 6];

/// The newest version of each jar, since a newer one reads more versions of class files.
pub(super) fn jars() -> anyhow::Result<Vec<PathBuf>> {
    let stores = Stores::of_this_machine();
    let needed: Option<Vec<_>> = ARTIFACTS.iter().map(|&artifact| stores.newest(artifact)).collect();
    match needed.filter(|jars| jars[0].0[..] >= OLDEST_JACOCO[..]) {
        Some(jars) => Ok(jars.into_iter().chain(stores.newest(ASM_ANALYSIS)).map(|(_, path)| path).collect()),
        None => Err(missing(
            "JaCoCo",
            "mvn dependency:get -Dartifact=org.jacoco:org.jacoco.core:0.8.13 (or name a folder with its jars in JACOCO_JARS)",
        )),
    }
}

#[derive(Default)]
struct Stores {
    maven: Vec<PathBuf>,
    gradle: Option<PathBuf>,
    /// A plain folder of jars. If there is one, the others are not searched.
    chosen: Option<PathBuf>,
}

impl Stores {
    fn of_this_machine() -> Self {
        if let Some(folder) = env::var_os("JACOCO_JARS") {
            return Self { chosen: Some(folder.into()), ..Self::default() };
        }
        let home = env::home_dir().unwrap_or_default();
        let gradle = env::var_os("GRADLE_USER_HOME").map_or(home.join(".gradle"), PathBuf::from);
        Self {
            maven: vec![home.join(".m2/repository"), "/usr/share/maven-repo".into()],
            gradle: Some(gradle.join("caches/modules-2/files-2.1")),
            chosen: None,
        }
    }

    fn newest(&self, (group, name): (&str, &str)) -> Option<(Vec<u32>, PathBuf)> {
        let in_maven = self.maven.iter().flat_map(|top| children(&top.join(group.replace('.', "/")).join(name)));
        let in_gradle = self.gradle.iter().flat_map(|top| children(&top.join(group).join(name)));
        let folders = in_maven.chain(in_gradle.flat_map(|version| children(&version))).chain(self.chosen.clone());
        folders.flat_map(|folder| children(&folder)).filter_map(|path| Some((version_of(&path, name)?, path))).max()
    }
}

fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// The numbers in `NAME-1.2.3.jar`.
fn version_of(path: &Path, name: &str) -> Option<Vec<u32>> {
    let version = path.file_name()?.to_str()?.strip_prefix(name)?.strip_prefix('-')?.strip_suffix(".jar")?;
    version.split('.').map(|number| number.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_jar_of_any_store_wins() {
        let top = tempfile::tempdir().unwrap();
        for file in [
            "m2/org/ow2/asm/asm/9.9/asm-9.9.jar",
            "m2/org/ow2/asm/asm/9.11/asm-9.11.pom",
            "m2/org/ow2/asm/asm/9.11/asm-9.11-sources.jar",
            "gradle/org.ow2.asm/asm/9.10/1f2e/asm-9.10.jar",
        ] {
            let path = top.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        let stores =
            Stores { maven: vec![top.path().join("m2")], gradle: Some(top.path().join("gradle")), chosen: None };
        assert_eq!(stores.newest(ARTIFACTS[1]).unwrap().0, [9, 10]);
        assert_eq!(stores.newest(ARTIFACTS[0]), None);
    }
}
